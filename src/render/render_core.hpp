#pragma once

#include <set>

#include <sconce/light.hpp>
#include <sconce/renderer.hpp>

#include "core/work_scope.hpp"
#include "render/passes/debug/world_views.hpp"
#include "render/passes/gbuffer/gbuffer_pass.hpp"
#include "render/passes/overlay/overlay_pass.hpp"
#include "render/passes/post/color_table.hpp"
#include "render/passes/transparency/transparency_pass.hpp"
#include "render/permutations.hpp"
#include "render/recent_views.hpp"
#include "render/shading/environment.hpp"
#include "render/shadows/reach_maps.hpp"
#include "render/shadows/virtual_shadow_maps.hpp"
#include "render/streamer.hpp"
#include "render/tracing/scene_bvh.hpp"

namespace sconce::render {

/// All that a renderer's views share.
class RenderCore {
 public:
  RenderCore(const Scene& scene, const RendererOptions& options, const gpu::ProfileOverride& overrideProfile = {});

  [[nodiscard]] const Settings& settings() const { return settings_; }
  void setSettings(const Settings& settings);

  [[nodiscard]] uint32_t settingsVersion() const { return settingsVersion_; }
  /// Builds the pipelines that a view with these settings needs.
  void prepareFor(const Settings& settings);
  /// Waits for a new renderer's pipelines, which are built in the background while the host loads and the first frame
  /// uploads.
  void awaitPipelines();
  [[nodiscard]] ColorTable readColorTable(const std::filesystem::path& path) { return {device, path, read_}; }

  // These take a view's settings.
  /// Whether the rasteriser in compute is chosen, and can run.
  [[nodiscard]] bool drawsInCompute(const Settings& settings) const;
  /// The kFeature bits of what the scene now holds.
  [[nodiscard]] uint32_t features(const Settings& settings) const;
  /// Those to specialise a frame's shaders for: the same, or more while those shaders are being built.
  [[nodiscard]] uint32_t permutationFor(const Settings& settings);
  [[nodiscard]] bool tinted(const Settings& settings) const {
    return settings.shadows && gpuScene.instances.anyTints();
  }
  /// Whether lights get reach maps, and faint ones are sampled.
  [[nodiscard]] bool crowded(const Settings& settings) const {
    return settings.lighting == Lighting::kTiled && gpuScene.lights.crowded();
  }
  /// Whether the scene has no light of any kind, and so gets one that follows the camera. One that has been drawn with
  /// lights stays dark without them, until it has been emptied.
  [[nodiscard]] bool headlit(const Settings& settings) const;
  /// Whether it is headlit, and has no emissive material or effect either.
  [[nodiscard]] bool litByHeadlightAlone(const Settings& settings) const;
  /// Directional lights, counting the headlight.
  [[nodiscard]] uint32_t sunCount(const Settings& settings) const;

  /// Numbers the next frame of any view.
  ViewTurn beginFrame(const void* view, const Settings& settings, uvec2 size, const vec3& eye);
  /// The indices of the fixed lights that are still there; nothing if the caller has named none.
  [[nodiscard]] std::optional<std::vector<uint32_t>> namedLights() const;

  /// Runs work that talks to the device. After a failure the GPU's copy of the scene cannot be trusted, so that and
  /// every later call throw the same error.
  template <class Work>
  auto guarded(Work work) {
    if (failure_) throw Error(*failure_);
    const WorkScope scope(jobs_);
    try {
      return work();
    } catch (const Error& error) {
      failure_ = error;
      throw;
    } catch (const std::bad_alloc&) {
      failure_ = Error(ErrorCode::kOutOfMemory, "out of host memory during a frame");
      throw Error(*failure_);
    }
  }

  /// Ends a submission that has been begun with a copy of the image's first level, and waits for it.
  gpu::Buffer readBack(const gpu::Image& image, uint32_t texelBytes);
  Image readBackPicture(const gpu::Image& image);

  gpu::Device device;
  gpu::Commands commands{device};
  SceneReader reader;
  std::shared_ptr<SceneState> sceneState;  ///< For the debug views, which show more than a reader is told.
  GpuScene gpuScene{device, reader.data()};
  SceneBvh bvh{gpuScene};
  Pipelines pipelines{device, gpuScene.setLayouts()};
  GBufferPipelines gbufferPipelines{pipelines};
  TransparencyPipelines transparencyPipelines{pipelines};
  OverlayPass overlays{pipelines};
  VirtualShadowMaps shadows{device, 0};
  ReachMaps reachMaps;
  Environment environment{device, {}};
  ColorTable colorTable{device, {}};
  Streamer streamer{gpuScene, bvh, [this](const EffectProgram& program) { return pipelinesOf(program); }};
  std::vector<Light> fixedLights;
  RecentViews recentViews;
  uint32_t frameNumber = 0;      ///< Of the last frame of any view.
  uint32_t lastSuddenFrame = 0;  ///< Occlusion results from before this frame are invalid.

 private:
  /// Builds all that frames with these settings may need, on every core, since a cold driver compiles slowly.
  void buildPipelines(const Settings& settings, bool inCompute);
  std::vector<PipelineRequest> pipelinesOf(const EffectProgram& program);

  bool validates_;
  ReadCallback read_;
  JobCallback jobs_;
  std::optional<bool> rasterisesSlowly_;                       // Once measured.
  std::set<std::tuple<bool, Lighting, bool, bool>> builtFor_;  // The settings that choose pipelines.
  Settings settings_;
  uint32_t settingsVersion_ = 0;
  std::optional<uint32_t> litAfterEmptyings_;  // The scene's count, when it was last drawn with lights.
  std::optional<Error> failure_;
  // Last, since they use the rest.
  ExactPermutations exact_;
  Task firstBuild_;
};

}  // namespace sconce::render

struct sconce::Renderer::State : render::RenderCore {
  using RenderCore::RenderCore;
};
