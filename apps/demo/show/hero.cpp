#include "show/hero.hpp"

#include "art/figures.hpp"
#include "show/layers.hpp"

namespace demo {
namespace {

/// The weapon reaches 0.7 m from the eye. Shrunk by this, it stays within Body::head, and so out of every wall.
constexpr float kForegroundScale = 0.2F;

}  // namespace

Hero::Hero(Scene& scene)
    : eye_(scene.addCamera({}, {.verticalFov = 1.05F, .nearPlane = 0.05F})),
      body_(makeHero().load(scene).place()),
      weapon_(makeWeapon().load(scene).place()),
      sway_(weapon_.animator().play("Walk")),
      muzzleFlash_(scene.addLight({.type = LightType::kSpot,
                                   .transform = {.position = {0.1F, -0.05F, -0.16F}},
                                   .color = kSparkGlow,
                                   .range = 8,
                                   .innerCone = 0.5F,
                                   .outerCone = 1.1F,
                                   .fogScale = 0.05F})) {
  eye_.setLayers(kFirstPerson);
  body_.model.setLayers(kBodyLayer);
  // It never stands still, so it would have the shadows of all lights around it drawn again in every frame.
  body_.model.setCastsShadow(false);

  weapon_.attachTo(eye_.setForeground({.scale = kForegroundScale, .ignored = kBodyLayer}));
  weapon_.setLayers(kWeaponLayer);
  weapon_.setCastsShadow(false);
  // The filament lights the weapon alone, from a distance that has shrunk with it.
  const Light filament = scene.addLight({.color = kSparkGlow,
                                         .intensity = 0.02F * kForegroundScale * kForegroundScale,
                                         .range = 0.5F * kForegroundScale,
                                         .castsShadow = false});
  filament.attachTo(weapon_.node("bulb"));
  filament.setLayers(kWeaponLayer);
  // The flash lights all else: from so near it would burn the weapon white.
  muzzleFlash_.attachTo(eye_);
  muzzleFlash_.setLayers(kWorldLayer | kCastLayer);
}

void Hero::update(const Player& player, const Moment& now, const Input& turn) {
  const float fallen = player.health > 0 ? 0 : 1 - now.afterglow(player.hurtTick, 30);
  const Vec3 eye = now.feetOf(player) + kUp * (kEyeHeight - 1.1F * fallen * fallen);
  const float pitch = std::clamp(player.pitch + turn.pitch, -kMaxPitch, kMaxPitch);
  eye_.setTransform(lookAt(eye, eye + heading(player.yaw + turn.yaw, pitch)));
  body_.follow(player, now, player.health > 0 ? "" : "Die");

  sway_.setSpeed(0.15F + 15 * length(flat(player.step)));
  if (std::exchange(shotTick_, player.shotTick) < player.shotTick)
    weapon_.animator().play("Recoil", {.mode = PlayMode::kOnceThenStop, .additive = true});
  const float flash = now.afterglow(player.shotTick, 5);
  muzzleFlash_.setEnabled(flash > 0);
  muzzleFlash_.setIntensity(16 * flash);
}

}  // namespace demo
