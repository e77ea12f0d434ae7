#pragma once

#include <cstring>

#include "gpu/support/pictures.hpp"
#include "render/view_state.hpp"

namespace sconce::test {

/// The texels of an image on the view's device, row by row.
template <class Texel>
std::vector<Texel> texelsOf(View& view, const gpu::Image& image) {
  render::RenderCore& core = *render::RendererAccess::state(view).core;
  core.commands.begin();
  const gpu::Buffer buffer = core.readBack(image, sizeof(Texel));
  std::vector<Texel> texels(std::size_t{image.desc().width} * image.desc().height);
  std::memcpy(texels.data(), buffer.mapped(), texels.size() * sizeof(Texel));
  return texels;
}

/// Pixels back to the previous frame, of a view that keeps its motion.
inline glm::vec2 motionAt(View& view, Pixel pixel) {
  const gpu::Image& motion = render::RendererAccess::state(view).own.hooks.motion();
  return texelsOf<glm::vec2>(view, motion).at(pixel.y * view.size().width + pixel.x);
}

}  // namespace sconce::test
