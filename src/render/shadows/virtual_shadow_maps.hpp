#pragma once

#include "render/common/frame_context.hpp"
#include "render/shadows/shadow_types.h"

namespace sconce::render {

/// The least budget, in MB: it has a page for each of 784 lights in view.
inline constexpr int kMinShadowMemoryMb = 8;

/// How a budget is spent: an eighth of the atlas backs pages that dynamic casters touch.
AtlasShape atlasShapeFor(int megabytes);

/// The atlas that all lights and views share, and the passes that keep it up to date. The CPU records the same five
/// dispatches however many lights there are.
class VirtualShadowMaps {
 public:
  /// With 0 MB it only stands in for the slots that the lighting shaders name.
  VirtualShadowMaps(gpu::Device& device, int megabytes);

  [[nodiscard]] int megabytes() const { return megabytes_; }
  [[nodiscard]] const AtlasShape& shape() const { return shape_; }

  /// Builds the pipelines that these features need.
  static void prepare(Pipelines& pipelines, uint32_t features);

  /// Binds the slots and empties the table, ready for the pixels' requests.
  void begin(const FrameContext& frame);
  /// Fits the requests into the atlas and draws what is missing. `budget level` is a word that the view keeps.
  void update(const FrameContext& frame, const gpu::Buffer& budgetLevel);

  /// Returns the atlas as an 8-bit picture of half its size. The scene's lights must be bound.
  gpu::Image show(gpu::Commands& commands, Pipelines& pipelines);

 private:
  void bind(gpu::Commands& commands);
  void draw(const FrameContext& frame, const gpu::Pipeline& pipeline, std::span<const uint32_t> dynamicCasters,
            uint32_t effect);

  int megabytes_;
  AtlasShape shape_;
  gpu::Image atlas_;
  gpu::Buffer pages_, staticCache_, spares_, jobs_;
  gpu::Buffer table_, requests_, work_;
  gpu::GrowingBuffer dynamicCasters_{"movers"};
  uint32_t lastFrame_ = 0;  // In which it was updated.
};

}  // namespace sconce::render
