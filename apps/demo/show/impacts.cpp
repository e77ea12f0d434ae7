#include "show/impacts.hpp"

#include "art/figures.hpp"
#include "art/textures.hpp"

namespace demo {
namespace {

/// They leave along the emitter's -Z, and only in bursts.
EmitterDesc sparksOf(Color hot, Color cool) {
  EmitterDesc sparks = emitterPreset(EmitterPreset::kSparks);
  sparks.rate = 0;
  sparks.motion.direction = {0, 0, -1};
  sparks.motion.spread = 1.3F;
  sparks.motion.lifetime = 0.8F;
  sparks.look.keys = {{.size = 0.014F, .emissive = hot * 40},
                      {.age = 0.3F, .size = 0.011F, .emissive = cool * 25},
                      {.age = 1, .size = 0.006F, .alpha = 0, .emissive = cool * 4}};
  return sparks;
}

/// Smoke costs by the pixels that it covers, so a puff is small and brief.
EmitterDesc puffOfSmoke() {
  constexpr Color kAsh{0.95F, 0.95F, 1};
  EmitterDesc smoke = emitterPreset(EmitterPreset::kSmoke, 0.4F);
  smoke.rate = 0;
  smoke.motion.direction = {0, 0, -1};
  smoke.motion.spread = 1;
  smoke.motion.speed = 1.4F;
  smoke.motion.drag = 3;
  smoke.motion.gravity = {0, 1.2F, 0};
  smoke.motion.lifetime = 1.6F;
  smoke.look.wisps = 0.7F;
  smoke.look.keys = {{.size = 0.2F, .color = kAsh, .alpha = 0.9F},
                     {.age = 0.25F, .size = 0.6F, .color = kAsh, .alpha = 0.6F},
                     {.age = 1, .size = 1, .color = kAsh, .alpha = 0}};
  return smoke;
}

void burst(const Emitter& emitter, Vec3 position, Vec3 direction, std::uint32_t count) {
  emitter.setTransform(lookAt(position, position + direction));
  emitter.burst(count);
}

/// The rules know only boxes. This finds the triangle that the player sees there, past anyone who stands before it.
std::optional<RayHit> surfaceBehind(const Scene& scene, const Shot& shot) {
  constexpr float kReach = 2, kSkip = 0.01F;
  const Vec3 way = unit(shot.velocity);
  for (float flown = 0; flown < kReach;) {
    std::optional<RayHit> hit = scene.raycast({shot.position + way * flown, way}, kReach - flown);
    if (!hit || (hit->instance.layers() & kWorldLayer) != 0) return hit;
    flown += hit->distance + kSkip;
  }
  return std::nullopt;
}

}  // namespace

Impacts::Impacts(Scene& scene)
    : scene_(scene),
      shotSparks_(scene.addEmitter(sparksOf({0.6F, 0.8F, 1}, {1, 0.35F, 0.06F}))),
      boltSparks_(scene.addEmitter(sparksOf({0.8F, 0.5F, 1}, kCultistGlow))),
      smoke_(scene.addEmitter(puffOfSmoke())),
      soot_(scene.addMaterial({.baseColor = {0.012F, 0.01F, 0.009F}, .roughness = 1, .alphaMode = AlphaMode::kBlend})),
      shotEmbers_(scene.addMaterial({.emissive = {9, 2, 0.25F}, .alphaMode = AlphaMode::kAdditive})),
      boltEmbers_(scene.addMaterial({.emissive = kCultistGlow * 9, .alphaMode = AlphaMode::kAdditive})),
      flash_(scene.addLight({.range = 3.5F})) {
  soot_.setTexture(TextureSlot::kBaseColor, scene.addTexture(makeSoot()));
  const Texture embers = scene.addTexture(makeEmbers());
  for (const Material& material : {shotEmbers_, boltEmbers_}) material.setTexture(TextureSlot::kEmissive, embers);
}

void Impacts::add(const Hit& hit, int tick) {
  const Shot& shot = hit.shot;
  const std::optional<RayHit> surface = hit.onBody ? std::nullopt : surfaceBehind(scene_, shot);
  const Vec3 position = surface ? surface->position : shot.position;
  const Vec3 outward = surface ? surface->normal : unit(shot.velocity) * -1;

  burst(shot.hostile ? boltSparks_ : shotSparks_, position + outward * 0.03F, outward, 40);
  flash_.setPosition(position + outward * 0.35F);
  flash_.setColor(shot.hostile ? kCultistGlow : kSparkGlow);
  flashTick_ = tick;
  if (!surface) return;
  burst(smoke_, position + outward * 0.1F, outward, 5);
  scorch(*surface, shot.hostile ? boltEmbers_ : shotEmbers_);
}

void Impacts::scorch(const RayHit& surface, const Material& embers) {
  const Vec3 anyWayUp = heading(random_.between(-kPi, kPi), random_.between(-1, 1));
  Transform box = lookAt(surface.position, surface.position - surface.normal, anyWayUp);
  box.scale = Vec3{1, 1, 0.4F} * random_.between(0.3F, 0.42F);
  // Attached to what was hit, a mark rises with a door, and goes when its room is streamed out.
  scene_.addDecal(soot_, box, {.normal = 0, .lifetime = 40, .fadeSeconds = 5}).attachInPlace(surface.instance);
  scene_.addDecal(embers, box, {.order = 1, .lifetime = kEmberSeconds, .fadeSeconds = kEmberSeconds})
      .attachInPlace(surface.instance);
}

void Impacts::clear() {
  flashTick_ = kLongAgo;
  for (const Decal& decal : scene_.decals()) {
    if (decal.material() == soot_) decal.remove();
  }
}

void Impacts::update(const Moment& now) const {
  const float flash = now.afterglow(flashTick_, 8);
  flash_.setEnabled(flash > 0);
  flash_.setIntensity(3 * flash);
}

}  // namespace demo
