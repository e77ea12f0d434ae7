#pragma once

#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/post/anti_aliaser.hpp"
#include "render/passes/post/bloom.hpp"
#include "render/passes/post/color_table.hpp"
#include "render/passes/post/exposure.hpp"

namespace sconce::render {

/// From radiance to the finished picture. `motion` is the scene and the G-buffer, which TAA alone reads.
class PostChain {
 public:
  PostChain(gpu::Device& device, uvec2 size);

  /// The pixels by which to shift the next frame.
  [[nodiscard]] vec2 jitter(const Settings& settings, bool historyValid) const {
    return antiAliaser_.jitter(settings, historyValid);
  }

  /// How much of a transparent background the opaque surfaces cover, for others to add to. Null if it is opaque.
  const gpu::Image* cover(const FrameContext& frame, const GBuffer& gbuffer);

  /// Returns the radiance after anti-aliasing, which the rest of the chain leaves as it is.
  const gpu::Image& resolve(const FrameContext& frame, const gpu::Image& radiance, const Exposure& exposure,
                            const gpu::Bindings& motion);
  void finish(const FrameContext& frame, const gpu::Image& resolved, const Exposure& exposure, ColorTable& colorTable);

  /// Encoded as sRGB, with premultiplied alpha.
  [[nodiscard]] const gpu::Image& picture() const { return picture_; }

 private:
  AntiAliaser antiAliaser_, coverageAntiAliaser_;
  Bloom bloom_;
  gpu::Image coverage_, picture_;
  const gpu::Image* resolvedCoverage_ = nullptr;
};

}  // namespace sconce::render
