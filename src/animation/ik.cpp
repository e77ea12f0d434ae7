#include "animation/ik.hpp"

#include <algorithm>

namespace sconce {
namespace {

/// The vector from a joint to a point, in its parent's space; 0 if the parent's matrix is singular.
glm::vec3 offsetInParent(const JointPose& joint, const Matrix& parent, const glm::vec3& point) {
  const std::optional<Matrix> toParent = inverseOf(parent);
  return toParent ? toVec3(transformPoint(*toParent, toFloat4(point)) - joint.translation) : glm::vec3(0);
}

/// The part of a vector that is perpendicular to a unit axis, normalised. Nothing if they are nearly parallel.
std::optional<glm::vec3> perpendicularPart(const glm::vec3& vector, const glm::vec3& axis) {
  const glm::vec3 across = vector - axis * glm::dot(vector, axis);
  if (!(glm::length(across) > 1e-4F * glm::length(vector))) return std::nullopt;
  return glm::normalize(across);
}

void rotateJoint(JointPose& joint, Float4 turn) {
  joint.rotation = unitRotation(rotationProduct(turn, joint.rotation));
}

/// Bends the middle joint until the end is that far from the upper one. A straight limb's middle goes out `forward`.
void bend(TwoBoneChain& chain, float distance, const glm::vec3& forward) {
  const glm::vec3 middle = chain.positionOf(1), end = chain.positionOf(2), upper = middle - chain.positionOf(0);
  const float upperLength = glm::length(upper), lowerLength = glm::distance(middle, end);
  if (!std::isnormal(upperLength * lowerLength)) return;
  const glm::vec3 along = upper / upperLength;
  const glm::vec3 inward = perpendicularPart(end - middle, along)
                               .value_or(perpendicularPart(-forward, along).value_or(perpendicularTo(along)));
  // The law of cosines, for the angle by which the limb is not straight.
  const float excess = distance * distance - upperLength * upperLength - lowerLength * lowerLength;
  const float cosine = std::clamp(excess / (2 * upperLength * lowerLength), -1.0F, 1.0F);
  const Matrix parent = chain.parentOf(1);
  // In two steps, through a right angle, since a rotation of 180 degrees would have no defined axis.
  swing(chain.local[1], parent, end, middle + inward * lowerLength);
  swing(chain.local[1], parent, middle + inward * lowerLength,
        middle + (along * cosine + inward * std::sqrt(1 - cosine * cosine)) * lowerLength);
}

/// Rolls the limb about the line from its upper joint to its end, until the middle one is on the pole's side.
void roll(TwoBoneChain& chain, const glm::vec3& pole) {
  const auto seen = [&](const glm::vec3& point) { return offsetInParent(chain.local[0], chain.links[0], point); };
  const glm::vec3 axis = glm::normalize(seen(chain.positionOf(2)));
  const std::optional<glm::vec3> from = perpendicularPart(seen(chain.positionOf(1)), axis),
                                 to = perpendicularPart(seen(pole), axis);
  if (!from || !to) return;
  rotateJoint(chain.local[0],
              axisAngleRotation(axis, std::atan2(glm::dot(glm::cross(*from, *to), axis), glm::dot(*from, *to))));
}

}  // namespace

Matrix TwoBoneChain::parentOf(std::size_t joint) const {
  Matrix matrix = links[0];
  for (std::size_t i = 0; i < joint; ++i) matrix = matrix * toMatrix(local[i]) * links[i + 1];
  return matrix;
}

glm::vec3 TwoBoneChain::positionOf(std::size_t joint) const {
  return toVec3(transformPoint(parentOf(joint), local[joint].translation));
}

void swing(JointPose& joint, const Matrix& parent, const glm::vec3& from, const glm::vec3& to, float maxAngle) {
  rotateJoint(joint, rotationBetween(offsetInParent(joint, parent, from), offsetInParent(joint, parent, to), maxAngle));
}

void solveTwoBone(TwoBoneChain& chain, const glm::vec3& target, const std::optional<glm::vec3>& pole) {
  const glm::vec3 start = chain.positionOf(0);
  bend(chain, glm::distance(start, target), pole ? *pole - start : glm::vec3(0, 0, 1));
  swing(chain.local[0], chain.links[0], chain.positionOf(2), target);
  if (pole) roll(chain, *pole);
}

}  // namespace sconce
