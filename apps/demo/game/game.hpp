#pragma once

#include <array>

#include "game/body.hpp"
#include "game/plan.hpp"

// The rules. They step in whole ticks and read no clock, so a seed and a list of inputs always give the same game.

namespace demo {

inline constexpr int kFullHealth = 100;
inline constexpr int kRiseTicks = 50, kAttackTicks = 48, kDeathTicks = 60;
inline constexpr float kShotSpeed = 24;  ///< The player's, in metres a second.
inline constexpr float kMaxPitch = 1.4F;
inline constexpr std::size_t kMaxShots = 16;

/// What a person, or the bot, does in one tick.
struct Input {
  float forward = 0, right = 0;  ///< From -1 to 1.
  float yaw = 0, pitch = 0;      ///< Radians to turn left and up.
  bool fire = false;
};

struct Player : Body {
  float pitch = 0;
  int shotTick = kLongAgo;
};

float radiusOf(Kind kind);

struct Enemy : Body {
  enum class State { kDormant, kRising, kWalking, kAttacking, kDying, kGone };

  [[nodiscard]] bool alive() const { return state != State::kDormant && health > 0; }
  [[nodiscard]] Vec3 chest() const { return feet + kUp * 1.3F; }

  Kind kind = Kind::kSkeleton;
  std::size_t room = 0;
  State state = State::kDormant;
  int stateTick = 0;  ///< When the state began.
};

/// The player's shot, or a cultist's bolt.
struct Shot {
  bool flying = false, hostile = false;
  int launchTick = 0;
  Vec3 position, velocity;
};

/// Where a shot has ended.
struct Hit {
  Shot shot;
  bool onBody = false;  ///< Otherwise on a solid.
};

enum class Outcome { kPlaying, kWon, kLost };

class Game {
 public:
  /// The scene gets the lights of the doors, and nothing else.
  Game(Scene& scene, const Plan& plan, const LevelOptions& options = {});

  void step(const Input& input);

  /// A direction along the floor that leads towards the goal and around what stands in the way.
  [[nodiscard]] Vec3 steer(const Body& body, Vec3 goal) const;
  [[nodiscard]] bool inSight(Vec3 from, Vec3 to) const;

  // Others may read these. Only `step` changes them.
  Level level;
  Player player;
  std::vector<Enemy> enemies;
  std::array<Shot, kMaxShots> shots;
  std::vector<Hit> hits;  ///< Of the last tick.
  int tick = 0, roomsCleared = 0;
  int progressTick = 0;  ///< When a room last locked, or an enemy was last hit.
  int roomsToClear = 0;  ///< With none the game is a walk, and has no end.
  Outcome outcome = Outcome::kPlaying;

 private:
  void movePlayer(const Input& input);
  void move(Body& body, Vec3 velocity);
  void think(Enemy& enemy);
  void enter(Enemy& enemy, Enemy::State state) const;
  void launch(Vec3 position, Vec3 velocity, bool hostile);
  void fly(Shot& shot);
  void hurt(Body& body, int damage) const;
  void react(const LevelEvent& event);
};

}  // namespace demo
