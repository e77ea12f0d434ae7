#include "render/geometry/geometry_pass.hpp"

namespace sconce::render {
namespace {

/// Instances around the eye that are drawn before the rest are tested.
constexpr uint32_t kNearInstances = 1024;

gpu::Image attachment(gpu::Device& device, VkFormat format, uvec2 size) {
  return {device,
          {format, size.x, size.y,
           format == kDepthFormat ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT}};
}

}  // namespace

GeometryPass::GeometryPass(gpu::Device& device, SurfacePipelines& pipelines, uvec2 size)
    : depth_(attachment(device, kDepthFormat, size)),
      surfaces_(attachment(device, kSurfaceFormat, size)),
      surfaceExtras_(attachment(device, kSurfaceExtraFormat, size)),
      pyramid_(device,
               sizeof(float) * kPyramidFloatsPerRegion * gpu::divideRoundingUp(size.x, kRegionSize) *
                   gpu::divideRoundingUp(size.y, kRegionSize),
               "the depth pyramid"),
      queue_(pipelines) {}

void GeometryPass::run(const FrameContext& frame) {
  gpu::Commands& commands = frame.commands;
  commands.pass("culling");
  commands.bind(kSlotDepth, depth_);
  commands.bind(kSlotSurfaces, surfaces_);
  commands.bind(kSlotSurfaceExtras, surfaceExtras_);
  commands.bind(kSlotPyramid, pyramid_);
  frame.gpuScene.instanceTree.bind(commands);
  queue_.begin(frame);
  cleared_ = false;
  if (!frame.settings.instancing) return drawQueued(frame);

  subtrees_.find(frame.scene.instanceTree, frame.frustum, frame.data.eye);
  const std::span<const uint32_t> roots = subtrees_.roots();
  if (frame.settings.culling != Culling::kAll) {
    cullRest(frame, roots);
    return drawQueued(frame);
  }

  if (frame.follows && visibleBefore_.buffer()) {
    cullPrevious(frame);
    drawQueued(frame);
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

void GeometryPass::cullPrevious(const FrameContext& frame) {
  frame.commands.bind(kSlotLocal0, visibleBefore_.buffer());
  frame.commands.dispatchIndirect(frame.pipelines("geometry/cull_previous.comp"), visibleBefore_.buffer(), 0);
}

void GeometryPass::cullRest(const FrameContext& frame, std::span<const uint32_t> roots) {
  // Until something is drawn, the pyramid is another frame's.
  const Culling culling =
      frame.settings.culling == Culling::kAll && !cleared_ ? Culling::kFrustum : frame.settings.culling;
  if (frame.settings.octree && culling != Culling::kOff) {
    frame.commands.bind(kSlotLocal0, frame.commands.stage(roots));
    frame.commands.dispatch(frame.pipelines("geometry/cull_tree.comp"), {static_cast<uint32_t>(roots.size())}, culling);
  } else {
    const uvec2 push(culling, frame.gpuScene.instances.size());
    frame.commands.dispatch(frame.pipelines("geometry/cull_each.comp"), {gpu::divideRoundingUp(push.y, 256)}, push);
  }
}

void GeometryPass::drawQueued(const FrameContext& frame) {
  gpu::Commands& commands = frame.commands;
  const GroupRange opaque{0, frame.gpuScene.batches.opaqueGroupCount()};
  queue_.writeDraws(frame, opaque);

  commands.pass("g-buffer");
  // Depth alone tells which pixels were drawn, so the colours need no clearing.
  const gpu::Load colors = cleared_ ? gpu::Load::kKeep : gpu::Load::kDiscard;
  commands.beginDrawing({{&surfaces_, colors}, {&surfaceExtras_, colors}},
                        {&depth_, cleared_ ? gpu::Load::kKeep : gpu::Load::kClear});
  queue_.draw(frame, opaque);
  commands.endDrawing();
  cleared_ = true;

  commands.pass("culling");
  if (frame.settings.culling == Culling::kAll) {
    commands.dispatch(frame.pipelines("geometry/build_pyramid.comp"), frame.regions());
  }
}

void GeometryPass::keepVisible(const FrameContext& frame) {
  frame.commands.bind(kSlotLocal0, clearInstanceList(frame, visibleBefore_));
  frame.commands.dispatchIndirect(frame.pipelines("geometry/keep_visible.comp"), queue_.queued(), 0);
}

}  // namespace sconce::render
