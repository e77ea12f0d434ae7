#include "animation/deform.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

namespace sconce {
namespace {

glm::vec3 morph(glm::vec3 value, const MeshGeometry& mesh, std::vector<glm::vec3> MorphTarget::*attribute,
                std::size_t vertex, std::span<const float> weights) {
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const std::vector<glm::vec3>& offsets = mesh.morphTargets[i].*attribute;
    if (!offsets.empty()) value += weights[i] * offsets[vertex];
  }
  return value;
}

Affine skinMatrix(const JointInfluence& influence, std::span<const Affine> joints) {
  if (influence.weights == glm::vec4(0)) return Affine(1);
  Affine sum(0);
  for (int i = 0; i < 4; ++i) {
    if (influence.weights[i] != 0) sum += joints[influence.joints[i]] * influence.weights[i];
  }
  return sum;
}

glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& fallback) {
  const float length = glm::length(vector);
  return std::isnormal(length) ? vector / length : fallback;
}

bool mirrors(const Affine& matrix) { return glm::determinant(glm::mat3(matrix)) < 0; }

}  // namespace

DeformedVertices deform(const MeshGeometry& mesh, std::span<const Affine> joints, std::span<const float> morphWeights) {
  DeformedVertices out{mesh.positions, mesh.normals, mesh.tangents};
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Affine m = joints.empty() ? Affine(1) : skinMatrix(mesh.influences[i], joints);
    out.positions[i] = m * glm::vec4(morph(mesh.positions[i], mesh, &MorphTarget::positions, i, morphWeights), 1);
    const float mirror = mirrors(m) ? -1.0F : 1.0F;
    if (!mesh.normals.empty()) {
      const glm::mat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
      const glm::vec3 normal = morph(mesh.normals[i], mesh, &MorphTarget::normals, i, morphWeights);
      out.normals[i] = unitOr(cofactors * normal * mirror, mesh.normals[i]);
    }
    if (!mesh.tangents.empty()) {
      const glm::vec3 tangent = morph(mesh.tangents[i], mesh, &MorphTarget::tangents, i, morphWeights);
      out.tangents[i] = {unitOr(glm::mat3(m) * tangent, mesh.tangents[i]), mesh.tangents[i].w * mirror};
    }
  }
  return out;
}

Mirroring mirroringOf(const MeshGeometry& mesh, std::span<const Affine> joints) {
  if (mesh.influences.empty() || std::ranges::none_of(joints, mirrors)) return Mirroring::kNothing;
  if (std::ranges::all_of(joints, mirrors)) return Mirroring::kWhole;
  // A skin serves several meshes, and this one need not use the joints that differ.
  std::vector<std::uint8_t> mirrored(joints.size());
  std::ranges::transform(joints, mirrored.begin(), mirrors);
  std::array<bool, 2> used{};
  for (const JointInfluence& influence : mesh.influences) {
    for (int i = 0; i < 4; ++i) used[mirrored[influence.joints[i]]] |= influence.weights[i] > 0;
  }
  return !used[1] ? Mirroring::kNothing : used[0] ? Mirroring::kPart : Mirroring::kWhole;
}

}  // namespace sconce
