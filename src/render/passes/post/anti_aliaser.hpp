#pragma once

#include "render/passes/post/post_context.hpp"

namespace sconce::render {

/// TAA and FXAA, from radiance to radiance. TAA starts each history with FXAA, so a lone frame is smooth too.
class AntiAliaser {
 public:
  /// The pixels by which to shift the next frame.
  [[nodiscard]] vec2 jitter(const Settings& settings, bool historyValid) const;

  /// Needs the exposure bound, and for TAA the G-buffer.
  void run(const PostContext& post, const gpu::Image& radiance);

  /// Of the last run: `radiance` itself if that was with aa=none.
  [[nodiscard]] const gpu::Image& result(const gpu::Image& radiance) const { return result_ ? result_ : radiance; }

 private:
  [[nodiscard]] bool accumulates(const Settings& settings, bool historyValid) const;

  gpu::Image result_, history_;  // Each is there only while the settings need it.
  uint64_t framesHeld_ = 0;      // In the result, if it is TAA's.
};

}  // namespace sconce::render
