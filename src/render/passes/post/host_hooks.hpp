#pragma once

#include <exception>

#include <sconce/vulkan_interop.hpp>

#include "gpu/growing_buffer.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/post/exposure.hpp"

namespace sconce::render {

/// What a host has asked of a view's frames: motion vectors, and a pass of its own.
class HostHooks {
 public:
  /// Returns the radiance as the host has left it: `resolved`, which may be TAA's history, or else `spare`.
  const gpu::Image& run(const FrameContext& frame, const gpu::Bindings& scene, const GBuffer& gbuffer,
                        const gpu::Image& resolved, const Exposure& exposure, const gpu::Image& spare);
  /// Throws what the host's pass has thrown, once.
  void rethrow();

  /// What `run` returned, as floats.
  const gpu::Image& radiance(gpu::Commands& commands, Pipelines& pipelines, const gpu::Image& packed);
  /// In kDepthFormat, at the picture's size.
  const gpu::Image& depth(gpu::Commands& commands, Pipelines& pipelines, const GBuffer& gbuffer, uvec2 size);

  /// Of the last frame; empty unless it was kept.
  [[nodiscard]] const gpu::Image& motion() const { return motion_; }

  std::function<void(const HostFrame&)> pass;
  bool keepsMotion = false;

 private:
  gpu::Image motion_, floats_, stretchedDepth_;
  gpu::GrowingBuffer stretchedTexels_{"the host's depth"};
  std::exception_ptr thrown_;
  bool floatsAreCurrent_ = false;
};

}  // namespace sconce::render
