#include "game/bot.hpp"

#include <deque>
#include <map>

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
    if (shot.state != Shot::State::kFlying || !shot.hostile) continue;
    const Vec3 way = unit(flat(shot.velocity)), offset = flat(soon - shot.position);
    if (dot(offset, way) > -1) safety -= 2 * std::max(0.0F, 1.1F - length(cross(offset, way)));
  }
  return safety;
}

Input fight(const Game& game, const Box& room) {
  const Player& player = game.player;
  const auto urgency = [&](const Enemy& enemy) {
    if (!enemy.alive()) return -1000.0F;
    return -length(enemy.feet - player.feet) - (game.inSight(player.eye(), enemy.chest()) ? 0.0F : 20.0F);
  };
  const Enemy& target = *std::ranges::max_element(game.enemies, {}, urgency);
  const float flightTicks = length(target.feet - player.feet) / kShotSpeed * kTicksPerSecond;
  const Vec3 aim = target.chest() + target.step * flightTicks - player.eye();

  Vec3 move;
  const Vec3 center = mix(room.min, room.max, 0.5F);
  float best = safetyOf(game, {}, center) + 0.1F;
  // Out of sight of all, close in.
  if (!game.inSight(player.eye(), target.chest())) move = game.steer(player, target.feet);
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
  input.fire = target.state != Enemy::State::kRising && miss < 0.7F && game.inSight(player.eye(), target.chest());
  return input;
}

/// The first door on the shortest way to a room with enemies, by a search outward from the player's.
const DoorDesc* nextDoor(const Level& level, std::size_t here) {
  const LevelDesc& desc = level.desc();
  std::map<std::string_view, const DoorDesc*> firstDoors{{desc.rooms[here].name, nullptr}};
  for (std::deque<std::string_view> pending{desc.rooms[here].name}; !pending.empty(); pending.pop_front()) {
    const std::string_view room = pending.front();
    const DoorDesc* first = firstDoors[room];
    if (level.enemies(std::ranges::find(desc.rooms, room, &RoomDesc::name) - desc.rooms.begin()) > 0) return first;
    for (const DoorDesc& door : desc.doors) {
      if (door.to.empty() || (door.from != room && door.to != room)) continue;
      const std::string_view next = door.from == room ? door.to : door.from;
      if (firstDoors.emplace(next, first ? first : &door).second) pending.push_back(next);
    }
  }
  return nullptr;
}

Input travel(const Game& game, std::size_t here) {
  const Player& player = game.player;
  const Box& room = game.level.desc().rooms[here].volumes.front();
  const Vec3 center = flat(mix(room.min, room.max, 0.5F));
  Vec3 goal = center;
  if (const DoorDesc* door = nextDoor(game.level, here)) {
    // Line up before the doorway, then go straight through.
    const Vec3 axis = heading(door->yaw), outward = dot(axis, door->position - center) > 0 ? axis : axis * -1;
    const Vec3 offset = player.feet - door->position;
    const bool linedUp = length(cross(offset, outward)) < 0.5F && dot(offset, outward) > -3.2F;
    if (linedUp) return moveAndLook(player, unit(door->position + outward * 2 - player.feet), outward);
    goal = door->position - outward * 2.3F;
  }
  const Vec3 way = game.steer(player, goal);
  return moveAndLook(player, way, way);
}

}  // namespace

Input botInput(const Game& game) {
  const std::optional<std::size_t> room = game.level.currentRoom();
  if (!room || game.outcome != Outcome::kPlaying) return {};
  const bool embattled = std::ranges::any_of(game.enemies, &Enemy::alive);
  return embattled ? fight(game, game.level.desc().rooms[*room].volumes.front()) : travel(game, *room);
}

}  // namespace demo
