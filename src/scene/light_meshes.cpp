#include "scene/light_meshes.hpp"

#include <utility>

#include "scene/shapes.hpp"

namespace sconce {
namespace {

glm::vec3 halfSizeAround(const glm::mat3& axes, glm::vec3 halfSize) {
  return glm::mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * halfSize;
}

}  // namespace

bool LightMeshes::refit(std::uint32_t light) {
  constexpr float kSpareShare = 0.1F, kSpareMetres = 0.05F;
  const LightRecord& record = data_.lights[light];
  if (!record.shining || !isAreaLight(record.type)) {
    tree_.erase(light);
    return light < fittings_.size() && std::exchange(fittings_[light], {}) != Fitting();
  }
  const Fitting fitting{record.position,
                        record.halfSize + kSpareShare * record.halfSize.y + kSpareMetres,
                        {record.right, glm::cross(record.right, record.direction), record.direction}};
  if (std::exchange(recordAt(fittings_, light), fitting) == fitting) return false;
  const glm::vec3 reach = halfSizeAround(fitting.axes, fitting.halfSize);
  const Aabb box{fitting.center - reach, fitting.center + reach};
  tree_.set(light, box);
  instanceTree_.forEach([&](const Aabb& other) { return touches(box, other); },
                        [&](std::uint32_t instance) { fitted_.add(instance); });
  return true;
}

bool LightMeshes::liesInALight(const InstanceRecord& instance) const {
  const auto holds = [&](std::uint32_t light) {
    const Fitting& fitting = fittings_[light];
    const Aabb& own = data_.meshes[instance.mesh].geometry->bounds;
    const glm::vec3 center = (instance.world * glm::vec4(own.center(), 1) - fitting.center) * fitting.axes;
    const glm::vec3 halfSize = halfSizeAround(glm::transpose(fitting.axes) * glm::mat3(instance.world), own.halfSize());
    return glm::all(glm::lessThanEqual(glm::abs(center) + halfSize, fitting.halfSize));
  };
  return instance.drawn && tree_.any([&](const Aabb& box) { return touches(box, instance.bounds); }, holds);
}

void LightMeshes::resolve() {
  bool refitted = false;
  for (const std::uint32_t light : changes_.lights.indices()) refitted = refit(light) || refitted;
  if (fittings_.empty()) return;
  // Returns whether it stays among the fitted.
  const auto judge = [&](std::uint32_t index) {
    InstanceRecord& instance = data_.instances[index];
    const bool lies = liesInALight(instance),
               shows = lies && data_.materials[instance.material].surface.emissive != Color{0, 0, 0};
    if (std::exchange(instance.showsALight, shows) != shows) changes_.instances.add(index);
    return lies;
  };
  // These are listed already, so judging them adds none.
  for (const std::uint32_t index : changes_.instances.indices()) {
    if (judge(index)) fitted_.add(index);
  }
  if (refitted || !changes_.materials.indices().empty()) fitted_.keepIf(judge);
}

}  // namespace sconce
