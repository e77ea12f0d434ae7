#pragma once

#include <atomic>
#include <string>
#include <thread>
#include <vector>

#include <sconce/debug_drawer.hpp>

#include "render/passes/debug/debug_types.h"

namespace sconce::render {

/// In one frame. The rest are skipped.
inline constexpr std::size_t kMaxDebugLines = 1 << 21, kMaxDebugLabels = 1 << 14;

struct DebugLabel {
  vec3 position;
  std::string text;
  Rgba color;
  DebugStyle style;
};

/// What one frame draws.
struct DebugShapes {
  std::vector<DebugLine> lines;
  std::vector<DebugLabel> labels;
  uint32_t skipped = 0;
};

/// Takes shapes from any thread, and hands them to frames.
class ShapeQueue {
 public:
  void addLines(std::span<const Vec3> ends, Rgba color, const DebugStyle& style);
  void addLabel(DebugLabel label);
  void clear();

  /// Replaces `shapes` by those of a frame at that time of the scene, and reuses their memory.
  void take(double time, DebugShapes& shapes);

 private:
  /// Held for nanoseconds as a rule, and half the cost of a mutex, which would be most of the cost of a line.
  class SpinLock {
   public:
    void lock() {
      while (held_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
    }
    void unlock() { held_.clear(std::memory_order_release); }

   private:
    std::atomic_flag held_;
  };

  template <class Shape>
  struct Lasting {
    Shape shape;
    float seconds = 0;
    std::optional<double> end;  // Set by its first frame.
  };

  template <class Shape>
  static void showLasting(std::vector<Lasting<Shape>>& lasting, double time, std::vector<Shape>& shapes);

  SpinLock lock_;
  DebugShapes next_;
  std::vector<Lasting<DebugLine>> lastingLines_;
  std::vector<Lasting<DebugLabel>> lastingLabels_;
};

}  // namespace sconce::render

struct sconce::DebugDrawer::State : render::ShapeQueue {};
