#pragma once

#include "art/figure.hpp"
#include "game/dungeon.hpp"

namespace demo {

inline constexpr Color kCultistGlow{0.55F, 0.12F, 1}, kSparkGlow{0.35F, 0.7F, 1};

/// It faces +Z. Its clips are "Idle", "Walk", "Attack" and "Die", and "Flinch" to add on top.
Figure makeEnemy(Kind kind);

/// A sceptre in a camera's space, with a joint "bulb". Its clips are "Walk", and "Recoil" to add on top.
Figure makeWeapon();

}  // namespace demo
