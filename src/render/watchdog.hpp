#pragma once

#include <optional>
#include <tuple>

#include <sconce/settings.hpp>

#include "render/common/language.h"

namespace sconce::render {

/// Windows resets a GPU that spends two seconds on one piece of work. This guesses how long a view's next frame may
/// take, and so into how many slices its unbounded dispatches are to be cut.
class Watchdog {
 public:
  /// What a frame's time follows from, besides the scene.
  struct Load {
    Load() = default;
    Load(const Settings& settings, uvec2 drawnSize, std::size_t lightCount);

    std::tuple<Lighting, Gi, Culling, bool, bool, bool, bool> method;
    double pixels = 0, lights = 0;
  };

  /// A power of two. A frame that starts `afresh` draws all its shadows and fills its caches.
  [[nodiscard]] uint32_t slicesFor(const Load& load, bool afresh) const;
  /// Takes note of a finished frame.
  void measure(const Load& load, double gpuMs) { last_.emplace(load, gpuMs); }

 private:
  std::optional<std::pair<Load, double>> last_;
};

}  // namespace sconce::render
