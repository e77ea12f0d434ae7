#include "render/passes/fog/fog_pass.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::render {
namespace {

Shader aimRaysShader(uint32_t features, VkBool32 volumes) {
  return {"passes/fog/aim_rays.comp", {features & (kFeatureShadows | kFeatureCrowds), volumes}};
}
Shader scatterLightsShader(uint32_t features, VkBool32 volumes) {
  return {"passes/fog/scatter_lights.comp", {IrradianceCache::featuresOfHits(features), volumes}};
}
Shader gatherAirShader(uint32_t features, VkBool32 volumes) {
  return {"passes/fog/gather_air.comp", {features & kFeatureMaskedCasters, volumes}};
}
Shader scatterAmbientShader(VkBool32 volumes) { return {"passes/fog/scatter_ambient.comp", {0, volumes}}; }
Shader applyFogShader(VkBool32 volumes) { return {"passes/fog/apply_fog.comp", {0, volumes}}; }

}  // namespace

std::vector<Shader> FogPass::shadersFor(uint32_t features, const Settings& settings) {
  return {scatterLightsShader(features, VK_TRUE), aimRaysShader(features, VK_TRUE), applyFogShader(VK_TRUE),
          usesGi(settings) ? gatherAirShader(features, VK_TRUE) : scatterAmbientShader(VK_TRUE)};
}

gpu::Groups FogPass::groups() const {
  gpu::Groups groups = groupsOver(texels_, 8);
  groups.z = push_.layerCount;
  return groups;
}

gpu::Bindings FogPass::bindings(const LitScene& lit, const FogMedium& medium) const {
  return {lit, LitFog{medium, rays_, light_, push_}, {kBindingFogSamples, samples_}, {kBindingFogLists, lists_}};
}

bool FogPass::begin(const FrameContext& frame, const GpuScene& scene) {
  medium_.reset();
  if (const std::optional<FogMedium> medium = grid_.update(frame, scene.source)) medium_.emplace(*medium);
  return medium_.has_value();
}

void FogPass::aim(const FrameContext& frame, const LitScene& lit, const ReachMaps& reachMaps, const GBuffer& gbuffer,
                  const gpu::Image* frontDepth) {
  if (!medium_) return;
  constexpr uint64_t kManyPixels = 700'000;
  constexpr uint32_t kRounds = 1024;
  const Settings& settings = frame.settings;
  const bool large = squareCount(frame.data.size, 1) > kManyPixels;
  const uint32_t lastLayerCount = push_.layerCount;
  const bool hasHistory = std::exchange(lastOrdinal_, frame.data.ordinal) + 1 == frame.data.ordinal &&
                          frame.historyValid && frame.data.size == frame.data.previousSize;
  // Rays to a sun are long, and in a large picture a texel's neighbours are near enough to make up for fewer.
  push_ = {.shift = large ? 2U : 1U,
           .layerCount = kFogLayerOfGlass + (frontDepth != nullptr ? 2 : 0),
           .panels = medium_->hasVolumes || std::abs(settings.fogAnisotropy) > 0.75F ? 3U
                     : std::abs(settings.fogAnisotropy) > 0.5F                       ? 2U
                                                                                     : 1U,
           .sampleCount = large && frame.data.sunCount > 0 && frame.historyValid ? 2U : 4U,
           .round = averagesFrames(settings) ? frame.data.ordinal % kRounds : 0};
  push_.historyValid =
      hasHistory && averagesFrames(settings) && frame.data.sunCount > 0 && push_.layerCount <= lastLayerCount;
  texels_ = (frame.data.size + (1U << push_.shift) - 1U) >> push_.shift;
  if (!rays_ || rays_.desc().layers < push_.layerCount) {
    gpu::Device& device = frame.commands.device();
    // With room for any render scale.
    const vec2 room(frame.data.room);
    const float finest = std::min(std::sqrt(static_cast<float>(kManyPixels) / (room.x * room.y)), 1.F);
    const uvec2 texels = uvec2(room * std::max(finest / 2, 0.25F)) + 2U;
    gpu::ImageDesc desc{
        .format = VK_FORMAT_R32G32B32A32_UINT, .width = texels.x, .height = texels.y, .layers = push_.layerCount};
    lists_ = {device, sizeof(uint32_t) * kFogListWords * squareCount(texels, kTileSize), "the fog's lights"};
    samples_ = {device, desc, "the fog's samples"};
    light_ = {device, desc, "the fog's light"};
    rays_ = {device, desc, "the fog's rays"};
    desc.format = VK_FORMAT_R32G32_UINT;
    for (gpu::Image& image : sunlight_) image = {device, desc, "the fog's sunlight"};
  }
  std::swap(sunlight_[0], sunlight_[1]);
  frame.commands.pass("fog");
  frame.dispatch(aimRaysShader(frame.features, medium_->mayHaveVolumes), groupsOver(texels_),
                 {lit,
                  reachMaps,
                  gbuffer,
                  *medium_,
                  {kBindingFrontDepth, frontDepth != nullptr ? *frontDepth : gbuffer.depth},
                  {kBindingFogRays, rays_},
                  {kBindingFogLists, lists_}},
                 push_);
}

void FogPass::light(const FrameContext& frame, const LitScene& lit) {
  if (!medium_) return;
  frame.commands.pass("fog");
  frame.dispatchInSlices(scatterLightsShader(frame.features, medium_->mayHaveVolumes), groups(),
                         bindings(lit, *medium_), push_);
}

void FogPass::gather(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache) {
  if (!medium_) return;
  frame.commands.pass("fog");
  frame.dispatch(gatherAirShader(frame.features, medium_->mayHaveVolumes), groups(),
                 {lit, cache, *medium_, {kBindingFogRays, rays_}}, push_);
}

std::optional<LitFog> FogPass::apply(const FrameContext& frame, const LitScene& lit, const GBuffer& gbuffer,
                                     const gpu::Image& radiance) {
  if (!medium_) return std::nullopt;
  frame.commands.pass("fog");
  const LitFog fog{*medium_, rays_, light_, push_};
  const VkBool32 volumes = fog.medium.mayHaveVolumes;
  const gpu::Bindings all = bindings(lit, fog.medium);
  const Settings& settings = frame.settings;
  if (!usesGi(settings) && (settings.ambient != 0.F || !settings.environment.empty()))
    frame.dispatch(scatterAmbientShader(volumes), groups(), all, push_);
  frame.dispatch("passes/fog/share_samples.comp", groups(),
                 {all, {kBindingFogSunlight, sunlight_[0]}, {kBindingOldFogSunlight, sunlight_[1]}}, push_);
  frame.dispatch(applyFogShader(volumes), frame.tiles(), {fog, gbuffer, {kBindingRadiance, radiance}}, push_);
  return fog;
}

}  // namespace sconce::render
