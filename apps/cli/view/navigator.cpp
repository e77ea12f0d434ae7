#include "navigator.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::cli {

glm::vec3 Navigator::forward() const {
  return {std::sin(yaw_) * std::cos(pitch_), -std::sin(pitch_), -std::cos(yaw_) * std::cos(pitch_)};
}

void Navigator::follow(const Camera& camera) {
  if (!own_.valid()) own_ = scene_.addCamera();
  followed_ = camera;
  update({});
  const auto ahead = scene_.raycast({own_.worldPosition(), fromGlm(forwardOf(own_.worldMatrix()))});
  const Box all = scene_.bounds();
  distance_ = ahead ? ahead->distance : glm::distance(toGlm(own_.worldPosition()), toGlm(all.min + all.max) / 2.F);
  distance_ = std::max(distance_, 2 * own_.lens().nearPlane);
  speed = std::clamp(glm::length(toGlm(all.max - all.min)), 0.01F, 4.F);
}

void Navigator::standAt(const Mat4& world, float verticalFov) {
  own_.setMatrix(world);
  own_.setLens({.verticalFov = verticalFov, .nearPlane = std::clamp(own_.lens().nearPlane, 1e-4F, 0.1F)});
  takeOver();
  place();
}

void Navigator::takeOver() {
  followed_ = {};
  eye_ = toGlm(own_.worldPosition());
  const glm::vec3 ahead = forwardOf(own_.worldMatrix());
  yaw_ = std::atan2(ahead.x, -ahead.z);
  pitch_ = -std::asin(std::clamp(ahead.y, -1.F, 1.F));
  // The file's far plane would cut the level off once the camera has left its place.
  const Lens lens = own_.lens();
  own_.setLens(lens.projection == Projection::kPerspective
                   ? Lens{.verticalFov = lens.verticalFov, .nearPlane = lens.nearPlane}
                   : Lens{});
}

void Navigator::frame(const Box& box, float aspect) {
  takeOver();
  const float radius = std::max(glm::length(toGlm(box.max - box.min)) / 2, 0.01F);
  distance_ = radius / std::sin(std::atan(std::tan(own_.lens().verticalFov / 2) * std::min(aspect, 1.F)));
  eye_ = toGlm(box.min + box.max) / 2.F - forward() * distance_;
  own_.setLens({.verticalFov = own_.lens().verticalFov, .nearPlane = std::min(Lens().nearPlane, distance_ / 20)});
  place();
}

void Navigator::update(const Steering& steering) {
  if (steering == Steering{}) {
    if (!followed_.valid()) return;
    own_.setMatrix(followed_.worldMatrix());
    own_.setLens(followed_.lens());
    return;
  }
  constexpr float kSteepest = 1.55F, kZoomStep = 0.85F;
  const auto turn = [&](glm::vec2 by) {
    yaw_ += by.x;
    pitch_ = std::clamp(pitch_ + by.y, -kSteepest, kSteepest);
  };
  takeOver();
  turn(steering.look);
  const glm::vec3 pivot = eye_ + forward() * distance_;
  turn(steering.orbit);
  distance_ = std::clamp(distance_ * std::pow(kZoomStep, steering.zoom), 1e-3F, 1e6F);

  const glm::vec3 right(std::cos(yaw_), 0, std::sin(yaw_)), up = glm::cross(right, forward());
  const glm::vec2 pan = steering.pan * (2 * distance_ * std::tan(own_.lens().verticalFov / 2));
  eye_ = pivot - forward() * distance_ - right * pan.x + up * pan.y +
         speed * (right * steering.fly.x + glm::vec3(0, steering.fly.y, 0) + forward() * steering.fly.z);
  place();
}

void Navigator::place() {
  own_.setTransform({.position = fromGlm(eye_), .rotation = lookAt({}, fromGlm(forward())).rotation});
}

}  // namespace sconce::cli
