#pragma once

#include <sconce/settings.hpp>

#include "render/common/pipelines.hpp"
#include "render/passes/post/color_table.hpp"

namespace sconce::render {

/// What the passes from radiance to picture are given. They know no scene.
struct PostContext {
  gpu::Commands& commands;
  Pipelines& pipelines;
  const Settings& settings;
  ColorTable& colorTable;
  bool historyValid = false;  ///< The view's previous frame led up to this one.
  float seconds = 0;          ///< Since that frame.
  bool headlit = false;       ///< All light comes from the headlight, under which white is white at an EV100 of 0.
};

/// A thread for each texel, in square groups.
inline gpu::Groups groupsOver(const gpu::Image& image, uint32_t side = kPostGroupSide) {
  return {gpu::divideRoundingUp(image.desc().width, side), gpu::divideRoundingUp(image.desc().height, side)};
}

}  // namespace sconce::render
