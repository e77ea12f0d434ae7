#pragma once

#include "art/kit.hpp"

namespace demo {

/// Builds a dungeon's stone, furniture and lamps from modules, and keeps the lamps looking like their lights.
class Scenery {
 public:
  /// Gives the dungeon's doors their leaves.
  Scenery(Scene& scene, Dungeon& dungeon);

  /// Hangs a lantern at each light of the level's doors.
  void update(const Level& level);

 private:
  using Piece = std::vector<std::pair<Mesh, Material>>;
  struct Flame {
    Node node;
    Light light;
    float size = 1;
  };

  Piece load(const Module& module);
  Node place(const Piece& piece, Vec3 position, float yaw = 0, bool castsShadow = true);
  void buildWall(const Room& room, int wall, Random& random);
  void buildSpan(const Room& room, Random& random);
  void addFire(Vec3 position, float size, float candela, float range);
  void hangLanterns(const Level& level);

  Scene& scene_;
  Material stone_, wood_, iron_;
  std::vector<Piece> walls_, floors_, props_;
  Piece doorway_, ceiling_, grate_, pier_, narrowArch_, wideArch_, sconce_, banner_, flame_;
  std::vector<Flame> flames_;
  std::vector<Material> lanterns_;  ///< By door.
};

}  // namespace demo
