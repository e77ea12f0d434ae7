#include "render/passes/gi/final_gather.hpp"

#include <algorithm>
#include <utility>

#include "render/common/quality.hpp"

namespace sconce::render {
namespace {

constexpr uint32_t kRayGroupSide = 8;

Shader aimShader(uint32_t features) { return {"passes/gi/aim_gather.comp", {features & kFeatureMaskedCasters}}; }
Shader seedShader(uint32_t features) { return {"passes/gi/seed_cells.comp", {features & kFeatureMaskedCasters}}; }
Shader applyShader(uint32_t features) { return {"passes/gi/apply_gather.comp", {features & kFeatureLayers}}; }

uint32_t shownBy(DebugView view) {
  return view == DebugView::kIndirectLight ? kShowIndirectLight
         : view == DebugView::kReflections ? kShowReflections
                                           : kShowAllLight;
}

uint32_t shiftFor(uvec2 size) {
  constexpr uint64_t kFewPixels = 100'000;
  return uint64_t{size.x} * size.y > kFewPixels ? 1 : 0;
}

uvec2 texelsOf(uvec2 size) { return (size + shiftFor(size)) >> shiftFor(size); }

/// The sky, and each material.
std::size_t emitterCount(const GpuScene& scene) { return 1 + scene.materials.buffer().size() / sizeof(GpuMaterial); }

gpu::Image makeTexels(gpu::Device& device, uvec2 size, const char* name,
                      VkFormat format = VK_FORMAT_R32G32B32A32_UINT) {
  return {device, {format, texelsOf(size).x, texelsOf(size).y}, name};
}

gpu::Buffer makeBeacons(gpu::Device& device, uvec2 size) {
  return {device, sizeof(Beacons) * squareCount(texelsOf(size), kTileSize), "beacons"};
}

}  // namespace

FinalGather::FinalGather(gpu::Device& device, uvec2 size)
    : push_{.shift = shiftFor(size)},
      surfaces_(makeTexels(device, size, "the gather's surfaces", VK_FORMAT_R32G32_UINT)),
      rays_(makeTexels(device, size, "the gather's rays")),
      beacons_{makeBeacons(device, size), makeBeacons(device, size)} {
  for (gpu::Image& samples : samples_) samples = makeTexels(device, size, "the gather's samples");
  for (History& history : histories_)
    history = {makeTexels(device, size, "gathered light"), makeTexels(device, size, "the gather's history")};
}

VkDeviceSize FinalGather::maxRays(uvec2 size) { return squareCount(texelsOf(size), 1); }

std::vector<Shader> FinalGather::shadersFor(uint32_t features) {
  return {aimShader(features), seedShader(features), applyShader(features)};
}

uvec2 FinalGather::texels(const FrameContext& frame) const { return (frame.data.size + push_.shift) >> push_.shift; }

void FinalGather::seed(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache,
                       const GBuffer& gbuffer) {
  frame.commands.pass("gather rays");
  frame.dispatch(seedShader(frame.features), groupsOver(texels(frame), kRayGroupSide), {lit, cache, gbuffer}, push_);
  ++push_.round;
}

gpu::Bindings FinalGather::bindings(const gpu::Bindings& inputs) const {
  return {inputs,
          {kBindingGatherSurfaces, surfaces_},
          {kBindingGatherTarget, samples_[0]},
          {kBindingGatherSource, samples_[1]},
          {kBindingGatherRays, rays_},
          {kBindingOldLight, histories_[1].light},
          {kBindingOldState, histories_[1].state},
          {kBindingBeacons, beacons_[0]},
          {kBindingNextBeacons, beacons_[1]},
          {kBindingLastEmission, lastEmission_.buffer()}};
}

void FinalGather::queueRays(const FrameContext& frame, RayQueue& queue, const gpu::Bindings& inputs) {
  frame.commands.pass("gather rays");
  gpu::Groups groups = groupsOver(texels(frame), kRayGroupSide);
  if (push_.chequered != 0) groups = {gpu::divideRoundingUp(groups.x, 2), groups.y, 2};
  queue.clear(frame.commands);
  const gpu::Bindings all = bindings(inputs);
  frame.dispatch(aimShader(frame.features), groups, all, push_);
  const gpu::Groups blocks{gpu::divideRoundingUp(texels(frame).x, kBinnedColumns),
                           gpu::divideRoundingUp(texels(frame).y, kBinnedRows)};
  frame.dispatch("passes/gi/bin_gather_rays.comp", blocks, all, push_);
}

void FinalGather::collectRays(const FrameContext& frame, const gpu::Bindings& inputs) {
  frame.commands.pass("gather rays");
  const gpu::Bindings all = bindings(inputs);
  frame.dispatch("passes/gi/collect_gather.comp", groupsOver(texels(frame)), all, push_);
  ++push_.round;
  if (push_.rayCount > 1) return;
  frame.commands.pass("gather filter");
  frame.dispatch("passes/gi/steer_beacons.comp", groupsOver(texels(frame)), all, push_);
  std::swap(beacons_[0], beacons_[1]);
}

void FinalGather::filter(const FrameContext& frame) {
  frame.commands.pass("gather filter");
  for (push_.stride = 1; push_.stride < kWidestFilter; push_.stride *= 2) {
    frame.dispatch(
        "passes/gi/filter_gather.comp", groupsOver(texels(frame)),
        {{kBindingGatherSurfaces, surfaces_}, {kBindingGatherSource, samples_[0]}, {kBindingGatherTarget, samples_[1]}},
        push_);
    std::swap(samples_[0], samples_[1]);
  }
}

void FinalGather::aim(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
                      const GBuffer& gbuffer, bool afresh) {
  lastEmission_.reserve(frame.commands, sizeof(vec4) * emitterCount(lit.scene));
  const Statistics& changes = frame.statistics;
  const bool many = maxRaysIn(frame) > bouncePaceOf(frame.settings).maxTexelsTracedAtOnce;
  push_.rayNumber = 0;
  push_.rayCount = 1;
  push_.chequered = !afresh && many ? 1 : 0;
  push_.historyValid = afresh ? 0 : 1;
  push_.firstRadius = std::clamp(static_cast<float>(texels(frame).y) / 12, 14.F, 32.F);
  const bool changed = changes.instancesUploaded + changes.lightsUploaded > 0;
  push_.longestHistory = changed ? 32 : 128;
  // Once the cache has caught up with the last change, a small drift is more likely a firefly than a change.
  quietFrames_ = changed || afresh ? 0 : std::min(quietFrames_ + 1, kCellLife);
  push_.ignoredDrift = quietFrames_ == kCellLife ? 0.06F : 0.02F;
  std::swap(histories_[0], histories_[1]);
  if (afresh) frame.commands.fill(beacons_[0], 0);
  queueRays(frame, queue, {lit, cache, queue, gbuffer});
}

void FinalGather::add(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
                      const GBuffer& gbuffer, const gpu::Image& radiance) {
  const gpu::Bindings inputs{lit, cache, queue, gbuffer, {kBindingRadiance, radiance}};
  collectRays(frame, inputs);
  if (push_.historyValid == 0) {
    const auto trace = [&] {
      queueRays(frame, queue, inputs);
      queue.light(frame, lit, cache);
      collectRays(frame, inputs);
    };
    // First to find the beacons, and then for the samples. A small picture needs more rounds to find as much, and can
    // afford them.
    const uint32_t rounds = (1U << 18) / (texels(frame).x * texels(frame).y);
    for (uint32_t i = 1; i < std::clamp(rounds, 3U, 10U); ++i) trace();
    for (push_.rayCount = std::clamp(2 * rounds, 4U, 8U); push_.rayNumber < push_.rayCount; ++push_.rayNumber) trace();
  }
  filter(frame);
  const gpu::Bindings gathered{
      inputs, {kBindingGatherSurfaces, surfaces_}, {kBindingGatheredLight, histories_[0].light}};
  frame.dispatch("passes/gi/accumulate_gather.comp", groupsOver(texels(frame)),
                 {gathered,
                  {kBindingGatherSource, samples_[0]},
                  {kBindingOldLight, histories_[1].light},
                  {kBindingOldState, histories_[1].state},
                  {kBindingGatheredState, histories_[0].state}},
                 push_);
  frame.dispatch("passes/gi/note_emission.comp", groupsFor(emitterCount(lit.scene)),
                 {lit, {kBindingLastEmission, lastEmission_.buffer()}});
  frame.commands.pass("indirect light");
  frame.dispatch(applyShader(frame.features), frame.tiles(), gathered,
                 ApplyPush{push_.shift, shownBy(frame.settings.debug), skyScale(frame.settings)});
}

}  // namespace sconce::render
