#pragma once

#include "game/dungeon.hpp"

// The rules. They step in whole ticks and read no clock, so a seed and a list of inputs always give the same game.

namespace demo {

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTickSeconds = 1.0F / kTicksPerSecond;
inline constexpr int kFullHealth = 100;
inline constexpr int kRiseTicks = 50, kAttackTicks = 48, kDeathTicks = 60, kBurstTicks = 8;
inline constexpr int kLongAgo = -1000;
inline constexpr float kShotSpeed = 24;  ///< The player's, in metres a second.

/// What a person, or the bot, does in one tick.
struct Input {
  float forward = 0, right = 0;  ///< From -1 to 1.
  float yaw = 0, pitch = 0;      ///< Radians to turn left and up.
  bool fire = false;
};

/// A walker: a sphere at waist height.
struct Body {
  [[nodiscard]] Sphere sphere() const { return {feet + kUp * 0.7F, radius}; }

  Vec3 feet;
  Vec3 step;  ///< Its travel in the last tick.
  float radius = 0, yaw = 0;
  int health = 0;
  int hurtTick = kLongAgo;
};

struct Player : Body {
  [[nodiscard]] Vec3 eye() const { return feet + kUp * 1.65F; }

  float pitch = 0;
  int shotTick = kLongAgo;
};

struct Enemy : Body {
  enum class State { kDormant, kRising, kWalking, kAttacking, kDying, kGone };

  [[nodiscard]] bool alive() const { return state != State::kDormant && health > 0; }
  [[nodiscard]] Vec3 chest() const { return feet + kUp * 1.3F; }

  Kind kind = Kind::kSkeleton;
  std::size_t room = 0;
  State state = State::kDormant;
  int stateTick = 0;  ///< When the state began.
};

struct Shot {
  enum class State { kUnused, kFlying, kBursting } state = State::kUnused;
  int stateTick = 0;
  bool hostile = false;
  Vec3 position, velocity;
};

enum class Outcome { kPlaying, kWon, kLost };

class Game {
 public:
  /// The scene gets the lights of the doors, and nothing else.
  Game(Scene& scene, const Dungeon& dungeon, const LevelOptions& options = {});

  void step(const Input& input);

  [[nodiscard]] int roomsToClear() const { return static_cast<int>(level.desc().rooms.size()) - 1; }
  /// A direction along the floor that leads towards the goal and around what stands in the way.
  [[nodiscard]] Vec3 steer(const Body& body, Vec3 goal) const;
  [[nodiscard]] bool inSight(Vec3 from, Vec3 to) const;

  // Others may read these. Only `step` changes them.
  Level level;
  Player player;
  std::vector<Enemy> enemies;
  std::array<Shot, 16> shots;
  int tick = 0, roomsCleared = 0;
  Outcome outcome = Outcome::kPlaying;

 private:
  void movePlayer(const Input& input);
  void walk(Body& body, Vec3 velocity);
  void think(Enemy& enemy);
  void enter(Enemy& enemy, Enemy::State state) const;
  void launch(Vec3 position, Vec3 velocity, bool hostile);
  void fly(Shot& shot);
  void hurt(Body& body, int damage) const;
  void react(const LevelEvent& event);
};

}  // namespace demo
