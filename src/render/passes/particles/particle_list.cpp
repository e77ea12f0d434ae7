#include "render/passes/particles/particle_list.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/convert.hpp"

namespace sconce::render {
namespace {

static_assert(sizeof(Particle) == sizeof(GivenParticle) && std::size(GpuEmitter{}.keys) == kMaxParticleKeys);

bool makesSparks(const EmitterRecord& record) {
  const ParticleLook& look = record.look;
  return look.additive && !record.texture && look.wisps == 0 && look.form != ParticleForm::kRibbon;
}

Aabb grown(const Aabb& box, float metres) { return {box.min - metres, box.max + metres}; }

Aabb emittedBounds(const EmitterRecord& record) {
  Aabb bounds;
  for (const ParticleBatch& batch : record.batches) bounds.add(batch.bounds);
  return grown(bounds,
               std::ranges::max(record.look.keys, {}, &ParticleKey::size).size * (1 + record.look.sizeVariation));
}

GpuEmitter describeLook(const ParticleRun& run, uvec2 texture) {
  const ParticleLook& look = run.record->look;
  const bool scatters = run.given || std::ranges::any_of(look.keys, [](const ParticleKey& key) {
                          return key.color != Color{0, 0, 0};
                        });
  GpuEmitter emitter{.texture = texture,
                     .columns = static_cast<uint32_t>(look.columns),
                     .rows = static_cast<uint32_t>(look.rows),
                     .form = static_cast<uint32_t>(look.form),
                     .flags = (look.additive ? kLookAdditive
                               : scatters    ? kLookLit
                                             : 0) |
                              (makesSparks(*run.record) ? kLookSparks : 0) |
                              (look.form == ParticleForm::kRibbon ? kLookRibbon : 0),
                     .sizeVariation = look.sizeVariation,
                     .softness = look.softness,
                     .wisps = look.wisps,
                     .tilt = look.tilt,
                     .spin = look.spin,
                     .stretch = look.stretch};
  for (std::size_t i = 0; i < kMaxParticleKeys; ++i) {
    const ParticleKey& key = look.keys[std::min(i, look.keys.size() - 1)];
    emitter.keys[i] = {{toGlm(key.color), key.alpha}, toGlm(key.emissive), key.size};
    emitter.keyAges[i] = key.age;
  }
  return emitter;
}

GpuParticleBatch describeBatch(const ParticleBatch& batch, const vec3& eye, double now) {
  const ParticleMotion& motion = batch.motion;
  Affine relative = batch.place;
  relative[3] -= eye;
  return {.rows = glm::transpose(relative),
          .rowsStep = glm::transpose(batch.placeStep),
          .direction = toGlm(motion.direction),
          .spread = 2 * std::sin(motion.spread / 2) * std::sin(motion.spread / 2),
          .extent = toGlm(motion.extent),
          .shape = static_cast<uint32_t>(motion.shape),
          .gravity = toGlm(motion.gravity),
          .drag = motion.drag,
          .speed = motion.speed,
          .speedVariation = motion.speedVariation,
          .lifetime = motion.lifetime,
          .lifetimeVariation = motion.lifetimeVariation,
          .turbulence = motion.turbulence,
          .eddiesPerMetre = 1 / motion.turbulenceSize,
          .bounce = motion.collides ? motion.bounce : -1,
          .friction = motion.friction,
          .firstSerial = static_cast<uint32_t>(batch.firstSerial),
          .seed = batch.seed,
          .firstAge = static_cast<float>(now - batch.firstBirth),
          .interval = static_cast<float>(batch.interval),
          .firstPhase = static_cast<float>(std::fmod(batch.firstBirth * kEddyRadiansPerSecond, 2 * std::numbers::pi)),
          .firstGiven = kNone};
}

float brightestOf(const ParticleRun& run) {
  float nits = run.given ? run.record->givenNits : 0;
  for (const ParticleKey& key : run.record->look.keys) {
    if (!run.given) nits = std::max({nits, key.emissive.r, key.emissive.g, key.emissive.b});
  }
  return nits;
}

}  // namespace

void ParticleList::findRuns(const FrameContext& frame, const SceneData& scene) {
  runs_.clear();
  rings_.resize(scene.emitters.size());
  const auto inView = [&](const Aabb& bounds) {
    return frame.settings.culling == Culling::kOff || frame.frustum.touches(bounds);
  };
  // Rings and buffers may each be twice as large as they need be.
  const uint64_t budget =
      std::min<uint64_t>(frame.settings.maxParticles, frame.commands.device().largestBuffer() / (4 * sizeof(Flight)));
  for (const bool sparks : {false, true}) {
    for (uint32_t i = 0; i < scene.emitters.size(); ++i) {
      const EmitterRecord& record = scene.emitters[i];
      if (Ring& ring = rings_[i]; ring.range.count > 0 && (ring.emitterId != record.id || record.batches.empty()))
        flights_.release(std::exchange(ring, {}).range);
      if (!record.shown || (record.look.layers & frame.data.seenLayers) == 0 || makesSparks(record) != sparks) continue;
      if (!record.batches.empty() && inView(emittedBounds(record)))
        runs_.push_back({&record, i, false, record.emittedCount()});
      if (!record.given.empty() && inView(grown(record.givenBounds, record.givenSpeed * record.look.stretch)))
        runs_.push_back({&record, i, true, record.given.size()});
    }
    const uint64_t dropped = keepNewest(runs_, sparks ? budget : kMaxSprites);
    frame.statistics.particlesDropped += static_cast<uint32_t>(std::min<uint64_t>(dropped, 1U << 30U));
  }
}

void ParticleList::placeFlights(gpu::Commands& commands, const ParticleRun& run, GpuEmitter& emitter) {
  Ring& ring = rings_[run.emitter];
  if (ring.range.count < run.count) {
    if (ring.range.count > 0) flights_.release(ring.range);
    constexpr uint64_t kMinFlights = 256;
    ring = {run.record->id, flights_.allocate(commands, std::bit_ceil(std::max(run.count, kMinFlights)))};
  }
  const uint64_t end = run.record->batches.back().firstSlot + run.record->batches.back().count, first = end - run.count;
  const auto threadOf = [&](uint64_t slot) {
    return emitter.firstThread + static_cast<uint32_t>(std::clamp(slot, first, end) - first);
  };
  emitter.firstFlight = ring.range.first;
  emitter.flightMask = ring.range.count - 1;
  emitter.flightPhase = static_cast<uint32_t>(first);
  emitter.firstKnown = threadOf(std::exchange(ring.firstKnown, first));
  emitter.endKnown = threadOf(std::exchange(ring.endKnown, end));
  anyCollide_ = true;
}

void ParticleList::addEmitted(const FrameContext& frame, const ParticleRun& run, double now, GpuEmitter& emitter) {
  uint64_t skipped = run.record->emittedCount() - run.count;
  uint32_t thread = count_;
  bool collides = false;
  for (ParticleBatch batch : run.record->batches) {
    const uint64_t dropped = std::min(skipped, batch.count);
    skipped -= dropped;
    batch.dropFirst(dropped);
    if (batch.count == 0) continue;
    GpuParticleBatch& sent = batches_.emplace_back(describeBatch(batch, frame.data.eye, now));
    sent.firstThread = std::exchange(thread, thread + static_cast<uint32_t>(batch.count));
    sent.emitter = static_cast<uint32_t>(emitters_.size());
    collides = collides || batch.motion.collides;
  }
  if (collides) placeFlights(frame.commands, run, emitter);
}

void ParticleList::addGiven(gpu::Commands& commands, const ParticleRun& run) {
  const std::span<const Particle> kept = std::span(run.record->given).last(run.count);
  const VkDeviceSize offset = sizeof(Particle) * givenCount_;
  given_.reserve(commands, offset + kept.size_bytes());
  commands.copy(commands.stage(kept), given_.buffer(), offset);
  batches_.push_back({.bounce = -1,
                      .firstThread = count_,
                      .emitter = static_cast<uint32_t>(emitters_.size()),
                      .firstGiven = givenCount_});
  givenCount_ += static_cast<uint32_t>(run.count);
}

void ParticleList::update(const FrameContext& frame, const GpuScene& scene) {
  findRuns(frame, scene.source);
  emitters_.clear();
  batches_.clear();
  count_ = firstSpark_ = givenCount_ = 0;
  brightestSpark_ = 0;
  anyCollide_ = anyLit_ = false;
  std::erase_if(runs_, [](const ParticleRun& run) { return run.count == 0; });
  if (runs_.empty()) return;

  gpu::Commands& commands = frame.commands;
  commands.pass("particles");
  for (const ParticleRun& run : runs_) {
    GpuEmitter emitter = describeLook(run, scene.emitters.textureOf(run.emitter));
    emitter.firstThread = count_;
    run.given ? addGiven(commands, run) : addEmitted(frame, run, scene.source.time, emitter);
    emitter.endThread = count_ += static_cast<uint32_t>(run.count);
    if (makesSparks(*run.record)) {
      brightestSpark_ = std::max(brightestSpark_, brightestOf(run));
    } else {
      firstSpark_ = count_;
    }
    anyLit_ = anyLit_ || (emitter.flags & kLookLit) != 0;
    emitters_.push_back(emitter);
  }
  emitterBuffer_.assign<GpuEmitter>(commands, emitters_);
  batchBuffer_.assign<GpuParticleBatch>(commands, batches_);
  given_.reserve(commands, sizeof(Particle));
  flights_.ensureBuffer(commands);
}

void ParticleList::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingEmitters, emitterBuffer_.buffer()},
                {kBindingParticleBatches, batchBuffer_.buffer()},
                {kBindingGivenParticles, given_.buffer()},
                {kBindingFlights, flights_.buffer()}});
}

}  // namespace sconce::render
