#pragma once

#include "render/gpu_scene/scene_types.h"

namespace sconce::render {

/// Where one draw stands among those of a renderer's views. Frames are numbered over all of them. The main view is the
/// largest that has drawn lately.
struct ViewTurn {
  uint32_t frame = 0;
  uint32_t step = 0;         ///< Counts the main view's frames alone.
  uint32_t since = 0;        ///< This view's previous frame.
  uint32_t mainSince = 0;    ///< The main view's.
  uint32_t oldestSince = 0;  ///< The earliest of any view's.
  vec3 eye{0};               ///< World space: what the grids of directional lights are centred on.
  bool main = true;
  bool defersShadows = false;  ///< It has no shadows, and another view will want to know what has changed.
};

}  // namespace sconce::render
