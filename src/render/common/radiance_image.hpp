#pragma once

#include "render/common/frame_context.hpp"

namespace sconce::render {

/// Of an image whose texels are as radiance_image.glsl packs them.
inline gpu::ImageDesc radianceDesc(uvec2 size) { return {VK_FORMAT_R32G32_UINT, size.x, size.y}; }
/// Of the same as floats, which is how hosts get it.
inline gpu::ImageDesc floatRadianceDesc(uvec2 size) { return {VK_FORMAT_R32G32B32A32_SFLOAT, size.x, size.y}; }

inline void unpackRadiance(gpu::Commands& commands, Pipelines& pipelines, const gpu::Image& packed,
                           const gpu::Image& floats) {
  commands.dispatch(pipelines("common/unpack_radiance.comp"), groupsOver(floats),
                    {{kBindingRadiance, packed}, {kBindingFloatRadiance, floats}});
}

inline void packRadiance(gpu::Commands& commands, Pipelines& pipelines, const gpu::Image& floats,
                         const gpu::Image& packed) {
  commands.dispatch(pipelines("common/pack_radiance.comp"), groupsOver(floats),
                    {{kBindingRadiance, packed}, {kBindingFloatRadiance, floats}});
}

}  // namespace sconce::render
