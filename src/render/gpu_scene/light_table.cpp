#include "render/gpu_scene/light_table.hpp"

#include <cmath>

namespace sconce::render {
namespace {

/// Metres that the eye may stray from the origin of a directional light's grid, which floats must span.
constexpr float kSunOriginReach = 128;

GpuLight describe(const LightRecord& light) {
  GpuLight result{.range = light.range,
                  .intensity = light.intensity,
                  .flags = (light.shining ? kLightShining : 0) | (light.castsShadow ? kLightShadowed : 0) |
                           (light.type == LightType::kDirectional ? kLightDirectional : 0),
                  .direction = light.direction,
                  .cosOuter = -1,
                  .coneScale = light.type == LightType::kDirectional ? 1.F : 0.F,
                  .coneOffset = 1,
                  .shadowPriority = light.shadowPriority,
                  .sourceRadius = light.sourceRadius};
  if (light.type == LightType::kSpot) {
    result.cosOuter = std::cos(light.outerCone);
    result.coneScale = 1 / std::max(0.001F, std::cos(light.innerCone) - result.cosOuter);
    result.coneOffset = -result.cosOuter * result.coneScale;
  }
  return result;
}

}  // namespace

LightTable::ShadowBasis LightTable::basisOf(const LightRecord& light, const ShadowBasis& old, const vec3& eye) {
  const bool same = light.generation == old.generation;
  if (light.type == LightType::kDirectional) {
    const bool near = same && glm::distance(old.origin, eye) < kSunOriginReach;
    const vec3 snapped = glm::round(eye / (0.5F * kSunOriginReach)) * (0.5F * kSunOriginReach);
    return {near ? old.origin : snapped, light.direction, 1, light.generation};
  }
  // A range that follows the intensity is given slack, so that dimming and brightening redraw nothing.
  const bool holds = same && light.range <= old.range && light.range >= old.range / 64;
  const float range = !light.automaticRange ? light.range : holds ? old.range : 4 * light.range;
  return {light.position, vec3(0), range, light.generation};
}

uint32_t LightTable::update(const Uploader& uploader, const SceneData& scene, ChangedSet& changed, const vec3& eye) {
  if (scene.lights.size() > kMaxLights) {
    throw Error(ErrorCode::kOutOfMemory, "the scene has more than " + std::to_string(kMaxLights) + " lights");
  }
  entries_.resize(scene.lights.size());
  for (const uint32_t index : scene.directionalLights) {
    if (basisOf(scene.lights[index], entries_[index].basis, eye) != entries_[index].basis) changed.add(index);
  }
  for (const uint32_t index : changed.indices()) {
    const LightRecord& record = scene.lights[index];
    Entry& entry = entries_[index];
    const ShadowBasis basis = basisOf(record, entry.basis, eye);
    if (std::exchange(entry.basis, basis) != basis) ++entry.version;
    const bool soft = record.shining && record.castsShadow && record.sourceRadius > 0;
    softCount_ += static_cast<int>(soft) - static_cast<int>(std::exchange(entry.soft, soft));

    GpuLight light = describe(record);
    light.position = basis.origin;
    light.shadowRange = basis.range;
    light.shadowVersion = entry.version;
    table_.set(index, light);
  }
  return table_.upload(uploader);
}

}  // namespace sconce::render
