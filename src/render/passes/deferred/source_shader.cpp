#include "render/passes/deferred/source_shader.hpp"

#include "render/passes/deferred/deferred_types.h"
#include "render/shading/bin_push.hpp"

namespace sconce::render {
namespace {

Shader probeSourcesShader(uint32_t features) {
  return {"passes/deferred/probe_sources.comp", {features & ~kFeaturePatterns}};
}

/// For each pixel, with frames that are averaged and without.
constexpr uint32_t kFewRays = 1, kManyRays = 4;

Shader shadeSourcesShader(uint32_t features, uint32_t rayCount) {
  return {"passes/deferred/shade_sources.comp", {features & ~(kFeatureMaskedCasters | kFeatureTints), rayCount}};
}
Shader traceSourcesShader(uint32_t features, uint32_t rayCount) {
  return {"passes/deferred/trace_sources.comp", {features & ~kFeaturePatterns, rayCount}};
}
Shader filterSourcesShader(uint32_t features) {
  return {"passes/deferred/filter_sources.comp",
          {features & (kFeatureShadows | kFeatureMaskedCasters | kFeatureLayers)}};
}

}  // namespace

std::vector<Shader> SourceShader::shadersFor(uint32_t features) {
  return {shadeSourcesShader(features, kFewRays), shadeSourcesShader(features, kManyRays),
          traceSourcesShader(features, kFewRays), traceSourcesShader(features, kManyRays),
          probeSourcesShader(features),           filterSourcesShader(features)};
}

void SourceShader::probe(const FrameContext& frame, const gpu::Bindings& bindings, gpu::IndirectGroups tileLights) {
  frame.commands.pass("area lights");
  frame.dispatch(probeSourcesShader(frame.features), tileLights, bindings);
}

void SourceShader::add(const FrameContext& frame, const GpuScene& scene, const gpu::Bindings& bindings) {
  constexpr uint32_t kRounds = 1024;
  const uvec2 size = frame.data.room;
  if (!samples_) {
    gpu::Device& device = frame.commands.device();
    samples_ = {device, {VK_FORMAT_R32G32B32A32_UINT, size.x, size.y}, "samples of area lights"};
    rays_ = {device, sizeof(uvec2) * kManyRays * squareCount(size, 1), "rays to area lights"};
    for (gpu::Image& shares : shares_)
      shares = {device, {VK_FORMAT_R32G32_UINT, size.x, size.y}, "the lit share of area lights"};
  }
  frame.commands.pass("area lights");
  const bool averaged = averagesFrames(frame.settings) && frame.historyValid;
  const bool hasHistory = std::exchange(nextOrdinal_, frame.data.ordinal + 1) == frame.data.ordinal;
  std::swap(shares_[0], shares_[1]);
  const uint32_t rayCount = averaged ? kFewRays : kManyRays;
  const SourcePush push{averaged ? frame.data.ordinal % kRounds : 0, frame.settings.lighting != Lighting::kReference,
                        hasEffectCasters(scene), averaged && hasHistory};
  const gpu::Bindings all{bindings, {kBindingSourceSamples, samples_}, {kBindingSourceRays, rays_}};
  frame.dispatchInSlices(shadeSourcesShader(frame.features, rayCount), groupsOver(frame.data.size, 8), all, push);
  if ((frame.features & kFeatureShadows) != 0)
    frame.dispatch(traceSourcesShader(frame.features, rayCount), groupsOver(frame.data.size, 8), all);
  frame.dispatch(filterSourcesShader(frame.features), frame.tiles(),
                 {all, {kBindingOldSourceShares, shares_[1]}, {kBindingSourceShares, shares_[0]}}, push);
}

}  // namespace sconce::render
