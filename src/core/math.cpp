#include <sconce/math.hpp>

#include <glm/gtc/quaternion.hpp>
#include <sconce/error.hpp>

#include "core/convert.hpp"

namespace sconce {
namespace {

glm::vec3 directionOf(Vec3 vector, const char* complaint) {
  // The square of a very long or very short vector does not fit a float.
  const glm::dvec3 exact(toGlm(vector));
  const double length = glm::length(exact);
  if (!(length > 0) || !std::isfinite(length)) throw Error(ErrorCode::kInvalidArgument, complaint);
  return exact / length;
}

}  // namespace

Quat rotationAbout(Vec3 axis, float radians) {
  if (!std::isfinite(radians)) throw Error(ErrorCode::kInvalidArgument, "a rotation's angle must be finite");
  return fromGlm(glm::angleAxis(radians, directionOf(axis, "a rotation's axis must be finite and not zero")));
}

Transform lookAt(Vec3 eye, Vec3 target, Vec3 up) {
  const glm::vec3 back = directionOf(eye - target, "the eye and the target must be finite and apart");
  glm::vec3 right = glm::cross(directionOf(up, "the up direction must be finite and not zero"), back);
  if (glm::length(right) < 1e-5F) {
    right = glm::cross(std::abs(back.z) < 0.9F ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0), back);
  }
  right = glm::normalize(right);
  return {eye, fromGlm(glm::quat_cast(glm::mat3(right, glm::cross(back, right), back)))};
}

}  // namespace sconce
