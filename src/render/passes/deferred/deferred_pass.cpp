#include "render/passes/deferred/deferred_pass.hpp"

#include <algorithm>
#include <cstddef>

#include "render/passes/deferred/deferred_types.h"
#include "render/shading/bin_push.hpp"

namespace sconce::render {
namespace {

/// On average. Further lights get no witness ray, and so cost a shadow ray at each pixel.
constexpr VkDeviceSize kWitnessesPerTile = 64;
constexpr VkDeviceSize kMaxShadowRaysPerPixel = 4;

Shader binTilesShader(uint32_t features) {
  return {"passes/deferred/bin_tiles.comp",
          {features & (kFeatureShadows | kFeatureSuns | kFeatureCrowds | kFeatureLayers | kFeatureSources)}};
}

Shader binRegionsShader(uint32_t features) {
  return {"passes/deferred/bin_regions.comp", {features & (kFeatureShadows | kFeatureCrowds)}};
}

Shader shadeShader(uint32_t features, Lighting lighting) {
  return {"passes/deferred/shade.comp",
          {features & ~(kFeatureMaskedCasters | kFeatureTints), static_cast<uint32_t>(lighting)}};
}

Shader shadeSlowlyShader(uint32_t features, Lighting lighting) {
  return {"passes/deferred/shade_slowly.comp", {features, static_cast<uint32_t>(lighting)}};
}

Shader rayShader(std::string_view name, uint32_t features) { return {name, {features & ~kFeaturePatterns}}; }
Shader witnessShader(uint32_t features) { return rayShader("passes/deferred/find_witnesses.comp", features); }
Shader traceShadowRaysShader(uint32_t features) {
  return rayShader("passes/deferred/trace_shadow_rays.comp", features);
}

/// At first the queue holds a ray for each pixel. A small picture gets more, as more of it is shadow edges.
VkDeviceSize shadowRayBytes(const gpu::Device& device, uvec2 size) {
  const VkDeviceSize pixels = VkDeviceSize{size.x} * size.y;
  return std::min(sizeof(QueuedShadowRay) * std::max(pixels, std::min<VkDeviceSize>(8 * pixels, 1 << 20)),
                  device.largestBuffer());
}

}  // namespace

DeferredPass::DeferredPass(gpu::Device& device, uvec2 size)
    : lists_(makeLightLists(device, size)),
      work_(device, sizeof(DeferredWork), "the lighting's queues"),
      tileLights_(device, 4 * kWitnessesPerTile * squareCount(size, kTileSize), "lights in want of a witness"),
      tileBits_(device, 4 * squareCount(size, kTileSize) * kTileBitWords, "witnesses"),
      shadowRays_(device, shadowRayBytes(device, size), "shadow rays"),
      slowTiles_(device, 4 * squareCount(size, kTileSize), "slow tiles") {}

std::vector<Shader> DeferredPass::shadersFor(uint32_t features, const Settings& settings) {
  std::vector shaders{shadeShader(features, settings.lighting), binTilesShader(features), binRegionsShader(features)};
  if (settings.shadows) {
    shaders.insert(shaders.begin(), {shadeSlowlyShader(features, settings.lighting), witnessShader(features),
                                     traceShadowRaysShader(features)});
  }
  return shaders;
}

gpu::Bindings DeferredPass::queues() const {
  return {{kBindingLightLists, lists_},  {kBindingDeferredWork, work_},     {kBindingTileLights, tileLights_},
          {kBindingTileBits, tileBits_}, {kBindingShadowRays, shadowRays_}, {kBindingSlowTiles, slowTiles_}};
}

void DeferredPass::fitShadowRayQueue(const FrameContext& frame) {
  gpu::Device& device = frame.commands.device();
  const VkDeviceSize most = std::min(sizeof(QueuedShadowRay) * kMaxShadowRaysPerPixel * squareCount(frame.data.room, 1),
                                     device.largestBuffer());
  const VkDeviceSize expected = sizeof(QueuedShadowRay) * std::exchange(expectedShadowRays_, 0);
  if (shadowRays_.size() < most && expected > shadowRays_.size() / 8 * 7)
    shadowRays_ = {device, std::min(2 * shadowRays_.size(), most), "shadow rays"};
}

void DeferredPass::bin(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer,
                       const ViewLights& lights, const FaintLights& faint, const PageRequests& requests) {
  frame.commands.pass("light binning");
  fitShadowRayQueue(frame);
  constexpr DeferredWork kIdle{kEmptyQueue, kEmptyQueue, kEmptyQueue};
  frame.commands.copy(frame.commands.stage(std::span(&kIdle, 1)), work_);
  const gpu::Bindings bindings{scene, gbuffer, lights, faint, requests, queues()};
  const BinPush push = binPushFor(frame, scene);
  if (push.binned != 0) frame.dispatch(binRegionsShader(frame.features), frame.regions(), bindings);
  frame.dispatchInSlices(binTilesShader(frame.features), frame.tiles(), bindings, push);
}

void DeferredPass::shade(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh, const GBuffer& gbuffer,
                         const ViewLights& lights, const FaintLights& faint, const ShadowMaps& shadows,
                         const gpu::Image& radiance) {
  const gpu::Bindings bindings{scene, bvh, gbuffer, lights, faint, shadows, queues(), {kBindingRadiance, radiance}};
  const Lighting lighting = frame.settings.lighting;
  const bool shadowed = (frame.features & kFeatureShadows) != 0;
  const bool sized = scene.lights.anySized();
  if (shadowed) {
    frame.commands.pass("shadow rays");
    const gpu::IndirectGroups tileLights{work_, offsetof(DeferredWork, tileLights)};
    frame.dispatch(witnessShader(frame.features), tileLights, bindings);
    if (sized) SourceShader::probe(frame, bindings, tileLights);
  }
  frame.commands.pass("lighting");
  const bool twin = shadowed && lighting == Lighting::kReference;
  frame.dispatchInSlices((twin ? shadeSlowlyShader : shadeShader)(frame.features, lighting),
                         gpu::Groups{frame.data.tiles.x * (twin ? 1 : kShadingGroupsPerTile), frame.data.tiles.y},
                         bindings);
  if (shadowed && !twin) traceShadowRays(frame, bindings);
  if (sized) sources_.add(frame, scene, bindings);
}

void DeferredPass::traceShadowRays(const FrameContext& frame, const gpu::Bindings& bindings) const {
  frame.commands.pass("shadow rays");
  const gpu::IndirectGroups shadowRays{work_, offsetof(DeferredWork, shadowRays)};
  frame.dispatch(traceShadowRaysShader(frame.features), shadowRays, bindings);
  frame.dispatch("passes/deferred/add_shadow_rays.comp", shadowRays, bindings);
  frame.dispatchInSlices(shadeSlowlyShader(frame.features, frame.settings.lighting),
                         gpu::IndirectGroups{work_, offsetof(DeferredWork, slowTiles)}, bindings);
}

}  // namespace sconce::render
