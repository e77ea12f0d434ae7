#include "mesh/vertex_frames.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace sconce {
namespace {

constexpr glm::vec3 kZero{0};
constexpr glm::vec3 kUp{0, 1, 0};

/// In doubles, so that neither a tiny nor a huge vector loses its direction.
glm::vec3 unitOr(const glm::dvec3& vector, const glm::vec3& fallback) {
  const double length = glm::length(vector);
  return length > 0 && std::isfinite(length) ? glm::vec3(vector / length) : fallback;
}

glm::vec3 faceNormal(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, const glm::vec3& fallback) {
  return unitOr(glm::cross(b - a, c - a), fallback);
}

/// The unit part of `vector` across `normal`, or zero if there is next to none.
glm::vec3 across(const glm::vec3& vector, const glm::vec3& normal) {
  const glm::vec3 rest = vector - normal * glm::dot(vector, normal);
  const float squared = glm::dot(rest, rest);
  return squared > 1e-8F * glm::dot(vector, vector) && squared > 1e-30F ? rest / std::sqrt(squared) : kZero;
}

glm::vec3 anyTangent(const glm::vec3& normal) {
  return across(std::abs(normal.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, -1), normal);
}

template <class T>
void gather(std::vector<T>& values, std::span<const std::uint32_t> sources) {
  if (values.empty()) return;
  std::vector<T> gathered(sources.size());
  std::ranges::transform(sources, gathered.begin(), [&](std::uint32_t source) { return values[source]; });
  values = std::move(gathered);
}

/// Makes vertex i a copy of vertex sources[i]. The indices are left to the caller.
void gatherVertices(MeshGeometry& mesh, std::span<const std::uint32_t> sources) {
  gather(mesh.positions, sources);
  gather(mesh.normals, sources);
  gather(mesh.tangents, sources);
  gather(mesh.uv0, sources);
  gather(mesh.uv1, sources);
  gather(mesh.colors, sources);
  gather(mesh.influences, sources);
  for (MorphTarget& target : mesh.morphTargets) {
    gather(target.positions, sources);
    gather(target.normals, sources);
    gather(target.tangents, sources);
  }
}

/// The sums of the corners' tangents at each vertex, separately for plain and for mirrored texture coordinates.
class TangentSums {
 public:
  enum Side : std::uint8_t { kPlain, kMirrored, kEither };

  TangentSums(const MeshGeometry& mesh, int uvSet)
      : mesh_(mesh),
        uv_((uvSet == 1 && !mesh.uv1.empty()) || mesh.uv0.empty() ? mesh.uv1 : mesh.uv0),
        groups_(mesh.positions.size()),
        sides_(mesh.indices.size(), kEither) {
    // Equal vertices share a tangent whether or not the file shares their index.
    const std::array<meshopt_Stream, 3> streams{{{mesh.positions.data(), sizeof(glm::vec3), sizeof(glm::vec3)},
                                                 {mesh.normals.data(), sizeof(glm::vec3), sizeof(glm::vec3)},
                                                 {uv_.data(), sizeof(glm::vec2), sizeof(glm::vec2)}}};
    const auto count = static_cast<std::uint32_t>(meshopt_generateVertexRemapMulti(
        groups_.data(), mesh.indices.data(), mesh.indices.size(), groups_.size(), streams.data(), streams.size()));
    // Vertices that no triangle uses share one last, empty group.
    std::ranges::replace(groups_, kNone, count);
    sums_.resize(count + 1, {kZero, kZero});
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) addTriangle(first);
  }

  [[nodiscard]] Side sideOfCorner(std::size_t corner) const { return sides_[corner]; }

  [[nodiscard]] glm::vec4 tangent(std::uint32_t vertex, Side side) const {
    const auto& sums = sums_[groups_[vertex]];
    if (side == kEither) side = glm::length(sums[kMirrored]) > glm::length(sums[kPlain]) ? kMirrored : kPlain;
    const glm::vec3 direction = across(sums[side], mesh_.normals[vertex]);
    return {direction == kZero ? anyTangent(mesh_.normals[vertex]) : direction, side == kMirrored ? -1 : 1};
  }

 private:
  void addTriangle(std::size_t first) {
    const std::uint32_t* corners = &mesh_.indices[first];
    const auto& positions = mesh_.positions;
    const glm::dvec3 edge1 = positions[corners[1]] - positions[corners[0]];
    const glm::dvec3 edge2 = positions[corners[2]] - positions[corners[0]];
    const glm::dvec2 step1 = glm::dvec2(uv_[corners[1]]) - glm::dvec2(uv_[corners[0]]);
    const glm::dvec2 step2 = glm::dvec2(uv_[corners[2]]) - glm::dvec2(uv_[corners[0]]);
    const double area = step1.x * step2.y - step2.x * step1.y;
    if (area == 0) return;
    const glm::vec3 right = unitOr((edge1 * step2.y - edge2 * step1.y) / area, kZero);
    // A normal map's green points up the image, against v.
    const glm::vec3 up = unitOr((edge1 * step2.x - edge2 * step1.x) / area, kZero);

    for (std::size_t k = 0; k < 3; ++k) {
      const glm::vec3 &normal = mesh_.normals[corners[k]], &here = positions[corners[k]];
      const glm::vec3 tangent = across(right, normal);
      if (tangent == kZero) continue;
      const float cosine = glm::dot(across(positions[corners[(k + 1) % 3]] - here, normal),
                                    across(positions[corners[(k + 2) % 3]] - here, normal));
      const Side side = glm::dot(glm::cross(normal, tangent), up) < 0 ? kMirrored : kPlain;
      sides_[first + k] = side;
      sums_[groups_[corners[k]]][side] += tangent * std::acos(std::clamp(cosine, -1.0F, 1.0F));
    }
  }

  const MeshGeometry& mesh_;
  const std::vector<glm::vec2>& uv_;
  std::vector<std::uint32_t> groups_;  ///< By vertex: its place in `sums_`.
  std::vector<Side> sides_;            ///< By corner.
  std::vector<std::array<glm::vec3, 2>> sums_;
};

void makeFlatMorphNormals(const MeshGeometry& mesh, MorphTarget& target) {
  target.normals.resize(mesh.positions.size());
  const auto moved = [&](std::size_t vertex) { return mesh.positions[vertex] + target.positions[vertex]; };
  for (std::size_t first = 0; first < mesh.positions.size(); first += 3) {
    const glm::vec3& rest = mesh.normals[first];
    std::fill_n(&target.normals[first], 3, faceNormal(moved(first), moved(first + 1), moved(first + 2), rest) - rest);
  }
}

}  // namespace

void makeFlatNormals(MeshGeometry& mesh) {
  struct Corner {
    std::uint32_t source;
    glm::vec3 normal;
  };
  std::vector<Corner> corners(mesh.indices.size());
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    const std::uint32_t* index = &mesh.indices[first];
    const auto& positions = mesh.positions;
    // Adding 0 turns -0 into 0, so that equal normals have equal bits.
    const glm::vec3 normal = faceNormal(positions[index[0]], positions[index[1]], positions[index[2]], kUp) + 0.0F;
    for (std::size_t k = 0; k < 3; ++k) corners[first + k] = {index[k], normal};
  }

  // Triangles in one plane keep sharing vertices, unless a morph may fold them.
  std::size_t count = corners.size();
  if (mesh.morphTargets.empty()) {
    count = meshopt_generateVertexRemap(mesh.indices.data(), nullptr, count, corners.data(), count, sizeof(Corner));
  } else {
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
  }
  std::vector<std::uint32_t> sources(count);
  std::vector<glm::vec3> normals(count);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    sources[mesh.indices[i]] = corners[i].source;
    normals[mesh.indices[i]] = corners[i].normal;
  }
  gatherVertices(mesh, sources);
  mesh.normals = std::move(normals);
  for (MorphTarget& target : mesh.morphTargets) makeFlatMorphNormals(mesh, target);
}

void repairNormals(MeshGeometry& mesh) {
  for (glm::vec3& normal : mesh.normals) normal = unitOr(normal, kZero);
  if (std::ranges::find(mesh.normals, kZero) == mesh.normals.end()) return;

  std::vector<glm::dvec3> sums(mesh.normals.size(), glm::dvec3(0));
  for (std::size_t first = 0; mesh.topology == Topology::kTriangles && first < mesh.indices.size(); first += 3) {
    const std::uint32_t* index = &mesh.indices[first];
    const glm::dvec3 a = mesh.positions[index[0]], b = mesh.positions[index[1]], c = mesh.positions[index[2]];
    for (std::size_t k = 0; k < 3; ++k) sums[index[k]] += glm::cross(b - a, c - a);
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (mesh.normals[i] == kZero) mesh.normals[i] = unitOr(sums[i], kUp);
  }
}

void makeTangents(MeshGeometry& mesh, int uvSet) {
  const TangentSums sums(mesh, uvSet);
  const std::size_t count = mesh.positions.size();
  std::vector<TangentSums::Side> sides(count, TangentSums::kEither);
  std::vector<std::uint32_t> twins(count, kNone), sources(count);
  std::iota(sources.begin(), sources.end(), 0U);
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    const std::uint32_t vertex = mesh.indices[corner];
    const TangentSums::Side side = sums.sideOfCorner(corner);
    if (sides[vertex] == TangentSums::kEither) sides[vertex] = side;
    if (side == TangentSums::kEither || side == sides[vertex]) continue;
    if (twins[vertex] == kNone) {
      twins[vertex] = static_cast<std::uint32_t>(sources.size());
      sources.push_back(vertex);
      sides.push_back(side);
    }
    mesh.indices[corner] = twins[vertex];
  }

  std::vector<glm::vec4> tangents(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) tangents[i] = sums.tangent(sources[i], sides[i]);
  if (sources.size() > count) gatherVertices(mesh, sources);
  mesh.tangents = std::move(tangents);
}

void repairTangents(MeshGeometry& mesh, int uvSet) {
  std::vector<std::uint32_t> broken;
  for (std::uint32_t i = 0; i < mesh.tangents.size(); ++i) {
    const glm::vec3 direction = unitOr(glm::vec3(mesh.tangents[i]), kZero);
    mesh.tangents[i] = {direction, mesh.tangents[i].w < 0 ? -1 : 1};
    if (across(direction, mesh.normals[i]) == kZero) broken.push_back(i);
  }
  if (broken.empty()) return;
  const TangentSums sums(mesh, uvSet);
  for (const std::uint32_t vertex : broken) mesh.tangents[vertex] = sums.tangent(vertex, TangentSums::kEither);
}

}  // namespace sconce
