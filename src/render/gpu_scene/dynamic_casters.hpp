#pragma once

#include <deque>
#include <span>
#include <vector>

#include "render/gpu_scene/scene_types.h"

namespace sconce::render {

/// The boxes, in world space, in which shadow casters have changed during one frame.
struct CasterChanges {
  std::vector<Aabb> ofDynamic, ofStatic;
  std::vector<Aabb> settled;  ///< Nothing has changed in these, but a caster has become static.
};

/// Finds out from their changes which casters are static, for whatever caches them. A caster is dynamic from the moment
/// it changes until it has been still for kSettleFrames.
class DynamicCasters {
 public:
  /// Forgets the last changes. Several views may pass the same `frame`.
  void beginFrame(uint32_t frame);
  /// Counts the calls of `beginFrame`. A cache that has skipped a version has missed changes, and must be dropped.
  [[nodiscard]] uint32_t version() const { return version_; }

  /// `before` and `after` are empty where the instance cast or casts no shadow. What arrives `inBulk`, as a level
  /// does, is static at once.
  void change(uint32_t instance, const Aabb& before, const Aabb& after, bool inBulk);

  /// Call after the frame's changes. Returns the instances that have just become static.
  std::span<const uint32_t> settle();

  [[nodiscard]] bool isDynamic(uint32_t instance) const {
    return instance < movedIn_.size() && movedIn_[instance] != 0;
  }
  [[nodiscard]] std::span<const uint32_t> instances() const { return dynamic_; }
  [[nodiscard]] const CasterChanges& changes() const { return changes_; }

 private:
  struct Move {
    uint32_t instance, frame, version;
    Aabb bounds;
  };

  uint32_t frame_ = 0, version_ = 0;
  std::vector<uint32_t> movedIn_;  // A version, or 0 for a static instance.
  std::deque<Move> moves_;
  std::vector<uint32_t> dynamic_, settled_;
  CasterChanges changes_;
};

}  // namespace sconce::render
