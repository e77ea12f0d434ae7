#include "render/shadows/reach_maps.hpp"

#include <algorithm>

#include "render/shadows/reach_types.h"

namespace sconce::render {
namespace {

constexpr VkDeviceSize kMapBytes = sizeof(uint32_t) * kReachMapWords;
/// Lights past this budget get no reach map, and are culled by their range alone.
constexpr VkDeviceSize kMaxMapBytes = 128 << 20;

Shader traceReachShader(uint32_t features) { return {"shadows/trace_reach.comp", {features & kFeatureMaskedCasters}}; }

}  // namespace

std::vector<Shader> ReachMaps::shadersFor(uint32_t features) { return {traceReachShader(features)}; }

void ReachMaps::update(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh,
                       const ViewLights& lights) {
  gpu::Commands& commands = frame.commands;
  const bool wanted = frame.data.crowded != 0 && (frame.features & kFeatureShadows) != 0;
  const auto count = static_cast<uint32_t>(std::min<VkDeviceSize>(scene.lights.size(), kMaxMapBytes / kMapBytes));
  maps_.reserve(commands, wanted ? kMapBytes * count : 0);
  if (!wanted) return;

  commands.pass("light reach");
  const gpu::Buffer& jobs = jobs_.reserve(commands, sizeof(uvec4) + sizeof(uint32_t) * std::min(count, kMaxReachJobs));
  constexpr uvec4 kNoJobs(6, 0, 1, 0);
  commands.copy(commands.stage(std::span(&kNoJobs, 1)), jobs);
  const gpu::Bindings bindings{scene, bvh, lights, *this, {kBindingReachJobs, jobs}};

  // If a frame skipped this update, its changes are lost, so all maps are dropped.
  const uint32_t version = scene.instances.casters().version();
  if (std::exchange(castersSeen_, version) + 1 != version) commands.fill(maps_.buffer(), 0);
  staticChanges_.ofStatic = scene.instances.casters().changes().ofStatic;
  staticChanges_.settled = scene.instances.casters().changes().settled;
  const std::span<const ShadowEvent> events = events_.of(staticChanges_);
  const ReachPush push{count, static_cast<uint32_t>(events.size())};
  if (!events.empty()) {
    frame.dispatch("shadows/invalidate_reach.comp", groupsFor(count),
                   {bindings, {kBindingReachEvents, commands.stage(events)}}, push);
  }
  frame.dispatch("shadows/list_reach_jobs.comp", groupsFor(scene.lights.size()), bindings, push);
  frame.dispatchInSlices(traceReachShader(frame.features), gpu::IndirectGroups{jobs}, bindings);
}

}  // namespace sconce::render
