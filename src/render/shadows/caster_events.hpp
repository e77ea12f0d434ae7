#pragma once

#include <deque>
#include <span>
#include <vector>

#include "render/shadows/shadow_types.h"

namespace sconce::render {

/// Finds out from their changes which casters are static, and lists the boxes in which cached pages are spoilt.
/// A caster is a dynamic caster from the moment it changes until it has been still for kSettleFrames.
class CasterEvents {
 public:
  /// Forgets the last frame's events.
  void beginFrame(uint32_t frame);

  /// `before` and `after` are empty where the instance cast or casts no shadow. What arrives `inBulk`, as a level
  /// does, is static at once.
  void change(uint32_t instance, const Aabb& before, const Aabb& after, bool inBulk);

  /// Call after the frame's changes. Returns the instances that have just stopped being dynamic casters.
  std::span<const uint32_t> settle();

  [[nodiscard]] bool isDynamic(uint32_t instance) const {
    return instance < movedIn_.size() && movedIn_[instance] != 0;
  }
  [[nodiscard]] std::span<const uint32_t> dynamicCasters() const { return dynamicCasters_; }
  [[nodiscard]] std::span<const ShadowEvent> events() const { return events_; }

 private:
  struct Move {
    uint32_t instance, frame;
    Aabb bounds;
  };
  void listEvents();

  uint32_t frame_ = 0;
  std::vector<uint32_t> movedIn_;  // 0 for a static instance.
  std::deque<Move> moves_;
  std::array<std::vector<Aabb>, 3> boxes_;  // By kind of event.
  std::vector<uint32_t> dynamicCasters_, settled_;
  std::vector<ShadowEvent> events_;
};

}  // namespace sconce::render
