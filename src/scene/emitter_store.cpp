#include "scene/emitter_store.hpp"

#include "core/convert.hpp"
#include "scene/scene_state.hpp"

namespace sconce {

std::uint32_t EmitterStore::create(std::uint32_t node, EmitterDesc desc) {
  EmitterRecord record{.id = ++created_, .look = desc.look};
  const std::uint32_t emitter = scene_.nodes[node].emitter = add({Emission(std::move(desc), scene_.data.time), node});
  recordAt(scene_.data.emitters, emitter) = std::move(record);
  scene_.nodes.markCarrier(node);
  new_.push_back(refTo(emitter));
  return emitter;
}

void EmitterStore::destroy(std::uint32_t emitter) {
  setTexture(emitter, kNone);
  scene_.nodes[(*this)[emitter].node].emitter = kNone;
  scene_.data.emitters[emitter] = {};
  remove(emitter);
}

void EmitterStore::setDesc(std::uint32_t emitter, EmitterDesc desc) {
  EmitterRecord& record = scene_.data.emitters[emitter];
  record.look = desc.look;
  Emission& emission = (*this)[emitter].emission;
  if (emission.started()) {
    emit(emitter);
    emission.setDesc(std::move(desc));
  } else {
    emission = Emission(std::move(desc), scene_.data.time);
  }
}

void EmitterStore::setTexture(std::uint32_t emitter, std::uint32_t texture) {
  if (texture != kNone) ++scene_.resources.textures[texture].users;
  if (const std::uint32_t old = std::exchange((*this)[emitter].texture, texture); old != kNone)
    scene_.resources.releaseTexture(old);
  scene_.data.emitters[emitter].texture = texture == kNone ? nullptr : scene_.data.textures[texture].image;
}

void EmitterStore::setParticles(std::uint32_t emitter, std::span<const Particle> particles) {
  EmitterRecord& record = scene_.data.emitters[emitter];
  record.given.assign(particles.begin(), particles.end());
  record.givenBounds = {};
  record.givenNits = 0;
  float squareSpeed = 0;
  for (const Particle& particle : particles) {
    record.givenBounds.add({toGlm(particle.position) - particle.size, toGlm(particle.position) + particle.size});
    squareSpeed = std::max(squareSpeed, glm::dot(toGlm(particle.velocity), toGlm(particle.velocity)));
    record.givenNits = std::max({record.givenNits, particle.emissive.r, particle.emissive.g, particle.emissive.b});
  }
  record.givenSpeed = std::sqrt(squareSpeed);
}

void EmitterStore::burst(std::uint32_t emitter, std::uint32_t count) {
  emit(emitter);
  (*this)[emitter].emission.burst(count, scene_.data.emitters[emitter].batches);
}

void EmitterStore::emit(std::uint32_t emitter) {
  EmitterState& state = (*this)[emitter];
  EmitterRecord& record = scene_.data.emitters[emitter];
  scene_.poser.settle(state.node);
  const WorldState world = scene_.nodes.worldOf(state.node);
  record.shown = world.visible;
  state.emission.emitUntil(scene_.data.time, toAffine(world.matrix), record.batches);
}

void EmitterStore::emitAll() {
  for (std::uint32_t emitter = 0; emitter < end(); ++emitter) {
    if (alive(emitter)) emit(emitter);
  }
  new_.clear();
}

void EmitterStore::placeNew() {
  for (const SlotRef emitter : new_) {
    if (holds(emitter)) emit(emitter.index);
  }
  new_.clear();
}

}  // namespace sconce
