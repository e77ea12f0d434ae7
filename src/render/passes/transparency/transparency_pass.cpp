#include "render/passes/transparency/transparency_pass.hpp"

#include <algorithm>
#include <cstddef>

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

std::vector<Shader> TransparencyPass::shadersFor(uint32_t features, const Settings& settings) {
  std::vector shaders{shadeFragmentsShader(features, settings.lighting, true), binFragmentsShader(features),
                      fogFragmentsShader(VK_TRUE)};
  if (usesGi(settings)) shaders.push_back(gatherFragmentsShader(features));
  return shaders;
}

void TransparencyPass::allocate(const FrameContext& frame, const GpuScene& scene) {
  gpu::Device& device = frame.commands.device();
  const uvec2 size = frame.data.size;
  const VkDeviceSize tileCount = squareCount(size, kTileSize), pixels = tileCount * kTileSize * kTileSize;
  if (!heads_) {
    heads_ = {device, 4 * pixels, "fragment lists"};
    tiles_ = {device, 8 * tileCount, "transparent tiles"};
    work_ = {device, sizeof(TransparencyWork), "transparency counters"};
    transmissionMips_ = {device, sizeof(vec4) * kPyramidFloatsPerRegion * squareCount(size, kRegionSize),
                         "the transmission mip chain"};
    composed_ = {device, {VK_FORMAT_R32G32B32A32_SFLOAT, size.x, size.y}, "composed transparency"};
    // Regions are not binned for fragments: each of their lists is too long, and so stands for all lights.
    lightLists_ = makeLightLists(device, size);
    frame.commands.fill(lightLists_, kNone);
  }
  const VkDeviceSize most = device.largestBuffer() / std::max(sizeof(TransparentFragment), sizeof(EffectFragment));
  if (capacity_ < std::min(std::max<VkDeviceSize>(expected_ + expected_ / 4, 1), most)) {
    constexpr VkDeviceSize kMinCapacity = 1 << 18;
    capacity_ =
        static_cast<uint32_t>(std::min(std::max({kMinCapacity, pixels / 2, VkDeviceSize{3} * expected_ / 2}), most));
    fragments_ = {device, sizeof(TransparentFragment) * capacity_, "transparent fragments"};
    surroundings_ = {device, sizeof(uvec2) * capacity_, "the surroundings of fragments"};
  }
  const auto varies = [](const DrawGroup& group) { return group.state.transparent && group.state.layersVary; };
  const VkDeviceSize layerBytes =
      VkDeviceSize{kFragmentLayerBytes} * (std::ranges::any_of(scene.batches.groups(), varies) ? capacity_ : 1);
  if (fragmentLayers_.size() < layerBytes) fragmentLayers_ = {device, layerBytes, "the layers of fragments"};
  const auto drawsForward = [](const auto& effect) { return effect.first->source.drawsForward; };
  if (effectFragments_.size() < sizeof(EffectFragment) * capacity_ &&
      std::ranges::any_of(scene.effects.effects(), drawsForward))
    effectFragments_ = {device, sizeof(EffectFragment) * capacity_, "the fragments of effects"};
}

void TransparencyPass::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingFragments, fragments_},
                {kBindingFragmentLayers, fragmentLayers_},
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
  const TransparencyWork idle{{kTransparentTileColumns, 0, 1}, 0, {0, frame.data.regions.y, 1}};
  commands.copy(commands.stage(std::span(&idle, 1)), work_);
  commands.fill(heads_, 0);
  commands.fill(tiles_, 0);

  queue.writeDraws(frame, scene, groups);
  commands.beginDrawing({}, {&gbuffer.depthAttachment(commands)});
  queue.draw(frame, scene, groups, pipelines_.surfaces, {*this});
  commands.endDrawing();
}

void TransparencyPass::bin(const FrameContext& frame, const GpuScene& scene, const ViewLights& lights,
                           const PageRequests& requests) {
  if (!active_) return;
  frame.commands.pass("glass");
  frame.dispatch(binFragmentsShader(frame.features), tiles(), {*this, scene, lights, requests},
                 binPushFor(frame, scene));
}

const gpu::Image* TransparencyPass::findFront(const FrameContext& frame) {
  if (!active_) return nullptr;
  if (!front_)
    front_ = {
        frame.commands.device(), {VK_FORMAT_R32_SFLOAT, frame.data.size.x, frame.data.size.y}, "the nearest glass"};
  frame.dispatch("passes/transparency/find_front.comp", frame.tiles(), {*this, {kBindingFrontOfFragments, front_}});
  return &front_;
}

void TransparencyPass::gather(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache,
                              const GBuffer& gbuffer) {
  if (!active_) return;
  frame.commands.pass("glass");
  frame.dispatch(gatherFragmentsShader(frame.features), tiles(),
                 {*this, lit, cache, gbuffer, {kBindingFragmentSurroundings, surroundings_}});
}

void TransparencyPass::cover(const FrameContext& frame, const gpu::Image& coverage) {
  if (active_)
    frame.dispatch("passes/transparency/cover_fragments.comp", tiles(),
                   {{kBindingFragments, fragments_},
                    {kBindingFragmentHeads, heads_},
                    {kBindingTransparentTiles, tiles_},
                    {kBindingTransparencyWork, work_},
                    {kBindingComposed, coverage}});
}

void TransparencyPass::compose(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh,
                               const GBuffer& gbuffer, const ViewLights& lights, const ShadowMaps& shadows,
                               const AmbientLight& ambient, const std::optional<LitFog>& fog,
                               const gpu::Image& radiance) {
  if (!active_) return;
  frame.commands.pass("glass");
  const gpu::Bindings bindings{*this, scene, gbuffer, {kBindingRadiance, radiance}};
  const bool environment = !frame.profile().exactPermutations || !frame.settings.environment.empty();
  frame.dispatch(shadeFragmentsShader(frame.features, frame.settings.lighting, environment), tiles(),
                 {bindings, bvh, lights, shadows, ambient, {kBindingFragmentSurroundings, surroundings_}},
                 ShadeFragmentsPush{usesGi(frame.settings)});
  pipelines_.forward.forEachInUse(scene.effects, [&](const GpuEffect& effect, const gpu::Pipeline& pipeline) {
    frame.commands.dispatch(pipeline, tiles(), {frame, bindings}, ForwardPush{effect.number});
  });
  if (fog) frame.dispatch(fogFragmentsShader(fog->medium.mayHaveVolumes), tiles(), {bindings, *fog}, fog->push);
  frame.dispatch("passes/transparency/build_transmission_mips.comp",
                 gpu::IndirectGroups{work_, offsetof(TransparencyWork, transmissionMipGroups)}, bindings);
  frame.dispatch("passes/transparency/compose_fragments.comp", tiles(), bindings);
  frame.dispatch("passes/transparency/store_composed.comp", tiles(), bindings);
}

}  // namespace sconce::render
