#include "render/passes/gbuffer/gbuffer_pass.hpp"

namespace sconce::render {
namespace {

/// Instances around the eye that are drawn before the rest are tested.
constexpr uint32_t kNearInstances = 1024;

gpu::GraphicsDesc describeGBufferTarget(const Pipelines& pipelines) {
  return {.fragment = pipelines.code("passes/gbuffer/gbuffer.frag"),
          .colors = {{kGBufferAFormat}, {kGBufferBFormat}},
          .depthFormat = kDepthFormat};
}

Shader resolveShader(bool inCompute, uint32_t features) {
  return {
      inCompute ? "passes/gbuffer/raster/resolve.comp IN_COMPUTE=1" : "passes/gbuffer/raster/resolve.comp IN_COMPUTE=0",
      {features & kFeatureLayers}};
}

/// Whether what was drawn in the last frame covers nearly all of this one.
bool turnsGently(const FrameData& frame) {
  constexpr float kLargestShift = 0.05F;  // Of half the picture.
  const vec4 ahead = frame.previousClipFromRelative * vec4(frame.forward, 0);
  return glm::length(vec2(ahead)) < kLargestShift * ahead.w;
}

GroupRange forwardGroups(const GpuScene& scene) {
  return {scene.batches.clusteredGroupCount(), scene.batches.opaqueGroupCount()};
}

constexpr VkImageUsageFlags kTargetUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT;

}  // namespace

GBufferPipelines::GBufferPipelines(const Pipelines& pipelines)
    : visibility(pipelines),
      forward(pipelines, {false, EffectStage::kSurface, describeGBufferTarget}),
      layers(pipelines, LayerImage::kTarget) {}

std::vector<Shader> GBufferPass::shadersFor(bool inCompute) {
  std::vector<Shader> shaders =
      inCompute ? ComputeRaster::shaders() : std::vector<Shader>{"passes/gbuffer/raster/filter_triangles.comp"};
  for (const uint32_t features : {0U, kFeatureLayers}) shaders.push_back(resolveShader(inCompute, features));
  return shaders;
}

GBufferPass::GBufferPass(gpu::Device& device, GBufferPipelines& pipelines, uvec2 size)
    : forwardPipelines_(pipelines.forward),
      layers_(pipelines.layers),
      depth_(device, {kDepthFormat, size.x, size.y, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT}, "depth"),
      a_(device, {kGBufferAFormat, size.x, size.y, kTargetUsage}, "G-buffer A"),
      b_(device, {kGBufferBFormat, size.x, size.y, kTargetUsage}, "G-buffer B"),
      depthPyramid_(device,
                    sizeof(float) * (kPyramidFloatsPerRegion + kFineDepthsPerRegion) * squareCount(size, kRegionSize),
                    "the depth pyramid"),
      hardware_(pipelines.visibility) {}

GBuffer GBufferPass::run(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue, bool preferCompute) {
  gpu::Device& device = frame.commands.device();
  frame.commands.pass("culling");
  if (!preferCompute || !ComputeRaster::serves(device, frame.data.room)) {
    compute_.reset();
  } else if (!compute_) {
    compute_.emplace(device, frame.data.room);
  }
  forwardPipelines_.update(scene.effects);
  layers_.begin(frame, scene);

  queue.begin(frame, scene);
  compute_ ? compute_->begin(frame, scene) : hardware_.begin(frame, scene);
  push_ = {.withForward = forwardGroups(scene).empty() ? 0U : 1U};
  cleared_ = false;
  extent_ = frame.extent();
  frame.settings.instancing ? drawPhases(frame, scene, queue) : drawOneByOne(frame, scene, queue);

  frame.commands.pass("g-buffer");
  gpu::Bindings bindings{scene, queue.clusters(), targets(), {kBindingResolvedA, a_}, {kBindingResolvedB, b_}};
  if (compute_) compute_->bindTo(bindings);
  frame.dispatch(resolveShader(inCompute(), frame.features), frame.tiles(), bindings, push_);
  return result();
}

GBuffer GBufferPass::result() const {
  return compute_ ? GBuffer{compute_->depth(), a_,     b_,      layers_.image(),
                            depthPyramid_,     depth_, extent_, &compute_->depthTexels()}
                  : targets();
}

void GBufferPass::drawPhases(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue) {
  const Settings& settings = frame.settings;
  const auto cullAndDraw = [&](std::span<const uint32_t> roots) {
    // Until something is drawn, the depth pyramid is another frame's.
    const Culling culling =
        settings.culling == Culling::kAll && push_.phase == 0 ? Culling::kFrustum : settings.culling;
    queue.queueVisible(frame, scene, depthPyramid_, roots, culling, push_.phase);
    drawQueued(frame, scene, queue, culling == Culling::kAll ? kAgainstThisFrame : kAgainstNothing);
  };
  subtrees_.find(scene.source.instanceTree, frame.frustum, frame.data.eye);
  const std::span<const uint32_t> roots = subtrees_.roots();
  if (settings.culling != Culling::kAll) return cullAndDraw(roots);

  const bool hasHistory = frame.historyValid && queue.hasHistory();
  if (hasHistory) {
    queue.queuePrevious(frame, scene, depthPyramid_);
    drawQueued(frame, scene, queue, frame.data.size == frame.data.previousSize ? kAgainstLastFrame : kAgainstNothing);
    frame.commands.sendAhead();
  }
  const bool large = settings.octree && !(hasHistory && turnsGently(frame.data)) &&
                     subtrees_.rootsHolding(3 * kNearInstances) < roots.size();
  const std::size_t near = large ? subtrees_.rootsHolding(kNearInstances) : roots.size();
  cullAndDraw(roots.first(near));
  if (large) cullAndDraw(roots.subspan(near));
  queue.keepVisible(frame, scene, depthPyramid_);
}

void GBufferPass::drawQueued(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue, uint32_t occlusion) {
  ClusterQueue& clusters = queue.clusters();
  clusters.cull(frame, scene, depthPyramid_, push_.phase, occlusion);
  frame.commands.pass("g-buffer");
  if (!compute_) {
    hardware_.filter(frame, scene, clusters, push_.phase);
    beginDrawing(frame.commands, false);
    hardware_.draw(frame, scene, clusters);
    frame.commands.endDrawing();
  }
  drawForward(frame, scene, queue);
  if (compute_) compute_->draw(frame, scene, clusters, targets(), push_);
  ++push_.phase;
  frame.commands.pass("culling");
  if (!compute_ && frame.settings.culling == Culling::kAll)
    frame.dispatch("passes/gbuffer/build_depth_pyramid.comp", frame.regions(), {targets()});
}

void GBufferPass::drawOneByOne(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue) {
  const std::vector<uint32_t> instances = cullOnCpu(frame, scene, {0, scene.batches.clusteredGroupCount()});
  const std::vector<ClusterQueue::Run> runs = queue.clusters().listOnCpu(frame, scene, instances);
  frame.commands.pass("g-buffer");
  beginDrawing(frame.commands, false);
  hardware_.draw(frame, scene, queue.clusters(), runs);
  frame.commands.endDrawing();
  drawForward(frame, scene, queue);
  if (frame.settings.culling == Culling::kAll)
    frame.dispatch("passes/gbuffer/build_depth_pyramid.comp", frame.regions(), {targets()});
}

void GBufferPass::drawForward(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue) {
  const GroupRange groups = forwardGroups(scene);
  if (groups.empty()) return;
  queue.writeDraws(frame, scene, groups);
  beginDrawing(frame.commands, true);
  queue.draw(frame, scene, groups, forwardPipelines_, {});
  frame.commands.endDrawing();
  layers_.draw(frame, scene, queue, groups, targets());
}

void GBufferPass::beginDrawing(gpu::Commands& commands, bool withA) {
  // Depth alone tells which pixels were drawn, so the colours need no clearing.
  const bool keep = std::exchange(cleared_, true);
  const gpu::Load colors = keep ? gpu::Load::kKeep : gpu::Load::kDiscard;
  const gpu::Attachment a{&a_, colors}, b{&b_, colors}, depth{&depth_, keep ? gpu::Load::kKeep : gpu::Load::kClear};
  withA ? commands.beginDrawing({a, b}, depth, extent_) : commands.beginDrawing({b}, depth, extent_);
}

}  // namespace sconce::render
