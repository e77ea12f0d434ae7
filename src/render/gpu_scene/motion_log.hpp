#pragma once

#include "core/geometry.hpp"
#include "gpu/growing_buffer.hpp"
#include "render/gpu_scene/scene_types.h"

namespace sconce::render {

/// Where instances were before their recent moves, so that each view gets their motion since its own previous frame.
/// Moves are numbered in the bits that an instance's flags have for that, and the numbers wrap.
class MotionLog {
 public:
  /// Forgets the moves of that frame and of earlier ones.
  void forgetUpTo(uint32_t frame);
  /// Returns the move's number. `earlier` is that of the instance's move before; `effectValues` are as
  /// GpuMotion has them.
  uint32_t add(uint32_t instance, const Affine& before, uint32_t effectValues, uint32_t earlier, uint32_t frame);

  /// Fills the buffer with the moves after that frame.
  void upload(gpu::Commands& commands, uint32_t since);
  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_.buffer(); }
  /// The number of the buffer's first, and how many it has.
  [[nodiscard]] uint32_t first() const { return firstUploaded_; }
  [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(uploaded_.size()); }

 private:
  struct Move {
    Affine before;
    uint32_t instance, effectValues, earlier, frame;
  };
  [[nodiscard]] std::ptrdiff_t countUpTo(uint32_t frame) const;

  std::vector<Move> moves_;
  std::vector<GpuMotion> uploaded_;
  uint32_t first_ = 1, firstUploaded_ = 0;  // An instance that has never moved has 0.
  gpu::GrowingBuffer buffer_{"motions"};
};

}  // namespace sconce::render
