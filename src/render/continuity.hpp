#pragma once

#include <utility>

#include "render/common/viewpoint.hpp"

namespace sconce::render {

/// How each frame of a view follows from the one before. Call both functions once a frame.
class Continuity {
 public:
  /// Whether the camera has moved as no camera in a shot would. A step is judged against the one before, so that
  /// fast flight is no cut, unless it changes course.
  bool jumpsTo(const Viewpoint& viewpoint) {
    constexpr float kMinJumpMetres = 3, kSuddenness = 8, kMinTurnCosine = 0.5F, kMinCourseCosine = 0.9F;
    const vec3 step = viewpoint.eye() - std::exchange(eye_, viewpoint.eye());
    const float metres = glm::length(step), metresBefore = glm::length(step_);
    const float turnCosine = glm::dot(viewpoint.forward(), std::exchange(forward_, viewpoint.forward()));
    const bool swerved = glm::dot(step, step_) < kMinCourseCosine * metres * metresBefore;
    const bool leapt = metres > kMinJumpMetres && (metres > kSuddenness * metresBefore || swerved);
    step_ = std::exchange(started_, true) ? step : vec3(0);
    return leapt || turnCosine < kMinTurnCosine;
  }

  /// The eye adapts in a paused scene too: a frame then counts as a sixtieth of a second.
  float secondsUntil(double sceneTime) {
    const double seconds = sceneTime - std::exchange(time_, sceneTime);
    return seconds > 0 ? static_cast<float>(std::min(seconds, 3600.0)) : 1.F / 60;
  }

 private:
  vec3 eye_{0}, forward_{0}, step_{0};
  bool started_ = false;
  double time_ = 0;
};

}  // namespace sconce::render
