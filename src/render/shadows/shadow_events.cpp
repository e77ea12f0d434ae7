#include "render/shadows/shadow_events.hpp"

#include <algorithm>

namespace sconce::render {
namespace {

/// Appends at most `count` events that cover the boxes, by halving them along their longest spread.
void cover(std::span<Aabb> boxes, std::size_t count, uint32_t kind, std::vector<ShadowEvent>& events) {
  if (boxes.size() <= count) {
    for (const Aabb& box : boxes) events.push_back({box.center(), kind, box.halfSize()});
    return;
  }
  Aabb all;
  for (const Aabb& box : boxes) all.add(box);
  const vec3 spread = all.halfSize();
  if (count <= 1) return events.push_back({all.center(), kind, spread});
  const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
  const std::size_t half = boxes.size() / 2;
  std::nth_element(boxes.begin(), boxes.begin() + static_cast<std::ptrdiff_t>(half), boxes.end(),
                   [&](const Aabb& a, const Aabb& b) { return a.min[axis] < b.min[axis]; });
  cover(boxes.first(half), count / 2, kind, events);
  cover(boxes.subspan(half), count - count / 2, kind, events);
}

}  // namespace

std::span<const ShadowEvent> ShadowEvents::of(const CasterChanges& changes) {
  const std::array kinds{std::pair(kEventDynamicChanged, &changes.ofDynamic),
                         std::pair(kEventStaticChanged, &changes.ofStatic), std::pair(kEventSettled, &changes.settled)};
  const std::size_t total = changes.ofDynamic.size() + changes.ofStatic.size() + changes.settled.size();
  events_.clear();
  for (const auto& [kind, boxes] : kinds) {
    boxes_ = *boxes;
    cover(boxes_, (kMaxShadowEvents - kinds.size()) * boxes_.size() / std::max<std::size_t>(total, 1) + 1, kind,
          events_);
  }
  listed_.clear();
  for (std::size_t first = 0; first < events_.size(); first += kEventsPerRun) {
    const auto run = std::span(events_).subspan(first, std::min<std::size_t>(kEventsPerRun, events_.size() - first));
    Aabb all;
    for (const ShadowEvent& event : run) all.add({event.center - event.halfSize, event.center + event.halfSize});
    listed_.push_back({all.center(), kEventRun, 1.001F * all.halfSize() + 1e-6F * glm::abs(all.center())});
    listed_.insert(listed_.end(), run.begin(), run.end());
  }
  return listed_;
}

}  // namespace sconce::render
