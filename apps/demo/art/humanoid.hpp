#pragma once

#include "art/figure.hpp"

// The skeleton and the clips that the enemies and the hero share.

namespace demo {

/// A limb's joint is the left one's; the right one's is kRightSide further on.
enum Bone : std::uint8_t { kHips, kChest, kHead, kArm, kForearm, kThigh, kShin };
inline constexpr std::uint8_t kRightSide = 4;

/// The left side's joints, and the ends of its limbs.
struct Build {
  Vec3 hips, chest, head, arm, forearm, hand, thigh, shin, foot;
  float strideSeconds = 1, stride = 0.6F;
};

/// Models a creature, with the left side mirrored to the right.
struct Sculptor {
  /// Calls `model(mirror)` for each side.
  template <class Modeller>
  void onBothSides(const Modeller& model) {
    for (const float sign : {1.0F, -1.0F}) {
      right = sign < 0;
      model([sign](Vec3 p) { return Vec3{sign * p.x, p.y, p.z}; });
    }
    right = false;
  }
  void use(Bone bone, Color paint) {
    for (Shape* shape : {&body, &metal, &glow}) {
      shape->joint = bone + (right && bone >= kArm ? kRightSide : 0);
      shape->paint = paint;
    }
  }

  Shape body, metal, glow;
  bool right = false;
};

/// The arms that an attack swings.
enum class Strike { kLeft, kRight, kBoth };

/// It faces +Z. Its clips are "Idle", "Walk", "Attack" and "Die", and "Flinch" to add on top.
Figure makeHumanoid(const Build& build, const Sculptor& sculptor, Color glow, Strike strike);

}  // namespace demo
