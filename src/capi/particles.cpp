#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

static_assert(sizeof(sconce_particle) == sizeof(Particle) && sizeof(sconce_particle_key) == sizeof(ParticleKey));

EmitterDesc emitterFromC(const sconce_emitter_desc* desc) {
  const sconce_emitter_desc d = readSized(desc, sconce_emitter_desc_defaults);
  if (d.key_count > std::size(d.keys))
    reject("an emitter's key_count must be from 1 to 8, not " + std::to_string(d.key_count));
  return {d.rate,
          d.burst,
          d.burst_interval,
          d.duration,
          d.warm_up,
          d.seed,
          {EmitterShape{d.shape}, fromC(d.extent), fromC(d.direction), d.spread, d.speed, d.speed_variation, d.lifetime,
           d.lifetime_variation, fromC(d.gravity), d.drag, d.turbulence, d.turbulence_size, d.collides != 0, d.bounce,
           d.friction},
          {ParticleForm{d.form}, copied<ParticleKey>(d.keys, d.key_count), d.size_variation, d.additive != 0,
           d.softness, d.wisps, d.tilt, d.spin, d.stretch, d.columns, d.rows, d.layers}};
}

sconce_emitter_desc emitterToC(const EmitterDesc& d) {
  const ParticleMotion& m = d.motion;
  const ParticleLook& l = d.look;
  sconce_emitter_desc desc{0,
                           d.rate,
                           d.burst,
                           d.burstInterval,
                           d.duration,
                           d.warmUp,
                           d.seed,
                           static_cast<int32_t>(m.shape),
                           toC(m.extent),
                           toC(m.direction),
                           m.spread,
                           m.speed,
                           m.speedVariation,
                           m.lifetime,
                           m.lifetimeVariation,
                           toC(m.gravity),
                           m.drag,
                           m.turbulence,
                           m.turbulenceSize,
                           m.collides ? 1 : 0,
                           m.bounce,
                           m.friction,
                           static_cast<int32_t>(l.form),
                           static_cast<uint32_t>(l.keys.size()),
                           {},
                           l.sizeVariation,
                           l.additive ? 1 : 0,
                           l.softness,
                           l.wisps,
                           l.tilt,
                           l.spin,
                           l.stretch,
                           l.columns,
                           l.rows,
                           l.layers};
  std::ranges::transform(l.keys, desc.keys,
                         [](const ParticleKey& key) { return std::bit_cast<sconce_particle_key>(key); });
  return desc;
}

}  // namespace

void sconce_emitter_desc_defaults(sconce_emitter_desc* desc, size_t size) { writeSized(desc, size, emitterToC({})); }

sconce_status sconce_emitter_preset(int32_t preset, float scale, sconce_emitter_desc* desc) {
  return attempt([&] { writeOut(desc, emitterToC(emitterPreset(EmitterPreset{preset}, scale))); });
}

sconce_status sconce_emitter_add(sconce_scene* scene, const sconce_emitter_desc* desc,
                                 const sconce_transform* transform, sconce_handle* emitter) {
  return produce(scene, emitter,
                 [&](Scene& s, Numbering&) { return s.addEmitter(emitterFromC(desc), fromC(transform)); });
}

sconce_status sconce_emitter_get(sconce_scene* scene, sconce_handle emitter, sconce_emitter_desc* desc) {
  return withObject(scene, emitter, [&](const Emitter& e) { writeOut(desc, emitterToC(e.desc())); });
}

sconce_status sconce_emitter_set(sconce_scene* scene, sconce_handle emitter, const sconce_emitter_desc* desc) {
  return withObject(scene, emitter, [&](const Emitter& e) { e.setDesc(emitterFromC(desc)); });
}

sconce_status sconce_emitter_burst(sconce_scene* scene, sconce_handle emitter, uint32_t count) {
  return withObject(scene, emitter, [&](const Emitter& e) { e.burst(count); });
}

sconce_status sconce_emitter_set_particles(sconce_scene* scene, sconce_handle emitter, const sconce_particle* particles,
                                           size_t count) {
  return withObject(scene, emitter, [&](const Emitter& e) {
    e.setParticles(copiedArray<Particle>(particles, count, "the array of particles"));
  });
}

sconce_status sconce_emitter_particle_count(sconce_scene* scene, sconce_handle emitter, size_t* count) {
  return withObject(scene, emitter, [&](const Emitter& e) { out(count) = e.particleCount(); });
}

sconce_status sconce_emitter_get_texture(sconce_scene* scene, sconce_handle emitter, sconce_handle* texture) {
  return follow<Emitter>(scene, emitter, texture, &Emitter::texture);
}

sconce_status sconce_emitter_set_texture(sconce_scene* scene, sconce_handle emitter, sconce_handle texture) {
  return withObject(scene, emitter,
                    [&](const Emitter& e) { e.setTexture(scene->objects->getOrEmpty<Texture>(texture)); });
}

sconce_status sconce_find_emitter(sconce_scene* scene, const char* name, sconce_handle* emitter) {
  return produce(scene, emitter, [&](Scene& s, Numbering&) { return s.findEmitter(required(name, "the name")); });
}

sconce_status sconce_list_emitters(sconce_scene* scene, sconce_handle* emitters, size_t capacity, size_t* count) {
  return withScene(scene, [&](Scene& s) { scene->objects->list(s.emitters(), emitters, capacity, count); });
}
