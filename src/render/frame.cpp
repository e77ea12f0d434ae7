#include "render/frame.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::render {
namespace {

/// The coarsest clipmap level must reach all of the scene from the eye.
int sunTopExponent(const OctreeLayout& tree, const vec3& eye) {
  if (tree.root == kNone || tree.nodes[tree.root].bounds.empty()) return 0;
  const Aabb& bounds = tree.nodes[tree.root].bounds;
  const float reach = glm::length(glm::abs(bounds.center() - eye) + bounds.halfSize());
  return std::clamp(std::ilogb(std::max(reach, 1e-6F)) - 5, -40, 40);
}

}  // namespace

Frame::Frame(RenderCore& core, uvec2 size)
    : core_(core),
      geometry_(core.device, core.surfacePipelines, size,
                ComputeRaster::serves(core.device, core.settings(), size, core.gpuScene.batches)),
      lights_(core.device, size),
      ambient_(core.device, size),
      post_(core.device, size),
      frameData_(core.device, sizeof(FrameData), "the frame's constants"),
      counters_(core.device, sizeof(Counters), "the frame's counters") {}

void Frame::record(const Viewpoint& viewpoint, const DebugShapes& shapes, const OverlayList& overlay,
                   Statistics& statistics, const gpu::Buffer& countersOut) {
  gpu::Commands& commands = core_.commands;
  commands.pass("upload");
  core_.gpuScene.update({commands, core_.pipelines}, core_.reader, viewpoint.eye(), ++core_.frameNumber, statistics);
  if (continuity_.jumpsTo(viewpoint)) cut();
  const float seconds = continuity_.secondsUntil(core_.reader.data().time);
  const bool mayGlow = core_.gpuScene.materials.anyGlows() || !core_.gpuScene.effects.effects().empty();
  const bool headlit = core_.headlit() && !mayGlow;
  const FrameData data = describe(viewpoint);
  const FrameContext frame{commands, core_.pipelines,     core_.settings(), core_.reader.data(),   core_.gpuScene,
                           data,     viewpoint.frustum(), core_.features(), previous_.has_value(), statistics,
                           seconds};
  beginFrame(frame);
  core_.shadows.begin(frame);

  geometry_.run(frame);
  commands.sendAhead();
  transparency_.collect(frame, geometry_);
  lights_.cull(frame, core_.namedLights());
  lights_.bin(frame);
  transparency_.bin(frame);
  core_.shadows.update(frame, shadowBudgetLevel_.buffer());
  lights_.shade(frame);
  ambient_.run(frame, core_.environment);
  transparency_.compose(frame);
  post_.run({commands, frame.pipelines, frame.settings, core_.colorTable, frame.historyValid, seconds, headlit},
            lights_.radiance());
  debug_.run(frame, shapes, core_.shadows, picture());
  core_.overlays.draw(commands, debug_.labels(), picture(), &geometry_.depth(), statistics);
  core_.overlays.draw(commands, overlay, picture(), nullptr, statistics);

  commands.copy(counters_, countersOut, sizeof(Counters));
  historyWasValid_ = frame.historyValid;
  previous_ = viewpoint;
}

void Frame::record(const OverlayList& overlay) {
  constexpr VkClearColorValue kBlack{{0, 0, 0, 1}};
  constexpr VkImageSubresourceRange kWhole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  gpu::Commands& commands = core_.commands;
  commands.prepare(picture(), VK_IMAGE_LAYOUT_GENERAL);
  vkCmdClearColorImage(commands.handle(), picture().handle(), VK_IMAGE_LAYOUT_GENERAL, &kBlack, 1, &kWhole);
  Statistics unused;
  core_.overlays.draw(commands, overlay, picture(), nullptr, unused);
}

FrameData Frame::describe(const Viewpoint& viewpoint) {
  const InstanceTable& instances = core_.gpuScene.instances;
  const bool stepped = std::exchange(drawnStep_, instances.step()) != instances.step();
  FrameData data{.number = core_.frameNumber,
                 .motionStep = stepped ? instances.step() : kNone,
                 .motionCount = stepped ? instances.motionCount() : 0,
                 .time = static_cast<float>(core_.reader.data().time),
                 .sunCount = core_.sunCount(),
                 .sunTopExponent = sunTopExponent(core_.reader.data().instanceTree, viewpoint.eye())};
  viewpoint.describe(data, previous_.value_or(viewpoint), post_.jitter(core_.settings(), previous_.has_value()));
  return data;
}

void Frame::beginFrame(const FrameContext& frame) {
  gpu::Commands& commands = frame.commands;
  commands.copy(commands.stage(std::span(&frame.data, 1)), frameData_);
  commands.fill(counters_, 0);
  shadowBudgetLevel_.reserve(commands, sizeof(uint32_t));
  commands.bind(kSlotFrame, frameData_);
  commands.bind(kSlotCounters, counters_);
}

}  // namespace sconce::render
