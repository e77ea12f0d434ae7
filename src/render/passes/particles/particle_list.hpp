#pragma once

#include "gpu/buffer_pool.hpp"
#include "render/common/frame_context.hpp"
#include "render/gpu_scene/gpu_scene.hpp"
#include "render/passes/particles/particle_budget.hpp"
#include "render/passes/particles/particle_types.h"

namespace sconce::render {

/// The particles that a view may see, for paths.glsl. Each has a thread, and sparks have the last.
class ParticleList {
 public:
  /// Culls the emitters, keeps to the budgets, and sends what is left.
  void update(const FrameContext& frame, const GpuScene& scene);

  [[nodiscard]] uint32_t count() const { return count_; }
  [[nodiscard]] uint32_t firstSpark() const { return firstSpark_; }
  [[nodiscard]] uint32_t batchCount() const { return static_cast<uint32_t>(batches_.size()); }
  [[nodiscard]] bool anyCollide() const { return anyCollide_; }
  [[nodiscard]] bool anyLit() const { return anyLit_; }
  /// Nits.
  [[nodiscard]] float brightestSpark() const { return brightestSpark_; }

  void bindTo(gpu::Bindings& bindings) const;

 private:
  /// Where a colliding emitter's flights are kept, by their slots.
  struct Ring {
    uint64_t emitterId = 0;
    gpu::BufferPool::Range range;
    uint64_t firstKnown = 0, endKnown = 0;
  };

  void findRuns(const FrameContext& frame, const SceneData& scene);
  void addEmitted(const FrameContext& frame, const ParticleRun& run, double now, GpuEmitter& emitter);
  void addGiven(gpu::Commands& commands, const ParticleRun& run);
  void placeFlights(gpu::Commands& commands, const ParticleRun& run, GpuEmitter& emitter);

  std::vector<ParticleRun> runs_;
  std::vector<GpuEmitter> emitters_;
  std::vector<GpuParticleBatch> batches_;
  std::vector<Ring> rings_;  // By emitter.
  gpu::GrowingBuffer emitterBuffer_{"emitters"}, batchBuffer_{"batches of particles"}, given_{"the host's particles"};
  gpu::BufferPool flights_{"the flights of particles", sizeof(Flight)};
  uint32_t count_ = 0, firstSpark_ = 0, givenCount_ = 0;
  float brightestSpark_ = 0;
  bool anyCollide_ = false, anyLit_ = false;
};

}  // namespace sconce::render
