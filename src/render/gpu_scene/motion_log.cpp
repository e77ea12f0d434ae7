#include "render/gpu_scene/motion_log.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

namespace sconce::render {

std::ptrdiff_t MotionLog::countUpTo(uint32_t frame) const {
  return std::ranges::upper_bound(moves_, frame, {}, &Move::frame) - moves_.begin();
}

void MotionLog::forgetUpTo(uint32_t frame) {
  const std::ptrdiff_t count = countUpTo(frame);
  moves_.erase(moves_.begin(), moves_.begin() + count);
  first_ += static_cast<uint32_t>(count);
}

uint32_t MotionLog::add(uint32_t instance, const Affine& before, uint32_t effectValues, uint32_t earlier,
                        uint32_t frame) {
  moves_.push_back({before, instance, effectValues, earlier, frame});
  return (first_ + static_cast<uint32_t>(moves_.size()) - 1) % kMaxInstances;
}

void MotionLog::upload(gpu::Commands& commands, uint32_t since) {
  const std::ptrdiff_t skipped = countUpTo(since);
  firstUploaded_ = first_ + static_cast<uint32_t>(skipped);
  uploaded_.clear();
  for (const Move& move : std::span(moves_).subspan(skipped)) {
    const uint32_t earlier = (move.earlier - firstUploaded_) % kMaxInstances;
    const bool movedTwice = earlier < count() && uploaded_[earlier].instance == move.instance;
    GpuMotion motion = movedTwice ? uploaded_[earlier] : GpuMotion{glm::transpose(move.before), move.instance, kNone};
    if (motion.effectValues == kNone) motion.effectValues = move.effectValues;
    uploaded_.push_back(motion);
  }
  if (!uploaded_.empty() || !buffer_.buffer()) buffer_.assign<GpuMotion>(commands, uploaded_);
}

}  // namespace sconce::render
