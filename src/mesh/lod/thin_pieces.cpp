// After Cook, Halstead, Planck and Ryu, "Stochastic Simplification of Aggregate Detail": half the leaves, each of twice
// the area, cover as much. Pieces are paired with their nearest, so that holds locally too.

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/matrix.hpp>

#include "mesh/lod/patch.hpp"

namespace sconce::lod {
namespace {

constexpr std::size_t kMaxThinnedTriangles = 64;  ///< Triangles.

float middleOf(const glm::vec3& v) { return std::max(std::min(v.x, v.y), std::min(std::max(v.x, v.y), v.z)); }
float shellOf(const glm::vec3& size) { return size.x * size.y + size.y * size.z + size.z * size.x; }

struct Element {
  const Patch::Piece* piece;
  glm::mat3 axes{1};  ///< The shortest edge of its largest triangle, and then across that, and its normal.
  Aabb box;           ///< Along those.
  float area = 0;

  Element(const Patch& patch, const Patch::Piece& whole) : piece(&whole) {
    float largest = 1e-12F;
    for (const std::uint32_t number : whole.triangles) {
      const glm::uvec3& triangle = patch.triangles[number];
      const glm::vec3 across = patch.normalOf(triangle);
      area += glm::length(across);
      if (glm::length(across) <= largest) continue;
      largest = glm::length(across);
      const glm::vec3 a = patch.positionOf(triangle.x), b = patch.positionOf(triangle.y),
                      c = patch.positionOf(triangle.z);
      const glm::vec3 edge = glm::normalize(
          std::ranges::min(std::array{b - a, c - b, a - c}, {}, [](const glm::vec3& v) { return glm::dot(v, v); }));
      axes = {edge, glm::cross(across / largest, edge), across / largest};
    }
    box = boxAlong(patch, axes);
  }

  [[nodiscard]] Aabb boxAlong(const Patch& patch, const glm::mat3& directions) const {
    Aabb along;
    for (const std::uint32_t point : piece->points) along.add(patch.points[point].position * directions);
    return along;
  }
  [[nodiscard]] float width() const { return 2 * middleOf(box.halfSize()); }
};

struct Pair {
  const Element *kept, *dropped;
  float error;
};

std::vector<Pair> pairNeighbours(const std::vector<Element>& elements) {
  std::vector<std::pair<glm::vec3, const Element*>> single;
  single.reserve(elements.size());
  for (const Element& element : elements) single.emplace_back(element.axes * element.box.center(), &element);
  std::vector<Pair> pairs;
  while (single.size() >= 2) {
    const auto [center, one] = single.back();
    single.pop_back();
    const auto nearest = std::ranges::min_element(
        single, {}, [at = center](const auto& other) { return glm::dot(other.first - at, other.first - at); });
    const Element* other = nearest->second;
    // The change passes for noise until a piece is well over a pixel wide.
    const float error = 0.45F * std::max({one->width(), other->width(), glm::distance(center, nearest->first)});
    pairs.push_back(one->area >= other->area ? Pair{one, other, error} : Pair{other, one, error});
    *nearest = single.back();
    single.pop_back();
  }
  std::ranges::stable_sort(pairs, {}, &Pair::error);
  return pairs;
}

/// Where the kept piece's box goes, along its own axes.
Aabb grownBox(const Patch& patch, const Pair& pair) {
  const Aabb own = pair.kept->box, other = pair.dropped->boxAlong(patch, pair.kept->axes);
  const glm::vec3 half = own.halfSize();
  const float width = pair.kept->width();
  const bool flat = half.z < 0.02F * width;

  // Bricks and tiles make up a wall, which must get no holes.
  const glm::vec3 gap = glm::abs(own.center() - other.center()) - half - other.halfSize();
  Aabb both = own;
  both.add(other);
  const bool alike = flat ? both.halfSize().z < 0.05F * width : pair.kept->piece->closed;
  if (alike && std::max({gap.x, gap.y, gap.z}) < 0.25F * width &&
      shellOf(both.halfSize()) < 1.5F * (shellOf(half) + shellOf(other.halfSize())))
    return both;

  const float gain = 1 + pair.dropped->area / pair.kept->area, longest = std::max({half.x, half.y, half.z});
  glm::vec3 scale(std::sqrt(gain));
  // Blades and bars widen, and keep their length.
  if (longest > 1.5F * width) scale = glm::mix(glm::vec3(gain), glm::vec3(1), glm::equal(half, glm::vec3(longest)));
  glm::vec3 center = glm::mix(other.center(), own.center(), 1 / gain);
  // Moved off its plane, a flat card would be shadowed by the full mesh's.
  if (flat) center.z = own.center().z;
  return {center - scale * half, center + scale * half};
}

}  // namespace

std::optional<Simplified> thinPieces(const Patch& patch) {
  std::vector<Element> elements;
  for (const Patch::Piece& piece : patch.pieces) {
    if (!piece.complete || piece.triangles.size() > kMaxThinnedTriangles) continue;
    if (elements.emplace_back(patch, piece).area <= 0) elements.pop_back();
  }
  const std::size_t enough = maxKeptTriangles(patch);
  std::size_t left = patch.triangles.size();
  std::vector<bool> dropped(patch.triangles.size());
  float errorOfEnough = 0;
  Simplified result;
  for (const Pair& pair : pairNeighbours(elements)) {
    if (left > enough) errorOfEnough = pair.error;
    if (pair.error > 1.3F * errorOfEnough) break;
    result.error = pair.error;
    left -= pair.dropped->piece->triangles.size();
    for (const std::uint32_t triangle : pair.dropped->piece->triangles) dropped[triangle] = true;

    const Element& kept = *pair.kept;
    const Aabb grown = grownBox(patch, pair);
    const glm::vec3 scale = grown.halfSize() / glm::max(kept.box.halfSize(), 1e-6F);
    for (const std::uint32_t point : kept.piece->points) {
      const glm::vec3 within = patch.points[point].position * kept.axes - kept.box.center();
      result.movedPoints.emplace_back(point, kept.axes * (grown.center() + scale * within));
    }
  }
  if (left > enough) return std::nullopt;
  for (std::size_t triangle = 0; triangle < dropped.size(); ++triangle) {
    if (!dropped[triangle]) result.triangles.push_back(patch.triangles[triangle]);
  }
  return result;
}

}  // namespace sconce::lod
