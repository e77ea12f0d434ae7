#pragma once

#include <sconce/renderer.hpp>

#include "show/cast.hpp"
#include "show/hero.hpp"
#include "show/impacts.hpp"
#include "show/scenery.hpp"
#include "show/shots.hpp"

namespace demo {

struct WorldOptions {
  std::uint64_t seed = 1;
  std::filesystem::path level;  ///< Empty: the seed's dungeon.
  DoorPalette palette;
  std::optional<Transform> spectator;  ///< Where to look from, if not through the player's eyes.
  LogCallback log;
};

/// A game, and the scene that shows it. The scene follows the game's state, and tells the game nothing.
class World {
 public:
  explicit World(const WorldOptions& options);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  /// The renderer's settings that the level asks for.
  [[nodiscard]] const Settings& look() const { return look_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Game& game() const { return *game_; }

  void step(const Input& input);
  void restart();
  /// Puts an enemy, sparks, smoke and a scorch mark before the eye, until the next restart. The renderer builds a
  /// pipeline when it is first needed, so a frame of this spares the first fight a hitch.
  void rehearse();

  /// Brings the scene up to the game. `lag` is as in Moment, and `turn` as for Hero::update.
  void show(double seconds, float lag = 0, const Input& turn = {});
  /// Gives `lighting=fixed16` the lights of the player's room.
  void supplyLights(Renderer& renderer);

 private:
  /// Sets `look_`, and for a dungeon `scenery_`.
  Plan loadLevel(const WorldOptions& options);

  Scene scene_;
  Settings look_;
  std::unique_ptr<Scenery> scenery_;  ///< Null for a level from a file, which is in the scene as a whole.
  Plan plan_;
  LevelOptions levelOptions_;
  std::unique_ptr<Game> game_;
  DoorBeams beams_;
  Hero hero_;
  Cast cast_;
  Shots shots_;
  Impacts impacts_;
  Camera camera_;
};

}  // namespace demo
