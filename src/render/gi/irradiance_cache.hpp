#pragma once

#include "render/gi/gi_types.h"
#include "render/lights/light_culler.hpp"
#include "render/shading/environment.hpp"
#include "render/tracing/scene_bvh.hpp"

namespace sconce::render {

/// All that is needed to light what a ray hits.
struct LitScene {
  const GpuScene& scene;
  const SceneBvh& bvh;
  const ViewLights& lights;
  const AmbientLight& ambient;

  void bindTo(gpu::Bindings& bindings) const { bindings.add({scene, bvh, lights, ambient}); }
};

/// The light that has bounced onto the surfaces around a view, for incoming_light.glsl. A cell stores which cells its
/// rays hit and not their radiance, so its light is worked out anew in each update.
class IrradianceCache {
 public:
  /// Cells are finer for a larger picture, of which `room` may be drawn.
  IrradianceCache(gpu::Device& device, uvec2 pictureSize, uvec2 room);

  /// Those that are specialised, for these features.
  static std::vector<Shader> shadersFor(uint32_t features);
  /// The subset of the features that matters to shaders which light ray hits.
  static uint32_t featuresOfHits(uint32_t features);

  /// Call once a frame, before any other use. Returns whether the cache has been emptied.
  bool begin(const FrameContext& frame, const GpuScene& scene);
  /// An update has three steps. This one makes the cells that rays have claimed, drops old ones, and chooses lamps.
  void renew(const FrameContext& frame, const GpuScene& scene);
  /// Finds their direct light.
  void light(const FrameContext& frame, const LitScene& lit);
  /// Traces the links that are due, and bounces light along all. `furtherSweeps` are extra radiosity iterations.
  void bounce(const FrameContext& frame, const LitScene& lit, int furtherSweeps = 0);
  /// Copies this frame's statistics to its Counters.
  void count(gpu::Commands& commands, const gpu::Buffer& counters) const;

  void bindTo(gpu::Bindings& bindings) const;

 private:
  void noteNewLights(const FrameContext& frame, const GpuScene& scene);
  /// Offers a part of the instances, or all, for the list of emitters.
  void nominateEmitters(const FrameContext& frame, const GpuScene& scene, bool all);
  void publish(gpu::Commands& commands);
  [[nodiscard]] gpu::Bindings bindingsOfUpdate(const gpu::Bindings& inputs) const;
  [[nodiscard]] gpu::IndirectGroups queue(std::size_t offset) const { return {work_, offset}; }

  CacheData data_{};
  gpu::Staged published_;
  gpu::Buffer work_, table_, cells_, light_, links_, queues_;
  vec3 origin_{0};
  uint32_t lastFrame_ = 0;
  uint32_t nominated_ = 0;  // The next instance to nominate.
};

}  // namespace sconce::render
