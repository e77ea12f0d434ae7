#pragma once

#include <array>

#include <sconce/renderer.hpp>

namespace sconce::cli {

class StatisticsPanel {
 public:
  /// Call it in every frame.
  void addFrame(float milliseconds);
  void show(const Statistics& statistics) const;

 private:
  std::array<float, 180> frameMs_{};  // The oldest first.
};

void showHelp();

/// A bar that keeps moving, since a load's length is not known ahead.
Overlay progressOverlay(const std::string& what, double seconds, Size picture, float scale);

}  // namespace sconce::cli
