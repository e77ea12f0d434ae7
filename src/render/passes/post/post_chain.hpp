#pragma once

#include "render/passes/post/anti_aliaser.hpp"
#include "render/passes/post/bloom.hpp"

namespace sconce::render {

/// From radiance to the finished picture.
class PostChain {
 public:
  PostChain(gpu::Device& device, uvec2 size);

  /// The pixels by which to shift the next frame.
  [[nodiscard]] vec2 jitter(const Settings& settings, bool historyValid) const {
    return antiAliaser_.jitter(settings, historyValid);
  }

  /// Needs the counters bound, and for TAA the G-buffer. The radiance is in nits; its alpha is the share of a pixel
  /// that is to be shown as it is.
  void run(const PostContext& post, const gpu::Image& radiance);

  /// What the last run made of `radiance`, before bloom and exposure.
  [[nodiscard]] const gpu::Image& antiAliased(const gpu::Image& radiance) const {
    return antiAliaser_.result(radiance);
  }
  /// Encoded as sRGB.
  [[nodiscard]] const gpu::Image& picture() const { return picture_; }

 private:
  void meter(const PostContext& post, const gpu::Image& radiance);
  void finish(const PostContext& post, const gpu::Image& radiance);

  gpu::Buffer exposure_;
  AntiAliaser antiAliaser_;
  Bloom bloom_;
  gpu::Image picture_;
};

}  // namespace sconce::render
