#include "game/game.hpp"

namespace demo {
namespace {

struct Traits {
  float radius, height;
  float speed;  ///< Metres a second.
  float reach;  ///< Metres at which it starts an attack.
  int health, damage;
};

/// By Kind.
constexpr std::array<Traits, 3> kTraits{
    {{0.4F, 1.85F, 2.6F, 1.5F, 4, 10}, {0.68F, 2.4F, 1.5F, 2.1F, 10, 20}, {0.42F, 2, 1.4F, 7, 3, 12}}};

constexpr float kPlayerSpeed = 4.6F, kBoltSpeed = 7, kShotRadius = 0.1F;
constexpr int kReloadTicks = 16, kStrikeTick = 28, kRestTicks = 20, kCastRestTicks = 70, kHealthForARoom = 40;
constexpr int kMaxFlightTicks = 3 * kTicksPerSecond;

const Traits& traitsOf(const Enemy& enemy) { return kTraits[static_cast<std::size_t>(enemy.kind)]; }

/// How far a shot flies before it meets a body, which is a column of spheres.
std::optional<float> distanceToHit(const Ray& ray, float most, const Body& body, float height) {
  std::optional<float> nearest;
  for (const float y : {body.radius, height / 2, height - body.radius}) {
    const Sphere part{body.feet + kUp * y, body.radius + kShotRadius};
    if (const auto hit = raycast(ray, part, nearest.value_or(most))) nearest = hit->distance;
  }
  return nearest;
}

}  // namespace

float radiusOf(Kind kind) { return kTraits[static_cast<std::size_t>(kind)].radius; }

Game::Game(Scene& scene, const Plan& plan, const LevelOptions& options)
    : level(scene, plan.level, options), player{{.feet = plan.start, .yaw = plan.startYaw, .health = kFullHealth}} {
  for (const RoomDesc& room : plan.level.rooms) roomsToClear += room.enemies > 0 ? 1 : 0;
  for (const auto& [kind, room, feet] : plan.spawns) {
    Enemy& enemy = enemies.emplace_back(Enemy{{.feet = feet, .radius = radiusOf(kind)}, kind, room});
    enemy.health = traitsOf(enemy).health;
  }
}

void Game::step(const Input& input) {
  ++tick;
  hits.clear();
  movePlayer(outcome == Outcome::kLost ? Input{} : input);
  for (Enemy& enemy : enemies) think(enemy);
  for (Shot& shot : shots) fly(shot);
  for (const LevelEvent& event : level.update(player.sphere(), kTickSeconds)) react(event);
  if (outcome != Outcome::kPlaying) return;
  if (roomsToClear > 0 && roomsCleared == roomsToClear) outcome = Outcome::kWon;
  if (player.health == 0) outcome = Outcome::kLost;
}

void Game::react(const LevelEvent& event) {
  if (event.type == LevelEvent::Type::kCleared) {
    ++roomsCleared;
    if (player.health > 0) player.health = std::min(player.health + kHealthForARoom, kFullHealth);
  }
  if (event.type != LevelEvent::Type::kLocked) return;
  progressTick = tick;
  for (Enemy& enemy : enemies) {
    if (enemy.room == event.room && enemy.state == Enemy::State::kDormant) enter(enemy, Enemy::State::kRising);
  }
}

void Game::movePlayer(const Input& input) {
  player.yaw = std::remainder(player.yaw + input.yaw, 2 * kPi);
  player.pitch = std::clamp(player.pitch + input.pitch, -kMaxPitch, kMaxPitch);
  const Vec3 wish = turned({-input.right, 0, input.forward}, player.yaw);
  move(player, mix(flat(player.step) * kTicksPerSecond, wish * (kPlayerSpeed / std::max(length(wish), 1.0F)), 0.2F));

  if (!input.fire || tick < player.shotTick + kReloadTicks) return;
  player.shotTick = tick;
  const Vec3 muzzle = player.eye() + turned({-0.08F, -0.05F, 0}, player.yaw);
  launch(muzzle, unit(player.eye() + heading(player.yaw, player.pitch) * 10 - muzzle) * kShotSpeed, false);
}

void Game::move(Body& body, Vec3 velocity) {
  // Bodies push each other softly, before the slide, so that no crowd can press anyone into a wall.
  Vec3 motion = velocity * kTickSeconds;
  const auto keepClearOf = [&](const Body& other) {
    if (&other == &body) return;
    if (const auto touch = contact(body.sphere(), other.sphere())) motion = motion + touch->normal * (touch->depth / 2);
  };
  keepClearOf(player);
  for (const Enemy& enemy : enemies) {
    if (enemy.alive()) keepClearOf(enemy);
  }
  walk(body, motion, level.solids());
}

Vec3 Game::steer(const Body& body, Vec3 goal) const {
  const Vec3 way = flat(goal - body.feet);
  const float lookAhead = std::min(length(way), 1.2F);
  for (const float swerve : {0.0F, 0.3F, -0.3F, 0.6F, -0.6F, 0.9F, -0.9F, 1.25F, -1.25F, 1.6F, -1.6F}) {
    const Vec3 direction = turned(unit(way), swerve);
    if (!level.solids().sweep(body.sphere(), direction * lookAhead)) return direction;
  }
  return unit(way);
}

bool Game::inSight(Vec3 from, Vec3 to) const { return !level.solids().sweep({from, kShotRadius}, to - from); }

void Game::enter(Enemy& enemy, Enemy::State state) const {
  enemy.state = state;
  enemy.stateTick = tick;
}

void Game::think(Enemy& enemy) {
  using enum Enemy::State;
  if (enemy.state == kDormant || enemy.state == kGone) return;
  const Traits& traits = traitsOf(enemy);
  const Vec3 toPlayer = player.feet - enemy.feet;
  const int age = tick - enemy.stateTick;
  const bool casts = enemy.kind == Kind::kCultist;
  Vec3 velocity;

  if (enemy.state == kDying) {
    enemy.step = {};
    if (age >= kDeathTicks) enter(enemy, kGone);
    return;
  }
  if (enemy.health == 0) {
    level.setEnemies(enemy.room, level.enemies(enemy.room) - 1);
    return enter(enemy, kDying);
  }
  if (enemy.state == kRising && age >= kRiseTicks) enter(enemy, kWalking);
  if (enemy.state == kWalking) {
    const bool inReach = length(toPlayer) < traits.reach && inSight(enemy.chest(), player.eye());
    if (!inReach || (casts && length(toPlayer) > 4)) velocity = steer(enemy, player.feet) * traits.speed;
    if (inReach && player.health > 0 && age >= (casts ? kCastRestTicks : kRestTicks)) enter(enemy, kAttacking);
  } else if (enemy.state == kAttacking) {
    if (age == kStrikeTick && casts) launch(enemy.chest(), unit(toPlayer) * kBoltSpeed, true);
    if (age == kStrikeTick && !casts && length(toPlayer) < traits.reach + 0.3F) hurt(player, traits.damage);
    if (age >= kAttackTicks) enter(enemy, kWalking);
  }
  const float facing = yawOf(velocity == Vec3{} ? toPlayer : velocity);
  enemy.yaw += turnTowards(enemy.yaw, facing, enemy.state == kRising ? kPi : 0.12F);
  move(enemy, velocity);
}

void Game::hurt(Body& body, int damage) const {
  body.health = std::max(body.health - damage, 0);
  body.hurtTick = tick;
}

void Game::launch(Vec3 position, Vec3 velocity, bool hostile) {
  const auto slot = std::ranges::find(shots, false, &Shot::flying);
  if (slot != shots.end()) *slot = {true, hostile, tick, position, velocity};
}

void Game::fly(Shot& shot) {
  // Under an open sky it may never hit anything.
  if (tick > shot.launchTick + kMaxFlightTicks) shot.flying = false;
  if (!shot.flying) return;

  const Vec3 motion = shot.velocity * kTickSeconds;
  const auto wall = level.solids().sweep({shot.position, kShotRadius}, motion);
  float distance = wall ? wall->distance : length(motion);
  Body* victim = nullptr;
  const auto aimAt = [&](Body& body, float height) {
    if (const auto hit = distanceToHit({shot.position, motion}, distance, body, height)) {
      distance = *hit;
      victim = &body;
    }
  };
  if (shot.hostile && outcome == Outcome::kPlaying) aimAt(player, 1.8F);
  for (Enemy& enemy : enemies) {
    if (!shot.hostile && enemy.alive()) aimAt(enemy, traitsOf(enemy).height);
  }

  shot.position = shot.position + unit(motion) * distance;
  if (victim) hurt(*victim, shot.hostile ? kTraits[static_cast<std::size_t>(Kind::kCultist)].damage : 1);
  if (victim && !shot.hostile) progressTick = tick;
  if (!victim && !wall) return;
  shot.flying = false;
  hits.push_back({shot, victim != nullptr});
}

}  // namespace demo
