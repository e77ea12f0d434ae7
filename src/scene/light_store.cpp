#include "scene/light_store.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/convert.hpp"
#include "core/light_shape.hpp"

namespace sconce {
namespace {

constexpr float kMinLightRange = 1e-3F, kMaxLightRange = 1e9F;
constexpr float kMaxLightIntensity = 1e30F;

float brightestChannel(Color color) { return std::max({color.r, color.g, color.b}); }
bool isDirectional(const LightRecord& record) { return record.type == LightType::kDirectional; }

float sourceRadiusOf(const LightDesc& light) {
  if (!isAreaLight(light.type)) return light.sourceRadius;
  return isRound(light.type) ? light.size.x / 2 : std::hypot(light.size.x, light.size.y) / 2;
}

}  // namespace

float cutoffScaleFor(std::span<const LightDesc> lights) {
  constexpr float kDefaultLampCandela = 543.5F;
  std::vector<float> intensities;
  for (const LightDesc& light : lights) {
    if (light.type != LightType::kDirectional && light.range == 0 && light.intensity > 0)
      intensities.push_back(light.intensity * candelaPerUnit(light));
  }
  if (intensities.empty()) return 1;
  const auto median = intensities.begin() + std::ssize(intensities) / 2;
  std::ranges::nth_element(intensities, median);
  return std::clamp(*median / kDefaultLampCandela, 1e-12F, 1.F);
}

std::uint32_t LightStore::create(std::uint32_t node, const LightDesc& desc, float cutoffScale) {
  const std::uint32_t light = add({.desc = desc, .node = node, .cutoffScale = cutoffScale});
  nodes_[node].light = light;
  nodes_.markCarrier(node);
  recordAt(data_.lights, light);
  data_.lightCount = count();
  refresh(light);
  return light;
}

void LightStore::destroy(std::uint32_t light) {
  nodes_[(*this)[light].node].light = kNone;
  if ((*this)[light].pattern != kNone) resources_.releaseTexture((*this)[light].pattern);
  remove(light);
  data_.lightCount = count();
  animatedTree_.erase(light);
  write(light, {.range = kMinLightRange, .generation = generation(light)});
}

void LightStore::place(std::uint32_t light, const WorldState& world) {
  LightState& state = (*this)[light];
  Float4 back = world.matrix.z;
  if (!std::isnormal(length4(back))) back = toMatrix({.rotation = nodes_.worldRotationOf(state.node)}).z;
  state.position = toVec3(world.matrix.origin);
  state.direction = toVec3(-back / length4(back));
  glm::vec3 right = glm::cross(state.direction, toVec3(world.matrix.y));
  if (!std::isnormal(glm::length(right))) right = toVec3(toMatrix({.rotation = nodes_.worldRotationOf(state.node)}).x);
  state.right = glm::normalize(right);
  state.nodeVisible = world.visible;
  refresh(light);
}

void LightStore::refresh(std::uint32_t light) {
  const LightState& state = (*this)[light];
  const LightDesc& desc = state.desc;
  LightRecord record{.type = desc.type,
                     .position = state.position,
                     .direction = state.direction,
                     .intensity = emissionOf(light),
                     .range = rangeOf(light),
                     .innerCone = desc.innerCone,
                     .outerCone = desc.outerCone,
                     .shadowPriority = desc.shadowPriority,
                     .sourceRadius = sourceRadiusOf(desc),
                     .generation = generation(light),
                     .castsShadow = desc.castsShadow,
                     .automaticRange = desc.range == 0,
                     .fogScale = desc.fogScale,
                     .right = state.right,
                     .halfSize = halfSizeOf(desc),
                     .pattern = state.pattern != kNone ? data_.textures[state.pattern].image : nullptr,
                     .layers = state.layers};
  record.shining = desc.enabled && state.nodeVisible && withinWorld(reachOf(record).box());
  write(light, record);

  const bool animated = state.pulse.depth > 0 || state.flicker.depth > 0 || data_.time < state.fade.end;
  if (animated && record.shining && !isDirectional(record)) {
    animatedTree_.set(light, reachOf(record).box());
  } else {
    animatedTree_.erase(light);
  }
}

void LightStore::write(std::uint32_t light, const LightRecord& record) {
  LightRecord& current = data_.lights[light];
  if (current == record) return;
  const bool wasSun = current.shining && isDirectional(current), isSun = record.shining && isDirectional(record);
  if (wasSun && !isSun) std::erase(data_.directionalLights, light);
  if (isSun && !wasSun) data_.directionalLights.insert(std::ranges::upper_bound(data_.directionalLights, light), light);
  if (record.shining && !isSun) {
    tree_.set(light, reachOf(record).box());
    maxRange_ = std::max(maxRange_, record.range);
  } else {
    tree_.erase(light);
  }
  current = record;
  changes_.lights.add(light);
}

void LightStore::fadeTo(std::uint32_t light, Color color, float seconds) {
  LightState& state = (*this)[light];
  state.fade = {colorOf(light), data_.time, data_.time + seconds};
  state.desc.color = color;
  if (state.fade.end > data_.time) {
    fadeEnds_.emplace_back(state.fade.end, light);
    std::ranges::push_heap(fadeEnds_, std::greater<>());
  }
  refresh(light);
}

void LightStore::setPattern(std::uint32_t light, std::uint32_t texture) {
  if (texture != kNone) ++resources_.textures[texture].users;
  if (const std::uint32_t old = std::exchange((*this)[light].pattern, texture); old != kNone)
    resources_.releaseTexture(old);
  refresh(light);
}

Color LightStore::colorOf(std::uint32_t light) const {
  return fadedColor((*this)[light].fade, (*this)[light].desc.color, data_.time);
}

float LightStore::intensityOf(std::uint32_t light) const {
  const LightState& state = (*this)[light];
  return state.desc.intensity * pulseFactor(state.pulse, data_.time) * flickerFactor(state.flicker, data_.time);
}

glm::vec3 LightStore::emissionOf(std::uint32_t light) const {
  return glm::min(toGlm(colorOf(light)) * intensityOf(light) * candelaPerUnit((*this)[light].desc), kMaxLightIntensity);
}

float LightStore::rangeOf(std::uint32_t light) const {
  const LightState& state = (*this)[light];
  if (state.desc.range > 0) return std::min(state.desc.range, kMaxLightRange);
  // One range serves a whole fade, so that the light's shadow stays cached.
  float color = brightestChannel(state.desc.color);
  if (data_.time < state.fade.end) color = std::max(color, brightestChannel(state.fade.from));
  const float cutoff = cutoffWasSet_ ? cutoff_ : cutoff_ * state.cutoffScale;
  return std::clamp(std::sqrt(color * state.desc.intensity * candelaPerUnit(state.desc) / cutoff) +
                        2 * glm::length(halfSizeOf(state.desc)),
                    kMinLightRange, kMaxLightRange);
}

bool LightStore::setCutoff(float lux) {
  if (std::exchange(cutoffWasSet_, true) && lux == cutoff_) return false;
  cutoff_ = lux;
  maxRange_ = 0;
  for (std::uint32_t light = 0; light < end(); ++light) {
    if (!alive(light)) continue;
    refresh(light);
    if (!isDirectional(data_.lights[light])) maxRange_ = std::max(maxRange_, data_.lights[light].range);
  }
  return true;
}

void LightStore::endFades() {
  while (!fadeEnds_.empty() && fadeEnds_.front().first <= data_.time) {
    // The entry may be of an earlier fade or light. A refresh does no harm then.
    if (alive(fadeEnds_.front().second)) refresh(fadeEnds_.front().second);
    std::ranges::pop_heap(fadeEnds_, std::greater<>());
    fadeEnds_.pop_back();
  }
}

void LightStore::animate(const Frustum& frustum) {
  const auto update = [&](std::uint32_t light) {
    const glm::vec3 intensity = emissionOf(light);
    if (data_.lights[light].intensity == intensity) return;
    data_.lights[light].intensity = intensity;
    changes_.lights.add(light);
  };
  for (const std::uint32_t light : data_.directionalLights) update(light);
  animatedTree_.forEach([&](const Aabb& box) { return frustum.touches(box); }, update);
}

bool LightStore::canShadow(const Ball& ball, const Frustum& frustum) const {
  for (const std::uint32_t light : data_.directionalLights) {
    const LightRecord& sun = data_.lights[light];
    // The shadow misses if the ball is outside a plane and no ray of the sun leads back in.
    const auto keepsOut = [&](const glm::vec4& plane) {
      return glm::dot(plane, glm::vec4(ball.center, 1)) < -ball.radius &&
             glm::dot(glm::vec3(plane), sun.direction) <= -sun.sourceRadius;
    };
    if (sun.castsShadow && std::ranges::none_of(frustum.planes, keepsOut)) return true;
  }
  // A shadow falls away from its light, so it ends within one range of its caster.
  if (!touches(frustum, Ball{ball.center, ball.radius + maxRange_})) return false;
  return tree_.any([&](const Aabb& box) { return touches(ball, box) && frustum.touches(box); },
                   [&](std::uint32_t light) {
                     const LightRecord& record = data_.lights[light];
                     return record.castsShadow && touches(ball, reachOf(record)) && touches(frustum, reachOf(record));
                   });
}

}  // namespace sconce
