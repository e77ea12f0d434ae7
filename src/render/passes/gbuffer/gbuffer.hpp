#pragma once

#include "gpu/commands.hpp"
#include "render/passes/gbuffer/gbuffer_types.h"

namespace sconce::render {

inline constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat kGBufferAFormat = VK_FORMAT_R32G32B32A32_UINT;
inline constexpr VkFormat kGBufferBFormat = VK_FORMAT_R32G32_UINT;

/// The opaque surfaces of a view, as gbuffer.glsl lays them out. Reading them takes the scene too.
struct GBuffer {
  const gpu::Image& depth;  ///< Reversed. It is complete, whichever rasteriser ran.
  const gpu::Image &a, &b;
  const gpu::Image& layers;         ///< As LayerImage has it.
  const gpu::Buffer& depthPyramid;  ///< Built unless the settings turn occlusion culling off.
  const gpu::Image& attachment;
  VkExtent2D extent;                           ///< The part that was drawn.
  const gpu::Buffer* resolvedDepth = nullptr;  ///< What `attachment` lacks, if triangles were drawn in compute.

  /// `depth` in kDepthFormat, to test against or to hand to a host. It may cost a copy, which is slow.
  const gpu::Image& depthAttachment(gpu::Commands& commands) const {
    if (resolvedDepth != nullptr) commands.copy(*resolvedDepth, attachment, extent);
    return attachment;
  }

  void bindTo(gpu::Bindings& bindings) const {
    bindings.add({{kBindingDepth, depth},
                  {kBindingGBufferA, a},
                  {kBindingGBufferB, b},
                  {kBindingLayerImage, layers},
                  {kBindingDepthPyramid, depthPyramid}});
  }
};

}  // namespace sconce::render
