#include "mesh/triangle_bvh.hpp"

#include <algorithm>

namespace sconce {
namespace {

/// How many of the triangles that follow one are tried as its partner. Clusters keep neighbours this close.
constexpr std::size_t kPairingWindow = 24;

Aabb boxOf(std::span<const glm::vec3> positions, const glm::uvec4& leaf) {
  Aabb box;
  for (int corner = 0; corner < 4; ++corner) box.add(positions[leaf[corner]]);
  return box;
}

/// The leaf of two triangles; its w is kNone unless they run along one edge in opposite directions.
glm::uvec4 pairOf(const std::uint32_t* a, const std::uint32_t* b) {
  for (int i = 0; i < 3; ++i) {
    for (int k = 0; k < 3; ++k) {
      if (a[i] == b[k] && a[(i + 2) % 3] == b[(k + 1) % 3])
        return {a[i], a[(i + 1) % 3], a[(i + 2) % 3], b[(k + 2) % 3]};
    }
  }
  return glm::uvec4(kNone);
}

}  // namespace

Bvh buildTriangleBvh(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices) {
  const std::size_t count = indices.size() / 3;
  std::vector<std::uint8_t> paired(count);
  std::vector<glm::uvec4> leaves;
  std::vector<Aabb> boxes;
  const auto alone = [&](std::size_t i) {
    return glm::uvec4(indices[3 * i], indices[3 * i + 1], indices[3 * i + 2], indices[3 * i + 2]);
  };
  for (std::size_t i = 0; i < count; ++i) {
    if (paired[i] != 0) continue;
    glm::uvec4 leaf = alone(i);
    const double area = areaOf(boxOf(positions, leaf));
    std::size_t partner = i;
    double least = 1;  // A pair's box may be no larger than the two together.
    for (std::size_t other = i + 1; other < std::min(count, i + 1 + kPairingWindow) && least > 0.51; ++other) {
      const glm::uvec4 pair = paired[other] != 0 ? glm::uvec4(kNone) : pairOf(&indices[3 * i], &indices[3 * other]);
      if (pair.w == kNone) continue;
      const double growth = areaOf(boxOf(positions, pair)) / (area + areaOf(boxOf(positions, alone(other))));
      if (!(growth <= least)) continue;
      least = growth;
      partner = other;
      leaf = pair;
    }
    paired[partner] = 1;
    leaves.push_back(leaf);
    boxes.push_back(boxOf(positions, leaf));
  }
  return buildBvh(boxes, 1,
                  [&](std::uint32_t item, std::uint32_t, std::span<glm::uvec4> leaf) { leaf[0] = leaves[item]; });
}

}  // namespace sconce
