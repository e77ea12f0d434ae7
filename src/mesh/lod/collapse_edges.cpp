// Half-edge collapses: a point moves onto a neighbour, so no vertex is new, skins and morphs still fit, and no level
// leaves the convex hull of the mesh. Topology is kept, so what is closed stays closed.

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

#include "mesh/cluster.hpp"
#include "mesh/lod/collapse_costs.hpp"

namespace sconce::lod {
namespace {

constexpr std::ptrdiff_t kBoxTriangles = 12;  ///< A closed piece with fewer would be flat, and z-fight.
constexpr std::size_t kMaxValence = 48;
/// Once few enough triangles are left, it stops at a cost this many times the highest that it took to get there.
constexpr double kMaxCostGrowth = 36;

float distanceToSegment(const glm::vec3& point, const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 along = to - from;
  const float share = std::clamp(glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-30F), 0.0F, 1.0F);
  return glm::distance(point, from + share * along);
}

class EdgeCollapser {
 public:
  explicit EdgeCollapser(const Patch& patch)
      : patch_(patch),
        costs_(patch),
        triangles_(patch.triangles),
        nextCorners_(3 * triangles_.size()),
        points_(patch.points.size()),
        remap_(patch.pointOf.size()) {
    std::iota(remap_.begin(), remap_.end(), 0U);
    for (std::uint32_t corner = 0; corner < nextCorners_.size(); ++corner)
      nextCorners_[corner] = std::exchange(points_[pointAt(corner)].firstCorner, corner);
    for (const Patch::Piece& piece : patch.pieces)
      spareTriangles_.push_back(piece.complete && piece.closed ? std::ssize(piece.triangles) - kBoxTriangles : kNone);
    for (std::uint32_t corner = 0; corner < nextCorners_.size(); ++corner) classifyEdge(corner);
  }

  std::optional<Simplified> run() {
    const std::size_t total = triangles_.size();
    const std::size_t enough = maxKeptTriangles(patch_);
    std::size_t left = total;
    double costOfEnough = 1e-13;
    for (std::uint32_t point = 0; point < points_.size(); ++point) enqueue(point);
    // Lazy updates: a point's cost is only worked out again when it reaches the top of the queue.
    while (!queue_.empty() && left > total / 2) {
      const auto [queuedCost, point] = queue_.top();
      queue_.pop();
      points_[point].queued = false;
      const std::optional<Collapse> collapse = bestCollapse(point, true);
      if (!collapse) continue;
      if (static_cast<float>(collapse->cost) > 1.1F * queuedCost + 1e-13F) {
        enqueue(point, collapse->cost);
        continue;
      }
      if (left > enough) costOfEnough = std::max(costOfEnough, collapse->cost);
      if (collapse->cost > kMaxCostGrowth * costOfEnough) break;
      left -= apply(point, *collapse);
    }
    if (left > enough) return std::nullopt;

    for (const glm::uvec3& triangle : triangles_) {
      if (triangle.x != kNone) result_.triangles.push_back(triangle);
    }
    for (std::uint32_t& target : remap_) {
      while (remap_[target] != target) target = remap_[target];
    }
    measureDeviation(patch_, remap_, result_);
    return std::move(result_);
  }

 private:
  struct Point {
    std::uint32_t firstCorner = kNone;
    std::uint32_t borderBefore = kNone, borderAfter = kNone;
    float borderError = 0;  // Of the edge to `borderAfter`.
    std::uint32_t mark = 0;
    bool nonManifold = false;  // The surface around it is neither a disc nor half of one.
    bool queued = false;
  };
  struct Collapse {
    double cost;  // A mean squared error.
    std::uint32_t to;
  };
  /// A triangle at the point that is being tried.
  struct Spoke {
    std::uint32_t corner, vertex, after, before;  // The last two are points.
  };

  static std::uint32_t following(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
  static std::uint32_t preceding(std::uint32_t corner) { return corner % 3 == 0 ? corner + 2 : corner - 1; }
  std::uint32_t& vertexAt(std::uint32_t corner) { return triangles_[corner / 3][static_cast<int>(corner % 3)]; }
  std::uint32_t pointAt(std::uint32_t corner) { return patch_.pointOf[vertexAt(corner)]; }
  [[nodiscard]] const glm::vec3& positionOfPoint(std::uint32_t point) const { return patch_.points[point].position; }

  /// Unlinks the corners of collapsed triangles on its way.
  template <class Visit>
  void forEachCorner(std::uint32_t point, const Visit& visit) {
    for (std::uint32_t* link = &points_[point].firstCorner; *link != kNone;) {
      if (triangles_[*link / 3].x == kNone) {
        *link = nextCorners_[*link];
      } else {
        visit(*link);
        link = &nextCorners_[*link];
      }
    }
  }

  /// How much two vertices' attributes differ, from 0 to 1. Length channels count relative to `size`, that of the
  /// triangle.
  [[nodiscard]] float seamStrength(std::uint32_t a, std::uint32_t b, float size) const {
    float squares = 0;
    for (std::size_t channel = 0; a != b && channel < patch_.channels; ++channel) {
      const float step = patch_.attributesOf(a)[channel] - patch_.attributesOf(b)[channel];
      squares += channel < patch_.lengthChannels ? step * step / (size * size + 1e-20F) : step * step;
    }
    return std::min(squares, 1.0F);
  }

  /// Finds borders, seams and folds.
  void classifyEdge(std::uint32_t corner) {
    const std::uint32_t from = pointAt(corner), to = pointAt(following(corner));
    std::uint32_t twin = kNone, twins = 0, repeats = 0;
    forEachCorner(from, [&](std::uint32_t other) {
      if (pointAt(following(other)) == to) ++repeats;
      if (pointAt(preceding(other)) != to) return;
      twin = other;
      ++twins;
    });
    if (twins > 1 || repeats > 1) points_[from].nonManifold = points_[to].nonManifold = true;
    if (twins == 0) {
      if (std::exchange(points_[from].borderAfter, to) != kNone) points_[from].nonManifold = true;
      points_[to].borderBefore = from;
      return;
    }
    const glm::uvec3& triangle = triangles_[corner / 3];
    const float length = glm::distance(positionOfPoint(from), positionOfPoint(to));
    float strength = std::max(seamStrength(vertexAt(corner), vertexAt(twin), length),
                              seamStrength(vertexAt(following(corner)), vertexAt(preceding(twin)), length));
    if (glm::dot(patch_.normalOf(triangle), patch_.normalOf(triangles_[twin / 3])) < 0) strength = 1;
    if (strength > 0) costs_.addEdgeQuadric(triangle, static_cast<int>(corner % 3), strength);
  }

  /// The vertex of `to` that replaces one of the fan's: the one that it shares a triangle with, or else the cheapest.
  std::uint32_t targetVertexOf(std::uint32_t vertex, std::uint32_t to) {
    for (const Spoke& spoke : fan_) {
      if (spoke.vertex != vertex) continue;
      if (spoke.after == to) return vertexAt(following(spoke.corner));
      if (spoke.before == to) return vertexAt(preceding(spoke.corner));
    }
    std::pair best(std::numeric_limits<double>::infinity(), kNone);
    forEachCorner(to, [&](std::uint32_t corner) {
      best = std::min(best, {costs_.ofVertex(vertex, vertexAt(corner)), vertexAt(corner)});
    });
    return best.second;
  }

  [[nodiscard]] float borderErrorWithout(std::uint32_t point) const {
    const Point& own = points_[point];
    return std::max(own.borderError, points_[own.borderBefore].borderError) +
           distanceToSegment(positionOfPoint(point), positionOfPoint(own.borderBefore),
                             positionOfPoint(own.borderAfter));
  }

  /// Whether the two points have no more neighbours in common than their edge has triangles.
  bool meetsLinkCondition(std::uint32_t to) {
    const std::uint32_t neighbour = ++mark_;
    int excess = 0;
    for (const Spoke& spoke : fan_) {
      points_[spoke.after].mark = points_[spoke.before].mark = neighbour;
      if (spoke.after == to || spoke.before == to) --excess;
    }
    forEachCorner(to, [&](std::uint32_t corner) {
      for (const std::uint32_t other : {pointAt(following(corner)), pointAt(preceding(corner))}) {
        if (std::exchange(points_[other].mark, 0) == neighbour) ++excess;
      }
    });
    return excess <= 0;
  }

  [[nodiscard]] bool flipsATriangle(std::uint32_t from, std::uint32_t to) const {
    return std::ranges::any_of(fan_, [&](const Spoke& spoke) {
      if (spoke.after == to || spoke.before == to) return false;
      const glm::dvec3 rim = positionOfPoint(spoke.before) - positionOfPoint(spoke.after);
      const glm::dvec3 was = glm::cross(rim, glm::dvec3(positionOfPoint(from) - positionOfPoint(spoke.after)));
      const glm::dvec3 is = glm::cross(rim, glm::dvec3(positionOfPoint(to) - positionOfPoint(spoke.after)));
      return glm::dot(was, is) < glm::length(was) * (0.25 * glm::length(is) + 1e-3 * glm::length(was));
    });
  }

  /// Fills `fan_` and `fanVertices_`. Unless `checked`, it skips the tests for flips and topology.
  std::optional<Collapse> bestCollapse(std::uint32_t from, bool checked) {
    const Patch::Point& given = patch_.points[from];
    const Point& own = points_[from];
    if (given.shared || own.nonManifold || spareTriangles_[given.piece] < 2) return std::nullopt;
    fan_.clear();
    fanVertices_.clear();
    forEachCorner(from, [&](std::uint32_t corner) {
      fan_.push_back({corner, vertexAt(corner), pointAt(following(corner)), pointAt(preceding(corner))});
      if (std::ranges::count(fanVertices_, vertexAt(corner)) == 0) fanVertices_.push_back(vertexAt(corner));
    });
    const bool onBorder = own.borderAfter != kNone;
    if (fan_.size() > kMaxValence || fan_.size() < 2 || onBorder != (own.borderBefore != kNone)) return std::nullopt;

    const double border = onBorder ? kBorderErrorWeight * borderErrorWithout(from) : 0;
    choices_.clear();
    const auto consider = [&](std::uint32_t to) {
      // A point in a face of the mesh's bounds stays in it, since modular meshes abut there.
      if ((given.boundsFaces & ~patch_.points[to].boundsFaces) != 0) return;
      double cost = costs_.ofPoint(from, to);
      for (const std::uint32_t vertex : fanVertices_) cost += costs_.ofVertex(vertex, targetVertexOf(vertex, to));
      // At equal cost short edges go first, which avoids slivers.
      const glm::vec3 edge = positionOfPoint(to) - positionOfPoint(from);
      choices_.push_back(
          {std::max(cost / (costs_.areaAround(from) + 1e-30), border * border) + 1e-9 * glm::dot(edge, edge), to});
    };
    if (onBorder) {
      consider(own.borderAfter);
      consider(own.borderBefore);
    } else {
      for (const Spoke& spoke : fan_) consider(spoke.after);
    }
    while (!choices_.empty()) {
      const auto best = std::ranges::min_element(choices_, {}, &Collapse::cost);
      if (!checked || (!flipsATriangle(from, best->to) && meetsLinkCondition(best->to))) return *best;
      choices_.erase(best);
    }
    return std::nullopt;
  }

  void enqueue(std::uint32_t point, double cost) {
    queue_.emplace(static_cast<float>(cost), point);
    points_[point].queued = true;
  }
  void enqueue(std::uint32_t point) {
    if (const std::optional<Collapse> collapse = bestCollapse(point, false)) enqueue(point, collapse->cost);
  }

  /// Returns how many triangles have gone.
  std::size_t apply(std::uint32_t from, const Collapse& collapse) {
    const std::uint32_t to = collapse.to;
    for (const std::uint32_t vertex : fanVertices_) remap_[vertex] = targetVertexOf(vertex, to);
    for (const std::uint32_t vertex : fanVertices_) costs_.mergeVertex(vertex, remap_[vertex]);
    costs_.mergePoint(from, to);
    Point& own = points_[from];
    if (own.borderAfter != kNone) {
      const float error = points_[own.borderBefore].borderError = borderErrorWithout(from);
      points_[own.borderBefore].borderAfter = own.borderAfter;
      points_[own.borderAfter].borderBefore = own.borderBefore;
      result_.error = std::max(result_.error, kBorderErrorWeight * error);
      result_.movedBorder = true;
    }
    std::size_t gone = 0;
    for (const Spoke& spoke : fan_) {
      if (spoke.after == to || spoke.before == to) {
        triangles_[spoke.corner / 3].x = kNone;
        ++gone;
      } else {
        vertexAt(spoke.corner) = remap_[spoke.vertex];
        nextCorners_[spoke.corner] = std::exchange(points_[to].firstCorner, spoke.corner);
      }
      // A neighbour that had no valid collapse may have one now.
      if (!points_[spoke.after].queued) enqueue(spoke.after, collapse.cost);
    }
    own.firstCorner = kNone;
    spareTriangles_[patch_.points[from].piece] -= static_cast<std::int64_t>(gone);
    return gone;
  }

  using Queued = std::pair<float, std::uint32_t>;

  const Patch& patch_;
  CollapseCosts costs_;
  std::vector<glm::uvec3> triangles_;       // x is kNone in one that has collapsed.
  std::vector<std::uint32_t> nextCorners_;  // At the same point.
  std::vector<Point> points_;
  std::vector<std::uint32_t> remap_;
  std::vector<std::int64_t> spareTriangles_;  // Of each piece.
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue_;
  std::vector<Spoke> fan_;
  std::vector<std::uint32_t> fanVertices_;
  std::vector<Collapse> choices_;
  std::uint32_t mark_ = 0;
  Simplified result_;
};

}  // namespace

std::optional<Simplified> collapseEdges(const Patch& patch) { return EdgeCollapser(patch).run(); }

}  // namespace sconce::lod
