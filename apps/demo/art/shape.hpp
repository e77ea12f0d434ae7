#pragma once

#include <functional>

#include <sconce/mesh_desc.hpp>

#include "game/vectors.hpp"

namespace demo {

/// Takes a part from the space that it is modelled in to the shape's.
using Warp = std::function<Vec3(Vec3)>;

/// Scales, turns about +Y, then moves.
Warp at(Vec3 position = {}, float yaw = 0, Vec3 scale = {1, 1, 1});
/// Lays +Y along a line, from its start. Lengths are kept.
Warp along(Vec3 from, Vec3 to);

/// A mesh that is put together from parts. Textures are projected along the nearest axis.
class Shape {
 public:
  /// Of the parts that follow.
  Color paint;
  std::uint8_t joint = 0;

  /// A flat polygon that faces away from `inside`.
  void face(std::vector<Vec3> corners, Vec3 inside, const Warp& warp);
  /// With its edges cut off by `bevel`.
  void box(Vec3 min, Vec3 max, float bevel, const Warp& warp = at());
  /// A stone in a wall: only the face towards +Z, a little uneven, and its sloping rim.
  void stone(Vec2 min, Vec2 max, float height, Random& random, const Warp& warp = at());
  /// Turns (radius, height) points about +Y, from the bottom up. A point given twice makes a crease.
  void lathe(const std::vector<Vec2>& outline, const Warp& warp = at(), int sides = 12);
  void ball(Vec3 center, Vec3 radii, int sides = 12);
  /// With round ends, and thickest `bulge` times at a third of its length.
  void limb(Vec3 from, Vec3 to, float startRadius, float endRadius, float bulge = 1);

  MeshDesc mesh;
  std::vector<std::uint8_t> joints;  ///< By vertex.

 private:
  void vertex(Vec3 position, Vec3 normal, Vec3 projection);
};

}  // namespace demo
