#include "render/passes/gbuffer/raster/measure_rasteriser.hpp"

#include <algorithm>

#include "render/common/frame_context.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/gbuffer/raster/raster_types.h"

namespace sconce::render {

bool rasterisesSlowly(gpu::Commands& commands, Pipelines& pipelines) {
  // The ratio is about 1 where the whole chip draws.
  constexpr double kSlowRatio = 4;
  constexpr uint32_t kSide = 512;
  gpu::Device& device = commands.device();
  const gpu::Image target(
      device, {kGBufferBFormat, kSide, kSide, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT},
      "busy work");
  const gpu::Pipeline drawing(device, pipelines.setup("busy work"),
                              gpu::GraphicsDesc{.vertex = pipelines.code("passes/gbuffer/raster/busy_work.vert"),
                                                .fragment = pipelines.code("passes/gbuffer/raster/busy_work.frag"),
                                                .colors = {{kGBufferBFormat}},
                                                .depthTest = false,
                                                .depthWrite = false});
  gpu::PassTimer timer(device);
  std::vector<PassTime> passes;
  // The best of a few, since other programs may interrupt.
  double drawn = std::numeric_limits<double>::infinity(), computed = drawn;
  for (int round = 0; round < 3; ++round) {
    commands.begin(&timer);
    commands.pass("fragments");
    commands.beginDrawing({{&target, gpu::Load::kDiscard}}, {});
    commands.use(drawing, {});
    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
    commands.endDrawing();
    commands.pass("compute");
    commands.dispatch(pipelines("passes/gbuffer/raster/busy_work.comp"), groupsOver(target),
                      {{kBindingResolvedB, target}});
    device.wait(commands.submit());
    timer.read(passes);
    drawn = std::min(drawn, passes.front().milliseconds);
    computed = std::min(computed, passes.back().milliseconds);
  }
  return drawn > kSlowRatio * computed;
}

}  // namespace sconce::render
