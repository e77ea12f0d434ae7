#include "render/passes/transparency/transparency_pass.hpp"

#include <cstddef>

#include "render/lights/light_pass.hpp"
#include "render/passes/transparency/transparency_types.h"

namespace sconce::render {
namespace {

const gpu::Pipeline& binFragmentsPipeline(Pipelines& pipelines, uint32_t features) {
  return pipelines("passes/transparency/bin_fragments.comp", {features & (kFeatureShadows | kFeatureSuns)});
}

const gpu::Pipeline& shadeFragmentsPipeline(Pipelines& pipelines, uint32_t features, Lighting lighting,
                                            bool environment) {
  return pipelines("passes/transparency/shade_fragments.comp",
                   {features & ~kFeatureMaskedCasters, static_cast<uint32_t>(lighting), VkBool32{environment}});
}

}  // namespace

void TransparencyPass::prepare(Pipelines& pipelines, uint32_t features, const Settings& settings) {
  binFragmentsPipeline(pipelines, features);
  shadeFragmentsPipeline(pipelines, features, settings.lighting, true);
}

void TransparencyPass::allocate(const FrameContext& frame) {
  gpu::Device& device = frame.commands.device();
  const FrameData& data = frame.data;
  const VkDeviceSize tileCount = VkDeviceSize{data.tiles.x} * data.tiles.y, pixels = tileCount * kTileSize * kTileSize;
  if (!heads_) {
    heads_ = {device, 4 * pixels, "layer lists"};
    tiles_ = {device, 8 * tileCount, "transparent tiles"};
    work_ = {device, sizeof(TransparencyWork), "layer counters"};
    transmissionMips_ = {device, sizeof(vec4) * kPyramidFloatsPerRegion * data.regions.x * data.regions.y,
                         "the blurred background"};
    composed_ = {device, {VK_FORMAT_R32G32B32A32_SFLOAT, data.size.x, data.size.y}};
    // Regions are not binned for layers: each of their lists is too long, and so stands for all lights.
    lightLists_ = {device, LightPass::listBytes(data.size), "the light lists of layers"};
    frame.commands.fill(lightLists_, kNone);
  }
  const VkDeviceSize most = device.largestBuffer() / sizeof(TransparentFragment);
  if (room_ >= std::min(std::max<VkDeviceSize>(expected_ + expected_ / 4, 1), most)) return;
  constexpr VkDeviceSize kMinimum = 1 << 18;
  room_ = static_cast<uint32_t>(std::min(std::max({kMinimum, pixels / 2, VkDeviceSize{3} * expected_ / 2}), most));
  fragments_ = {device, sizeof(TransparentFragment) * room_, "layer fragments"};
}

void TransparencyPass::collect(const FrameContext& frame, GBufferPass& geometry) {
  const Batches& batches = frame.gpuScene.batches;
  const GroupRange transparent{batches.opaqueGroupCount(), static_cast<uint32_t>(batches.groups().size())};
  active_ = transparent.first < transparent.end;
  if (!active_) return;

  gpu::Commands& commands = frame.commands;
  commands.pass("glass");
  allocate(frame);
  const TransparencyWork idle{{kTransparentTileColumns, 0, 1}, 0, {0, frame.data.regions.y, 1}};
  commands.copy(commands.stage(std::span(&idle, 1)), work_);
  commands.fill(heads_, 0);
  commands.fill(tiles_, 0);
  commands.bind(kSlotFragments, fragments_);
  commands.bind(kSlotFragmentHeads, heads_);
  commands.bind(kSlotTransparentTiles, tiles_);
  commands.bind(kSlotTransparencyWork, work_);
  geometry.queue().writeDraws(frame, transparent);
  commands.beginDrawing({}, {&geometry.attachment()});
  geometry.queue().draw(frame, transparent);
  commands.endDrawing();
}

void TransparencyPass::dispatchTiles(const FrameContext& frame, const gpu::Pipeline& pipeline, gpu::Push push) {
  frame.commands.pass("glass");
  frame.commands.bind(kSlotLightLists, lightLists_);
  frame.commands.dispatchIndirect(pipeline, work_, offsetof(TransparencyWork, tileGroups), push);
}

void TransparencyPass::bin(const FrameContext& frame) {
  const VkBool32 binned = frame.settings.lighting == Lighting::kTiled ? VK_TRUE : VK_FALSE;
  if (active_) dispatchTiles(frame, binFragmentsPipeline(frame.pipelines, frame.features), binned);
}

void TransparencyPass::compose(const FrameContext& frame) {
  if (!active_) return;
  gpu::Commands& commands = frame.commands;
  const bool environment = !commands.device().isSoftware() || !frame.settings.environment.empty();
  dispatchTiles(frame, shadeFragmentsPipeline(frame.pipelines, frame.features, frame.settings.lighting, environment));
  for (const auto& [program, effect] : frame.gpuScene.effects.effects()) {
    if (effect.forward && !effect.instances.empty()) dispatchTiles(frame, effect.forward, effect.number);
  }
  commands.bind(kSlotLocal0, composed_);
  commands.bind(kSlotLocal1, transmissionMips_);
  commands.dispatchIndirect(frame.pipelines("passes/transparency/build_transmission_mips.comp"), work_,
                            offsetof(TransparencyWork, transmissionMipGroups));
  dispatchTiles(frame, frame.pipelines("passes/transparency/compose_fragments.comp"));
  dispatchTiles(frame, frame.pipelines("passes/transparency/store_composed.comp"));
}

}  // namespace sconce::render
