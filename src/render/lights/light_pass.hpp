#pragma once

#include "render/common/frame_context.hpp"
#include "render/lights/light_types.h"

namespace sconce::render {

/// Finds the lights of each pixel, and shades with them.
class LightPass {
 public:
  LightPass(gpu::Device& device, uvec2 size);

  /// Of the light lists of a picture of that size.
  static VkDeviceSize listBytes(uvec2 size);
  /// Builds the pipelines that these features and settings need.
  static void prepare(Pipelines& pipelines, uint32_t features, const Settings& settings);

  /// Makes the list of view lights. `named` are the scene's lights that fixed16 is to use, if the caller chose any.
  void cull(const FrameContext& frame, const std::optional<std::vector<uint32_t>>& named);
  /// Lists each tile's lights, and has the pixels ask for their shadow pages.
  void bin(const FrameContext& frame);
  /// Writes the radiance, and leaves it bound.
  void shade(const FrameContext& frame);

  [[nodiscard]] const gpu::Image& radiance() const { return radiance_; }

 private:
  gpu::Image radiance_;
  gpu::Buffer lists_;
  gpu::GrowingBuffer viewLights_{"view lights"}, uses_{"light uses"}, memories_{"light memories"};
  Subtrees subtrees_;
  std::vector<uint32_t> listed_;
};

}  // namespace sconce::render
