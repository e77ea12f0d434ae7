#pragma once

#include <sconce/renderer.hpp>

#include "show/cast.hpp"
#include "show/scenery.hpp"

namespace demo {

/// The settings that the dungeon was lit for.
Settings dungeonSettings();

/// A game, and the scene that shows it.
class World {
 public:
  World(std::uint64_t seed, const DoorPalette& palette);

  [[nodiscard]] const Game& game() const { return *game_; }
  void step(const Input& input) { game_->step(input); }
  void restart();

  /// Brings the scene up to the game. `lag` is as for Cast::update. `turn` has been asked for but not yet stepped.
  void show(double seconds, float lag = 0, const Input& turn = {});
  /// Gives `lighting=fixed16` the lights of the player's room.
  void supplyLights(Renderer& renderer);

  Scene scene;
  Camera camera;

 private:
  LevelOptions options_;
  Dungeon dungeon_;
  Scenery scenery_;
  std::unique_ptr<Game> game_;
  Cast cast_;
};

}  // namespace demo
