#include "rays/embree_twin.hpp"

#include <map>

#include <glm/matrix.hpp>

#include "animation/deform.hpp"

namespace trace {

EmbreeTwin::EmbreeTwin(const sconce::SceneData& scene) : scene_(scene) {
  std::map<std::uint32_t, std::size_t> rigidShapes;
  for (std::uint32_t index = 0; index < scene.instances.size(); ++index) {
    const sconce::InstanceRecord& instance = scene.instances[index];
    if (!instance.drawn) continue;
    const sconce::MeshGeometry& mesh = *scene.meshes[instance.mesh].geometry;
    if (mesh.topology != sconce::Topology::kTriangles) continue;
    const auto indices = std::span(mesh.indices).first(mesh.drawnIndexCount);
    const sconce::Deformation* pose = instance.deformation.get();
    if (pose == nullptr && !rigidShapes.contains(instance.mesh))
      rigidShapes[instance.mesh] = caster_.addShape(mesh.positions, indices);
    caster_.addInstance(
        pose != nullptr ? caster_.addShape(sconce::deform(mesh, pose->joints, pose->morphWeights).positions, indices)
                        : rigidShapes[instance.mesh],
        glm::mat4(instance.world));
    instances_.push_back(index);
  }
  caster_.commit();
}

std::optional<EmbreeTwin::Hit> EmbreeTwin::nearestHit(glm::vec3 from, glm::vec3 direction) const {
  const RTCRayHit found = caster_.nearestHit(from, direction);
  if (found.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  const std::uint32_t instance = instances_[found.hit.instID[0]];
  const glm::vec3 normal = glm::normalize(glm::vec3(found.hit.Ng_x, found.hit.Ng_y, found.hit.Ng_z) *
                                          glm::inverse(glm::mat3(scene_.instances[instance].world)));
  return Hit{found.ray.tfar, instance, glm::dot(normal, direction) < 0 ? normal : -normal};
}

}  // namespace trace
