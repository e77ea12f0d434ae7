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
  float least, most;
  float room;  ///< That images are made for. It is no less than `most`, and seldom changes with it.
};

// The settings that are in force: those that have their defaults take the values of Settings::quality.
Budgets budgetsOf(const Settings& settings);
ScaleRange scaleRangeOf(const Settings& settings, uvec2 pictureSize);

}  // namespace sconce::render
