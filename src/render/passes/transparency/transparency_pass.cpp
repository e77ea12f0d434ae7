#include "render/passes/transparency/transparency_pass.hpp"

#include <algorithm>
#include <cstddef>

#include "render/common/quality.hpp"
#include "render/passes/transparency/transparency_types.h"
#include "render/shading/bin_push.hpp"

namespace sconce::render {
namespace {

gpu::GraphicsDesc describeTransparentTarget(const Pipelines& pipelines) {
  // The hardware takes depth from snapped corners and the rasteriser in compute does not. A decal must not sink into
  // its wall for that.
  constexpr float kSnappingPixels = 1.F / 256;
  return {.fragment = pipelines.code("passes/transparency/collect_fragments.frag"),
          .depthFormat = kDepthFormat,
          .depthWrite = false,
          .slopeBias = 2 * kSnappingPixels};
}

Shader binFragmentsShader(uint32_t features) {
  return {"passes/transparency/bin_fragments.comp",
          {features & (kFeatureShadows | kFeatureSuns | kFeatureCrowds | kFeatureLayers | kFeatureSources)}};
}

Shader shadeFragmentsShader(uint32_t features, Lighting lighting, bool environment) {
  return {"passes/transparency/shade_fragments.comp",
          {features, static_cast<uint32_t>(lighting), VkBool32{environment}}};
}

Shader gatherFragmentsShader(uint32_t features) {
  return {"passes/transparency/gather_fragments.comp", {IrradianceCache::featuresOfHits(features)}};
}

Shader fogFragmentsShader(VkBool32 volumes) { return {"passes/transparency/fog_fragments.comp", {0, volumes}}; }

}  // namespace

TransparencyPipelines::TransparencyPipelines(const Pipelines& pipelines)
    : surfaces(pipelines, {true, EffectStage::kTransparent, describeTransparentTarget}) {}

TransparencyPass::TransparencyPass(gpu::Device& device, TransparencyPipelines& pipelines)
    : pipelines_(pipelines), work_(device, sizeof(TransparencyWork), "transparency counters") {}

std::vector<Shader> TransparencyPass::shadersFor(uint32_t features, const Settings& settings) {
  std::vector shaders{shadeFragmentsShader(features, settings.lighting, true), binFragmentsShader(features),
                      fogFragmentsShader(VK_TRUE)};
  if (usesGi(settings)) shaders.push_back(gatherFragmentsShader(features));
  return shaders;
}

void TransparencyPass::allocate(const FrameContext& frame, const GpuScene& scene) {
  gpu::Device& device = frame.commands.device();
  const uvec2 size = frame.data.room;
  const VkDeviceSize tileCount = squareCount(size, kTileSize), pixels = tileCount * kTileSize * kTileSize;
  if (!heads_) {
    heads_ = {device, 4 * pixels, "fragment lists"};
    tiles_ = {device, 8 * tileCount, "transparent tiles"};
    transmissionMips_ = {device, sizeof(vec4) * kPyramidFloatsPerRegion * squareCount(size, kRegionSize),
                         "the transmission mip chain"};
    composed_ = {device, sizeof(vec4) * pixels, "composed transparency"};
    lightLists_ = makeLightLists(device, size);
  }
  // Regions are not binned for fragments: their lists are marked as overflowed, and so fall back on all lights.
  if (std::exchange(listedSize_, frame.data.size) != frame.data.size) frame.commands.fill(lightLists_, kNone);

  const auto varies = [](const DrawGroup& group) { return group.state.transparent && group.state.layersVary; };
  const auto drawsForward = [](const auto& effect) { return effect.first->source.drawsForward; };
  const bool layered = std::ranges::any_of(scene.batches.groups(), varies);
  const bool forward = std::ranges::any_of(scene.effects.effects(), drawsForward);
  const VkDeviceSize bytesEach = sizeof(TransparentFragment) + sizeof(uvec2) + sizeof(uint32_t) +
                                 (layered ? kFragmentLayerBytes : 0) + (forward ? sizeof(EffectFragment) : 0);
  // Merging needs one for each pixel, whatever the budget.
  const VkDeviceSize budget = (VkDeviceSize{1} << 20U) * budgetsOf(frame.settings).transparency / bytesEach;
  const VkDeviceSize most =
      std::max(std::min({budget, kMaxLayers * pixels, device.largestBuffer() / sizeof(TransparentFragment)}), pixels);
  constexpr VkDeviceSize kMinCapacity = 1 << 18;
  if (capacity_ > most || capacity_ < std::clamp<VkDeviceSize>(expected_ + expected_ / 4, pixels, most)) {
    capacity_ = static_cast<uint32_t>(std::clamp(std::max(kMinCapacity, 3 * expected_ / 2), pixels, most));
    fragments_ = {device, sizeof(TransparentFragment) * capacity_, "transparent fragments"};
    surroundings_ = {device, sizeof(uvec2) * capacity_, "the surroundings of fragments"};
    motions_ = {device, sizeof(uint32_t) * capacity_, "the motion of fragments"};
    fragmentLayers_ = {};
    effectFragments_ = {};
  }
  mayGrow_ = capacity_ < most;
  const VkDeviceSize layerBytes = VkDeviceSize{kFragmentLayerBytes} * (layered ? capacity_ : 1);
  if (fragmentLayers_.size() < layerBytes) fragmentLayers_ = {device, layerBytes, "the layers of fragments"};
  if (forward && !effectFragments_)
    effectFragments_ = {device, sizeof(EffectFragment) * capacity_, "the fragments of effects"};
}

void TransparencyPass::expect(uint32_t fragments, bool merged) {
  // If layers merged, more room lets each pixel keep more. The counts arrive a frame or two late, so they may predate
  // the last growth.
  expected_ = std::max<VkDeviceSize>({expected_, fragments, merged && fragments <= capacity_ / 2 ? capacity_ : 0});
}

void TransparencyPass::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingFragments, fragments_},
                {kBindingFragmentLayers, fragmentLayers_},
                {kBindingFragmentMotions, motions_},
                {kBindingFragmentSurroundings, surroundings_},
                {kBindingFragmentHeads, heads_},
                {kBindingTransparentTiles, tiles_},
                {kBindingTransparencyWork, work_},
                {kBindingLightLists, lightLists_},
                {kBindingTransmissionMips, transmissionMips_},
                {kBindingComposed, composed_}});
  if (effectFragments_) bindings.add({{kBindingEffectFragments, effectFragments_}});
}

gpu::IndirectGroups TransparencyPass::tiles() const { return {work_, offsetof(TransparencyWork, tileGroups)}; }

void TransparencyPass::collect(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue,
                               const GBuffer& gbuffer) {
  pipelines_.surfaces.update(scene.effects);
  pipelines_.forward.update(frame.pipelines, scene.effects);
  const GroupRange groups{scene.batches.opaqueGroupCount(), static_cast<uint32_t>(scene.batches.groups().size())};
  active_ = !groups.empty();
  if (!active_) return;

  gpu::Commands& commands = frame.commands;
  commands.pass("glass");
  allocate(frame, scene);
  const TransparencyWork idle{{kTransparentTileColumns, 0, 1}, 0, {0, frame.data.regions.y, 1}, 0, {0, 1, 1}};
  commands.copy(commands.stage(std::span(&idle, 1)), work_);
  commands.fill(heads_, 0, 0, VkDeviceSize{4} * kTileSize * kTileSize * squareCount(frame.data.size, kTileSize));
  commands.fill(tiles_, 0);

  queue.writeDraws(frame, scene, groups);
  const gpu::Image& depth = gbuffer.depthAttachment(commands);
  const auto draw = [&] {
    commands.beginDrawing({}, {&depth}, gbuffer.extent);
    queue.draw(frame, scene, groups, pipelines_.surfaces, {*this});
    commands.endDrawing();
  };
  draw();

  // All the rest is empty unless layers must be merged.
  const std::pair counted(frame.statistics.instancesDrawn, frame.statistics.trianglesDrawn);
  const uint32_t firstCount = queue.firstDrawCount(scene);
  const gpu::IndirectGroups mergedTiles{work_, offsetof(TransparencyWork, mergeGroups)};
  frame.dispatch("passes/transparency/measure_lists.comp", tiles(), {*this});
  frame.dispatch("passes/transparency/plan_merge.comp", gpu::Groups{},
                 {*this, {kBindingRedrawCounts, queue.drawCounts()}},
                 PlanMergePush{firstCount + groups.first, firstCount + groups.end, capacity_});
  frame.dispatch("passes/transparency/begin_merge.comp", mergedTiles, {*this});
  draw();
  commands.fill(work_, kStageMerging, offsetof(TransparencyWork, stage), sizeof(uint32_t));
  draw();
  frame.dispatch("passes/transparency/end_merge.comp", mergedTiles, {*this});
  std::tie(frame.statistics.instancesDrawn, frame.statistics.trianglesDrawn) = counted;
}

FragmentLists TransparencyPass::lists() const {
  return active_ ? FragmentLists{fragments_, heads_, work_, true} : FragmentLists{work_, work_, work_, false};
}

void TransparencyPass::bin(const FrameContext& frame, const GpuScene& scene, const ViewLights& lights,
                           const PageRequests& requests) {
  if (!active_) return;
  frame.commands.pass("glass");
  frame.dispatchInSlices(binFragmentsShader(frame.features), tiles(), {*this, scene, lights, requests},
                         binPushFor(frame, scene));
}

const gpu::Image* TransparencyPass::findFront(const FrameContext& frame) {
  if (!active_) return nullptr;
  if (!front_)
    front_ = {
        frame.commands.device(), {VK_FORMAT_R32_SFLOAT, frame.data.room.x, frame.data.room.y}, "the nearest glass"};
  frame.dispatch("passes/transparency/find_front.comp", frame.tiles(), {*this, {kBindingFrontOfFragments, front_}});
  return &front_;
}

void TransparencyPass::gather(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache,
                              const GBuffer& gbuffer) {
  if (!active_) return;
  frame.commands.pass("glass");
  frame.dispatch(gatherFragmentsShader(frame.features), tiles(), {*this, lit, cache, gbuffer});
}

void TransparencyPass::shade(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh,
                             const GBuffer& gbuffer, const ViewLights& lights, const ShadowMaps& shadows,
                             const AmbientLight& ambient, const std::optional<LitFog>& fog,
                             const gpu::Image& radiance) {
  if (!active_) return;
  frame.commands.pass("glass");
  const gpu::Bindings bindings{*this, scene, gbuffer, {kBindingRadiance, radiance}};
  const bool environment = !frame.profile().exactPermutations || !frame.settings.environment.empty();
  frame.dispatchInSlices(shadeFragmentsShader(frame.features, frame.settings.lighting, environment), tiles(),
                         {bindings, bvh, lights, shadows, ambient}, ShadeFragmentsPush{usesGi(frame.settings)});
  pipelines_.forward.forEachInUse(scene.effects, [&](const GpuEffect& effect, const gpu::Pipeline& pipeline) {
    frame.commands.dispatch(pipeline, tiles(), {frame, bindings}, ForwardPush{effect.number});
  });
  if (fog) frame.dispatch(fogFragmentsShader(fog->medium.mayHaveVolumes), tiles(), {bindings, *fog}, fog->push);
}

TransparencySummary TransparencyPass::beginSummary(const FrameContext& frame, bool withParticles) {
  if (!active_ && !withParticles) return {work_, false};
  if (!summary_)
    summary_ = {frame.commands.device(), sizeof(uvec4) * squareCount(frame.data.room, 1),
                "the summary of transparency"};
  frame.commands.fill(summary_, 0, 0, sizeof(uvec4) * squareCount(frame.data.size, 1));
  return {summary_, true};
}

void TransparencyPass::compose(const FrameContext& frame, const GBuffer& gbuffer, const TransparencySummary& summary,
                               const gpu::Image& radiance) {
  if (!active_) return;
  frame.commands.pass("glass");
  const gpu::Bindings bindings{*this, gbuffer, summary, {kBindingRadiance, radiance}};
  frame.dispatch("passes/transparency/build_transmission_mips.comp",
                 gpu::IndirectGroups{work_, offsetof(TransparencyWork, transmissionMipGroups)}, bindings);
  frame.dispatch("passes/transparency/compose_fragments.comp", tiles(), bindings);
  frame.dispatch("passes/transparency/store_composed.comp", tiles(), bindings);
}

}  // namespace sconce::render
