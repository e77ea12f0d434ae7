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
  /// Returns the radiance as the host has left it.
  const gpu::Image& run(const FrameContext& frame, const gpu::Bindings& scene, const GBuffer& gbuffer,
                        const gpu::Image& radiance, const Exposure& exposure);
  /// Throws what the host's pass has thrown, once.
  void rethrow();

  /// In kDepthFormat, at the picture's size.
  const gpu::Image& depth(gpu::Commands& commands, Pipelines& pipelines, const GBuffer& gbuffer);

  /// Of the last frame; empty unless it was kept.
  [[nodiscard]] const gpu::Image& motion() const { return motion_; }

  std::function<void(const HostFrame&)> pass;
  bool keepsMotion = false;

 private:
  gpu::Image motion_, copy_, stretchedDepth_;
  gpu::GrowingBuffer stretchedTexels_{"the host's depth"};
  std::exception_ptr thrown_;
};

}  // namespace sconce::render
