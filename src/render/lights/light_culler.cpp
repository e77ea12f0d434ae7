#include "render/lights/light_culler.hpp"

namespace sconce::render {

ViewLights LightCuller::run(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid,
                            const std::optional<std::vector<uint32_t>>& named) {
  gpu::Commands& commands = frame.commands;
  const Settings& settings = frame.settings;
  commands.pass("light culling");
  const VkDeviceSize slots = VkDeviceSize{scene.lights.size()} + kFixedLightCount + 1;
  const ViewLights result{lights_.reserve(commands, slots * sizeof(ViewLight)),
                          reached_.reserve(commands, slots * sizeof(uint32_t))};
  const gpu::Bindings bindings{scene, result, {kBindingDepthPyramid, depthPyramid}};

  const bool fixed = settings.lighting == Lighting::kFixed16;
  listed_ = scene.source.directionalLights;
  if (scene.lights.hasSkySun()) listed_.push_back(LightTable::skySunIndex(scene.source));
  listed_.resize(frame.data.sunCount, kNone);
  if (fixed && named) listed_.insert(listed_.end(), named->begin(), named->end());
  frame.dispatch("lights/add_listed_lights.comp", groupsFor(listed_.size(), 64),
                 {bindings, {kBindingLightCandidates, commands.stage<uint32_t>(listed_)}},
                 CullPush{static_cast<uint32_t>(Culling::kOff), static_cast<uint32_t>(listed_.size())});

  const Culling culling = settings.lighting == Lighting::kReference ? Culling::kOff : settings.culling;
  const CullPush push{static_cast<uint32_t>(culling), scene.lights.size()};
  if (fixed && named) {
    // Nothing but the named ones.
  } else if (settings.octree && culling != Culling::kOff) {
    subtrees_.find(scene.source.lightTree, frame.frustum, frame.data.eye);
    frame.dispatch("lights/cull_light_tree.comp", groupsFor(subtrees_.roots().size(), 1),
                   {bindings, {kBindingLightCandidates, commands.stage(subtrees_.roots())}}, push);
  } else {
    frame.dispatch("lights/cull_each_light.comp", groupsFor(push.count), bindings, push);
  }
  if (fixed) frame.dispatch("lights/choose_fixed_lights.comp", gpu::Groups{}, {result});
  return result;
}

gpu::Buffer makeLightLists(gpu::Device& device, uvec2 size) {
  const VkDeviceSize words =
      squareCount(size, kRegionSize) * kRegionListWords + squareCount(size, kTileSize) * kTileListWords;
  return {device, 4 * words, "light lists"};
}

}  // namespace sconce::render
