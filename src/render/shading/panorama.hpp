#pragma once

#include <vector>

#include <sconce/image.hpp>

#include "render/common/language.h"

namespace sconce::render {

/// Radiance by direction, equirectangular: +Y is at the top, +X in the middle and +Z to the right of it.
struct Panorama {
  uvec2 size{};
  std::vector<vec3> texels;
};

/// Averages by solid angle, so that a small sun keeps its energy.
Panorama resampled(const HdrImage& image, uvec2 size);

/// What a white mirror of GGX roughness `alpha` shows head on; with an alpha of 1, that is what a white matt surface
/// shows. Every texel under the lobe is summed, so there is no noise.
Panorama blurred(const Panorama& sharp, float alpha);

/// Bilinear.
Panorama enlarged(const Panorama& small, uvec2 size);

}  // namespace sconce::render
