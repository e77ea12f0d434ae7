#include "show/world.hpp"

namespace demo {

Settings dungeonSettings() {
  Settings settings;
  settings.ambient = 0.11F;
  // Metering would lift the shade to grey.
  settings.exposure = -0.3F;
  settings.toneMapper = ToneMapper::kAces;
  settings.whiteBalance = 6000;
  settings.bloom = 0.08F;
  settings.vignette = 0.3F;
  return settings;
}

World::World(std::uint64_t seed, const DoorPalette& palette)
    : camera(scene.addCamera({}, {.verticalFov = 1.05F, .nearPlane = 0.05F})),
      options_{.palette = palette, .lightIntensity = 95},
      dungeon_(seed),
      scenery_(scene, dungeon_),
      game_(std::make_unique<Game>(scene, dungeon_, options_)),
      cast_(scene, *game_, camera) {}

void World::restart() {
  // The old level shuts its doors as it goes, and the new one must find them shut.
  game_.reset();
  game_ = std::make_unique<Game>(scene, dungeon_, options_);
}

void World::show(double seconds, float lag, const Input& turn) {
  scene.advance(seconds);
  const Player& player = game_->player;
  const float fallen = player.health > 0 ? 0 : std::min(static_cast<float>(game_->tick - player.hurtTick) / 30, 1.0F);
  const Vec3 eye = player.eye() - player.step * lag - kUp * (1.1F * fallen * fallen);
  camera.setTransform(
      lookAt(eye, eye + heading(player.yaw + turn.yaw, std::clamp(player.pitch + turn.pitch, -1.4F, 1.4F))));
  scenery_.update(game_->level);
  cast_.update(*game_, lag);
}

void World::supplyLights(Renderer& renderer) {
  const std::optional<std::size_t> room = game_->level.currentRoom();
  if (room && renderer.settings().lighting == Lighting::kFixed16)
    renderer.setFixedLights(game_->level.fixedLights(scene, *room));
}

}  // namespace demo
