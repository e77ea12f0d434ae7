#include "show/door_beams.hpp"

#include <utility>

#include "art/textures.hpp"
#include "game/signposts.hpp"

namespace demo {
namespace {

constexpr float kLuxOnTheFloor = 9, kFadeSeconds = 0.5F;
/// A beam is far brighter in the haze than on what it meets, or the haze would have to be thick.
constexpr float kBeamFogScale = 18;

/// Pure red has a third of green's luminance. This makes up for half of that.
float boostFor(Color color) { return std::sqrt(0.7F / (0.2126F * color.r + 0.7152F * color.g + 0.0722F * color.b)); }

/// Metres from a point to the named room.
float gapTo(const std::string& name, const LevelDesc& level, Vec3 p) {
  float gap = std::numeric_limits<float>::infinity();
  for (const auto& [min, max] : std::ranges::find(level.rooms, name, &RoomDesc::name)->volumes) {
    const Vec3 nearest{std::clamp(p.x, min.x, max.x), std::clamp(p.y, min.y, max.y), std::clamp(p.z, min.z, max.z)};
    gap = std::min(gap, length(p - nearest));
  }
  return gap;
}

}  // namespace

DoorBeams::DoorBeams(Scene& scene, const Level& level, std::optional<Vec3> source) {
  const Texture rose = scene.addTexture(makeRose());
  for (const DoorDesc& door : level.desc().doors) {
    const std::span<const Light> doorLights = level.doorLights(beams_.size());
    std::vector<Beam>& beams = beams_.emplace_back();
    for (const Light& doorLight : doorLights) {
      const Vec3 out = unit(flat(doorLight.worldPosition() - door.position));
      const Vec3 start = source ? door.position + turned(*source, yawOf(out)) : doorLight.worldPosition();
      const Vec3 slant = (out * 0.6F - kUp) * (start.y - door.position.y);
      const Light light = scene.addLight({.type = LightType::kSpot,
                                          .transform = lookAt(start, start + slant),
                                          .range = 1.8F * length(slant),
                                          .innerCone = 0.26F,
                                          .outerCone = 0.28F,
                                          .enabled = false,
                                          .fogScale = kBeamFogScale});
      light.setPattern(rose);
      const auto leaning = [&](Vec3 p) { return gapTo(door.to, level.desc(), p) - gapTo(door.from, level.desc(), p); };
      const bool inFromRoom = leaning(door.position + out + kUp) > leaning(door.position - out + kUp);
      beams.push_back({light, kLuxOnTheFloor * dot(slant, slant), inFromRoom});
    }
  }
}

void DoorBeams::update(const Game& game, float seconds) {
  // Those of a game's first frame need not fade in.
  const float fade = game.tick == 0 ? 1 : seconds / kFadeSeconds;
  if (std::exchange(roomsCleared_, game.roomsCleared) != game.roomsCleared) leadsOn_ = doorsThatLeadOn(game.level);
  for (std::size_t door = 0; door < beams_.size(); ++door) {
    for (std::size_t side = 0; side < beams_[door].size(); ++side) {
      auto& [light, candela, inFromRoom, strength] = beams_[door][side];
      const bool wanted = game.level.doorState(door) == DoorState::kLocked || leadsOn_[door][inFromRoom ? 0 : 1];
      strength = std::clamp(strength + (wanted ? fade : -fade), 0.0F, 1.0F);
      // Only what has changed is set, since each edit sends the light to the GPU again. None redraws a shadow.
      const Light& doorLight = game.level.doorLights(door)[side];
      const float pulse = doorLight.currentIntensity() / doorLight.intensity();
      const float intensity = candela * strength * pulse * boostFor(doorLight.color());
      if (light.enabled() != (strength > 0)) light.setEnabled(strength > 0);
      if (light.intensity() != intensity) light.setIntensity(intensity);
      if (light.color() != doorLight.color()) light.setColor(doorLight.color());
    }
  }
}

}  // namespace demo
