#include "render/passes/deferred/source_shader.hpp"

#include "render/passes/deferred/deferred_types.h"

namespace sconce::render {
namespace {

Shader probeSourcesShader(uint32_t features) {
  return {"passes/deferred/probe_sources.comp", {features & ~kFeaturePatterns}};
}
Shader shadeSourcesShader(uint32_t features) { return {"passes/deferred/shade_sources.comp", {features}}; }
Shader filterSourcesShader(uint32_t features) {
  return {"passes/deferred/filter_sources.comp",
          {features & (kFeatureShadows | kFeatureMaskedCasters | kFeatureLayers)}};
}

}  // namespace

std::vector<Shader> SourceShader::shadersFor(uint32_t features) {
  return {shadeSourcesShader(features), probeSourcesShader(features), filterSourcesShader(features)};
}

void SourceShader::probe(const FrameContext& frame, const gpu::Bindings& bindings, gpu::IndirectGroups tileLights) {
  frame.commands.pass("area lights");
  frame.dispatch(probeSourcesShader(frame.features), tileLights, bindings);
}

void SourceShader::add(const FrameContext& frame, const gpu::Bindings& bindings) {
  constexpr uint32_t kRounds = 1024;
  const uvec2 size = frame.data.size;
  if (!samples_)
    samples_ = {frame.commands.device(), {VK_FORMAT_R32G32B32A32_UINT, size.x, size.y}, "samples of area lights"};
  frame.commands.pass("area lights");
  const bool averaged = averagesFrames(frame.settings) && frame.historyValid;
  const SourcePush push{averaged ? 2U : 4U, averaged ? frame.data.ordinal % kRounds : 0,
                        frame.settings.lighting != Lighting::kReference};
  const gpu::Bindings all{bindings, {kBindingSourceSamples, samples_}};
  frame.dispatch(shadeSourcesShader(frame.features), groupsOver(samples_, 8), all, push);
  frame.dispatch(filterSourcesShader(frame.features), frame.tiles(), all);
}

}  // namespace sconce::render
