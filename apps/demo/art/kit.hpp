#pragma once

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
Shape makeLanternPane();
/// A rose window on a wall 0.16 m behind, with the origin before its middle.
Module makeRoseFrame();
/// Its texture coordinates run from 0 to 1 across it.
Shape makeRosePane();
Module makeMirrorFrame();
Shape makeMirrorGlass();
Shape makeBanner();
Shape makeFlame();

}  // namespace demo
