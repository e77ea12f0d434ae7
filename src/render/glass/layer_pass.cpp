#include "render/glass/layer_pass.hpp"

#include <cstddef>

#include "render/glass/layer_types.h"
#include "render/lights/light_pass.hpp"

namespace sconce::render {
namespace {

const gpu::Pipeline& binLayersPipeline(Pipelines& pipelines, uint32_t features) {
  return pipelines("glass/bin_layers.comp", {features & (kFeatureShadows | kFeatureSuns)});
}

const gpu::Pipeline& shadeLayersPipeline(Pipelines& pipelines, uint32_t features, Lighting lighting, bool environment) {
  return pipelines("glass/shade_layers.comp",
                   {features & ~kFeatureMaskedCasters, static_cast<uint32_t>(lighting), VkBool32{environment}});
}

}  // namespace

void LayerPass::prepare(Pipelines& pipelines, uint32_t features, const Settings& settings) {
  binLayersPipeline(pipelines, features);
  shadeLayersPipeline(pipelines, features, settings.lighting, true);
}

void LayerPass::allocate(const FrameContext& frame) {
  gpu::Device& device = frame.commands.device();
  const FrameData& data = frame.data;
  const VkDeviceSize tileCount = VkDeviceSize{data.tiles.x} * data.tiles.y, pixels = tileCount * kTileSize * kTileSize;
  if (!heads_) {
    heads_ = {device, 4 * pixels, "layer lists"};
    tiles_ = {device, 8 * tileCount, "layered tiles"};
    work_ = {device, sizeof(LayerWork), "layer counters"};
    frost_ = {device, sizeof(vec4) * kPyramidFloatsPerRegion * data.regions.x * data.regions.y,
              "the blurred background"};
    composed_ = {device, {VK_FORMAT_R32G32B32A32_SFLOAT, data.size.x, data.size.y}};
    // Regions are not binned for layers: each of their lists is too long, and so stands for all lights.
    lightLists_ = {device, LightPass::listBytes(data.size), "the light lists of layers"};
    frame.commands.fill(lightLists_, kNone);
  }
  const VkDeviceSize most = device.largestBuffer() / sizeof(LayerFragment);
  if (room_ >= std::min(std::max<VkDeviceSize>(expected_ + expected_ / 4, 1), most)) return;
  constexpr VkDeviceSize kLeast = 1 << 18;
  room_ = static_cast<uint32_t>(std::min(std::max({kLeast, pixels / 2, VkDeviceSize{3} * expected_ / 2}), most));
  fragments_ = {device, sizeof(LayerFragment) * room_, "layer fragments"};
}

void LayerPass::collect(const FrameContext& frame, GeometryPass& geometry) {
  const Batches& batches = frame.gpuScene.batches;
  const GroupRange layered{batches.opaqueGroupCount(), static_cast<uint32_t>(batches.groups().size())};
  active_ = layered.first < layered.end;
  if (!active_) return;

  gpu::Commands& commands = frame.commands;
  commands.pass("glass");
  allocate(frame);
  const LayerWork idle{{kLayerTileColumns, 0, 1}, 0, {0, frame.data.regions.y, 1}};
  commands.copy(commands.stage(std::span(&idle, 1)), work_);
  commands.fill(heads_, 0);
  commands.fill(tiles_, 0);
  commands.bind(kSlotLayerFragments, fragments_);
  commands.bind(kSlotLayerHeads, heads_);
  commands.bind(kSlotLayerTiles, tiles_);
  commands.bind(kSlotLayerWork, work_);
  geometry.queue().writeDraws(frame, layered);
  commands.beginDrawing({}, {&geometry.attachment()});
  geometry.queue().draw(frame, layered);
  commands.endDrawing();
}

void LayerPass::dispatchTiles(const FrameContext& frame, const gpu::Pipeline& pipeline, gpu::Push push) {
  frame.commands.pass("glass");
  frame.commands.bind(kSlotLightLists, lightLists_);
  frame.commands.dispatchIndirect(pipeline, work_, offsetof(LayerWork, tileGroups), push);
}

void LayerPass::bin(const FrameContext& frame) {
  const VkBool32 binned = frame.settings.lighting == Lighting::kTiled ? VK_TRUE : VK_FALSE;
  if (active_) dispatchTiles(frame, binLayersPipeline(frame.pipelines, frame.features), binned);
}

void LayerPass::compose(const FrameContext& frame) {
  if (!active_) return;
  gpu::Commands& commands = frame.commands;
  const bool environment = !commands.device().isSoftware() || !frame.settings.environment.empty();
  dispatchTiles(frame, shadeLayersPipeline(frame.pipelines, frame.features, frame.settings.lighting, environment));
  for (const auto& [program, effect] : frame.gpuScene.effects.effects()) {
    if (effect.forward && !effect.instances.empty()) dispatchTiles(frame, effect.forward, effect.number);
  }
  commands.bind(kSlotLocal0, composed_);
  commands.bind(kSlotLocal1, frost_);
  commands.dispatchIndirect(frame.pipelines("glass/build_frost.comp"), work_, offsetof(LayerWork, frostGroups));
  dispatchTiles(frame, frame.pipelines("glass/compose_layers.comp"));
  dispatchTiles(frame, frame.pipelines("glass/store_layers.comp"));
}

}  // namespace sconce::render
