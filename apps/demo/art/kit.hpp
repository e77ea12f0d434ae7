#pragma once

#include <sconce/image.hpp>

#include "art/shape.hpp"
#include "game/dungeon.hpp"

// The modules that rooms are built from. Those on a wall have their origin at its foot and face +Z.

namespace demo {

/// A module, by material.
struct Module {
  Shape stone, wood, iron;
};

inline constexpr float kSpringHeight = 4;  ///< Where arches leave piers and pillars.
inline constexpr Vec3 kTorchFlame{0, 2.62F, 0.72F};

// Masonry. The same `random` gives the same stones.
Module makeBay(bool doorway, Random random);
Module makeFloor(Random random);
Module makeCeiling(bool grate, Random random);
Module makePier();
/// Spans so many bays along X.
Module makeArch(int bays, Random random);

// Furniture.
Module makeProp(Prop prop);
Module makeLeaf(bool boardedUp);
Module makeSconce();
/// Hangs from a wall 0.8 m behind, with the origin at its light.
Module makeLantern();
Shape makeBanner();
/// Its v runs from 0 at the root to 1 at the tip.
Shape makeFlame();

struct Grain {
  Image color, normal;
};
/// Tiling textures of pitted stone.
Grain makeGrain();

}  // namespace demo
