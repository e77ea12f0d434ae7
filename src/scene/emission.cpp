#include "scene/emission.hpp"

#include <algorithm>
#include <cmath>

#include "core/convert.hpp"

namespace sconce {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

double maxLifetime(const ParticleMotion& motion) { return double{motion.lifetime} * (1 + motion.lifetimeVariation); }

Aabb reachFrom(const Affine& place, const ParticleMotion& motion) {
  constexpr float kMaxSwirl = 2;
  const auto life = static_cast<float>(maxLifetime(motion));
  const float coasting = motion.drag * life > 1 ? 1 / motion.drag : life;
  const glm::vec3 extent = toGlm(motion.extent),
                  fall = toGlm(motion.gravity) * std::min(0.5F * life * life, life * coasting);
  const float flight = motion.speed * (1 + motion.speedVariation) * coasting + kMaxSwirl * motion.turbulence +
                       (motion.collides ? glm::length(fall) : 0);
  const Aabb shape = boundsOfBox({place[0] * extent.x, place[1] * extent.y, place[2] * extent.z, place[3]});
  return {shape.min - flight + glm::min(fall, 0.F), shape.max + flight + glm::max(fall, 0.F)};
}

}  // namespace

std::uint64_t ParticleBatch::bornBy(double time) const {
  if (time < firstBirth) return 0;
  if (interval == 0) return count;
  return static_cast<std::uint64_t>(
      std::min(std::floor((time - firstBirth) / interval) + 1, static_cast<double>(count)));
}

void ParticleBatch::dropFirst(std::uint64_t dropped) {
  count -= dropped;
  firstSerial += dropped;
  firstSlot += dropped;
  firstBirth += static_cast<double>(dropped) * interval;
  place += placeStep * static_cast<float>(dropped);
}

Affine Emission::Path::at(double time) const {
  return from == to || end <= start ? to : from + (to - from) * static_cast<float>((time - start) / (end - start));
}

Emission::Emission(EmitterDesc desc, double now)
    : desc_(std::move(desc)),
      start_(now - desc_.warmUp),
      emittedUntil_(start_),
      streamStart_(start_),
      burstStart_(start_) {}

void Emission::setDesc(EmitterDesc desc) {
  const bool stopped = emittedUntil_ > start_ + desc_.duration;
  if (desc.rate != desc_.rate || stopped) {
    streamPhase_ = glm::fract(streamedBy(emittedUntil_));
    streamStart_ = emittedUntil_;
    streamed_ = 0;
    lastBatchStreams_ = false;
  }
  if (desc.burstInterval != desc_.burstInterval || stopped) {
    burstStart_ = emittedUntil_;
    bursts_ = 1;
  }
  desc_ = std::move(desc);
}

double Emission::nextBurst() const {
  return bursts_ > 0 && desc_.burstInterval == 0 ? kNever
                                                 : burstStart_ + static_cast<double>(bursts_) * desc_.burstInterval;
}

void Emission::add(std::uint64_t count, double firstBirth, double interval, const Path& path,
                   std::deque<ParticleBatch>& batches) {
  ParticleBatch batch{count, serial_, 0, firstBirth, interval, Affine(1), Affine(0), desc_.motion, desc_.seed};
  serial_ += count;
  batch.dropFirst(batch.bornBy(path.end - maxLifetime(desc_.motion)));
  if (batch.count == 0) return;
  batch.firstSlot = std::exchange(slot_, slot_ + batch.count);
  const auto steps = static_cast<double>(batch.count - 1);
  const Affine last = path.at(batch.firstBirth + steps * interval);
  batch.place = path.at(batch.firstBirth);
  batch.placeStep = (last - batch.place) / static_cast<float>(std::max(steps, 1.0));
  batch.bounds = reachFrom(batch.place, batch.motion);
  batch.bounds.add(reachFrom(last, batch.motion));

  // An emitter that stands still needs one batch.
  if (std::exchange(lastBatchStreams_, interval > 0) && interval > 0 && !batches.empty()) {
    ParticleBatch& before = batches.back();
    const bool still = before.placeStep == Affine(0) && batch.placeStep == Affine(0) && before.place == batch.place;
    if (still && before.firstSerial + before.count == batch.firstSerial && before.motion == batch.motion &&
        before.seed == batch.seed) {
      before.count += batch.count;
      return;
    }
  }
  batches.push_back(batch);
}

void Emission::stream(double until, const Path& path, std::deque<ParticleBatch>& batches) {
  constexpr double kMaxCounted = 1e18;
  const auto due = static_cast<std::uint64_t>(std::clamp(streamedBy(until), 0.0, kMaxCounted));
  if (due <= streamed_) return;
  const double interval = 1.0 / desc_.rate,
               first = streamStart_ + (static_cast<double>(streamed_ + 1) - streamPhase_) * interval;
  const std::uint64_t count = due - std::exchange(streamed_, due);
  add(count, first, interval, path, batches);
}

void Emission::burst(std::uint32_t count, std::deque<ParticleBatch>& batches) {
  const Affine place = place_.value_or(Affine(1));
  add(count, emittedUntil_, 0, {emittedUntil_, emittedUntil_, place, place}, batches);
}

void Emission::emitUntil(double now, const Affine& place, std::deque<ParticleBatch>& batches) {
  const Path path{emittedUntil_, now, place_.value_or(place), place};
  const double until = std::min(now, start_ + desc_.duration),
               oldest = std::min(now - maxLifetime(desc_.motion), until);
  if (desc_.burstInterval > 0 && nextBurst() < oldest) {
    const auto dead = static_cast<std::uint64_t>(std::min((oldest - nextBurst()) / desc_.burstInterval, 1e18));
    bursts_ += dead;
    serial_ += dead * desc_.burst;
  }
  // At a very late time a double cannot tell one burst's time from the next.
  for (double last = -kNever; nextBurst() <= until && nextBurst() > last; ++bursts_) {
    last = nextBurst();
    stream(last, path, batches);
    add(desc_.burst, last, 0, path, batches);
  }
  stream(until, path, batches);
  emittedUntil_ = now;
  place_ = place;
  while (!batches.empty()) {
    ParticleBatch& first = batches.front();
    first.dropFirst(first.bornBy(now - maxLifetime(first.motion)));
    if (first.count > 0) break;
    batches.pop_front();
  }
}

}  // namespace sconce
