#pragma once

#include "render/common/quality.hpp"

namespace sconce::render {

/// Dynamic resolution: chooses the share of each side to draw, so that the GPU's time keeps to a target.
class ScaleController {
 public:
  /// For the next frame.
  [[nodiscard]] float scale(const Settings& settings, uvec2 pictureSize) const;
  /// Takes note of a finished frame, which may be a few behind.
  void measure(const Settings& settings, uvec2 pictureSize, float drawnScale, double gpuMs);

 private:
  float scale_ = 1;
};

}  // namespace sconce::render
