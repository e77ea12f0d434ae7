#include "render/passes/deferred/deferred_pass.hpp"

#include "render/shading/shading_types.h"

namespace sconce::render {
namespace {

Shader binTilesShader(uint32_t features) {
  return {"passes/deferred/bin_tiles.comp", {features & (kFeatureShadows | kFeatureSuns)}};
}

Shader shadeShader(uint32_t features, Lighting lighting) {
  return {"passes/deferred/shade.comp", {features & ~kFeatureMaskedCasters, static_cast<uint32_t>(lighting)}};
}

}  // namespace

DeferredPass::DeferredPass(gpu::Device& device, uvec2 size)
    : radiance_(device, {VK_FORMAT_R32G32B32A32_SFLOAT, size.x, size.y}, "radiance"),
      lists_(makeLightLists(device, size)) {}

std::vector<Shader> DeferredPass::shadersFor(uint32_t features, const Settings& settings) {
  return {shadeShader(features, settings.lighting), binTilesShader(features)};
}

void DeferredPass::bin(const FrameContext& frame, const GBuffer& gbuffer, const ViewLights& lights,
                       const PageRequests& requests) {
  frame.commands.pass("light binning");
  const gpu::Bindings bindings{gbuffer, lights, requests, {kBindingLightLists, lists_}};
  const bool binned = frame.settings.lighting == Lighting::kTiled;
  if (binned) frame.dispatch("passes/deferred/bin_regions.comp", frame.regions(), bindings);
  frame.dispatch(binTilesShader(frame.features), frame.tiles(), bindings, BinPush{binned});
}

const gpu::Image& DeferredPass::shade(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer,
                                      const ViewLights& lights, const ShadowMaps& shadows) {
  frame.commands.pass("lighting");
  frame.dispatch(shadeShader(frame.features, frame.settings.lighting), frame.tiles(),
                 {scene, gbuffer, lights, shadows, {kBindingLightLists, lists_}, {kBindingRadiance, radiance_}});
  return radiance_;
}

}  // namespace sconce::render
