#pragma once

#include "render/render_core.hpp"

namespace sconce::render {

struct RayBatch {
  vec3 eye{0};  ///< What the rays are relative to.
  std::vector<TracedRay> rays;
  uint32_t kinds = kHitOpaque;
  bool visibilityAlone = false;  ///< A hit then says only whether there is one.
  int repeats = 1;               ///< A GPU that has idled is slow at first, so the last of these is timed.
};

struct TracedBatch {
  std::vector<TracedHit> hits;
  double milliseconds = 0;  ///< Of the GPU's tracing alone.
};

/// Traces rays from the CPU through the scene as it was last drawn, and waits: the way in for tests and benchmarks.
TracedBatch traceBatch(RenderCore& core, const RayBatch& batch);

}  // namespace sconce::render
