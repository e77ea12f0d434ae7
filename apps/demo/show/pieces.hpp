#pragma once

#include <sconce/scene.hpp>

#include "art/kit.hpp"

namespace demo {

/// A module in a scene: meshes with their materials, for any number of instances to share.
using Piece = std::vector<std::pair<Mesh, Material>>;

/// All that the dungeon's rooms are built from. It stays in the scene while they come and go.
struct Pieces {
  explicit Pieces(Scene& scene);

  std::vector<Piece> walls, floors;  ///< Variants.
  std::vector<Piece> props;          ///< By Prop.
  Piece doorway, ceiling, grate, pier, narrowArch, wideArch;
  Piece leaf, boardedLeaf, sconce, banner, mirror, flame, lantern, roseFrame;
  Mesh lanternPane, rosePane;
  Texture rose;
};

/// Adds a node with an instance of each of the piece's meshes below it.
Node addPiece(Scene& scene, const Piece& piece, Vec3 position, float yaw = 0);

}  // namespace demo
