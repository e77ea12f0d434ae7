#include "render/passes/post/anti_aliaser.hpp"

#include "render/common/fit_image.hpp"
#include "render/common/radiance_image.hpp"
#include "render/passes/post/post_types.h"

namespace sconce::render {
namespace {

/// A lattice with one point in each of 16 rows and columns, walked so that any few in a row are far apart.
vec2 latticeJitter(uint64_t frame) {
  constexpr uint64_t kPhases = 16;
  const uint64_t column = frame * 7 % kPhases, row = (column * 5 + 2) % kPhases;
  return (vec2(column, row) + 0.5F) / static_cast<float>(kPhases) - 0.5F;
}

/// Upscaling needs more places, and ones that suit any scale: Roberts's R2 sequence.
vec2 sequenceJitter(uint64_t frame) {
  const glm::dvec2 step(0.7548776662466927, 0.5698402909980532);
  return glm::fract(0.5 + step * static_cast<double>(frame % 4096)) - 0.5;
}

Shader taaShader(VkBool32 summarised, VkBool32 upscales) { return {"passes/post/taa.comp", {summarised, upscales}}; }

void stretchToPicture(const FrameContext& frame, const gpu::Image& from, const gpu::Image& to) {
  frame.dispatch("passes/post/stretch.comp", groupsOver(to), {{kBindingSource, from}, {kBindingTarget, to}},
                 StretchPush{frame.data.size, frame.data.pictureSize});
}

}  // namespace

std::vector<Shader> AntiAliaser::shaders() {
  return {taaShader(VK_FALSE, VK_FALSE), taaShader(VK_FALSE, VK_TRUE), taaShader(VK_TRUE, VK_FALSE),
          taaShader(VK_TRUE, VK_TRUE)};
}

bool AntiAliaser::accumulates(const Settings& settings, bool historyValid) const {
  return averagesFrames(settings) && settings.antiAliasing == method_ && historyValid;
}

vec2 AntiAliaser::jitter(const Settings& settings, bool historyValid, bool scaled) const {
  if (!accumulates(settings, historyValid)) return vec2(0);
  return scaled ? sequenceJitter(framesHeld_) : latticeJitter(framesHeld_);
}

const gpu::Image& AntiAliaser::run(const FrameContext& frame, const gpu::Image& radiance, const gpu::Buffer& exposure,
                                   const gpu::Bindings& motion, bool summarised) {
  gpu::Device& device = frame.commands.device();
  const AntiAliasing method = frame.settings.antiAliasing;
  const uvec2 size = frame.data.pictureSize;
  const gpu::ImageDesc desc = radianceDesc(size);
  const bool taa = method == AntiAliasing::kTaa, smooths = taa || method == AntiAliasing::kFxaa;
  fitImageIf(smooths || frame.scaled() || (result_ && method == method_), result_, device, desc,
             "anti-aliased radiance");
  fitImageIf(taa, history_, device, desc, "anti-aliased radiance");
  for (gpu::Image* state : {&state_, &oldState_})
    fitImageIf(taa, *state, device, {VK_FORMAT_R32G32_UINT, size.x, size.y}, "TAA's state");
  const bool accumulating = accumulates(frame.settings, frame.historyValid);
  framesHeld_ = accumulating ? framesHeld_ + 1 : 1;
  method_ = method;
  if (!smooths && !frame.scaled()) return radiance;

  frame.commands.pass("anti-aliasing");
  if (!smooths) {
    stretchToPicture(frame, radiance, result_);
    return result_;
  }
  if (!accumulating) {
    frame.dispatch("passes/post/fxaa.comp", frame.tiles(),
                   {{kBindingSource, radiance}, {kBindingTarget, result_}, {kBindingExposure, exposure}});
  }
  if (!taa) {
    if (frame.scaled()) stretchToPicture(frame, result_, radiance);
    return frame.scaled() ? radiance : result_;
  }
  const gpu::Groups groups{gpu::divideRoundingUp(frame.data.size.x, kTaaGroupWidth),
                           gpu::divideRoundingUp(frame.data.size.y, kTaaGroupHeight)};
  std::swap(result_, history_);
  std::swap(state_, oldState_);
  frame.dispatch(taaShader(summarised, frame.scaled()), groups,
                 {motion,
                  {kBindingSource, accumulating ? radiance : history_},
                  {kBindingHistory, history_},
                  {kBindingOldTaaState, oldState_},
                  {kBindingExposure, exposure},
                  {kBindingTarget, result_},
                  {kBindingTaaState, state_}},
                 TaaPush{accumulating});
  return result_;
}

}  // namespace sconce::render
