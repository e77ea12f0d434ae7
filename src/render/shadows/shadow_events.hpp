#pragma once

#include "render/gpu_scene/dynamic_casters.hpp"
#include "render/shadows/shadow_types.h"

namespace sconce::render {

/// Turns a frame's changes into at most kMaxShadowEvents boxes, which each cached page tests.
class ShadowEvents {
 public:
  /// The result holds until the next call.
  std::span<const ShadowEvent> of(const CasterChanges& changes);

 private:
  std::vector<Aabb> boxes_;
  std::vector<ShadowEvent> events_, listed_;
};

}  // namespace sconce::render
