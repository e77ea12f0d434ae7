#include "render/passes/gi/path_tracer.hpp"

#include "render/passes/gi/gi_pass_types.h"

namespace sconce::render {

PathTracer::PathTracer(gpu::Device& device, uvec2 size)
    : sums_(device, {VK_FORMAT_R32G32B32A32_SFLOAT, size.x, size.y}, "sums of paths") {}

void PathTracer::run(const FrameContext& frame, const LitScene& lit, const GBuffer& gbuffer,
                     const gpu::Image& radiance) {
  constexpr uint32_t kPathsPerFrame = 4, kGroupSide = 8;
  const bool still = frame.historyValid && frame.frustum.planes == frustum_.planes && frame.settings == settings_ &&
                     lit.scene.version() == sceneVersion_;
  if (!still) pathCount_ = 0;
  frustum_ = frame.frustum;
  settings_ = frame.settings;
  sceneVersion_ = lit.scene.version();

  frame.commands.pass("path tracing");
  const Shader shader("passes/gi/trace_paths.comp", {frame.features & ~kFeatureCrowds});
  for (uint32_t i = 1; i <= kPathsPerFrame; ++i) {
    frame.dispatchInSlices(shader, groupsOver(frame.data.size, kGroupSide),
                           {lit, gbuffer, {kBindingPathSums, sums_}, {kBindingRadiance, radiance}},
                           PathPush{pathCount_++, i == kPathsPerFrame, skyScale(frame.settings)});
  }
  frame.statistics.giRays += kPathsPerFrame * frame.data.size.x * frame.data.size.y;
}

}  // namespace sconce::render
