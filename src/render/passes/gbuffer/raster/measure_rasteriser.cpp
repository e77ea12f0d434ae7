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
  // The best of several, each in a submission of its own, since other programs take their turns on the GPU.
  const auto bestOf = [&](int rounds, const auto& record) {
    std::vector<PassTime> passes;
    double best = std::numeric_limits<double>::infinity();
    for (int round = 0; round < rounds; ++round) {
      commands.begin(&timer);
      commands.pass("busy work");
      record();
      device.wait(commands.submit());
      best = std::min(best, timer.read(passes));
    }
    return best;
  };
  const double drawn = bestOf(3, [&] {
    commands.beginDrawing({{&target, gpu::Load::kDiscard}}, {});
    commands.use(drawing, {});
    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
    commands.endDrawing();
  });
  const double computed = bestOf(6, [&] {
    commands.dispatch(pipelines("passes/gbuffer/raster/busy_work.comp"), groupsOver(target),
                      {{kBindingResolvedB, target}});
  });
  return drawn > kSlowRatio * computed;
}

}  // namespace sconce::render
