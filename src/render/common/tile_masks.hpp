#pragma once

#include "gpu/growing_buffer.hpp"
#include "render/common/frame_context.hpp"

namespace sconce::render {

/// For tile_masks.glsl.
class TileMasks {
 public:
  /// Empties them, with room for that many things.
  void clear(const FrameContext& frame, uint32_t count) {
    words_ = gpu::divideRoundingUp(count, 32);
    const gpu::Groups tiles = groupsOver(frame.data.room);
    const VkDeviceSize bytes = sizeof(uint32_t) * words_ * (tiles.x + tiles.y);
    frame.commands.fill(masks_.reserve(frame.commands, bytes), 0, 0, bytes);
  }
  [[nodiscard]] uint32_t words() const { return words_; }
  void bindTo(gpu::Bindings& bindings) const { bindings.add({{kBindingTileMasks, masks_.buffer()}}); }

 private:
  gpu::GrowingBuffer masks_{"tile masks"};
  uint32_t words_ = 0;
};

}  // namespace sconce::render
