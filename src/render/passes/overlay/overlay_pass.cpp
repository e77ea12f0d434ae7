#include "render/passes/overlay/overlay_pass.hpp"

#include "core/convert.hpp"

namespace sconce::render {
namespace {

VkRect2D scissorFor(const std::optional<Rect>& clip, vec2 size) {
  const vec2 min = glm::round(glm::clamp(clip ? toGlm(clip->min) : vec2(0), vec2(0), size));
  const vec2 max = glm::round(glm::clamp(clip ? toGlm(clip->max) : size, min, size));
  return {std::bit_cast<VkOffset2D>(ivec2(min)), std::bit_cast<VkExtent2D>(uvec2(max - min))};
}

}  // namespace

OverlayPass::OverlayPass(const Pipelines& pipelines)
    : pipeline_(pipelines.device(), pipelines.setup("passes/overlay/overlay.vert"),
                gpu::GraphicsDesc{.vertex = pipelines.code("passes/overlay/overlay.vert"),
                                  .fragment = pipelines.code("passes/overlay/overlay.frag"),
                                  .colors = {{.format = VK_FORMAT_R8G8B8A8_UNORM, .blended = true}},
                                  .depthTest = false,
                                  .depthWrite = false}),
      white_(std::make_shared<const Image>(Image{{1, 1}, {255, 255, 255, 255}})) {}

const gpu::Image& OverlayPass::uploaded(gpu::Commands& commands, const std::shared_ptr<const Image>& image) {
  const std::shared_ptr<const Image>& source = image ? image : white_;
  Upload& upload = uploads_[source.get()];
  if (upload.image) return upload.image;
  const uvec2 size(source->size.width, source->size.height);
  upload = {source, gpu::Image(commands.device(), {VK_FORMAT_R8G8B8A8_UNORM, size.x, size.y, 0}, "an overlay's image")};
  commands.upload(commands.stage<uint8_t>(source->rgba), upload.image);
  return upload.image;
}

void OverlayPass::draw(gpu::Commands& commands, const OverlayList& list, const gpu::Image& picture,
                       const gpu::Image* depth, Statistics& statistics) {
  // First, since a new image may have the address of a dead one.
  std::erase_if(uploads_, [](const auto& entry) { return entry.second.source.expired(); });
  statistics.shapesSkipped += list.skipped;
  if (list.vertices.empty()) return;

  commands.pass("overlay");
  for (const OverlayList::Batch& batch : list.batches) uploaded(commands, batch.image);
  if (depth != nullptr) commands.prepareToSample(*depth);
  const gpu::Bindings bindings{{kBindingAnchorDepth, depth != nullptr ? *depth : uploaded(commands, white_)},
                               {kBindingOverlayVertices, vertices_.assign<FlatVertex>(commands, list.vertices)}};

  const vec2 size(picture.desc().width, picture.desc().height);
  commands.beginDrawing({{&picture}}, {});
  uint32_t first = 0;
  for (const OverlayList::Batch& batch : list.batches) {
    const VkRect2D scissor = scissorFor(batch.clip, size);
    commands.use(pipeline_,
                 {bindings, {kBindingOverlayImage, uploaded(commands, batch.image), commands.device().linearSampler()}},
                 OverlayPush{size});
    vkCmdSetScissor(commands.handle(), 0, 1, &scissor);
    vkCmdDraw(commands.handle(), batch.vertexCount, 1, first, 0);
    first += batch.vertexCount;
    ++statistics.drawCalls;
  }
  commands.endDrawing();
}

}  // namespace sconce::render
