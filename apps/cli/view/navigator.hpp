#pragma once

#include <sconce/scene.hpp>

#include "vectors.hpp"

namespace sconce::cli {

/// One frame's wishes. Angles are in radians, rightward and downward.
struct Steering {
  glm::vec3 fly{0};  ///< Seconds at the usual speed: right, up and forward.
  glm::vec2 look{0}, orbit{0};
  glm::vec2 pan{0};  ///< Heights of the picture.
  float zoom = 0;    ///< Steps of the wheel.

  bool operator==(const Steering&) const = default;
};

/// The viewer's camera: it flies, orbits a point ahead of it, or rides along with one of the file's.
class Navigator {
 public:
  explicit Navigator(Scene& scene) : scene_(scene) {}

  [[nodiscard]] const Camera& camera() const { return own_; }
  /// An empty handle while the camera is free.
  [[nodiscard]] const Camera& followed() const { return followed_; }

  /// Call this first.
  void follow(const Camera& camera);
  /// Stands where a light or a camera does, and is free.
  void standAt(const Mat4& world, float verticalFov);
  /// Keeps the direction, and comes as near as shows all of the box.
  void frame(const Box& box, float aspect);
  /// Call it in every frame. Any steering sets the camera free.
  void update(const Steering& steering);

  float speed = 4;  ///< Metres a second.

 private:
  [[nodiscard]] glm::vec3 forward() const;
  void takeOver();
  void place();

  Scene& scene_;
  Camera own_, followed_;
  glm::vec3 eye_{0};
  float yaw_ = 0, pitch_ = 0;
  float distance_ = 5;  // To the point that it orbits.
};

}  // namespace sconce::cli
