// Cluster LOD. Clusters are gathered into groups, and each group is simplified with its boundary locked and split into
// new clusters (Cignoni et al., "Batched Multi Triangulation"). So any group can replace its clusters without a crack.
// The next level's groups straddle those boundaries.

#include "mesh/lod/build_lods.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/ext/matrix_transform.hpp>

#include "core/parallel_for.hpp"
#include "mesh/lod/patch_source.hpp"

namespace sconce {
namespace {

using Group = std::vector<Cluster>;

/// A level of up to this many clusters is one group, so that no connected piece is split between groups.
constexpr std::size_t kMaxSingleGroupClusters = 2 * kSpanClusters;
constexpr int kMaxLevels = 40;

void splitIntoGroups(std::span<Cluster> clusters, const glm::mat3& axes, std::vector<Group>& groups) {
  const std::size_t count = (clusters.size() + kSpanClusters - 1) / kSpanClusters;
  if (count == 1) {
    groups.emplace_back(clusters.begin(), clusters.end());
    return;
  }
  Aabb centers;
  for (const Cluster& cluster : clusters) centers.add(cluster.bounds.center() * axes);
  const glm::vec3 axis = axes[centers.longestAxis()];
  const std::size_t middle = clusters.size() * (count / 2) / count;
  std::ranges::nth_element(
      clusters, clusters.begin() + static_cast<std::ptrdiff_t>(middle), {},
      [&](const Cluster& cluster) { return std::pair(glm::dot(cluster.bounds.center(), axis), cluster.firstIndex); });
  splitIntoGroups(clusters.first(middle), axes, groups);
  splitIntoGroups(clusters.subspan(middle), axes, groups);
}

/// Each level splits along rotated axes, or the same boundaries would stay locked from level to level.
std::vector<Group> groupsOf(Group clusters, int level) {
  std::vector<Group> groups;
  if (clusters.size() <= kMaxSingleGroupClusters) {
    groups.push_back(std::move(clusters));
  } else {
    const glm::mat3 axes(glm::rotate(glm::mat4(1), 0.83F * static_cast<float>(level), glm::vec3(0.48F, 0.64F, 0.6F)));
    splitIntoGroups(clusters, axes, groups);
  }
  for (Group& group : groups) std::ranges::sort(group, {}, &Cluster::firstIndex);
  return groups;
}

/// Encloses each cluster's `member` with a margin, so that rounding cannot break the monotonicity of the error.
LodError enclose(std::span<const Cluster> clusters, LodError Cluster::*member) {
  Aabb bounds;
  for (const Cluster& cluster : clusters) {
    const glm::vec4& sphere = (cluster.*member).sphere;
    bounds.add({glm::vec3(sphere) - sphere.w, glm::vec3(sphere) + sphere.w});
  }
  LodError all{{bounds.center(), 0}};
  for (const Cluster& cluster : clusters) {
    const LodError& one = cluster.*member;
    all.sphere.w = std::max(all.sphere.w, glm::distance(glm::vec3(one.sphere), bounds.center()) + one.sphere.w);
    all.error = std::max(all.error, 1.001F * one.error);
  }
  all.sphere.w = 1.001F * all.sphere.w + 1e-6F * glm::length(bounds.center());
  return all;
}

/// A group's simplified clusters, before they join the mesh.
struct Coarser {
  Group clusters;                       ///< Empty if it could not be simplified.
  std::vector<std::uint32_t> indices;   ///< Of the patch's vertices.
  std::vector<std::uint32_t> vertices;  ///< The mesh's, for each of those.
  struct Move {
    std::uint32_t vertex, point;  ///< The patch's.
    glm::vec3 position;
  };
  std::vector<Move> moves;
};

class LodBuilder {
 public:
  LodBuilder(MeshGeometry& mesh, const WeldedMesh& welded, const std::function<void(double)>& advance)
      : mesh_(mesh), source_(mesh, welded), advance_(advance), weldTolerance_(welded.tolerance) {}

  void build() {
    Group open = std::exchange(mesh_.clusters, {});
    for (Cluster& cluster : open)
      cluster.own.sphere = {cluster.bounds.center(), glm::length(cluster.bounds.halfSize())};
    for (int level = 0, idle = 0; !mesh_.updatable && level < kMaxLevels && open.size() > 1 && idle < 2; ++level) {
      const std::size_t before = mesh_.indices.size(), count = open.size();
      open = simplifyLevel(groupsOf(std::move(open), level));
      // Another grouping may unlock these boundaries, so several groups get a second try.
      if (mesh_.indices.size() == before) idle += count <= kMaxSingleGroupClusters ? 2 : 1;
    }
    mesh_.coarsestClusters = static_cast<std::uint32_t>(open.size());
    for (Group& group : groupsOf(std::move(open), 0))
      store(group, {enclose(group, &Cluster::own).sphere, kInfiniteLodError});
    buildTree();
  }

 private:
  [[nodiscard]] std::optional<lod::Simplified> simplify(const lod::Patch& patch) const {
    std::optional<lod::Simplified> best = lod::collapseEdges(patch);
    // Deformed pieces may move apart, so none can stand in for another.
    if (!mesh_.influences.empty() || !mesh_.morphTargets.empty()) return best;
    for (const auto method : {lod::dropSunkenPieces, lod::thinPieces}) {
      std::optional<lod::Simplified> other = method(patch);
      if (other && (!best || other->error < best->error)) best = std::move(other);
    }
    return best;
  }

  [[nodiscard]] Coarser coarsen(const Group& group) const {
    lod::CutPatch cut = source_.cut(group);
    const lod::Patch& patch = cut.patch;
    const std::optional<lod::Simplified> simplified = patch.triangles.empty() ? std::nullopt : simplify(patch);
    if (!simplified) return {};

    Coarser result{.vertices = std::move(cut.vertices)};
    std::vector<const glm::vec3*> movedTo(patch.points.size());
    for (const auto& [point, position] : simplified->movedPoints) movedTo[point] = &position;
    std::vector<glm::vec3> positions;
    for (std::uint32_t vertex = 0; vertex < result.vertices.size(); ++vertex) {
      const glm::vec3* moved = movedTo[patch.pointOf[vertex]];
      positions.push_back(moved == nullptr
                              ? mesh_.positionOf(result.vertices[vertex])
                              : glm::clamp(cut.center + cut.radius * *moved, mesh_.bounds.min, mesh_.bounds.max));
      if (moved != nullptr) result.moves.push_back({vertex, patch.pointOf[vertex], positions.back()});
    }
    for (const glm::uvec3& triangle : simplified->triangles)
      result.indices.insert(result.indices.end(), {triangle.x, triangle.y, triangle.z});
    result.clusters = makeClusters(positions, result.indices, false);

    // The step was measured from vertices of the full mesh, so its deviation overlaps the earlier ones: they add in
    // quadrature.
    const float stray = std::hypot(std::ranges::max(group, {}, &Cluster::stray).stray, simplified->stray * cut.radius);
    LodError error = enclose(group, &Cluster::own);
    const float step = simplified->error * cut.radius;
    // Thinning replaces the earlier steps' error, and does not add to it.
    const float sum = simplified->movedPoints.empty() ? std::hypot(error.error, step) : std::max(error.error, step);
    error.error = std::max({sum, stray, weldTolerance_});
    const bool movedBorder = simplified->movedBorder || std::ranges::any_of(group, &Cluster::movedBorder);
    for (Cluster& cluster : result.clusters) {
      const auto corners = std::span(result.indices).subspan(cluster.firstIndex, 3 * cluster.triangleCount);
      cluster.own = error;
      cluster.stray = stray;
      cluster.movedBorder = movedBorder && std::ranges::any_of(corners, [&](std::uint32_t vertex) {
                              return patch.points[patch.pointOf[vertex]].onBorder;
                            });
    }
    return result;
  }

  void addToMesh(Coarser& coarser) {
    const auto count = static_cast<std::uint32_t>(mesh_.positions.size());
    const std::uint32_t firstPoint = source_.addPoints(coarser.moves.empty() ? 0 : coarser.vertices.size());
    for (const Coarser::Move& move : coarser.moves) {
      const std::uint32_t number = count + static_cast<std::uint32_t>(mesh_.movedVertices.size());
      const std::uint32_t old = std::exchange(coarser.vertices[move.vertex], number);
      mesh_.movedVertices.push_back({mesh_.sourceOf(old), move.position});
      source_.addMoved(firstPoint + move.point);
    }
    for (Cluster& cluster : coarser.clusters) cluster.firstIndex += static_cast<std::uint32_t>(mesh_.indices.size());
    for (const std::uint32_t vertex : coarser.indices) mesh_.indices.push_back(coarser.vertices[vertex]);
  }

  /// Returns the next level's clusters, with those that could not be simplified.
  Group simplifyLevel(std::vector<Group> groups) {
    source_.setGroups(groups);
    std::vector<Coarser> results(groups.size());
    parallelFor(groups.size(), [&](std::size_t i) {
      results[i] = coarsen(groups[i]);
      // All levels together have about twice the triangles of the first.
      if (advance_)
        advance_(static_cast<double>(groups[i].size()) * 3 * kClusterTriangles / 2 /
                 std::max(mesh_.drawnIndexCount, 3 * kClusterTriangles));
    });
    Group next;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const bool stuck = results[i].clusters.empty();
      if (!stuck) {
        addToMesh(results[i]);
        store(groups[i], results[i].clusters.front().own);
      }
      const Group& open = stuck ? groups[i] : results[i].clusters;
      next.insert(next.end(), open.begin(), open.end());
    }
    return next;
  }

  /// Adds them to the mesh, and returns a node for each span of them.
  Group addSpans(std::span<const Cluster> members, bool areNodes) {
    Group nodes;
    for (std::size_t first = 0; first < members.size(); first += kSpanClusters) {
      const auto span = members.subspan(first, std::min<std::size_t>(kSpanClusters, members.size() - first));
      Cluster& node = nodes.emplace_back();
      node.coarser = enclose(span, &Cluster::coarser);
      node.children = {static_cast<std::uint32_t>(mesh_.clusters.size()), static_cast<std::uint32_t>(span.size()),
                       areNodes};
      for (const Cluster& member : span) node.bounds.add(member.bounds);
      mesh_.clusters.insert(mesh_.clusters.end(), span.begin(), span.end());
    }
    return nodes;
  }

  void store(Group& group, const LodError& coarser) {
    for (Cluster& cluster : group) cluster.coarser = coarser;
    const Group nodes = addSpans(group, false);
    groupNodes_.insert(groupNodes_.end(), nodes.begin(), nodes.end());
  }

  /// Groups come level by level and in the order of their cuts, so neighbours in the list are alike.
  void buildTree() {
    mesh_.root = {0, static_cast<std::uint32_t>(mesh_.clusters.size()), false};
    if (mesh_.clusters.size() <= kSpanClusters) return;
    while (groupNodes_.size() > 1) groupNodes_ = addSpans(groupNodes_, true);
    mesh_.nodeCount = static_cast<std::uint32_t>(mesh_.clusters.size()) - mesh_.root.count;
    mesh_.root = groupNodes_.front().children;
  }

  MeshGeometry& mesh_;
  lod::PatchSource source_;
  const std::function<void(double)>& advance_;
  float weldTolerance_;
  Group groupNodes_;
};

}  // namespace

void buildLods(MeshGeometry& mesh, const WeldedMesh& welded, const std::function<void(double)>& advance) {
  LodBuilder(mesh, welded, advance).build();
}

}  // namespace sconce
