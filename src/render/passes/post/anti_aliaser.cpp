#include "render/passes/post/anti_aliaser.hpp"

#include <algorithm>

#include "render/passes/post/keep_image.hpp"
#include "render/passes/post/post_types.h"

namespace sconce::render {
namespace {

constexpr uint64_t kJitterPhases = 16;
constexpr float kStillShare = 1.F / 16;  // Of a new frame, in a history that has settled.

/// A lattice with one point in each of 16 rows and columns, walked so that any few in a row are far apart.
vec2 jitterOf(uint64_t frame) {
  const uint64_t column = frame * 7 % kJitterPhases, row = (column * 5 + 2) % kJitterPhases;
  return (vec2(column, row) + 0.5F) / static_cast<float>(kJitterPhases) - 0.5F;
}

}  // namespace

bool AntiAliaser::accumulates(const Settings& settings, bool historyValid) const {
  return averagesFrames(settings) && settings.antiAliasing == method_ && historyValid;
}

vec2 AntiAliaser::jitter(const Settings& settings, bool historyValid) const {
  return accumulates(settings, historyValid) ? jitterOf(framesHeld_) : vec2(0);
}

const gpu::Image& AntiAliaser::run(const FrameContext& frame, const gpu::Image& radiance, const gpu::Buffer& exposure,
                                   const gpu::Bindings& motion) {
  gpu::Commands& commands = frame.commands;
  const AntiAliasing method = frame.settings.antiAliasing;
  const gpu::ImageDesc desc{VK_FORMAT_R32G32B32A32_SFLOAT, radiance.desc().width, radiance.desc().height};
  const bool resolves = method == AntiAliasing::kTaa || method == AntiAliasing::kFxaa;
  keepIf(resolves, result_, commands.device(), desc, "anti-aliased radiance");
  keepIf(method == AntiAliasing::kTaa, history_, commands.device(), desc, "anti-aliased radiance");
  const bool accumulating = accumulates(frame.settings, frame.historyValid);
  framesHeld_ = accumulating ? framesHeld_ + 1 : 1;
  method_ = method;
  if (!resolves) return radiance;

  commands.pass("anti-aliasing");
  if (accumulating) std::swap(result_, history_);
  const gpu::Bindings bindings{{kBindingSource, radiance}, {kBindingTarget, result_}, {kBindingExposure, exposure}};
  if (accumulating) {
    // The first frame is smooth already, so it counts for three.
    const float share = std::max(1 / static_cast<float>(framesHeld_ + 2), kStillShare);
    frame.dispatch("passes/post/taa.comp", groupsOver(result_), {bindings, motion, {kBindingHistory, history_}},
                   TaaPush{share});
  } else {
    frame.dispatch("passes/post/fxaa.comp", groupsOver(result_), bindings);
  }
  return result_;
}

}  // namespace sconce::render
