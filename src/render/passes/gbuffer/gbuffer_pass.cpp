#include "render/passes/gbuffer/gbuffer_pass.hpp"

namespace sconce::render {
namespace {

/// Instances around the eye that are drawn before the rest are tested.
constexpr uint32_t kNearInstances = 1024;

gpu::GraphicsDesc describeGBufferTarget(const Pipelines& pipelines, uint32_t permutation) {
  return {.fragment = pipelines.code("passes/gbuffer/gbuffer.frag PERMUTATION=" + std::to_string(permutation)),
          .colors = {{kGBufferAFormat}, {kGBufferBFormat, permutation == 2}},
          .depthFormat = kDepthFormat};
}

}  // namespace

const SurfacePipelines::Target GBufferPass::kTarget{false, EffectStage::kSurface, describeGBufferTarget};

GBufferPass::GBufferPass(gpu::Device& device, SurfacePipelines& pipelines, uvec2 size, bool inCompute)
    : pipelines_(pipelines),
      depth_(device, {kDepthFormat, size.x, size.y, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT}, "depth"),
      depthPyramid_(device, sizeof(float) * kPyramidFloatsPerRegion * squareCount(size, kRegionSize),
                    "the depth pyramid") {
  makeTargets(device, size, inCompute);
}

void GBufferPass::makeTargets(gpu::Device& device, uvec2 size, bool inCompute) {
  // Storage may cost an attachment its compression, so it is allowed only where compute shaders write.
  const VkImageUsageFlags storage = inCompute ? VK_IMAGE_USAGE_STORAGE_BIT : 0;
  a_ = {device, {kGBufferAFormat, size.x, size.y, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | storage}, "G-buffer A"};
  b_ = {device, {kGBufferBFormat, size.x, size.y, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | storage}, "G-buffer B"};
  compute_.reset();
  if (inCompute) compute_.emplace(device, size);
}

GBuffer GBufferPass::run(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue) {
  gpu::Device& device = frame.commands.device();
  frame.commands.pass("culling");
  const bool inCompute = ComputeRaster::serves(device, frame.settings, frame.data.size, scene.batches);
  if (inCompute != compute_.has_value()) makeTargets(device, frame.data.size, inCompute);
  pipelines_.update(scene.effects);

  queue.begin(frame, scene);
  if (compute_) compute_->begin(frame, scene);
  begun_ = false;
  drawPhases(frame, scene, queue);
  if (compute_) compute_->resolve(frame, scene, queue, targets());
  return result();
}

GBuffer GBufferPass::result() const {
  return compute_ ? GBuffer{compute_->depth(), a_, b_, depthPyramid_, depth_, &compute_->depthTexels()} : targets();
}

void GBufferPass::drawPhases(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue) {
  const Settings& settings = frame.settings;
  if (!settings.instancing) return drawQueued(frame, scene, queue);
  const auto cullAndDraw = [&](std::span<const uint32_t> roots) {
    // Until something is drawn, the depth pyramid is another frame's.
    const Culling culling = settings.culling == Culling::kAll && !begun_ ? Culling::kFrustum : settings.culling;
    queue.queueVisible(frame, scene, depthPyramid_, roots, culling);
    drawQueued(frame, scene, queue);
  };
  subtrees_.find(scene.source.instanceTree, frame.frustum, frame.data.eye);
  const std::span<const uint32_t> roots = subtrees_.roots();
  if (settings.culling != Culling::kAll) return cullAndDraw(roots);

  if (frame.historyValid && queue.remembers()) {
    queue.queuePrevious(frame, scene, depthPyramid_);
    drawQueued(frame, scene, queue);
    frame.commands.sendAhead();
  }
  const bool large = settings.octree && subtrees_.rootsHolding(3 * kNearInstances) < roots.size();
  const std::size_t near = large ? subtrees_.rootsHolding(kNearInstances) : roots.size();
  cullAndDraw(roots.first(near));
  if (large) cullAndDraw(roots.subspan(near));
  queue.keepVisible(frame, scene, depthPyramid_);
}

void GBufferPass::drawQueued(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue) {
  const GroupRange inHardware{compute_ ? scene.batches.plainGroupCount() : 0, scene.batches.opaqueGroupCount()};
  if (!compute_ || !inHardware.empty()) drawInHardware(frame, scene, queue, inHardware);
  begun_ = true;
  if (compute_) compute_->draw(frame, scene, queue, targets());
  frame.commands.pass("culling");
  if (!compute_ && frame.settings.culling == Culling::kAll)
    frame.dispatch("passes/gbuffer/build_depth_pyramid.comp", frame.regions(), {targets()});
}

void GBufferPass::drawInHardware(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue,
                                 GroupRange groups) {
  gpu::Commands& commands = frame.commands;
  queue.writeDraws(frame, scene, groups);
  commands.pass("g-buffer");
  // Depth alone tells which pixels were drawn, so the colours need no clearing.
  const gpu::Load colors = begun_ ? gpu::Load::kKeep : gpu::Load::kDiscard;
  commands.beginDrawing({{&a_, colors}, {&b_, colors}}, {&depth_, begun_ ? gpu::Load::kKeep : gpu::Load::kClear});
  queue.draw(frame, scene, groups, pipelines_, {});
  commands.endDrawing();
}

}  // namespace sconce::render
