#include "render/gpu_scene/dynamic_casters.hpp"

#include <algorithm>

namespace sconce::render {
namespace {

Aabb joined(Aabb a, const Aabb& b) {
  a.add(b);
  return a;
}

float girth(const Aabb& box) { return glm::dot(box.halfSize(), vec3(1)); }

}  // namespace

void DynamicCasters::beginFrame(uint32_t frame) {
  frame_ = frame;
  ++version_;
  for (std::vector<Aabb>* boxes : {&changes_.ofDynamic, &changes_.ofStatic, &changes_.settled}) boxes->clear();
  settled_.clear();
}

void DynamicCasters::change(uint32_t instance, const Aabb& before, const Aabb& after, bool inBulk) {
  const bool wasDynamic = isDynamic(instance), becomesDynamic = !after.empty() && !(inBulk && before.empty());
  if (instance >= movedIn_.size()) movedIn_.resize(instance + 1 + instance / 2);
  movedIn_[instance] = becomesDynamic ? version_ : 0;
  if (becomesDynamic && !wasDynamic) dynamic_.push_back(instance);
  if (becomesDynamic) moves_.push_back({instance, frame_, version_, after});

  if (wasDynamic && becomesDynamic && girth(joined(before, after)) < 1.25F * girth(after)) {
    // The parts of a character come one after another, and mostly lie within each other's bounds.
    const Aabb swept = joined(before, after);
    std::vector<Aabb>& boxes = changes_.ofDynamic;
    if (boxes.empty() || girth(joined(boxes.back(), swept)) > 1.25F * std::max(girth(boxes.back()), girth(swept)))
      return boxes.push_back(swept);
    return boxes.back().add(swept);
  }
  if (!before.empty()) (wasDynamic ? changes_.ofDynamic : changes_.ofStatic).push_back(before);
  if (!after.empty()) (becomesDynamic ? changes_.ofDynamic : changes_.ofStatic).push_back(after);
}

std::span<const uint32_t> DynamicCasters::settle() {
  for (; !moves_.empty() && frame_ - moves_.front().frame >= kSettleFrames; moves_.pop_front()) {
    const Move& move = moves_.front();
    if (movedIn_[move.instance] != move.version) continue;
    movedIn_[move.instance] = 0;
    settled_.push_back(move.instance);
    changes_.settled.push_back(move.bounds);
  }
  std::erase_if(dynamic_, [&](uint32_t instance) { return !isDynamic(instance); });
  return settled_;
}

}  // namespace sconce::render
