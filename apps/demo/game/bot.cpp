#include "game/bot.hpp"

#include <limits>

namespace demo {
namespace {

constexpr float kFastestTurn = 0.09F;  ///< Radians a tick.
constexpr float kRun = 4;              ///< Metres that it plans ahead in a fight.
constexpr int kTicksPerWaypoint = 8;

Input moveAndLook(const Player& player, Vec3 move, Vec3 look) {
  const Vec3 local = turned(move, -player.yaw);
  const auto ease = [](float from, float to) { return 0.3F * turnTowards(from, to, kFastestTurn / 0.3F); };
  return {.forward = local.z,
          .right = -local.x,
          .yaw = ease(player.yaw, yawOf(look)),
          .pitch = ease(player.pitch, std::atan2(look.y, length(flat(look))))};
}

float threatAt(const Game& game, Vec3 spot) {
  float threat = 0;
  for (const Enemy& enemy : game.enemies) {
    if (enemy.alive()) threat += 3 * std::exp(2 * enemy.radius - length(enemy.feet - spot));
  }
  return threat;
}

/// The higher, the safer a run is: past claws, out of the path of bolts, and to somewhere open. Looking to its end
/// lets the bot break out of a corner.
float safetyOf(const Game& game, Vec3 run, Vec3 roomCenter) {
  const Vec3 soon = game.player.feet + unit(run) * std::min(length(run), 1.0F), end = game.player.feet + run;
  float safety = -0.3F * threatAt(game, soon) - threatAt(game, end);
  safety -= 0.25F * std::max(length(flat(end - roomCenter)) - 4, 0.0F);
  for (const Shot& shot : game.shots) {
    if (!shot.flying || !shot.hostile) continue;
    const Vec3 way = unit(flat(shot.velocity)), offset = flat(soon - shot.position);
    if (dot(offset, way) > -1) safety -= 2 * std::max(0.0F, 1.1F - length(cross(offset, way)));
  }
  return safety;
}

/// The nearest of those that are awake, and one in sight before any other. Null if there is none.
const Enemy* targetIn(const Game& game) {
  const Enemy* target = nullptr;
  float lowestCost = std::numeric_limits<float>::infinity();
  for (const Enemy& enemy : game.enemies) {
    if (!enemy.alive()) continue;
    const bool seen = game.inSight(game.player.eye(), enemy.chest());
    const float cost = length(enemy.feet - game.player.feet) + (seen ? 0.0F : 1000.0F);
    if (cost >= lowestCost) continue;
    lowestCost = cost;
    target = &enemy;
  }
  return target;
}

Vec3 middleOfRoom(const Game& game) {
  const std::optional<std::size_t> room = game.level.currentRoom();
  if (!room) return game.player.feet;
  for (const Box& volume : game.level.desc().rooms[*room].volumes) {
    if (holds(volume, game.player.sphere().center)) return mix(volume.min, volume.max, 0.5F);
  }
  return game.player.feet;
}

}  // namespace

Input Bot::play(const Game& game) {
  if (game.outcome != Outcome::kPlaying) return {};
  if (const Enemy* target = targetIn(game)) return fight(game, *target);
  const Vec3 way = wayToEnemies(game);
  return way == Vec3{} ? Input{} : moveAndLook(game.player, way, way);
}

Input Bot::fight(const Game& game, const Enemy& target) {
  const Player& player = game.player;
  const float flightTicks = length(target.feet - player.feet) / kShotSpeed * kTicksPerSecond;
  const Vec3 aim = target.chest() + target.step * flightTicks - player.eye();
  // A shot that only just clears a corner from the eye may not from the muzzle, so a target that is never hit is
  // approached like one that is hidden.
  const bool seen = game.inSight(player.eye(), target.chest());
  const bool unharmed = game.tick > game.progressTick + 5 * kTicksPerSecond;

  Vec3 move = seen && !unharmed ? Vec3{} : wayToEnemies(game);
  // The middle of the room draws it, unless it has somewhere to go.
  const Vec3 center = move == Vec3{} ? middleOfRoom(game) : player.feet;
  float best = safetyOf(game, {}, center) + 0.1F;
  for (int i = 0; i < 16 && best < -0.05F; ++i) {
    const Vec3 way = heading(static_cast<float>(i) * kPi / 8);
    const float free = game.level.solids().sweep(player.sphere(), way * kRun).value_or(Impact{kRun}).distance;
    const float safety = safetyOf(game, way * free, center) + 3 * dot(way, player.step);
    if (safety <= best) continue;
    best = safety;
    move = way;
  }
  Input input = moveAndLook(player, move, aim);
  const float miss = length(aim - heading(player.yaw, player.pitch) * length(aim));
  input.fire = target.state != Enemy::State::kRising && miss < 0.7F && seen;
  return input;
}

Vec3 Bot::wayToEnemies(const Game& game) {
  const Vec3 feet = game.player.feet;
  if (std::abs(game.tick - waypointTick_) >= kTicksPerWaypoint) {
    // Those that are awake come first: until they are dead, the doors to the others may be locked.
    const bool embattled = std::ranges::any_of(game.enemies, &Enemy::alive);
    std::vector<Vec3> goals;
    for (const Enemy& enemy : game.enemies) {
      if (embattled ? enemy.alive() : enemy.health > 0) goals.push_back(enemy.feet);
    }
    // A route zigzags from spot to spot, so head for the farthest that can be walked to in a line.
    const std::vector<Vec3> route = map_.route(feet, goals);
    std::size_t ahead = std::min<std::size_t>(route.size(), 24);
    while (ahead > 2 && !map_.leadsStraight(feet, route[ahead - 1])) ahead = ahead * 3 / 4;
    waypoint_ = route.empty() ? feet : route[ahead - 1];
    waypointTick_ = game.tick;
  }
  return length(flat(waypoint_ - feet)) < 0.05F ? Vec3{} : unit(flat(waypoint_ - feet));
}

}  // namespace demo
