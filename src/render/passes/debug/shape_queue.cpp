#include "render/passes/debug/shape_queue.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/convert.hpp"

namespace sconce::render {
namespace {

constexpr float kWidestLine = 64;

bool isUsable(const DebugStyle& style) {
  return style.width > 0 && std::isfinite(style.width) && !std::isnan(style.seconds);
}

}  // namespace

void ShapeQueue::addLines(std::span<const Vec3> ends, Rgba color, const DebugStyle& style) {
  const bool usable = isUsable(style);
  const float width = std::min(style.width, kWidestLine) * (style.onTop ? -1.F : 1.F);
  const std::scoped_lock held(lock_);
  std::size_t room = usable ? kMaxDebugLines - next_.lines.size() - lastingLines_.size() : 0;
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
    const Vec3 sum = ends[i] + ends[i + 1];
    if (room == 0 || !std::isfinite(sum.x + sum.y + sum.z)) {
      ++next_.skipped;
      continue;
    }
    --room;
    DebugLine& line = style.seconds > 0 ? lastingLines_.emplace_back(Lasting<DebugLine>{{}, style.seconds}).shape
                                        : next_.lines.emplace_back();
    line = {toGlm(ends[i]), std::bit_cast<uint32_t>(color), toGlm(ends[i + 1]), width};
  }
}

void ShapeQueue::addLabel(DebugLabel label) {
  const bool usable = isUsable(label.style) && std::isfinite(label.position.x + label.position.y + label.position.z);
  const float seconds = label.style.seconds;
  label.style.width = std::min(label.style.width, kWidestLine);
  const std::scoped_lock held(lock_);
  if (!usable || next_.labels.size() + lastingLabels_.size() >= kMaxDebugLabels) {
    ++next_.skipped;
  } else if (seconds > 0) {
    lastingLabels_.push_back({std::move(label), seconds});
  } else {
    next_.labels.push_back(std::move(label));
  }
}

void ShapeQueue::clear() {
  const std::scoped_lock held(lock_);
  next_ = {};
  lastingLines_.clear();
  lastingLabels_.clear();
}

template <class Shape>
void ShapeQueue::showLasting(std::vector<Lasting<Shape>>& lasting, double time, std::vector<Shape>& shapes) {
  std::erase_if(lasting, [&](const Lasting<Shape>& item) { return item.end && time >= *item.end; });
  for (Lasting<Shape>& item : lasting) {
    if (!item.end) item.end = time + item.seconds;
    shapes.push_back(item.shape);
  }
}

void ShapeQueue::take(double time, DebugShapes& shapes) {
  shapes.lines.clear();
  shapes.labels.clear();
  shapes.skipped = 0;
  const std::scoped_lock held(lock_);
  std::swap(shapes, next_);
  showLasting(lastingLines_, time, shapes.lines);
  showLasting(lastingLabels_, time, shapes.labels);
}

}  // namespace sconce::render
