#include "show/shots.hpp"

#include "art/figures.hpp"
#include "show/layers.hpp"

namespace demo {

Shots::Shots(Scene& scene)
    : shotGlow_(scene.addMaterial({.baseColor = {0, 0, 0}, .emissive = kSparkGlow * 25})),
      boltGlow_(scene.addMaterial({.baseColor = {0, 0, 0}, .emissive = kCultistGlow * 20})) {
  Shape shape;
  shape.ball({}, {1, 1, 1});
  const Mesh ball = scene.addMesh(shape.mesh);
  for (Orb& orb : orbs_) {
    // A moving light has its shadow drawn again in each frame, so its range is short.
    orb = {scene.addInstance(ball, shotGlow_), scene.addLight({.intensity = 3, .range = 3.5F})};
    orb.ball.setCastsShadow(false);
    orb.ball.setLayers(kCastLayer);
  }
}

void Shots::update(const Game& game, const Moment& now) const {
  for (std::size_t index = 0; index < kMaxShots; ++index) {
    const Shot& shot = game.shots[index];
    const auto& [ball, light] = orbs_[index];
    // For its first ticks the player's shot is still in the weapon.
    const bool shown = shot.flying && now.afterglow(shot.launchTick, 3) == 0;
    ball.setVisible(shown);
    light.setEnabled(shown);
    if (!shown) continue;

    const Vec3 position = shot.position - shot.velocity * (now.lag * kTickSeconds);
    Transform transform = lookAt(position, position + shot.velocity);
    transform.scale = shot.hostile ? Vec3{0.09F, 0.09F, 0.16F} : Vec3{0.022F, 0.022F, 0.18F};
    ball.setTransform(transform);
    ball.setMaterial(shot.hostile ? boltGlow_ : shotGlow_);
    light.setPosition(position);
    light.setColor(shot.hostile ? kCultistGlow : kSparkGlow);
  }
}

}  // namespace demo
