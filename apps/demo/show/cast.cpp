#include "show/cast.hpp"

#include <utility>

#include "art/figures.hpp"

namespace demo {
namespace {

/// show/creature.glsl, which the build compiles.
constexpr std::uint8_t kCreatureEffect[] = {
#include "creature_effect.inc"
};

/// 1 at a tick, and 0 from so many ticks later.
float afterglow(int tick, float now, float ticks) {
  return std::clamp(1 - (now - static_cast<float>(tick)) / ticks, 0.0F, 1.0F);
}

}  // namespace

Cast::Cast(Scene& scene, const Game& game, const Camera& camera)
    : friendlyOrb_(scene.addMaterial({.baseColor = {0, 0, 0}, .emissive = kSparkGlow * 25})),
      hostileOrb_(scene.addMaterial({.baseColor = {0, 0, 0}, .emissive = kCultistGlow * 20})) {
  const auto embedded = [](const std::filesystem::path&) {
    return std::vector(std::begin(kCreatureEffect), std::end(kCreatureEffect));
  };
  creature_ = scene.loadEffect("creature.effect", {.read = embedded});
  std::vector<Model> models;
  for (const Kind kind : {Kind::kSkeleton, Kind::kBrute, Kind::kCultist}) models.push_back(makeEnemy(kind).load(scene));
  for (const Enemy& enemy : game.enemies) actors_.push_back({models[static_cast<std::size_t>(enemy.kind)].place()});

  Shape ball;
  ball.ball({}, {1, 1, 1}, 20);
  const Mesh orb = scene.addMesh(ball.mesh);
  while (sparks_.size() < game.shots.size()) {
    const Spark& spark =
        sparks_.emplace_back(Spark{scene.addInstance(orb, friendlyOrb_), scene.addLight({.range = 5})});
    spark.orb.setCastsShadow(false);
  }
  addWeapon(scene, camera);
}

void Cast::addWeapon(Scene& scene, const Camera& camera) {
  weapon_ = makeWeapon().load(scene).place();
  weapon_.attachTo(camera);
  weapon_.setCastsShadow(false);
  sway_ = weapon_.animator().play("Walk");
  scene.addLight({.color = kSparkGlow, .intensity = 0.02F, .range = 0.4F}).attachTo(weapon_.node("bulb"));
  // A wide spot just ahead of the bulb: a point light so near would burn the weapon white.
  muzzle_ = scene.addLight({.type = LightType::kSpot,
                            .transform = {.position = {0, 0, -0.04F}},
                            .color = kSparkGlow,
                            .range = 10,
                            .innerCone = 0.6F,
                            .outerCone = 1.3F});
  muzzle_.attachTo(weapon_.node("bulb"));
}

void Cast::update(const Game& game, float lag) {
  const float now = static_cast<float>(game.tick) - lag;
  for (std::size_t i = 0; i < actors_.size(); ++i) showEnemy(actors_[i], game.enemies[i], now, lag);
  for (std::size_t i = 0; i < sparks_.size(); ++i) showShot(sparks_[i], game.shots[i], now, lag);
  showWeapon(game.player, now);
}

void Cast::showEnemy(Actor& actor, const Enemy& enemy, float now, float lag) const {
  using enum Enemy::State;
  const Placement& model = actor.model;
  const bool present = enemy.state != kDormant && enemy.state != kGone;
  model.setVisible(present);
  if (!present) {
    if (!std::exchange(actor.clip, {}).empty()) model.animator().stop();
    return;
  }
  model.setTransform({enemy.feet - enemy.step * lag, rotationAbout(kUp, enemy.yaw)});

  const bool once = enemy.state == kDying || enemy.state == kAttacking, walks = length(enemy.step) > 0.01F;
  const std::string_view clip = enemy.state == kDying ? "Die" : once ? "Attack" : walks ? "Walk" : "Idle";
  if (std::exchange(actor.clip, clip) != clip)
    model.animator().play(clip, {.mode = once ? PlayMode::kOnce : PlayMode::kLoop, .fade = 0.15F});
  if (std::exchange(actor.hurtTick, enemy.hurtTick) < enemy.hurtTick)
    model.animator().play("Flinch", {.mode = PlayMode::kOnceThenStop, .additive = true});

  const float rising = enemy.state == kRising ? afterglow(enemy.stateTick, now, kRiseTicks) : 0;
  const float gone = enemy.state == kDying ? 1 - afterglow(enemy.stateTick, now, kDeathTicks) : rising;
  const float flash = afterglow(enemy.hurtTick, now, 8);
  // An effect that discards runs for each texel of each shadow, so it is worn only while it shows.
  const bool burning = gone > 0 || flash > 0;
  if (std::exchange(actor.burning, burning) != burning) model.setEffect(burning ? creature_ : Effect());
  if (!burning) return;
  model.setParameter("gone", gone);
  model.setParameter("flash", flash);
}

void Cast::showShot(const Spark& spark, const Shot& shot, float now, float lag) const {
  // For its first ticks the player's shot is still in the weapon.
  const bool flying = shot.state == Shot::State::kFlying;
  const bool shown = flying ? now >= static_cast<float>(shot.stateTick + 3) : shot.state == Shot::State::kBursting;
  spark.orb.setVisible(shown);
  spark.light.setEnabled(shown);
  if (!shown) return;

  const float life = flying ? 1 : afterglow(shot.stateTick, now, kBurstTicks);
  const Vec3 way = unit(shot.velocity);
  const Vec3 position = shot.position - (flying ? shot.velocity * (lag * kTickSeconds) : way * 0.25F);
  Transform transform = lookAt(position, position + way);
  transform.scale = !flying        ? Vec3{1, 1, 1} * (0.1F * life)
                    : shot.hostile ? Vec3{0.09F, 0.09F, 0.16F}
                                   : Vec3{0.022F, 0.022F, 0.18F};
  spark.orb.setTransform(transform);
  spark.orb.setMaterial(shot.hostile ? hostileOrb_ : friendlyOrb_);
  spark.light.setPosition(position);
  spark.light.setColor(shot.hostile ? kCultistGlow : kSparkGlow);
  spark.light.setIntensity(3 * life);
}

void Cast::showWeapon(const Player& player, float now) {
  sway_.setSpeed(0.15F + 15 * length(player.step));
  if (std::exchange(shotTick_, player.shotTick) < player.shotTick)
    weapon_.animator().play("Recoil", {.mode = PlayMode::kOnceThenStop, .additive = true});
  const float flash = afterglow(player.shotTick, now, 6);
  muzzle_.setEnabled(flash > 0);
  muzzle_.setIntensity(16 * flash);
}

}  // namespace demo
