#pragma once

#include <sconce/settings.hpp>

#include "render/common/language.h"

namespace sconce::render {

/// In MB.
struct Budgets {
  int shadows, textures, transparency;
};

/// The shares of each side of a picture that may be drawn.
struct ScaleRange {
  float min, max;
  float room;  ///< The scale that render targets are allocated for. It is at least `max`, and changes less often.
};

/// How bounce light is spread over frames.
struct BouncePace {
  uint32_t refreshPeriod;          ///< Frames after which a cell's links and lights are traced again.
  uint32_t maxTexelsTracedAtOnce;  ///< Beyond it, half of the gather's texels get a ray in each frame.
};
BouncePace bouncePaceOf(const Settings& settings);

// The settings that are in force: those that have their defaults take the values of Settings::quality.
Budgets budgetsOf(const Settings& settings);
ScaleRange scaleRangeOf(const Settings& settings, uvec2 pictureSize);

}  // namespace sconce::render
