#include "render/shadows/caster_events.hpp"

#include <algorithm>

namespace sconce::render {
namespace {

Aabb joined(Aabb a, const Aabb& b) {
  a.add(b);
  return a;
}

float girth(const Aabb& box) { return glm::dot(box.halfSize(), vec3(1)); }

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

void CasterEvents::beginFrame(uint32_t frame) {
  frame_ = frame;
  events_.clear();
  settled_.clear();
}

void CasterEvents::change(uint32_t instance, const Aabb& before, const Aabb& after, bool inBulk) {
  const bool wasDynamic = isDynamic(instance), becomesDynamic = !after.empty() && !(inBulk && before.empty());
  if (instance >= movedIn_.size()) movedIn_.resize(instance + 1 + instance / 2);
  movedIn_[instance] = becomesDynamic ? frame_ : 0;
  if (becomesDynamic && !wasDynamic) dynamicCasters_.push_back(instance);
  if (becomesDynamic) moves_.push_back({instance, frame_, after});

  if (wasDynamic && becomesDynamic && girth(joined(before, after)) < 1.25F * girth(after)) {
    return boxes_[kEventDynamicChanged].push_back(joined(before, after));
  }
  if (!before.empty()) boxes_[wasDynamic ? kEventDynamicChanged : kEventStaticChanged].push_back(before);
  if (!after.empty()) boxes_[becomesDynamic ? kEventDynamicChanged : kEventStaticChanged].push_back(after);
}

std::span<const uint32_t> CasterEvents::settle() {
  for (; !moves_.empty() && frame_ - moves_.front().frame >= kSettleFrames; moves_.pop_front()) {
    const Move& move = moves_.front();
    if (movedIn_[move.instance] != move.frame) continue;
    movedIn_[move.instance] = 0;
    settled_.push_back(move.instance);
    boxes_[kEventSettled].push_back(move.bounds);
  }
  std::erase_if(dynamicCasters_, [&](uint32_t instance) { return !isDynamic(instance); });
  listEvents();
  return settled_;
}

void CasterEvents::listEvents() {
  std::size_t total = 0;
  for (const std::vector<Aabb>& boxes : boxes_) total += boxes.size();
  for (uint32_t kind = 0; kind < boxes_.size(); ++kind) {
    const std::size_t share =
        (kMaxShadowEvents - boxes_.size()) * boxes_[kind].size() / std::max<std::size_t>(total, 1) + 1;
    cover(boxes_[kind], share, kind, events_);
    boxes_[kind].clear();
  }
}

}  // namespace sconce::render
