#include "game/bot.hpp"

#include <limits>

namespace demo {
namespace {

constexpr float kFastestTurn = 0.09F;  ///< Radians a tick.
constexpr float kRun = 4;              ///< Metres that it plans ahead in a fight.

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
  const bool seen = game.inSight(player.eye(), target.chest());
  // Furniture can hold both sides at bay. A fight that has stalled is ended by going straight at them.
  const bool stalled = game.tick > game.progressTick + 3 * kTicksPerSecond;

  Vec3 move = seen && !stalled ? Vec3{} : wayToEnemies(game);
  // The middle of the room draws it, unless it has somewhere to go.
  const Vec3 center = move == Vec3{} ? middleOfRoom(game) : player.feet;
  float best = safetyOf(game, {}, center) + 0.1F;
  for (int i = 0; i < 16 && best < -0.05F && !stalled; ++i) {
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
  // It keeps to a route while that gets it on. Two that are about as long would otherwise pull it to and fro.
  const bool overdue = game.tick > waypointTick_ + kTicksPerSecond;
  // A step at the limit of what can be climbed may have let the map's walker up, and not the bot.
  if (overdue && !route_.empty() && length(route_.front() - feet) < 1.5F) shunned_.push_back(route_.front());
  if (overdue || waypointTick_ <= game.progressTick) planRoute(game);
  if (route_.empty()) return {};

  // A route zigzags from spot to spot, so head for the farthest that can be walked to in a line.
  std::size_t passed =
      game.tick % 8 == 0 || waypointTick_ == game.tick ? std::min<std::size_t>(route_.size() - 1, 12) : 0;
  while (passed > 0 && !map_.leadsStraight(feet, route_[passed])) passed = passed * 2 / 3;
  if (passed == 0 && length(flat(route_.front() - feet)) < 0.15F) passed = 1;
  route_.erase(route_.begin(), route_.begin() + static_cast<std::ptrdiff_t>(passed));
  if (passed > 0) waypointTick_ = route_.empty() ? kLongAgo : game.tick;
  if (route_.empty()) return {};
  // Slowly at the last, or it would circle round the spot.
  const Vec3 way = flat(route_.front() - feet);
  return unit(way) * std::min(0.2F + length(way), 1.0F);
}

void Bot::planRoute(const Game& game) {
  // Those that are awake come first: until they are dead, the doors to the others may be locked.
  const bool embattled = std::ranges::any_of(game.enemies, &Enemy::alive);
  std::vector<Vec3> goals;
  for (const Enemy& enemy : game.enemies) {
    if (embattled ? enemy.alive() : enemy.health > 0) goals.push_back(enemy.feet);
  }
  route_ = map_.route(game.player.feet, goals, shunned_);
  if (route_.empty()) shunned_.clear();
  waypointTick_ = game.tick;
}

}  // namespace demo
