#pragma once

#include <sconce/scene.hpp>

namespace sconce::cli {

struct LightShare {
  Light light;
  float lux = 0;
  float share = 0;  ///< Of all direct light.
};

/// The lights that reach a point of a surface, the brightest first. Patterns and the tints of glass are left out.
std::vector<LightShare> lightsReaching(const Scene& scene, Vec3 position, Vec3 normal);

}  // namespace sconce::cli
