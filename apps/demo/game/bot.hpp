#pragma once

#include "game/game.hpp"

namespace demo {

/// What a fair player would do next. It reads the game and changes nothing, and turns no faster than a hand.
Input botInput(const Game& game);

}  // namespace demo
