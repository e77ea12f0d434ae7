#include "mesh/lod/patch_source.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/disjoint_sets.hpp"

namespace sconce::lod {
namespace {

/// The error of a change of 1 in each attribute, as a share of the size of its triangle.
constexpr float kNormalWeight = 0.5F, kColorWeight = 1, kJointWeight = 1;

std::uint64_t mixBits(std::uint64_t number) {
  number = (number + 1) * 0x9E3779B97F4A7C15U;
  return (number ^ (number >> 29U)) * 0xBF58476D1CE4E5B9U;
}

/// A pseudo-random unit vector, by which any number of joints or morph targets are projected into three channels.
glm::vec3 directionOf(std::size_t number) {
  const auto turn = static_cast<float>(number % 1024);
  const float z = 2 * std::fmod(turn * 0.618034F + 0.3F, 1.0F) - 1, angle = 4.743F * turn;
  return {std::sqrt(1 - z * z) * glm::vec2(std::cos(angle), std::sin(angle)), z};
}

/// Numbers keys from 0, in the order in which they come.
class KeyIndexer {
 public:
  explicit KeyIndexer(std::size_t maxKeys) : slots_(std::bit_ceil(maxKeys + 1), kNone) {}

  std::uint32_t operator()(std::uint32_t key) {
    std::size_t slot = mixBits(key) >> 32U;
    for (;; ++slot) {
      std::uint32_t& number = slots_[slot & (slots_.size() - 1)];
      if (number == kNone) {
        number = static_cast<std::uint32_t>(keys.size());
        keys.push_back(key);
      }
      if (keys[number] == key) return number;
    }
  }

  std::vector<std::uint32_t> keys;

 private:
  std::vector<std::uint32_t> slots_;
};

void findPieces(Patch& patch) {
  DisjointSets sets(patch.points.size());
  for (const glm::uvec3& triangle : patch.triangles) {
    sets.join(patch.pointOf[triangle.x], patch.pointOf[triangle.y]);
    sets.join(patch.pointOf[triangle.x], patch.pointOf[triangle.z]);
  }
  for (std::uint32_t number = 0; number < patch.points.size(); ++number) {
    Patch::Point& point = patch.points[number];
    const std::uint32_t first = sets.find(number);
    point.piece = first == number ? static_cast<std::uint32_t>(patch.pieces.size()) : patch.points[first].piece;
    if (first == number) patch.pieces.emplace_back();
    Patch::Piece& piece = patch.pieces[point.piece];
    piece.points.push_back(number);
    piece.complete = piece.complete && !point.shared;
    piece.closed = piece.closed && !point.onBorder;
  }
  for (std::uint32_t number = 0; number < patch.triangles.size(); ++number)
    patch.pieces[patch.points[patch.pointOf[patch.triangles[number].x]].piece].triangles.push_back(number);
}

}  // namespace

PatchSource::PatchSource(const MeshGeometry& mesh, const WeldedMesh& welded)
    : mesh_(mesh),
      pointOf_(welded.pointOf),
      groupOf_(welded.positions.size()),
      lengthsPerUv_{lengthPerUv(mesh.uv0), lengthPerUv(mesh.uv1)} {
  findBorders(welded);
}

void PatchSource::findBorders(const WeldedMesh& welded) {
  // Around an interior point each neighbour ends one edge and starts another, so their hashes cancel.
  std::vector<std::uint64_t> balances(welded.positions.size());
  for (std::size_t first = 0; first < welded.indices.size(); first += 3) {
    const std::uint32_t* corners = &welded.indices[first];
    for (int i = 0; i < 3; ++i) balances[corners[i]] += mixBits(corners[(i + 1) % 3]) - mixBits(corners[(i + 2) % 3]);
  }
  onBorder_.assign(balances.begin(), balances.end());
}

float PatchSource::lengthPerUv(const std::vector<glm::vec2>& uvs) const {
  if (uvs.empty()) return 0;
  double area = 0, uvArea = 0;
  for (std::size_t first = 0; first < mesh_.drawnIndexCount; first += 3) {
    const std::uint32_t a = mesh_.indices[first], b = mesh_.indices[first + 1], c = mesh_.indices[first + 2];
    const glm::dvec3 origin(mesh_.positions[a]);
    area += glm::length(glm::cross(glm::dvec3(mesh_.positions[b]) - origin, glm::dvec3(mesh_.positions[c]) - origin));
    const glm::dvec2 u = glm::dvec2(uvs[b]) - glm::dvec2(uvs[a]), v = glm::dvec2(uvs[c]) - glm::dvec2(uvs[a]);
    uvArea += std::abs(u.x * v.y - u.y * v.x);
  }
  // Coordinates that pick colours from a palette have next to no area.
  return static_cast<float>(std::sqrt(area / std::max(uvArea, 2.0)));
}

std::uint32_t PatchSource::addPoints(std::size_t count) {
  const auto first = static_cast<std::uint32_t>(groupOf_.size());
  groupOf_.resize(first + count);
  return first;
}

void PatchSource::setGroups(std::span<const std::vector<Cluster>> groups) {
  std::ranges::fill(groupOf_, kNone);
  for (std::uint32_t group = 0; group < groups.size(); ++group) {
    for (const Cluster& cluster : groups[group]) {
      for (const std::uint32_t vertex :
           std::span(mesh_.indices).subspan(cluster.firstIndex, 3 * cluster.triangleCount)) {
        std::uint32_t& owner = groupOf_[pointOf_[vertex]];
        owner = owner == kNone || owner == group ? group : kShared;
      }
    }
  }
}

void PatchSource::addAttributes(CutPatch& cut) const {
  Patch& patch = cut.patch;
  const auto add = [&](const auto& values) {
    for (int i = 0; i < values.length(); ++i) patch.attributes.push_back(std::clamp(values[i], -1e6F, 1e6F));
  };
  const std::uint32_t first = mesh_.sourceOf(cut.vertices.front());
  for (const std::uint32_t own : cut.vertices) {
    const std::uint32_t vertex = mesh_.sourceOf(own);
    const std::size_t start = patch.attributes.size();
    // Halved first, so that the difference cannot overflow.
    for (const auto& [uvs, length] :
         {std::pair(&mesh_.uv0, lengthsPerUv_[0]), std::pair(&mesh_.uv1, lengthsPerUv_[1])}) {
      if (!uvs->empty()) add((0.5F * (*uvs)[vertex] - 0.5F * (*uvs)[first]) * (2 * length / cut.radius));
    }
    if (!mesh_.morphTargets.empty()) {
      glm::vec3 sum(0);
      for (std::size_t target = 0; target < mesh_.morphTargets.size(); ++target) {
        const glm::vec3 offset = mesh_.morphTargets[target].positions[vertex], mirror = directionOf(target);
        sum += glm::reflect(offset, mirror);
      }
      add(sum / cut.radius);
    }
    patch.lengthChannels = patch.attributes.size() - start;
    add(kNormalWeight * mesh_.normals[vertex]);
    if (!mesh_.colors.empty()) add(kColorWeight * mesh_.colors[vertex]);
    if (!mesh_.influences.empty()) {
      glm::vec3 sum(0);
      for (int k = 0; k < 4; ++k)
        sum += mesh_.influences[vertex].weights[k] * directionOf(mesh_.influences[vertex].joints[k]);
      add(kJointWeight * sum);
    }
    patch.channels = patch.attributes.size() - start;
  }
}

CutPatch PatchSource::cut(std::span<const Cluster> group) const {
  CutPatch result;
  Patch& patch = result.patch;
  Aabb bounds;
  KeyIndexer vertices(3 * kClusterTriangles * group.size());
  for (const Cluster& cluster : group) {
    bounds.add(cluster.bounds);
    for (std::uint32_t triangle = 0; triangle < cluster.triangleCount; ++triangle) {
      const std::uint32_t* corners = &mesh_.indices[cluster.firstIndex + 3 * triangle];
      const std::uint32_t a = pointOf_[corners[0]], b = pointOf_[corners[1]], c = pointOf_[corners[2]];
      if (a != b && b != c && c != a)
        patch.triangles.push_back({vertices(corners[0]), vertices(corners[1]), vertices(corners[2])});
    }
  }
  if (patch.triangles.empty()) return result;
  result.vertices = std::move(vertices.keys);
  result.center = bounds.center();
  result.radius = std::max(glm::length(bounds.halfSize()), 1e-18F);

  const float inFace = 1e-5F * glm::length(mesh_.bounds.halfSize());
  KeyIndexer points(2 * result.vertices.size());
  for (const std::uint32_t vertex : result.vertices) {
    const std::uint32_t point = pointOf_[vertex];
    if (patch.pointOf.emplace_back(points(point)) < patch.points.size()) continue;
    const glm::vec3& position = mesh_.positionOf(vertex);
    unsigned faces = 0;
    for (int axis = 0; axis < 3; ++axis) {
      faces = (faces << 2U) | (position[axis] - mesh_.bounds.min[axis] <= inFace ? 1U : 0U) |
              (mesh_.bounds.max[axis] - position[axis] <= inFace ? 2U : 0U);
    }
    const std::uint32_t original = pointOf_[mesh_.sourceOf(vertex)];
    patch.points.push_back({(position - result.center) / result.radius, 0, groupOf_[point] == kShared,
                            onBorder_[original], static_cast<std::uint8_t>(faces)});
  }
  addAttributes(result);
  findPieces(patch);
  return result;
}

}  // namespace sconce::lod
