#include "scene/updatable_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "core/convert.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

void checkVectors(std::span<const Vec3> vectors, std::size_t count, const std::string& mesh, const char* attribute) {
  const auto subject = [&] { return (mesh.empty() ? "mesh: " : "mesh '" + mesh + "': ") + attribute; };
  if (vectors.size() != count)
    refuse(subject() + " has " + std::to_string(vectors.size()) + " elements, not " + std::to_string(count));
  const auto bad = std::ranges::find_if_not(vectors, [](const Vec3& v) {
    return glm::all(glm::lessThanEqual(glm::abs(toGlm(v)), glm::vec3(kMaxCoordinate)));
  });
  if (bad != vectors.end())
    refuse(subject() + "[" + std::to_string(bad - vectors.begin()) + "] is too large, or not finite");
}

}  // namespace

UpdatableMesh::UpdatableMesh(std::shared_ptr<const MeshGeometry> geometry)
    : geometry_(std::move(geometry)), bounds_(geometry_->bounds) {
  deformation_->positions = geometry_->positions;
  deformation_->normals = geometry_->normals;
}

void UpdatableMesh::sumFaceNormals() {
  const std::vector<glm::vec3>& positions = deformation_->positions;
  std::vector<glm::vec3>& normals = deformation_->normals;
  const std::vector<std::uint32_t>& indices = geometry_->indices;
  std::ranges::fill(normals, glm::vec3(0));
  for (std::size_t first = 0; geometry_->topology == Topology::kTriangles && first < indices.size(); first += 3) {
    const std::uint32_t a = indices[first], b = indices[first + 1], c = indices[first + 2];
    const glm::vec3 normal = glm::cross(positions[b] - positions[a], positions[c] - positions[a]);
    for (const std::uint32_t corner : {a, b, c}) normals[corner] += normal;
  }
}

void UpdatableMesh::update(std::span<const Vec3> positions, std::span<const Vec3> normals, const std::string& name) {
  Deformation& pose = *deformation_;
  checkVectors(positions, pose.positions.size(), name, "positions");
  if (!normals.empty()) checkVectors(normals, pose.normals.size(), name, "normals");

  bounds_ = {};
  for (std::size_t i = 0; i < positions.size(); ++i) bounds_.add(pose.positions[i] = toGlm(positions[i]));
  std::ranges::transform(normals, pose.normals.begin(), [](const Vec3& normal) { return toGlm(normal); });
  if (normals.empty()) sumFaceNormals();
  for (std::size_t i = 0; i < pose.normals.size(); ++i) {
    const float length = glm::length(pose.normals[i]);
    pose.normals[i] = std::isnormal(length) ? pose.normals[i] / length : geometry_->normals[i];
  }
  ++pose.version;
}

}  // namespace sconce
