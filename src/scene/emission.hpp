#pragma once

#include <optional>

#include "scene/emitter_record.hpp"

namespace sconce {

/// Schedules the births of an emitter's particles, independently of the frame rate.
class Emission {
 public:
  Emission() = default;
  Emission(EmitterDesc desc, double now);

  [[nodiscard]] const EmitterDesc& desc() const { return desc_; }
  /// Whether `emitUntil` has been called.
  [[nodiscard]] bool started() const { return place_.has_value(); }
  /// Call `emitUntil` before this, and before `burst`.
  void setDesc(EmitterDesc desc);
  void burst(std::uint32_t count, std::deque<ParticleBatch>& batches);

  /// Adds the batches born up to `now`, along the path from the last place to this one, and drops those that have died.
  void emitUntil(double now, const Affine& place, std::deque<ParticleBatch>& batches);

 private:
  /// The emitter's motion since the last call.
  struct Path {
    double start, end;
    Affine from, to;

    [[nodiscard]] Affine at(double time) const;
  };

  [[nodiscard]] double streamedBy(double time) const { return (time - streamStart_) * desc_.rate + streamPhase_; }
  [[nodiscard]] double nextBurst() const;
  void stream(double until, const Path& path, std::deque<ParticleBatch>& batches);
  void add(std::uint64_t count, double firstBirth, double interval, const Path& path,
           std::deque<ParticleBatch>& batches);

  EmitterDesc desc_;
  double start_ = 0, emittedUntil_ = 0;
  std::optional<Affine> place_;
  // A particle is born whenever `streamedBy` passes a whole number.
  double streamStart_ = 0, streamPhase_ = 0.5, burstStart_ = 0;
  std::uint64_t streamed_ = 0, bursts_ = 0;  // Since those starts.
  std::uint64_t serial_ = 0, slot_ = 0;      // Of the next particle.
  bool lastBatchStreams_ = false;            // At the present rate.
};

}  // namespace sconce
