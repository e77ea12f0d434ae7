#pragma once

#include <functional>

#include "render/passes/gi/final_gather.hpp"
#include "render/passes/gi/path_tracer.hpp"
#include "render/passes/gi/reflection_pass.hpp"

namespace sconce::render {

/// A view's bounce light and reflections. A frame calls `begin`, `aim`, `trace` and `add`. They are apart so that other
/// passes can be recorded between them, and run alongside.
class BounceLight {
 public:
  /// With `tracesPaths` the picture's light is path traced, and the cache serves other passes alone.
  BounceLight(gpu::Device& device, uvec2 size, uvec2 room, bool tracesPaths);

  /// Those that are specialised, for these features.
  static std::vector<Shader> shadersFor(uint32_t features);

  [[nodiscard]] bool tracesPaths() const { return paths_.has_value(); }
  [[nodiscard]] const IrradianceCache& cache() const { return cache_; }
  /// Takes over its cache.
  void continueFrom(BounceLight& other) { cache_ = std::move(other.cache_); }

  /// Does what needs neither the G-buffer nor rays.
  void begin(const FrameContext& frame, const GpuScene& scene);
  /// Lights the cache's cells, and queues the picture's rays. If the cache is empty, it calls `lookUp` for other passes
  /// to claim their cells.
  void aim(const FrameContext& frame, const LitScene& lit, const GBuffer& gbuffer, const std::function<void()>& lookUp);
  /// Traces those rays and the cache's. From here on the cache is ready.
  void trace(const FrameContext& frame, const LitScene& lit);
  /// Adds their light and the sky to `radiance`, which holds the direct light.
  void add(const FrameContext& frame, const LitScene& lit, const GBuffer& gbuffer, const gpu::Image& radiance);

 private:
  IrradianceCache cache_;
  RayQueue rays_;
  FinalGather gather_;
  ReflectionPass reflections_;
  std::optional<PathTracer> paths_;
  bool emptied_ = false;  // The cache, in this frame.
};

}  // namespace sconce::render
