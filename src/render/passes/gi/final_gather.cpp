#include "render/passes/gi/final_gather.hpp"

#include <algorithm>
#include <utility>

#include "render/common/quality.hpp"

namespace sconce::render {
namespace {

constexpr uint32_t kRayGroupSide = 8;

Shader aimShader(uint32_t features) { return {"passes/gi/aim_gather.comp", {features & kFeatureMaskedCasters}}; }
Shader seedShader(uint32_t features) { return {"passes/gi/seed_cells.comp", {features & kFeatureMaskedCasters}}; }

uint32_t shiftFor(uvec2 size) {
  constexpr uint64_t kFewPixels = 100'000;
  return uint64_t{size.x} * size.y > kFewPixels ? 1 : 0;
}

uvec2 texelsOf(uvec2 size) { return (size + shiftFor(size)) >> shiftFor(size); }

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

std::vector<Shader> FinalGather::shadersFor(uint32_t features) { return {aimShader(features), seedShader(features)}; }

uvec2 FinalGather::texels(const FrameContext& frame) const { return (frame.data.size + push_.shift) >> push_.shift; }

void FinalGather::seed(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache,
                       const GBuffer& gbuffer) {
  frame.commands.pass("gather rays");
  frame.dispatch(seedShader(frame.features), groupsOver(texels(frame), kRayGroupSide), {lit, cache, gbuffer}, push_);
  ++push_.round;
}

void FinalGather::trace(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
                        const gpu::Bindings& bindings, uint32_t rayCount) {
  frame.commands.pass("gather rays");
  const gpu::Bindings all{bindings,
                          queue,
                          {kBindingGatherTarget, samples_[0]},
                          {kBindingGatherSource, samples_[1]},
                          {kBindingGatherRays, rays_},
                          {kBindingBeacons, beacons_[0]},
                          {kBindingNextBeacons, beacons_[1]},
                          {kBindingLastEmission, lastEmission_.buffer()}};
  const bool many = squareCount(texels(frame), 1) > bouncePaceOf(frame.settings).maxTexelsTracedAtOnce;
  push_.chequered = push_.historyValid != 0 && many ? 1 : 0;
  gpu::Groups groups = groupsOver(texels(frame), kRayGroupSide);
  if (push_.chequered != 0) groups = {gpu::divideRoundingUp(groups.x, 2), groups.y, 2};
  push_.rayCount = rayCount;
  for (push_.rayNumber = 0; push_.rayNumber < rayCount; ++push_.rayNumber, ++push_.round) {
    queue.clear(frame.commands);
    frame.dispatch(aimShader(frame.features), groups, all, push_);
    queue.light(frame, lit, cache);
    frame.dispatch("passes/gi/collect_gather.comp", groupsOver(texels(frame)), all, push_);
  }
  if (rayCount > 1) return;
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

GatheredLight FinalGather::run(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache,
                               RayQueue& queue, const GBuffer& gbuffer, const gpu::Image& radiance, bool afresh) {
  const std::size_t emitters = 1 + lit.scene.materials.buffer().size() / sizeof(GpuMaterial);
  lastEmission_.reserve(frame.commands, sizeof(vec4) * emitters);
  const Statistics& changes = frame.statistics;
  push_.historyValid = afresh ? 0 : 1;
  push_.firstRadius = std::clamp(static_cast<float>(texels(frame).y) / 12, 14.F, 32.F);
  const bool changed = changes.instancesUploaded + changes.lightsUploaded > 0;
  push_.longestHistory = changed ? 32 : 128;
  // Once the cache has caught up with the last change, a small drift is more likely a firefly than a change.
  quietFrames_ = changed || afresh ? 0 : std::min(quietFrames_ + 1, kCellLife);
  push_.ignoredDrift = quietFrames_ == kCellLife ? 0.06F : 0.02F;
  std::swap(histories_[0], histories_[1]);
  const gpu::Bindings bindings{lit.scene,
                               gbuffer,
                               {kBindingGatherSurfaces, surfaces_},
                               {kBindingOldLight, histories_[1].light},
                               {kBindingOldState, histories_[1].state}};
  const gpu::Bindings forRays{bindings, lit, cache, {kBindingRadiance, radiance}};
  if (afresh) {
    // A small picture needs more rounds to find as much, and can afford them.
    const uint32_t rounds = (1U << 18) / (texels(frame).x * texels(frame).y);
    frame.commands.fill(beacons_[0], 0);
    for (uint32_t i = 0; i < std::clamp(rounds, 3U, 10U); ++i) trace(frame, lit, cache, queue, forRays, 1);
    trace(frame, lit, cache, queue, forRays, std::clamp(2 * rounds, 4U, 8U));
  } else {
    trace(frame, lit, cache, queue, forRays, 1);
  }
  filter(frame);
  frame.dispatch("passes/gi/accumulate_gather.comp", groupsOver(texels(frame)),
                 {bindings,
                  {kBindingGatherSource, samples_[0]},
                  {kBindingGatheredLight, histories_[0].light},
                  {kBindingGatheredState, histories_[0].state}},
                 push_);
  frame.dispatch("passes/gi/note_emission.comp", groupsFor(emitters),
                 {lit, {kBindingLastEmission, lastEmission_.buffer()}});
  return {surfaces_, histories_[0].light, push_.shift};
}

}  // namespace sconce::render
