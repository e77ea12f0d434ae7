#pragma once

#include "render/passes/post/anti_aliaser.hpp"
#include "render/passes/post/bloom.hpp"
#include "render/passes/post/color_table.hpp"

namespace sconce::render {

/// From radiance to the finished picture.
class PostChain {
 public:
  PostChain(gpu::Device& device, uvec2 size);

  /// The pixels by which to shift the next frame.
  [[nodiscard]] vec2 jitter(const Settings& settings, bool historyValid) const {
    return antiAliaser_.jitter(settings, historyValid);
  }

  /// `motion` is the scene and the G-buffer, which TAA alone reads. With `headlit` all light comes from the headlight,
  /// under which white is white at an EV100 of 0. Returns the radiance after anti-aliasing, which bloom and exposure
  /// leave as it is.
  const gpu::Image& run(const FrameContext& frame, const gpu::Image& radiance, const gpu::Bindings& motion,
                        ColorTable& colorTable, bool headlit);

  /// Encoded as sRGB.
  [[nodiscard]] const gpu::Image& picture() const { return picture_; }

 private:
  void meter(const FrameContext& frame, const gpu::Image& radiance, bool headlit);
  void finish(const FrameContext& frame, const gpu::Image& radiance, const gpu::Image& bloom, ColorTable& colorTable);

  gpu::Buffer exposure_;
  AntiAliaser antiAliaser_;
  Bloom bloom_;
  gpu::Image picture_;
};

}  // namespace sconce::render
