#pragma once

#include "render/common/viewpoint.hpp"
#include "render/passes/ambient/ambient_pass.hpp"
#include "render/passes/debug/debug_pass.hpp"
#include "render/passes/decals/decal_pass.hpp"
#include "render/passes/deferred/deferred_pass.hpp"
#include "render/passes/fog/fog_pass.hpp"
#include "render/passes/gbuffer/gbuffer_pass.hpp"
#include "render/passes/gi/bounce_light.hpp"
#include "render/passes/hidden_models/hidden_models.hpp"
#include "render/passes/particles/particle_pass.hpp"
#include "render/passes/post/post_chain.hpp"
#include "render/view_core.hpp"

namespace sconce::render {

/// The passes of one view at one size, with all that they keep from frame to frame.
class Frame {
 public:
  /// `room` is the most of the picture's `size` that will be drawn.
  Frame(RenderCore& core, ViewCore& view, uvec2 size, uvec2 room);
  /// Takes over what does not depend on the size, so that a resize is no cut.
  void continueFrom(Frame& other);

  /// Records a frame into the submission that has been begun. The GPU's counts are copied to `countersOut`.
  void record(const Viewpoint& viewpoint, const DebugShapes& shapes, const OverlayList& overlay, Statistics& statistics,
              const gpu::Buffer& countersOut);
  /// Records the overlay alone, on black.
  void record(const OverlayList& overlay);
  /// Says that the GPU has finished that frame.
  void collect(uint32_t frameNumber) { hiddenModels_.collect(frameNumber); }
  void cut() {
    previous_.reset();
    sameShot_ = false;
  }

  /// Whether the last frame followed from the one before.
  [[nodiscard]] bool historyWasValid() const { return historyWasValid_; }
  [[nodiscard]] uvec2 room() const { return room_; }
  /// Of the last frame.
  [[nodiscard]] const Watchdog::Load& load() const { return load_; }
  [[nodiscard]] vec2 jitter() const { return jitter_; }
  [[nodiscard]] bool drewInCompute() const { return gbuffer_.inCompute(); }
  [[nodiscard]] ClusterQueue& clusters() { return drawQueue_.clusters(); }
  [[nodiscard]] DeferredPass& deferred() { return deferred_; }
  [[nodiscard]] TransparencyPass& transparency() { return transparency_; }

  /// These two are for after a frame of the scene.
  const gpu::Image& floatRadiance() { return view_.hooks.radiance(core_.commands, core_.pipelines, *resolved_); }
  [[nodiscard]] GBuffer gbuffer() const { return gbuffer_.result(); }
  [[nodiscard]] const gpu::Image& picture() const { return post_.picture(); }

 private:
  /// Makes or drops `bounces_`, as the settings say.
  void fitBounces();
  /// Brings the scene up to date, as far as it can show.
  void prepareScene(const Viewpoint& viewpoint);
  FrameData describe(const Viewpoint& viewpoint, const ViewTurn& turn);
  void runPasses(const FrameContext& frame, const ChangeLog& changes, const DebugShapes& shapes,
                 const OverlayList& overlay);
  /// Finds the bounce light on glass, fog and particles.
  void lookUpCache(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache,
                   const GBuffer& gbuffer);

  RenderCore& core_;
  ViewCore& view_;
  uvec2 size_, room_;
  DrawQueue drawQueue_;
  LightCuller lightCuller_;
  ShadowHistory shadowHistory_;
  GBufferPass gbuffer_;
  HiddenModels hiddenModels_;
  DecalPass decals_;
  ParticlePass particles_;
  FaintLightSampler faint_;
  DeferredPass deferred_;
  AmbientPass ambient_;
  std::optional<BounceLight> bounces_;
  FogPass fog_;
  TransparencyPass transparency_;
  PostChain post_;
  DebugPass debug_;
  gpu::Buffer constants_, counters_;
  gpu::Image radiance_;  // Of the picture's size, since it is free for other uses once it is anti-aliased.
  const gpu::Image* resolved_ = nullptr;
  Watchdog::Load load_;
  std::optional<Viewpoint> previous_;
  vec2 jitter_{0};  // In the picture's pixels.
  float previousTime_ = 0;
  bool historyWasValid_ = false, sameShot_ = false;
};

}  // namespace sconce::render
