#pragma once

#include "art/figure.hpp"
#include "game/plan.hpp"

namespace demo {

inline constexpr Color kCultistGlow{0.55F, 0.12F, 1}, kSparkGlow{0.35F, 0.7F, 1};

/// Both are humanoids: art/humanoid.hpp names their clips.
Figure makeEnemy(Kind kind);
Figure makeHero();

/// A sceptre in a camera's space, with a joint "bulb". Its clips are "Walk", and "Recoil" to add on top.
Figure makeWeapon();

}  // namespace demo
