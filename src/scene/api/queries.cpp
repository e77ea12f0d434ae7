#include "core/convert.hpp"
#include "scene/access.hpp"
#include "scene/camera_view.hpp"
#include "scene/checks.hpp"
#include "scene/raycast.hpp"

namespace sconce {
namespace {

/// The corners of a model's boxes stick out of the ball around its geometry, by less than this factor.
constexpr float kBoxOverhang = 3;

template <class Shape>
Found findTouching(const Scene& owner, const Shape& shape) {
  SceneState& scene = *SceneAccess::stateOf(owner);
  scene.update([&](const ModelReach& model) {
    return touches(shape, Ball{model.ball.center, kBoxOverhang * model.ball.radius + model.light});
  });
  const auto touchesBox = [&](const Aabb& box) { return touches(shape, box); };
  Found found;
  scene.instances.tree().forEach(touchesBox, [&](std::uint32_t instance) {
    found.instances.push_back(SceneAccess::make<Instance>(scene, HandleKind::kInstance, instance));
  });
  scene.lights.tree().forEach(touchesBox, [&](std::uint32_t light) {
    if (!touches(shape, reachOf(scene.data.lights[light]))) return;
    found.lights.push_back(SceneAccess::make<Light>(scene, HandleKind::kLight, light));
  });
  return found;
}

Segment segmentOf(const Ray& ray, float maxDistance) {
  check(ray, maxDistance);
  return {toGlm(ray.origin), glm::normalize(glm::dvec3(toGlm(ray.direction))), maxDistance};
}

}  // namespace

Box Scene::bounds() const {
  SceneState& scene = *SceneAccess::stateOf(*this);
  scene.update([](const ModelReach&) { return true; });
  const Aabb bounds = scene.instances.tree().bounds();
  return bounds.empty() ? Box{} : fromGlm(bounds);
}

Found Scene::query(const Box& box) const {
  check(box, "a box");
  return findTouching(*this, toGlm(box));
}

Found Scene::query(const Sphere& sphere) const {
  check(sphere);
  return findTouching(*this, Ball{toGlm(sphere.center), sphere.radius});
}

Found Scene::query(const Ray& ray, float maxDistance) const { return findTouching(*this, segmentOf(ray, maxDistance)); }

Found Scene::query(const Camera& camera, float aspect) const {
  SceneState& scene = *SceneAccess::stateOf(*this);
  const CameraState& state = scene.cameras[SceneAccess::indexIn(scene, camera, HandleKind::kCamera)];
  checkPositive(aspect, "a picture's aspect");
  return findTouching(*this, CameraView(state.data.lens, scene.worldMatrixOf(state.node), aspect).frustum());
}

Found Scene::query(std::span<const Vec4> planes) const {
  Frustum frustum;
  checkRange(static_cast<double>(planes.size()), "the number of planes", 0, static_cast<double>(frustum.planes.size()));
  frustum.planes.fill({0, 0, 0, 1});
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const glm::dvec4 plane(toGlm(planes[i]));
    for (int part = 0; part < 4; ++part) checkRange(plane[part], "a plane");
    const double length = glm::length(glm::dvec3(plane));
    // An infinite projection's far plane has no normal, and keeps everything.
    if (length == 0 && plane.w < 0) return {};
    if (length > 0) frustum.planes[i] = plane / length;
  }
  return findTouching(*this, frustum);
}

std::optional<RayHit> Scene::raycast(const Ray& ray, float maxDistance) const {
  SceneState& scene = *SceneAccess::stateOf(*this);
  Segment segment = segmentOf(ray, maxDistance);
  scene.update([&](const ModelReach& model) { return touches(segment, model.ball); });
  std::uint32_t nearest = kNone;
  glm::vec3 normal(0);
  const auto cast = [&](std::uint32_t instance) {
    const InstanceRecord& record = scene.data.instances[instance];
    if (const auto hit = raycastInstance(record, *scene.data.meshes[record.mesh].geometry, segment)) {
      nearest = instance;
      normal = hit->normal;
      segment.length = hit->distance;
    }
  };
  scene.instances.tree().forEach([&](const Aabb& box) { return touches(segment, padded(box)); }, cast);
  if (nearest == kNone) return std::nullopt;
  return RayHit{SceneAccess::make<Instance>(scene, HandleKind::kInstance, nearest), segment.length,
                fromGlm(segment.origin + segment.direction * segment.length), fromGlm(normal)};
}

}  // namespace sconce
