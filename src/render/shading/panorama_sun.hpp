#pragma once

#include <optional>

#include <sconce/image.hpp>

#include "render/common/language.h"

namespace sconce::render {

/// A small and very bright part of a panorama.
struct PanoramaSun {
  vec3 towards;  ///< Unit length, in the panorama's own axes.
  vec3 lux;      ///< For values that are nits.
  float radius;  ///< Radians.
};

/// If the panorama has a sun, takes it out, down to the brightness of the sky around it.
std::optional<PanoramaSun> takeSun(HdrImage& panorama);

}  // namespace sconce::render
