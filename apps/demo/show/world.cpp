#include "show/world.hpp"

#include "show/layers.hpp"
#include "show/looks.hpp"

namespace demo {

World::World(const WorldOptions& options)
    : plan_(loadLevel(options)),
      levelOptions_{.palette = options.palette, .lightIntensity = 40, .log = options.log},
      game_(std::make_unique<Game>(scene_, plan_, levelOptions_)),
      beams_(scene_, game_->level, scenery_ ? std::optional(kBeamSource) : std::nullopt),
      hero_(scene_),
      cast_(scene_),
      shots_(scene_),
      impacts_(scene_),
      camera_(hero_.eye()) {
  if (options.spectator) {
    camera_ = scene_.addCamera(*options.spectator, hero_.eye().lens());
    camera_.setLayers(kSpectator);
    hero_.body().setCastsShadow(true);
    if (scenery_) scenery_->keepAllRooms();
  }
  show(0);
}

Plan World::loadLevel(const WorldOptions& options) {
  if (options.level.empty()) {
    look_ = dungeonLook();
    scenery_ = std::make_unique<Scenery>(scene_, Dungeon(options.seed));
    return scenery_->plan();
  }
  const LevelFile file(scene_, options.level, options.seed, options.log);
  look_ = completeLook(scene_, file);
  file.placement.animator().playAll();
  return file.plan;
}

void World::step(const Input& input) {
  game_->step(input);
  for (const Hit& hit : game_->hits) impacts_.add(hit, game_->tick);
}

void World::restart() {
  cast_.clear();
  impacts_.clear();
  // The rooms' lanterns follow the old level's lights.
  if (scenery_) scenery_->clear();
  // The old level shuts its doors as it goes, and the new one must find them shut.
  game_.reset();
  game_ = std::make_unique<Game>(scene_, plan_, levelOptions_);
  show(2 * Impacts::kEmberSeconds);
}

void World::rehearse() {
  const Player& player = game_->player;
  const Vec3 ahead = player.feet + heading(player.yaw) * 3;
  cast_.rehearse(ahead);
  impacts_.add({{.position = ahead + kUp * 0.1F, .velocity = kUp * -1}}, game_->tick);
  scene_.advance(0.1);
}

void World::show(double seconds, float lag, const Input& turn) {
  const Moment now{game_->tick, lag};
  scene_.advance(seconds);
  beams_.update(*game_, static_cast<float>(seconds));
  if (scenery_) scenery_->update(*game_, beams_);
  hero_.update(game_->player, now, turn);
  cast_.update(*game_, now);
  shots_.update(*game_, now);
  impacts_.update(now);
}

void World::supplyLights(Renderer& renderer) {
  const std::optional<std::size_t> room = game_->level.currentRoom();
  if (room && renderer.settings().lighting == Lighting::kFixed16)
    renderer.setFixedLights(game_->level.fixedLights(scene_, *room));
}

}  // namespace demo
