#include <gtest/gtest.h>

#include "game/bot.hpp"
#include "game/dungeon.hpp"

namespace demo {
namespace {

/// Everything in a dungeon stands at right angles, so this is exact.
Box worldBoxOf(Vec3 origin, float yaw, const Box& box) {
  const Vec3 a = origin + turned(box.min, yaw), b = origin + turned(box.max, yaw);
  return {{std::min(a.x, b.x), a.y, std::min(a.z, b.z)}, {std::max(a.x, b.x), b.y, std::max(a.z, b.z)}};
}

bool overlaps(const Sphere& sphere, const Box& box) {
  const Vec3 c = sphere.center,
             gap = c - Vec3{std::clamp(c.x, box.min.x, box.max.x), std::clamp(c.y, box.min.y, box.max.y),
                            std::clamp(c.z, box.min.z, box.max.z)};
  return dot(gap, gap) < (sphere.radius - 1e-4F) * (sphere.radius - 1e-4F);
}

/// Checks each tick by brute force, with none of the library's collision.
class Referee {
 public:
  explicit Referee(const Dungeon& dungeon) : dungeon_(dungeon), wallsNear_(dungeon.rooms.size()) {
    for (const auto& [box, toWorld] : dungeon.plan.level.solids) {
      const std::array<float, 16>& m = toWorld.elements;
      const Box wall = worldBoxOf({m[12], m[13], m[14]}, std::atan2(m[8], m[10]), box);
      for (std::size_t room = 0; room < dungeon.rooms.size(); ++room) {
        if (overlaps({dungeon.rooms[room].center, 1.7F * kHalfRoom}, wall)) wallsNear_[room].push_back(wall);
      }
    }
    for (const DoorDesc& door : dungeon.plan.level.doors)
      doors_.push_back(
          worldBoxOf(door.position, door.yaw, {flat(door.size) * -0.5F, flat(door.size) * 0.5F + kUp * 3}));
  }

  [[nodiscard]] bool allows(const Game& game) const {
    // While a room's enemies are awake, they and the player are in it.
    const auto isFair = [&](const Enemy& enemy) {
      return !enemy.alive() || (isClear(game, enemy) && isIn(enemy.room, enemy) && isIn(enemy.room, game.player));
    };
    return isClear(game, game.player) && std::ranges::all_of(game.enemies, isFair);
  }

 private:
  [[nodiscard]] bool isClear(const Game& game, const Body& body) const {
    const Sphere sphere = body.sphere();
    for (std::size_t door = 0; door < doors_.size(); ++door) {
      if (overlaps(sphere, doors_[door]) &&
          (game.level.doorState(door) != DoorState::kUnlocked || game.level.doorOpening(door) < 0.7F))
        return false;
    }
    for (std::size_t room = 0; room < wallsNear_.size(); ++room) {
      if (isIn(room, body))
        return std::abs(body.feet.y) < 0.01F &&
               std::ranges::none_of(wallsNear_[room], [&](const Box& wall) { return overlaps(sphere, wall); });
    }
    return false;
  }
  [[nodiscard]] bool isIn(std::size_t room, const Body& body) const {
    const Vec3 offset = body.feet - dungeon_.rooms[room].center;
    return std::max(std::abs(offset.x), std::abs(offset.z)) <= kHalfRoom + kWallDepth;
  }

  const Dungeon& dungeon_;
  std::vector<std::vector<Box>> wallsNear_;  ///< By room: all that a body in it could touch.
  std::vector<Box> doors_;
};

constexpr int kTenMinutes = 600 * kTicksPerSecond;
#ifdef NDEBUG
constexpr std::uint64_t kSeeds = 100;
#else
constexpr std::uint64_t kSeeds = 5;  // Unoptimised, each takes many seconds.
#endif

TEST(Demo, TheBotWinsEveryDungeonAndNobodyEntersAWall) {
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    const Dungeon dungeon(seed);
    const Referee referee(dungeon);
    Scene scene;
    Game game(scene, dungeon.plan);
    Bot bot(dungeon.plan);
    EXPECT_TRUE(game.level.warnings().empty());
    while (game.outcome == Outcome::kPlaying && game.tick < kTenMinutes) {
      game.step(bot.play(game));
      ASSERT_TRUE(referee.allows(game)) << "seed " << seed << ", tick " << game.tick;
    }
    EXPECT_EQ(game.outcome, Outcome::kWon) << "seed " << seed << ", tick " << game.tick;
    EXPECT_GE(game.roomsCleared, 8);
  }
}

TEST(Demo, APlayerWhoRunsAtTheWallsAndNeverFiresIsKeptInAndLoses) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Dungeon dungeon(seed);
    const Referee referee(dungeon);
    Scene scene;
    Game game(scene, dungeon.plan);
    Bot bot(dungeon.plan);
    Random random(seed);
    while (std::ranges::none_of(game.enemies, &Enemy::alive) && game.tick < kTenMinutes) game.step(bot.play(game));
    while (game.outcome == Outcome::kPlaying && game.tick < kTenMinutes) {
      game.step({.forward = -1, .yaw = game.tick % 200 == 0 ? random.between(-3, 3) : 0});
      ASSERT_TRUE(referee.allows(game)) << "seed " << seed << ", tick " << game.tick;
    }
    EXPECT_EQ(game.outcome, Outcome::kLost);
  }
}

TEST(Demo, RecordedInputsReplayExactly) {
  Scene scene;
  const Plan plan = Dungeon(7).plan;
  Game played(scene, plan), replayed(scene, plan);
  Bot bot(plan);
  std::vector<Input> inputs;
  while (played.tick < 2000) played.step(inputs.emplace_back(bot.play(played)));
  for (const Input& input : inputs) replayed.step(input);
  EXPECT_GT(played.roomsCleared, 0);
  EXPECT_EQ(replayed.roomsCleared, played.roomsCleared);
  EXPECT_EQ(replayed.player.feet, played.player.feet);
}

}  // namespace
}  // namespace demo
