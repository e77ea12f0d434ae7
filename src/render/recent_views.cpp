#include "render/recent_views.hpp"

#include <algorithm>

namespace sconce::render {
namespace {

/// Motion is kept for this many frames of all views. A view that draws less often gets only that much.
constexpr uint32_t kRecentFrames = 16;
/// Metres over which floats still place shadows well.
constexpr float kSharedGridReach = 1000;

}  // namespace

ViewTurn RecentViews::begin(const Draw& draw) {
  std::erase_if(draws_,
                [&](const Draw& old) { return old.view != draw.view && draw.frame - old.frame > kRecentFrames; });
  auto own = std::ranges::find(draws_, draw.view, &Draw::view);
  const uint32_t since = own != draws_.end() ? own->frame : draw.frame - 1;
  if (own == draws_.end()) own = draws_.insert(own, draw);
  *own = draw;
  own->frame = since;

  const Draw& main = *std::ranges::max_element(draws_, {}, &Draw::pixels);
  const bool isMain = main.view == draw.view;
  const ViewTurn turn{.frame = draw.frame,
                      .step = isMain ? ++step_ : step_,
                      .since = since,
                      .mainSince = main.frame,
                      .oldestSince = std::ranges::min(draws_, {}, &Draw::frame).frame,
                      .eye = glm::distance(main.eye, draw.eye) < kSharedGridReach ? main.eye : draw.eye,
                      .main = isMain,
                      .defersShadows = !draw.shadowed && std::ranges::any_of(draws_, &Draw::shadowed)};
  own->frame = draw.frame;
  return turn;
}

void RecentViews::forget(const void* view) {
  std::erase_if(draws_, [&](const Draw& draw) { return draw.view == view; });
}

}  // namespace sconce::render
