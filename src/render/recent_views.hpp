#pragma once

#include <vector>

#include "render/gpu_scene/view_turn.hpp"

namespace sconce::render {

/// The views that have drawn lately. It works out what each must share with the others, so that a host needs no call
/// to say where its frames begin.
class RecentViews {
 public:
  struct Draw {
    const void* view;  ///< Tells views apart.
    uint32_t frame;
    uint64_t pixels;
    vec3 eye;
    bool shadowed;
  };

  ViewTurn begin(const Draw& draw);
  void forget(const void* view);

 private:
  std::vector<Draw> draws_;  // The last of each view, in the order of their first.
  uint32_t step_ = 0;
};

}  // namespace sconce::render
