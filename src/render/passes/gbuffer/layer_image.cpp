#include "render/passes/gbuffer/layer_image.hpp"

#include <algorithm>

#include "render/common/fit_image.hpp"

namespace sconce::render {
namespace {

gpu::GraphicsDesc describeLayerTarget(const Pipelines& pipelines) {
  return {.fragment = pipelines.code("passes/gbuffer/layers.frag"),
          .depthFormat = kDepthFormat,
          .depthWrite = false,
          .depthEqual = true};
}

}  // namespace

const SurfacePipelines::Target LayerImage::kTarget{false, std::nullopt, describeLayerTarget};

void LayerImage::begin(const FrameContext& frame, const GpuScene& scene) {
  pipelines_.update(scene.effects);
  const uvec2 size = scene.materials.anyLayersVary() ? frame.data.room : uvec2(1);
  fitImage(image_, frame.commands.device(),
           {.format = VK_FORMAT_R32G32_UINT, .width = size.x, .height = size.y, .layers = 3}, "the G-buffer's layers");
}

void LayerImage::draw(const FrameContext& frame, const GpuScene& scene, const DrawQueue& queue, GroupRange groups,
                      const GBuffer& gbuffer) {
  const auto varies = [](const DrawGroup& group) { return group.state.layersVary; };
  const std::span<const DrawGroup> all = scene.batches.groups();
  if (std::none_of(all.begin() + groups.first, all.begin() + groups.end, varies)) return;

  // The second draw must not count in the statistics.
  const auto instances = frame.statistics.instancesDrawn;
  const auto triangles = frame.statistics.trianglesDrawn;
  gpu::Commands& commands = frame.commands;
  commands.prepareToSample(gbuffer.a);
  commands.prepareToSample(image_);
  commands.beginDrawing({}, {&gbuffer.attachment}, gbuffer.extent);
  for (uint32_t group = groups.first; group < groups.end; ++group) {
    if (varies(all[group])) queue.draw(frame, scene, {group, group + 1}, pipelines_, {gbuffer});
  }
  commands.endDrawing();
  frame.statistics.instancesDrawn = instances;
  frame.statistics.trianglesDrawn = triangles;
}

}  // namespace sconce::render
