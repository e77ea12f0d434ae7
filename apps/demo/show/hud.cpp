#include "show/hud.hpp"

namespace demo {

void drawHud(Overlay& hud, Size size, const Game& game, bool paused, std::string_view note) {
  constexpr Rgba kInk{235, 222, 196}, kShade{0, 0, 0, 150}, kBlood{190, 40, 30};
  const Vec2 corner{static_cast<float>(size.width), static_cast<float>(size.height)},
      middle{corner.x / 2, corner.y / 2};
  const float line = std::max(corner.y / 36, 8.0F), dot = std::max(line / 14, 1.0F), base = corner.y - line;
  hud.clear();

  const int pain = std::max(90 - 4 * (game.tick - game.player.hurtTick), 0);
  if (pain > 0) hud.rectangle({{}, corner}, {160, 0, 0, static_cast<std::uint8_t>(pain)});
  hud.rectangle({{middle.x - dot, middle.y - dot}, {middle.x + dot, middle.y + dot}}, kInk);

  const float health = static_cast<float>(game.player.health) / kFullHealth;
  hud.rectangle({{line - dot, base - line / 2 - dot}, {11 * line + dot, base + dot}}, kShade);
  hud.rectangle({{line, base - line / 2}, {line + 10 * line * health, base}}, kBlood);
  std::string progress;
  if (game.roomsToClear > 0)
    progress = "Rooms " + std::to_string(game.roomsCleared) + "/" + std::to_string(game.roomsToClear);
  if (const auto left = std::ranges::count_if(game.enemies, &Enemy::alive))
    progress += "  Foes " + std::to_string(left);
  hud.text({line, base - 0.7F * line}, progress, {kInk, line, {0, 1}});
  hud.text({line, line}, note, {kInk, line});

  if (!paused && game.outcome == Outcome::kPlaying) return;
  const char* title = paused ? "PAUSED" : game.outcome == Outcome::kWon ? "EVERY DOOR IS GREEN" : "YOU HAVE FALLEN";
  const char* help =
      "W A S D walk, mouse or arrows look, click or Space fires\nEsc pauses, R restarts, F1 debug views, Q quits";
  hud.rectangle({{0, middle.y - 4 * line}, {corner.x, middle.y + 4 * line}}, kShade);
  hud.text({middle.x, middle.y - 1.5F * line}, title, {kInk, 2 * line, {0.5F, 0.5F}});
  hud.text({middle.x, middle.y + 0.5F * line}, help, {kInk, line, {0.5F, 0}});
}

}  // namespace demo
