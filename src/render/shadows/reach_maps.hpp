#pragma once

#include "render/lights/light_culler.hpp"
#include "render/shadows/shadow_events.hpp"
#include "render/tracing/scene_bvh.hpp"

namespace sconce::render {

/// A coarse cube of distances around each light of a crowded scene, for reach_map.glsl. It culls lights that are behind
/// walls before they are binned, paged or shaded. All views share them.
class ReachMaps {
 public:
  static std::vector<Shader> shadersFor(uint32_t features);

  /// Traces the maps that the view's lights lack, and sets kLightHasReachMap on them. It does nothing in a scene that
  /// is not crowded.
  void update(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh, const ViewLights& lights);

  void bindTo(gpu::Bindings& bindings) const { bindings.add({{kBindingReachMaps, maps_.buffer()}}); }

 private:
  gpu::GrowingBuffer maps_{"reach maps"}, jobs_{"reach maps to trace"};
  ShadowEvents events_;
  CasterChanges staticChanges_;
  uint32_t castersSeen_ = 0;  // Their version, when the maps were last updated.
};

}  // namespace sconce::render
