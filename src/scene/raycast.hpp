#pragma once

#include <optional>

#include "scene/scene_data.hpp"
#include "scene/shapes.hpp"

namespace sconce {

struct TriangleHit {
  float distance = 0;
  glm::vec3 normal{0};  ///< Unit length, facing the segment's origin.
};

/// The nearest of an instance's triangles along a segment, from either side and in its current pose.
std::optional<TriangleHit> raycastInstance(const InstanceRecord& instance, const MeshGeometry& mesh, Segment segment);

}  // namespace sconce
