#include "scene/raycast.hpp"

#include "animation/deform.hpp"
#include "animation/pose_math.hpp"

namespace sconce {
namespace {

/// Triangles are this share larger than they are, so that no ray slips between two.
constexpr double kEdgeMargin = 1e-7;

/// Moeller and Trumbore's test.
std::optional<TriangleHit> hitTriangle(const Segment& segment, const std::array<glm::dvec3, 3>& corners) {
  const glm::dvec3 first = corners[1] - corners[0], second = corners[2] - corners[0],
                   normal = glm::cross(first, second);
  const glm::dvec3 direction(segment.direction), offset = glm::dvec3(segment.origin) - corners[0];
  const double facing = -glm::dot(direction, normal);
  if (facing == 0) return std::nullopt;
  const glm::dvec3 across = glm::cross(offset, direction);
  const double u = glm::dot(second, across) / facing, v = -glm::dot(first, across) / facing;
  const auto distance = static_cast<float>(glm::dot(offset, normal) / facing);
  const bool inside = u >= -kEdgeMargin && v >= -kEdgeMargin && u + v <= 1 + kEdgeMargin;
  if (!(inside && distance >= 0 && distance <= segment.length)) return std::nullopt;
  return TriangleHit{distance, glm::normalize(facing > 0 ? normal : -normal)};
}

}  // namespace

std::optional<TriangleHit> raycastInstance(const InstanceRecord& instance, const MeshGeometry& mesh, Segment segment) {
  if (mesh.bvh.words.empty()) return std::nullopt;
  const Deformation* pose = instance.deformation.get();
  const DeformedVertices deformed =
      pose && !mesh.updatable ? deform(mesh, pose->joints, pose->morphWeights) : DeformedVertices{};
  const std::vector<glm::vec3>& positions = !pose            ? mesh.positions
                                            : mesh.updatable ? pose->positions
                                                             : deformed.positions;
  // Triangles go to the world, as a flattened instance has no inverse by which the ray could go to them.
  const Matrix world = toMatrix(instance.world);
  const auto corner = [&](std::uint32_t vertex) {
    return glm::dvec3(toVec3(transformPoint(world, toFloat4(positions[vertex]))));
  };

  std::optional<TriangleHit> nearest;
  const auto tryTriangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (const auto hit = hitTriangle(segment, {corner(a), corner(b), corner(c)})) {
      nearest = hit;
      segment.length = hit->distance;
    }
  };
  // Posing has visited every vertex already, so refitting the boxes would save nothing.
  mesh.bvh.forEachLeaf([&](const Aabb& box) { return pose || touches(segment, padded(transformBox(world, box))); },
                       [&](const glm::uvec4& leaf) {
                         tryTriangle(leaf.x, leaf.y, leaf.z);
                         if (leaf.w != leaf.z) tryTriangle(leaf.x, leaf.z, leaf.w);
                       });
  return nearest;
}

}  // namespace sconce
