#pragma once

#include "render/common/frame_context.hpp"
#include "render/gpu_scene/gpu_scene.hpp"
#include "render/material/effect_pipelines.hpp"
#include "render/shadows/reach_maps.hpp"

namespace sconce::render {

/// The least budget, in MB: it has a page for each of 784 lights in view.
inline constexpr int kMinShadowMemoryMb = 8;

/// How a budget is spent: an eighth of the atlas is the static cache.
AtlasShape atlasShapeFor(int megabytes);

/// What a view keeps of its shadows from frame to frame, so that their LOD biases hold still.
struct ShadowHistory {
  gpu::GrowingBuffer budgetLevel{"the shadows' budget level"};
  gpu::GrowingBuffer lights{"the lights' shadows"}, markedLights{"marked lights"};
};

/// A frame's page table while it is open to requests, for request_page.glsl.
struct PageRequests {
  const gpu::Buffer &table, &requests, &work;
  const ShadowHistory& history;
  const ReachMaps& reachMaps;

  void bindTo(gpu::Bindings& bindings) const;
};

/// The pages that were requested, up to date, for page_taps.glsl.
struct ShadowMaps {
  const gpu::Image& atlas;
  const gpu::Buffer &table, &pages, &lights;
  const ReachMaps& reachMaps;

  void bindTo(gpu::Bindings& bindings) const;
};

/// The atlas of pages that all lights and views share, and the dispatches that keep it up to date: the same seven
/// however many lights there are.
class VirtualShadowMaps {
 public:
  /// With 0 MB it only stands in for what the lighting shaders bind.
  VirtualShadowMaps(gpu::Device& device, int megabytes);

  [[nodiscard]] int megabytes() const { return megabytes_; }
  [[nodiscard]] const AtlasShape& shape() const { return shape_; }
  [[nodiscard]] EffectPipelines& effectPipelines() { return effects_; }

  /// Those that are specialised, for these features.
  static std::vector<Shader> shadersFor(uint32_t features);

  /// Empties the page table.
  PageRequests beginMarking(const FrameContext& frame, const GpuScene& scene, ShadowHistory& history,
                            const ReachMaps& reachMaps);
  /// Fits the requests into the atlas and draws what is missing.
  ShadowMaps render(const FrameContext& frame, const GpuScene& scene, const PageRequests& requests);

  /// Returns the atlas as an 8-bit picture of half its size.
  gpu::Image show(gpu::Commands& commands, Pipelines& pipelines, const GpuScene& scene);

 private:
  void clearIfNew(gpu::Commands& commands);
  void assignPages(const FrameContext& frame, const GpuScene& scene, const gpu::Bindings& bindings);
  void drawPages(const FrameContext& frame, const GpuScene& scene, const gpu::Bindings& bindings);

  int megabytes_;
  AtlasShape shape_;
  gpu::Image atlas_;
  gpu::Buffer pages_, staticCache_, spares_, jobs_;
  gpu::Buffer table_, requests_, work_;
  gpu::Buffer spills_, spillLayers_;
  gpu::GrowingBuffer listedCasters_{"dynamic casters"};
  ShadowEvents events_;
  EffectPipelines effects_{EffectStage::kShadow, {kFeatureSuns | kFeatureMaskedCasters}};
  uint32_t lastFrame_ = 0;    // In which it was rendered.
  uint32_t castersSeen_ = 0;  // Their version then.
};

}  // namespace sconce::render
