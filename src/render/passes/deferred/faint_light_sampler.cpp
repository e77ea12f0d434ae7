#include "render/passes/deferred/faint_light_sampler.hpp"

namespace sconce::render {
namespace {

constexpr uint32_t kCrowdFeatures = kFeatureCrowds | kFeatureShadows | kFeatureLayers | kFeatureSources;

Shader scoutShader(uint32_t features) {
  return {"passes/deferred/scout.comp", {features & (kCrowdFeatures | kFeatureMaskedCasters)}};
}
Shader weighShader(uint32_t features) { return {"passes/deferred/weigh_regions.comp", {features & kCrowdFeatures}}; }
Shader sampleShader(uint32_t features) {
  return {"passes/deferred/sample_faint.comp", {features & (kCrowdFeatures | kFeaturePatterns)}};
}
Shader traceFaintShader(uint32_t features) {
  return {"passes/deferred/trace_faint.comp", {features & (kCrowdFeatures | kFeatureMaskedCasters | kFeatureTints)}};
}
Shader wallShader(uint32_t features) { return {"passes/deferred/find_walls.comp", {features & kFeatureMaskedCasters}}; }
Shader filterShader(uint32_t features) {
  return {"passes/deferred/filter_faint.comp", {features & (kFeatureCrowds | kFeatureLayers)}};
}

/// The samples change from frame to frame only if TAA is there to average them.
uint32_t seedOf(const FrameContext& frame) {
  return averagesFrames(frame.settings) && frame.historyValid ? frame.data.ordinal : 0;
}

}  // namespace

FaintLightSampler::FaintLightSampler(gpu::Device& device, uvec2 size)
    : regions_(device, sizeof(FaintRegion) * squareCount(size, kRegionSize), "what counts as faint") {}

std::vector<Shader> FaintLightSampler::shadersFor(uint32_t features) {
  std::vector shaders{weighShader(features), sampleShader(features), filterShader(features)};
  if ((features & kFeatureShadows) != 0)
    shaders.insert(shaders.end(), {scoutShader(features), traceFaintShader(features), wallShader(features)});
  return shaders;
}

FaintLights FaintLightSampler::choose(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh,
                                      const GBuffer& gbuffer, const ViewLights& lights, const ReachMaps& reachMaps) {
  const FaintLights faint{regions_};
  if (frame.data.crowded == 0) return faint;
  const uvec2 size = frame.data.room;
  if (!lists_) {
    gpu::Device& device = frame.commands.device();
    lists_ = {device, 4 * squareCount(size, kRegionSize) * kFaintListCount * kFaintListWords, "faint lights"};
    samples_ = {device, {VK_FORMAT_R32G32B32A32_UINT, size.x, size.y}, "samples of faint light"};
    rows_ = {device, {VK_FORMAT_R32G32B32A32_UINT, size.x, size.y}, "faint light, filtered along rows"};
  }
  const gpu::Bindings bindings{scene, bvh, gbuffer, lights, reachMaps, faint, {kBindingFaintLists, lists_}};
  if ((frame.features & kFeatureShadows) != 0) {
    frame.commands.pass("light reach");
    // With no earlier frames to have found narrow beams, a scout ray is sent from about every other pixel.
    gpu::Groups groups = frame.regions();
    groups.z = frame.historyValid ? 1 : 32;
    frame.dispatch(scoutShader(frame.features), groups, bindings, FaintPush{frame.data.ordinal});
  }
  frame.commands.pass("faint lights");
  frame.dispatch(weighShader(frame.features), frame.regions(), bindings, FaintPush{seedOf(frame)});
  return faint;
}

void FaintLightSampler::add(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh,
                            const GBuffer& gbuffer, const ViewLights& lights, const ReachMaps& reachMaps,
                            const gpu::Image& radiance) {
  if (frame.data.crowded == 0) return;
  frame.commands.pass("faint lights");
  const gpu::Bindings bindings{scene,
                               bvh,
                               gbuffer,
                               lights,
                               reachMaps,
                               FaintLights{regions_},
                               {kBindingFaintLists, lists_},
                               {kBindingFaintSamples, samples_}};
  frame.dispatch(sampleShader(frame.features), gpu::Groups{8 * frame.data.regions.x, 8 * frame.data.regions.y},
                 bindings, FaintPush{seedOf(frame)});
  if ((frame.features & kFeatureShadows) != 0) {
    const gpu::Groups tiles = frame.tiles();
    frame.dispatch(wallShader(frame.features), frame.regions(), bindings, FaintPush{.round = 0});
    frame.dispatch(traceFaintShader(frame.features), gpu::Groups{tiles.x, tiles.y, 4}, bindings);
    frame.dispatch(wallShader(frame.features), groupsOver(frame.data.size, 8), bindings, FaintPush{.round = 1});
  }
  // The second round reads the rows, and writes only the radiance.
  for (const uint32_t round : {0U, 1U}) {
    frame.dispatch(filterShader(frame.features), frame.tiles(),
                   {scene,
                    gbuffer,
                    FaintLights{regions_},
                    {kBindingFaintSamples, round == 0 ? samples_ : rows_},
                    {kBindingFaintRows, round == 0 ? rows_ : samples_},
                    {kBindingRadiance, radiance}},
                   FaintPush{.round = round});
  }
}

}  // namespace sconce::render
