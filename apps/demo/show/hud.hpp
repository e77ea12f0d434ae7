#pragma once

#include <sconce/overlay.hpp>

#include "game/game.hpp"

namespace demo {

/// Replaces what the overlay holds. `note` stands in the top left corner.
void drawHud(Overlay& hud, Size size, const Game& game, bool paused, std::string_view note);

}  // namespace demo
