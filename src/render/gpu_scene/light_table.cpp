#include "render/gpu_scene/light_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/light_shape.hpp"

namespace sconce::render {
namespace {

/// Metres that the eye may move from the origin of a directional light's clipmap before that is moved, to keep floats
/// precise.
constexpr float kSunOriginReach = 128;

constexpr int kFewRangelessLights = 16;

/// The lights stored in an octree node itself are about as wide as the node, and so overlap each other.
bool isCrowded(const OctreeLayout& tree, uint32_t node) {
  constexpr uint32_t kFewOverlappingLights = 96;
  if (node >= tree.nodes.size()) return false;
  uint32_t own = tree.nodes[node].itemCount;
  for (const uint32_t child : tree.nodes[node].children) own -= child != kNone ? tree.nodes[child].itemCount : 0;
  return own > kFewOverlappingLights;
}

GpuLight describe(const LightRecord& light) {
  GpuLight result{.range = light.range,
                  .intensity = light.intensity,
                  .flags = (light.shining ? kLightShining : 0) | (light.castsShadow ? kLightShadowed : 0) |
                           (light.type == LightType::kDirectional ? kLightDirectional : 0) |
                           (light.pattern ? kLightPatterned : 0) | (light.layers != kAllLayers ? kLightLayered : 0),
                  .direction = light.direction,
                  .cosOuter = -1,
                  .coneScale = light.type == LightType::kDirectional ? 1.F : 0.F,
                  .coneOffset = 1,
                  .shadowPriority = light.shadowPriority,
                  .sourceRadius = light.sourceRadius,
                  .right = light.right,
                  .fogScale = light.fogScale,
                  .halfSize = light.halfSize,
                  .layers = light.layers};
  if (light.type == LightType::kSpot) {
    result.cosOuter = std::cos(light.outerCone);
    result.coneScale = 1 / std::max(0.001F, std::cos(light.innerCone) - result.cosOuter);
    result.coneOffset = -result.cosOuter * result.coneScale;
  }
  if (light.type == LightType::kRectangle || light.type == LightType::kDisc) {
    result.flags |= kLightFlat;
    result.coneScale = 1;
    result.coneOffset = 0;
  }
  if (light.type == LightType::kTube) {
    // A tube keeps its axis in `direction`, and has a cone that never attenuates.
    result.flags |= kLightTube;
    result.direction = light.right;
    result.coneScale = 1;
    result.coneOffset = 2;
  }
  if (isAreaLight(light.type)) result.flags |= kLightArea | (isRound(light.type) ? kLightRound : 0);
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

bool LightTable::followsGradually(const ShadowBasis& basis, const ShadowBasis& old) {
  constexpr float kGradualTurn = 0.01F;  // Radians.
  return basis.generation == old.generation && basis.range <= old.range + kGradualStep &&
         glm::distance(basis.origin, old.origin) <= kGradualStep &&
         glm::distance(basis.sunDirection, old.sunDirection) <= kGradualTurn;
}

void LightTable::noteNewLight(const LightRecord& light, uint32_t frame) {
  constexpr std::size_t kKeptNewLights = 64;
  if (newLights_.size() == kKeptNewLights) {
    lastUnlistedFrame_ = newLights_.front().frame;
    newLights_.erase(newLights_.begin());
  }
  const bool sun = light.type == LightType::kDirectional;
  newLights_.push_back({frame, {light.position, sun ? std::numeric_limits<float>::infinity() : light.range}});
}

std::optional<std::span<const LightTable::NewLight>> LightTable::newLightsAfter(uint32_t frame) const {
  if (lastUnlistedFrame_ > frame) return std::nullopt;
  return std::span(std::ranges::upper_bound(newLights_, frame, {}, &NewLight::frame), newLights_.end());
}

uvec2 LightTable::holdPattern(Entry& entry, const LightRecord& record) {
  if (entry.pattern != record.pattern) {
    if (record.pattern) textures_.retain(record.pattern);
    if (entry.pattern) textures_.release(*entry.pattern);
    entry.pattern = record.pattern;
  }
  if (!record.pattern) return kNoTexture;
  const Wrap around = record.type == LightType::kSpot ? Wrap::kClamp : Wrap::kRepeat;
  return textures_.acquirePinned(*record.pattern, true, {.wrapU = around, .wrapV = Wrap::kClamp});
}

void LightTable::set(uint32_t index, const LightRecord& record, const vec3& eye, uint32_t frame) {
  Entry& entry = entries_[index];
  const ShadowBasis basis = basisOf(record, entry.basis, eye);
  const float intensity = record.shining ? glm::dot(record.intensity, vec3(1)) : 0;
  ShadowBasis before = entry.basis;
  // Moving the clipmap is no change to the light.
  if (record.type == LightType::kDirectional) before.origin = basis.origin;
  if (intensity > 4 * std::exchange(entry.intensity, intensity) || (record.shining && !followsGradually(basis, before)))
    noteNewLight(record, frame);
  if (std::exchange(entry.basis, basis) != basis) ++entry.version;
  entry.casts = record.shining && record.castsShadow;
  const bool sized = record.shining && record.sourceRadius > 0;
  sizedCount_ += static_cast<int>(sized) - static_cast<int>(std::exchange(entry.sized, sized));
  const bool filtered = record.pattern || record.layers != kAllLayers;
  filteredCount_ += static_cast<int>(filtered) - static_cast<int>(std::exchange(entry.filtered, filtered));
  const bool rangeless = record.shining && record.automaticRange && record.type != LightType::kDirectional;
  rangelessCount_ += static_cast<int>(rangeless) - static_cast<int>(std::exchange(entry.rangeless, rangeless));

  GpuLight light = describe(record);
  light.position = basis.origin;
  light.shadowRange = basis.range;
  light.shadowVersion = entry.version;
  light.pattern = holdPattern(entry, record);
  table_.set(index, light);
}

void LightTable::updateSkySun(uint32_t index, const vec3& eye, uint32_t frame) {
  const bool moved = hasSkySun() && basisOf(skySun_, entries_[index].basis, eye) != entries_[index].basis;
  if (std::exchange(sentSkySun_, skySun_) != skySun_ || moved) set(index, skySun_, eye, frame);
}

uint32_t LightTable::update(const Uploader& uploader, const SceneData& scene, ChangeLog& log, const vec3& eye,
                            uint32_t frame) {
  ChangedSet& changed = log.lights;
  if (scene.lights.size() + (hasSkySun() ? 1 : 0) > kMaxLights) {
    throw Error(ErrorCode::kOutOfMemory, "the scene has more than " + std::to_string(kMaxLights) + " lights");
  }
  entries_.resize(scene.lights.size() + 1);
  for (const uint32_t index : scene.directionalLights) {
    if (basisOf(scene.lights[index], entries_[index].basis, eye) != entries_[index].basis) changed.add(index);
  }
  for (const uint32_t index : changed.indices()) set(index, scene.lights[index], eye, frame);
  updateSkySun(skySunIndex(scene), eye, frame);
  for (const uint32_t node : log.lightTree.nodes.indices()) crowdedNodes_.add(node);
  crowdedNodes_.keepIf([&](uint32_t node) { return isCrowded(scene.lightTree, node); });
  return table_.upload(uploader);
}

bool LightTable::castsAnew(const SceneData& scene, const ChangedSet& changed) const {
  return std::ranges::any_of(changed.indices(), [&](uint32_t index) {
    const LightRecord& record = scene.lights[index];
    if (!record.shining || !record.castsShadow) return false;
    if (index >= entries_.size() || !entries_[index].casts) return true;
    const ShadowBasis& old = entries_[index].basis;
    return !followsGradually(basisOf(record, old, old.origin), old);
  });
}

bool LightTable::crowded() const { return rangelessCount_ > kFewRangelessLights || !crowdedNodes_.indices().empty(); }

}  // namespace sconce::render
