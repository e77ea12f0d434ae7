#pragma once

#include <optional>

#include "reference/ray_caster.hpp"
#include "scene/scene_data.hpp"

namespace trace {

/// A scene's drawn triangles in Embree, in their current pose. It knows no holes.
class EmbreeTwin {
 public:
  struct Hit {
    float distance;
    std::uint32_t instance;
    glm::vec3 normal;  ///< Facing the ray's origin.
  };

  explicit EmbreeTwin(const sconce::SceneData& scene);

  [[nodiscard]] std::optional<Hit> nearestHit(glm::vec3 from, glm::vec3 direction) const;
  [[nodiscard]] bool blocked(glm::vec3 from, glm::vec3 direction, float distance) const {
    return caster_.blocked(from, direction, distance);
  }

 private:
  const sconce::SceneData& scene_;
  RayCaster caster_;
  std::vector<std::uint32_t> instances_;
};

}  // namespace trace
