#include "render/passes/gbuffer/gbuffer_pass.hpp"

namespace sconce::render {
namespace {

/// Instances around the eye that are drawn before the rest are tested.
constexpr uint32_t kNearInstances = 1024;

/// Storage may cost an attachment its compression, so it is allowed only where compute shaders write.
gpu::Image gbufferA(gpu::Device& device, VkFormat format, uvec2 size, bool stored) {
  const VkImageUsageFlags storage = stored ? VK_IMAGE_USAGE_STORAGE_BIT : 0;
  return {device, {format, size.x, size.y, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | storage}};
}

}  // namespace

GBufferPass::GBufferPass(gpu::Device& device, SurfacePipelines& pipelines, uvec2 size, bool inCompute)
    : attachment_(device, {kDepthFormat, size.x, size.y, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT}),
      depthPyramid_(device,
                    sizeof(float) * kPyramidFloatsPerRegion * gpu::divideRoundingUp(size.x, kRegionSize) *
                        gpu::divideRoundingUp(size.y, kRegionSize),
                    "the depth pyramid"),
      queue_(pipelines) {
  makeTargets(device, size, inCompute);
}

void GBufferPass::makeTargets(gpu::Device& device, uvec2 size, bool inCompute) {
  gbufferA_ = gbufferA(device, kGBufferAFormat, size, inCompute);
  gbufferB_ = gbufferA(device, kGBufferBFormat, size, inCompute);
  compute_.reset();
  if (inCompute) compute_.emplace(device, size);
}

void GBufferPass::run(const FrameContext& frame) {
  gpu::Commands& commands = frame.commands;
  commands.pass("culling");
  chooseRasteriser(frame);
  commands.bind(kSlotDepth, attachment_);
  commands.bind(kSlotGBuffer, gbufferA_);
  commands.bind(kSlotGBufferB, gbufferB_);
  commands.bind(kSlotDepthPyramid, depthPyramid_);
  commands.bind(kSlotVisibility, noVisibility_.reserve(commands, sizeof(uvec2)));
  frame.gpuScene.instanceTree.bind(commands);
  queue_.begin(frame);
  if (compute_) compute_->begin(frame);
  begun_ = false;
  drawPhases(frame);
  if (compute_) compute_->resolve(frame, hardwareDepth());
}

void GBufferPass::chooseRasteriser(const FrameContext& frame) {
  gpu::Device& device = frame.commands.device();
  const Batches& batches = frame.gpuScene.batches;
  const bool inCompute = ComputeRaster::serves(device, frame.settings, frame.data.size, batches);
  if (inCompute != compute_.has_value()) makeTargets(device, frame.data.size, inCompute);
  hardwareGroups_ = {inCompute ? batches.plainGroupCount() : 0, batches.opaqueGroupCount()};
}

void GBufferPass::drawPhases(const FrameContext& frame) {
  if (!frame.settings.instancing) return drawQueued(frame);

  subtrees_.find(frame.scene.instanceTree, frame.frustum, frame.data.eye);
  const std::span<const uint32_t> roots = subtrees_.roots();
  if (frame.settings.culling != Culling::kAll) {
    cullRest(frame, roots);
    return drawQueued(frame);
  }

  if (frame.historyValid && visibleBefore_.buffer()) {
    cullPrevious(frame);
    drawQueued(frame);
    frame.commands.sendAhead();
  }
  const bool large = frame.settings.octree && subtrees_.rootsHolding(3 * kNearInstances) < roots.size();
  const std::size_t near = large ? subtrees_.rootsHolding(kNearInstances) : roots.size();
  cullRest(frame, roots.first(near));
  drawQueued(frame);
  if (large) {
    cullRest(frame, roots.subspan(near));
    drawQueued(frame);
  }
  keepVisible(frame);
}

void GBufferPass::cullPrevious(const FrameContext& frame) {
  frame.commands.bind(kSlotLocal0, visibleBefore_.buffer());
  frame.commands.dispatchIndirect(frame.pipelines("geometry/cull_previous.comp"), visibleBefore_.buffer(), 0);
}

void GBufferPass::cullRest(const FrameContext& frame, std::span<const uint32_t> roots) {
  // Until something is drawn, the pyramid is another frame's.
  const Culling culling =
      frame.settings.culling == Culling::kAll && !begun_ ? Culling::kFrustum : frame.settings.culling;
  if (frame.settings.octree && culling != Culling::kOff) {
    frame.commands.bind(kSlotLocal0, frame.commands.stage(roots));
    frame.commands.dispatch(frame.pipelines("geometry/cull_tree.comp"), {static_cast<uint32_t>(roots.size())}, culling);
  } else {
    const uvec2 push(culling, frame.gpuScene.instances.size());
    frame.commands.dispatch(frame.pipelines("geometry/cull_each.comp"), {gpu::divideRoundingUp(push.y, 256)}, push);
  }
}

void GBufferPass::drawQueued(const FrameContext& frame) {
  if (!compute_ || !hardwareGroups_.empty() || !attachmentEmpty_) drawInHardware(frame);
  begun_ = true;
  if (compute_) compute_->draw(frame, hardwareDepth());
  frame.commands.pass("culling");
  if (!compute_ && frame.settings.culling == Culling::kAll) {
    frame.commands.dispatch(frame.pipelines("passes/gbuffer/build_depth_pyramid.comp"), frame.regions());
  }
}

void GBufferPass::drawInHardware(const FrameContext& frame) {
  gpu::Commands& commands = frame.commands;
  queue_.writeDraws(frame, hardwareGroups_);
  commands.pass("g-buffer");
  // Depth alone tells which pixels were drawn, so the colours need no clearing.
  const gpu::Load colors = begun_ ? gpu::Load::kKeep : gpu::Load::kDiscard;
  commands.beginDrawing({{&gbufferA_, colors}, {&gbufferB_, colors}},
                        {&attachment_, begun_ ? gpu::Load::kKeep : gpu::Load::kClear});
  queue_.draw(frame, hardwareGroups_);
  commands.endDrawing();
  attachmentEmpty_ = hardwareGroups_.empty();
}

void GBufferPass::keepVisible(const FrameContext& frame) {
  frame.commands.bind(kSlotLocal0, clearInstanceList(frame, visibleBefore_));
  frame.commands.dispatchIndirect(frame.pipelines("geometry/keep_visible.comp"), queue_.queued(), 0);
}

}  // namespace sconce::render
