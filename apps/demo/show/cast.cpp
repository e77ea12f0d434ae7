#include "show/cast.hpp"

#include "art/figures.hpp"
#include "show/layers.hpp"

namespace demo {
namespace {

/// show/creature.glsl, which the build compiles.
constexpr std::uint8_t kCreatureEffect[] = {
#include "creature_effect.inc"
};

}  // namespace

Cast::Cast(Scene& scene) {
  const auto embedded = [](const std::filesystem::path&) {
    return std::vector(std::begin(kCreatureEffect), std::end(kCreatureEffect));
  };
  burn_ = scene.loadEffect("creature.effect", {.read = embedded});
  for (const Kind kind : {Kind::kSkeleton, Kind::kBrute, Kind::kCultist})
    models_.push_back(makeEnemy(kind).load(scene));
}

void Cast::update(const Game& game, const Moment& now) {
  for (std::size_t index = 0; index < game.enemies.size(); ++index) {
    const Enemy& enemy = game.enemies[index];
    if (enemy.state == Enemy::State::kDormant || enemy.state == Enemy::State::kGone) {
      if (const auto gone = creatures_.extract(index)) gone.mapped().model.remove();
    } else {
      show(index, enemy, now);
    }
  }
}

void Cast::rehearse(Vec3 feet) {
  Enemy enemy{{.feet = feet}};
  enemy.state = Enemy::State::kRising;
  show(0, enemy, {kRiseTicks / 2});
}

void Cast::clear() {
  for (const auto& [index, creature] : std::exchange(creatures_, {})) creature.model.remove();
}

void Cast::show(std::size_t index, const Enemy& enemy, const Moment& now) {
  using enum Enemy::State;
  if (!creatures_.contains(index)) {
    const Placement model = models_[static_cast<std::size_t>(enemy.kind)].place();
    model.setLayers(kCastLayer);
    creatures_.emplace(index, model);
  }
  Creature& creature = creatures_.at(index);
  creature.follow(enemy, now, enemy.state == kDying ? "Die" : enemy.state == kAttacking ? "Attack" : "");

  const float rising = enemy.state == kRising ? now.afterglow(enemy.stateTick, kRiseTicks) : 0;
  const float gone = enemy.state == kDying ? 1 - now.afterglow(enemy.stateTick, kDeathTicks) : rising;
  const float flash = now.afterglow(enemy.hurtTick, 8);
  // An effect that discards runs for each texel of each shadow, so it is worn only while it shows.
  const bool burning = gone > 0 || flash > 0;
  if (std::exchange(creature.burning, burning) != burning) creature.model.setEffect(burning ? burn_ : Effect());
  if (!burning) return;
  creature.model.setParameter("gone", gone);
  creature.model.setParameter("flash", flash);
}

}  // namespace demo
