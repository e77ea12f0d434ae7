#include "render/lights/light_pass.hpp"

namespace sconce::render {
namespace {

/// The push constants of add_view_light.glsl.
struct CullPush {
  Culling culling;
  float shadowDetail;
  uint32_t count;
};

const gpu::Pipeline& binPipeline(Pipelines& pipelines, uint32_t features) {
  return pipelines("passes/deferred/bin_tiles.comp", {features & (kFeatureShadows | kFeatureSuns)});
}

const gpu::Pipeline& shadePipeline(Pipelines& pipelines, uint32_t features, Lighting lighting) {
  return pipelines("passes/deferred/shade.comp", {features & ~kFeatureMaskedCasters, static_cast<uint32_t>(lighting)});
}

}  // namespace

LightPass::LightPass(gpu::Device& device, uvec2 size)
    : radiance_(device, {VK_FORMAT_R32G32B32A32_SFLOAT, size.x, size.y}),
      lists_(device, listBytes(size), "light lists") {}

VkDeviceSize LightPass::listBytes(uvec2 size) {
  const auto squares = [&](uint32_t side) {
    return VkDeviceSize{gpu::divideRoundingUp(size.x, side)} * gpu::divideRoundingUp(size.y, side);
  };
  return 4 * (squares(kRegionSize) * kRegionListWords + squares(kTileSize) * kTileListWords);
}

void LightPass::prepare(Pipelines& pipelines, uint32_t features, const Settings& settings) {
  binPipeline(pipelines, features);
  shadePipeline(pipelines, features, settings.lighting);
}

void LightPass::cull(const FrameContext& frame, const std::optional<std::vector<uint32_t>>& named) {
  gpu::Commands& commands = frame.commands;
  const Settings& settings = frame.settings;
  commands.pass("light culling");
  const uint32_t lightCount = frame.gpuScene.lights.size();
  const VkDeviceSize slots = VkDeviceSize{lightCount} + kFixedLightCount + 1;
  commands.bind(kSlotViewLights, viewLights_.reserve(commands, slots * sizeof(ViewLight)));
  commands.bind(kSlotLightUses, uses_.reserve(commands, slots * sizeof(LightUse)));
  commands.bind(kSlotViewLightOf, memories_.reserve(commands, slots * sizeof(LightMemory)));
  commands.bind(kSlotLightLists, lists_);

  const bool fixed = settings.lighting == Lighting::kFixed16;
  listed_ = frame.scene.directionalLights;
  listed_.resize(frame.data.sunCount, kNone);
  if (fixed && named) listed_.insert(listed_.end(), named->begin(), named->end());
  CullPush push{Culling::kOff, (frame.features & kFeatureShadows) != 0 ? settings.shadowDetail : 0,
                static_cast<uint32_t>(listed_.size())};
  commands.bind(kSlotLocal0, commands.stage<uint32_t>(listed_));
  if (!listed_.empty()) {
    commands.dispatch(frame.pipelines("lights/add_listed_lights.comp"), {gpu::divideRoundingUp(push.count, 64)}, push);
  }

  if (settings.lighting != Lighting::kReference) push.culling = settings.culling;
  push.count = lightCount;
  if (fixed && named) {
    // Nothing but the named ones.
  } else if (settings.octree && push.culling != Culling::kOff) {
    subtrees_.find(frame.scene.lightTree, frame.frustum, frame.data.eye);
    frame.gpuScene.lightTree.bind(commands);
    commands.bind(kSlotLocal0, commands.stage(subtrees_.roots()));
    commands.dispatch(frame.pipelines("lights/cull_light_tree.comp"), {static_cast<uint32_t>(subtrees_.roots().size())},
                      push);
  } else {
    commands.dispatch(frame.pipelines("lights/cull_each_light.comp"), {gpu::divideRoundingUp(lightCount, 256)}, push);
  }
  if (fixed) commands.dispatch(frame.pipelines("lights/choose_fixed_lights.comp"), {});
}

void LightPass::bin(const FrameContext& frame) {
  frame.commands.pass("light binning");
  const VkBool32 binned = frame.settings.lighting == Lighting::kTiled ? VK_TRUE : VK_FALSE;
  if (binned == VK_TRUE) frame.commands.dispatch(frame.pipelines("passes/deferred/bin_regions.comp"), frame.regions());
  frame.commands.dispatch(binPipeline(frame.pipelines, frame.features), frame.tiles(), binned);
}

void LightPass::shade(const FrameContext& frame) {
  frame.commands.pass("lighting");
  frame.commands.bind(kSlotLightLists, lists_);
  frame.commands.bind(kSlotRadiance, radiance_);
  frame.commands.dispatch(shadePipeline(frame.pipelines, frame.features, frame.settings.lighting), frame.tiles());
}

}  // namespace sconce::render
