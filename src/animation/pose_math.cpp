#include "animation/pose_math.hpp"

#include <glm/gtc/quaternion.hpp>

#include "core/convert.hpp"

namespace sconce {

float largestStretch(const Matrix& m) {
  // Gershgorin's bound on the largest eigenvalue of transpose(m) * m.
  const float xy = std::abs(dot4(m.x, m.y)[0]), xz = std::abs(dot4(m.x, m.z)[0]), yz = std::abs(dot4(m.y, m.z)[0]);
  return std::sqrt(
      largest(Float4{dot4(m.x, m.x)[0] + xy + xz, dot4(m.y, m.y)[0] + xy + yz, dot4(m.z, m.z)[0] + xz + yz, 0}));
}

std::optional<Matrix> inverseOf(const Matrix& m) {
  const glm::mat3 basis(toAffine(m));
  if (!std::isnormal(glm::determinant(basis))) return std::nullopt;
  Matrix inverse = toMatrix(Affine(glm::inverse(basis)));
  inverse.origin = -transformVector(inverse, m.origin);
  return inverse;
}

Float4 rotationBetween(const glm::vec3& from, const glm::vec3& to, float maxAngle) {
  if (!std::isnormal(glm::dot(from, from)) || !std::isnormal(glm::dot(to, to))) return kNoRotation;
  const glm::vec3 a = glm::normalize(from), b = glm::normalize(to), across = glm::cross(a, b);
  const float sine = glm::length(across), angle = std::atan2(sine, glm::dot(a, b));
  // Opposite directions have no single shortest arc, and any perpendicular axis will do.
  return axisAngleRotation(sine > 1e-6F ? across / sine : perpendicularTo(a), std::min(angle, maxAngle));
}

glm::vec3 perpendicularTo(const glm::vec3& direction) {
  const glm::vec3 other = std::abs(direction.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
  return glm::normalize(other - direction * glm::dot(other, direction));
}

Float4 axisAngleRotation(const glm::vec3& axis, float radians) {
  return toFloat4(axis * std::sin(radians / 2)) + kNoRotation * std::cos(radians / 2);
}

JointPose mixPoses(const JointPose& from, const JointPose& to, float t) {
  if (t >= 1) return to;
  const auto quatOf = [](Float4 q) { return glm::quat(q[3], q[0], q[1], q[2]); };
  const glm::quat q = glm::slerp(quatOf(from.rotation), quatOf(to.rotation), t);
  return {from.translation * (1 - t) + to.translation * t, unitRotation(Float4{q.x, q.y, q.z, q.w}),
          from.scale * (1 - t) + to.scale * t};
}

JointPose toPose(const Transform& transform) {
  const Quat& q = transform.rotation;
  const Float4 rotation{q.x, q.y, q.z, q.w};
  // A unit quaternion is kept to the bit, so that setting what was read changes nothing.
  const bool unit = std::abs(dot4(rotation, rotation)[0] - 1) < 1e-4F;
  return {toFloat4(toGlm(transform.position)), unit ? rotation : unitRotation(rotation),
          toFloat4(toGlm(transform.scale))};
}

Transform toTransform(const JointPose& pose) {
  const Float4 q = pose.rotation;
  return {fromGlm(toVec3(pose.translation)), {q[0], q[1], q[2], q[3]}, fromGlm(toVec3(pose.scale))};
}

JointPose decompose(const Matrix& m) {
  const glm::mat3 basis(toAffine(m));
  const float mirror = glm::determinant(basis) < 0 ? -1.0F : 1.0F;
  JointPose pose{.translation = m.origin, .scale = Float4{mirror * length4(m.x), length4(m.y), length4(m.z), 0}};
  // Z is kept exactly, as cameras and lights point along it.
  const glm::vec3 z = glm::normalize(basis[2]), x = glm::normalize(glm::cross(basis[1], z));
  const glm::quat q = glm::quat_cast(glm::mat3(x, glm::cross(z, x), z));
  pose.rotation = unitRotation(Float4{q.x, q.y, q.z, q.w});
  return pose;
}

}  // namespace sconce
