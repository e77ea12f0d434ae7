#include "scene/camera_view.hpp"

#include "core/convert.hpp"

namespace sconce {

CameraView::CameraView(const Lens& lens, const Matrix& world, float aspect)
    : lens_(lens),
      frame_(toMatrix({world.origin, decompose(world).rotation})),
      halfSize_(glm::vec2(aspect, 1) *
                (lens.projection == Projection::kPerspective ? std::tan(lens.verticalFov / 2) : lens.height / 2)) {}

Frustum CameraView::frustum() const {
  const auto plane = [&](glm::vec3 normal, float offset) {
    const Float4 inward = transformVector(frame_, toFloat4(glm::normalize(normal)));
    return glm::vec4(toVec3(inward), offset - dot4(inward, frame_.origin)[0]);
  };
  const bool perspective = lens_.projection == Projection::kPerspective;
  const glm::vec2 slope = perspective ? halfSize_ : glm::vec2(0), offset = perspective ? glm::vec2(0) : halfSize_;
  return {{plane({1, 0, -slope.x}, offset.x), plane({-1, 0, -slope.x}, offset.x), plane({0, 1, -slope.y}, offset.y),
           plane({0, -1, -slope.y}, offset.y), plane({0, 0, -1}, -lens_.nearPlane),
           std::isfinite(lens_.farPlane) ? plane({0, 0, 1}, lens_.farPlane) : glm::vec4(0, 0, 0, 1)}};
}

Ray CameraView::rayThrough(glm::vec2 point) const {
  const bool perspective = lens_.projection == Projection::kPerspective;
  const glm::vec3 origin = perspective ? glm::vec3(0) : glm::vec3(point * halfSize_, -std::min(lens_.nearPlane, 0.0F));
  const glm::vec3 direction = glm::normalize(glm::vec3(perspective ? point * halfSize_ : glm::vec2(0), -1));
  return {fromGlm(toVec3(transformPoint(frame_, toFloat4(origin)))),
          fromGlm(toVec3(transformVector(frame_, toFloat4(direction))))};
}

}  // namespace sconce
