#include "level/door.hpp"

#include <algorithm>
#include <utility>

#include <glm/ext/matrix_transform.hpp>

#include "core/convert.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

/// A door lets bodies through once it is this far open.
constexpr float kPassable = 0.7F;

/// Where a light hangs, as shares of the door's height: above the lintel, and out from the leaf.
constexpr float kLightAbove = 0.2F, kLightOut = 0.4F;

const DoorDesc& checked(const DoorDesc& desc) {
  const std::string door = " of the door '" + desc.name + "'";
  check(desc.position, "the position" + door);
  checkRange(desc.yaw, "the yaw" + door);
  checkPositive(desc.size.x, "the width" + door);
  checkPositive(desc.size.y, "the height" + door);
  checkRange(desc.size.z, "the thickness" + door, 0);
  return desc;
}

/// Lowers a place for a light to below whatever would come between it and the door.
Vec3 belowCeiling(const Scene& scene, Vec3 place, float doorHeight) {
  constexpr float kClearance = 0.04F, kMaxDrop = 0.4F;
  const Vec3 start = place - Vec3{0, kMaxDrop * doorHeight, 0};
  const std::optional<RayHit> hit = scene.raycast({start, {0, 1, 0}}, (kMaxDrop + kClearance) * doorHeight);
  if (hit && hit->instance.castsShadow()) place.y = hit->position.y - kClearance * doorHeight;
  return place;
}

}  // namespace

Door::Door(const DoorDesc& desc) : desc_(checked(desc)), box_(solid()) {
  if (desc.leaf == Node()) return;
  const Node parent = desc.leaf.parent();
  const glm::mat3 basis = parent.valid() ? glm::mat3(toGlm(parent.worldMatrix())) : glm::mat3(1);
  leafShut_ = desc.leaf.transform().position;
  if (std::isnormal(glm::determinant(basis))) leafRise_ = fromGlm(glm::inverse(basis) * glm::vec3(0, desc.size.y, 0));
}

Solid Door::solid() const {
  const auto [width, height, thickness] = desc_.size;
  return {{{-width / 2, 0, -thickness / 2}, {width / 2, height, thickness / 2}},
          fromGlm(glm::rotate(glm::translate(glm::mat4(1), toGlm(desc_.position)), desc_.yaw, {0, 1, 0}))};
}

double Door::gapTo(const Sphere& sphere) const {
  return box_.separationOf(toDouble(sphere.center)).distance - sphere.radius;
}

void Door::connect(std::array<std::uint32_t, 2> rooms, Scene& scene, const LevelOptions& options) {
  rooms_ = rooms;
  state_ = DoorState::kUnlocked;
  const float height = desc_.size.y;
  for (const float side : {1.0F, -1.0F}) {
    const Vec3 out = Vec3{std::sin(desc_.yaw), 0, std::cos(desc_.yaw)} * side;
    const Vec3 face = desc_.position + out * (desc_.size.z / 2);
    const Vec3 eye =
        belowCeiling(scene, face + out * (kLightOut * height) + Vec3{0, (1 + kLightAbove) * height, 0}, height);
    // A range of its own keeps the shadow cached whatever the colour.
    lights_.push_back(scene.addLight({.name = desc_.name + " light",
                                      .type = LightType::kSpot,
                                      .transform = lookAt(eye, face + Vec3{0, 0.15F * height, 0}),
                                      .color = options.palette.unlocked,
                                      .intensity = options.lightIntensity,
                                      .range = 2.5F * height,
                                      .innerCone = 0.4F,
                                      .outerCone = 0.85F}));
  }
}

void Door::disconnect() {
  for (const Light& light : lights_) {
    if (light.valid()) light.remove();
  }
  lights_.clear();
  rooms_ = {kNone, kNone};
  state_ = DoorState::kDud;
  blocks_ = true;
  if (std::exchange(opening_, 0) > 0) moveLeaf();
}

void Door::show(const DoorPalette& palette, float fadeSeconds) const {
  const bool locked = state_ == DoorState::kLocked;
  for (const Light& light : lights_) {
    if (!light.valid()) continue;
    light.fadeTo(locked ? palette.locked : palette.unlocked, fadeSeconds);
    light.setPulse(locked ? palette.lockedPulse : Pulse{});
  }
}

void Door::update(bool locked, const Sphere& player, float seconds, const LevelOptions& options) {
  if (state_ == DoorState::kDud) return;
  const DoorState state = locked ? DoorState::kLocked : DoorState::kUnlocked;
  if (std::exchange(state_, state) != state) show(options.palette, options.fadeSeconds);

  const bool wanted = !locked && gapTo(player) <= options.openDistance;
  const float step = options.openSeconds > 0 ? seconds / options.openSeconds : 1;
  const float opening = std::clamp(opening_ + (wanted ? step : -step), 0.0F, 1.0F);
  if (std::exchange(opening_, opening) != opening) moveLeaf();
  blocks_ = locked || opening_ < kPassable;
}

void Door::moveLeaf() const {
  if (desc_.leaf.valid()) desc_.leaf.setPosition(leafShut_ + leafRise_ * glm::smoothstep(0.0F, 1.0F, opening_));
}

}  // namespace sconce
