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
  constexpr float kMarginShare = 0.1F, kMarginMetres = 0.05F;
  const LightRecord& record = data_.lights[light];
  if (!record.shining || !isAreaLight(record.type)) {
    tree_.erase(light);
    return light < lightBoxes_.size() && std::exchange(lightBoxes_[light], {}) != LightBox();
  }
  const LightBox lightBox{record.position,
                          record.halfSize + kMarginShare * record.halfSize.y + kMarginMetres,
                          {record.right, glm::cross(record.right, record.direction), record.direction}};
  if (std::exchange(recordAt(lightBoxes_, light), lightBox) == lightBox) return false;
  const glm::vec3 reach = halfSizeAround(lightBox.axes, lightBox.halfSize);
  const Aabb box{lightBox.center - reach, lightBox.center + reach};
  tree_.set(light, box);
  instanceTree_.forEach([&](const Aabb& other) { return touches(box, other); },
                        [&](std::uint32_t instance) { enclosed_.add(instance); });
  return true;
}

bool LightMeshes::liesInALight(const InstanceRecord& instance) const {
  const auto holds = [&](std::uint32_t light) {
    const LightBox& lightBox = lightBoxes_[light];
    const Aabb& own = data_.meshes[instance.mesh].geometry->bounds;
    const glm::vec3 center = (instance.world * glm::vec4(own.center(), 1) - lightBox.center) * lightBox.axes;
    const glm::vec3 halfSize =
        halfSizeAround(glm::transpose(lightBox.axes) * glm::mat3(instance.world), own.halfSize());
    return glm::all(glm::lessThanEqual(glm::abs(center) + halfSize, lightBox.halfSize));
  };
  return instance.drawn && tree_.any([&](const Aabb& box) { return touches(box, instance.bounds); }, holds);
}

void LightMeshes::resolve() {
  bool refitted = false;
  for (const std::uint32_t light : changes_.lights.indices()) refitted = refit(light) || refitted;
  if (lightBoxes_.empty()) return;
  // Updates `showsALight`, and returns whether the instance lies in a light's box.
  const auto classify = [&](std::uint32_t index) {
    InstanceRecord& instance = data_.instances[index];
    const bool lies = liesInALight(instance),
               shows = lies && data_.materials[instance.material].surface.emissive != Color{0, 0, 0};
    if (std::exchange(instance.showsALight, shows) != shows) changes_.instances.add(index);
    return lies;
  };
  // These are in the set already, so it does not grow during the loop.
  for (const std::uint32_t index : changes_.instances.indices()) {
    if (classify(index)) enclosed_.add(index);
  }
  if (refitted || !changes_.materials.indices().empty()) enclosed_.keepIf(classify);
}

}  // namespace sconce
