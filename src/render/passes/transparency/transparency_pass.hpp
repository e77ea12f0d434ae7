#pragma once

#include "render/passes/gbuffer/gbuffer_pass.hpp"

namespace sconce::render {

/// Glass and blended surfaces. Their fragments are collected in a list for each pixel, ask for lights and shadows as
/// opaque pixels do, and are composed in order of depth. A scene without them makes no buffers, and a view without
/// them dispatches nothing.
class TransparencyPass {
 public:
  /// Builds the pipelines that these features and settings need.
  static void prepare(Pipelines& pipelines, uint32_t features, const Settings& settings);

  void collect(const FrameContext& frame, GBufferPass& geometry);
  /// For after the view's lights are culled, and before shadows are drawn.
  void bin(const FrameContext& frame);
  /// Changes the radiance in place.
  void compose(const FrameContext& frame);

  /// How many fragments the last frame had room for; 0 if its scene had no layers.
  [[nodiscard]] uint32_t room() const { return active_ ? room_ : 0; }
  /// Makes later frames keep room for that many fragments, and some to spare.
  void expect(uint32_t fragments) { expected_ = std::max(expected_, fragments); }

 private:
  void allocate(const FrameContext& frame);
  void dispatchTiles(const FrameContext& frame, const gpu::Pipeline& pipeline, gpu::Push push = {});

  gpu::Buffer fragments_, heads_, tiles_, work_, lightLists_, transmissionMips_;
  gpu::Image composed_;
  uint32_t room_ = 0, expected_ = 0;
  bool active_ = false;
};

}  // namespace sconce::render
