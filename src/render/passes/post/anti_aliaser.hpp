#pragma once

#include "render/common/frame_context.hpp"

namespace sconce::render {

/// TAA and FXAA, from the radiance that was drawn to radiance at the picture's size. TAA starts each history with FXAA,
/// so a lone frame is smooth too.
class AntiAliaser {
 public:
  /// Those that are specialised.
  static std::vector<Shader> shaders();

  /// The pixels by which to shift the next frame.
  [[nodiscard]] vec2 jitter(const Settings& settings, bool historyValid, bool scaled) const;

  /// The result may be `radiance` itself. `motion` is the scene, the G-buffer and the TransparencySummary, which TAA
  /// alone reads.
  const gpu::Image& run(const FrameContext& frame, const gpu::Image& radiance, const gpu::Buffer& exposure,
                        const gpu::Bindings& motion, bool summarised);

 private:
  [[nodiscard]] bool accumulates(const Settings& settings, bool historyValid) const;

  gpu::Image result_, history_, state_, oldState_;  // Each is there only while the settings need it.
  uint64_t framesHeld_ = 0;                         // In the result, if it is TAA's.
  AntiAliasing method_ = AntiAliasing::kOff;        // Of the last frame.
};

}  // namespace sconce::render
