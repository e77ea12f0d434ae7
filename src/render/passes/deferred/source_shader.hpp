#pragma once

#include "render/common/frame_context.hpp"
#include "render/gpu_scene/gpu_scene.hpp"

namespace sconce::render {

/// Shades the opaque pixels with the lights that have a size: area lights, and those with a source radius. They have
/// shaders of their own, so the other lights pay nothing for them, and nor does a scene that has none.
class SourceShader {
 public:
  static std::vector<Shader> shadersFor(uint32_t features);

  /// Both take the deferred pass's bindings. `tileLights` is its queue of the lights of each tile.
  static void probe(const FrameContext& frame, const gpu::Bindings& bindings, gpu::IndirectGroups tileLights);
  void add(const FrameContext& frame, const GpuScene& scene, const gpu::Bindings& bindings);

 private:
  gpu::Image samples_;
  gpu::Buffer rays_;
  std::array<gpu::Image, 2> shares_;  // The latest first.
  uint32_t nextOrdinal_ = 0;          // Of the frame that they are a history for.
};

}  // namespace sconce::render
