#include "mesh/mesh_geometry.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include <sconce/error.hpp>

#include "core/parallel_for.hpp"
#include "mesh/lod/build_lods.hpp"
#include "mesh/triangle_bvh.hpp"
#include "mesh/vertex_frames.hpp"
#include "mesh/welded_mesh.hpp"

namespace sconce {
namespace {

constexpr std::size_t kMaxIndices = std::size_t{1} << 30U;

constexpr std::size_t kMaxSahMeshTriangles = 16384;  ///< Triangles. Denser meshes cluster as well by the median.

class Checker {
 public:
  explicit Checker(const MeshDesc& desc) : desc_(desc) {}

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(ErrorCode::kInvalidArgument, (desc_.name.empty() ? "mesh: " : "mesh '" + desc_.name + "': ") + cause);
  }

  void checkLength(std::size_t length, const std::string& name) const {
    if (length == 0 || length == desc_.positions.size()) return;
    fail(name + " has " + std::to_string(length) + " elements, but there are " +
         std::to_string(desc_.positions.size()) + " positions");
  }

  template <class To, class From>
  [[nodiscard]] std::vector<To> attribute(const std::vector<From>& values, const std::string& name,
                                          float limit = std::numeric_limits<float>::max()) const {
    checkLength(values.size(), name);
    std::vector<To> result(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      result[i] = std::bit_cast<To>(values[i]);
      for (int k = 0; k < To::length(); ++k) {
        if (std::abs(result[i][k]) <= limit) continue;
        fail(name + "[" + std::to_string(i) + "] is " + (std::isfinite(result[i][k]) ? "too large" : "not finite"));
      }
    }
    return result;
  }

  [[nodiscard]] std::vector<std::uint32_t> indices() const {
    if (desc_.positions.empty()) fail("there are no positions");
    if (std::max(desc_.indices.size(), desc_.positions.size()) > kMaxIndices) fail("there are too many vertices");
    std::vector<std::uint32_t> result = desc_.indices;
    if (result.empty()) {
      result.resize(desc_.positions.size());
      std::iota(result.begin(), result.end(), 0U);
    }
    const std::size_t corners = desc_.topology == Topology::kTriangles ? 3 : desc_.topology == Topology::kLines ? 2 : 1;
    if (result.size() % corners != 0) {
      fail(std::to_string(result.size()) + (desc_.indices.empty() ? " positions" : " indices") +
           " are not a multiple of " + std::to_string(corners));
    }
    if (const std::uint32_t highest = std::ranges::max(result); highest >= desc_.positions.size()) {
      fail("index " + std::to_string(highest) + " is out of range: there are " +
           std::to_string(desc_.positions.size()) + " positions");
    }
    return result;
  }

  [[nodiscard]] std::vector<JointInfluence> influences(std::vector<JointInfluence> result) const {
    checkLength(result.size(), "joint influences");
    for (JointInfluence& influence : result) {
      const glm::vec4 weights = glm::max(influence.weights, 0.0F);
      const float sum = weights.x + weights.y + weights.z + weights.w;
      if (!std::isfinite(sum)) fail("a joint weight is not finite");
      influence.weights = sum > 0 ? weights / sum : glm::vec4(0);
      // A joint with no weight is still fetched.
      for (int k = 0; k < 4; ++k) {
        if (influence.weights[k] == 0) influence.joints[k] = 0;
      }
    }
    return result;
  }

  [[nodiscard]] MorphTarget morphTarget(const MorphTarget& target) const {
    MorphTarget result{attribute<glm::vec3>(target.positions, "morph positions", kMaxCoordinate),
                       attribute<glm::vec3>(target.normals, "morph normals", kMaxCoordinate),
                       attribute<glm::vec3>(target.tangents, "morph tangents", kMaxCoordinate)};
    result.positions.resize(desc_.positions.size(), glm::vec3(0));
    return result;
  }

 private:
  const MeshDesc& desc_;
};

MeshGeometry checkedCopy(const MeshDesc& desc, const MeshExtras& extras) {
  const Checker checker(desc);
  MeshGeometry mesh;
  mesh.topology = desc.topology;
  mesh.updatable = desc.updatable;
  mesh.indices = checker.indices();
  mesh.positions = checker.attribute<glm::vec3>(desc.positions, "positions", kMaxCoordinate);
  mesh.normals = checker.attribute<glm::vec3>(desc.normals, "normals");
  mesh.tangents = checker.attribute<glm::vec4>(desc.tangents, "tangents");
  mesh.uv0 = checker.attribute<glm::vec2>(desc.uv0, "uv0");
  mesh.uv1 = checker.attribute<glm::vec2>(desc.uv1, "uv1");
  mesh.colors = checker.attribute<glm::vec4>(desc.colors, "colors");
  for (glm::vec4& color : mesh.colors) color = glm::clamp(color, 0.0F, 1.0F);
  mesh.influences = checker.influences(extras.influences);
  for (const MorphTarget& target : extras.morphTargets) mesh.morphTargets.push_back(checker.morphTarget(target));
  return mesh;
}

void completeVertexFrames(MeshGeometry& mesh, int tangentUvSet) {
  const bool triangles = mesh.topology == Topology::kTriangles;
  // Anisotropy reads tangents with no texture.
  if (!mesh.tangents.empty() && mesh.uv0.empty() && mesh.uv1.empty()) mesh.uv0.assign(mesh.positions.size(), {0, 0});
  const bool wantsTangents = triangles && !(mesh.uv0.empty() && mesh.uv1.empty());
  // glTF ignores tangents that come without normals.
  if (mesh.normals.empty() || !wantsTangents) mesh.tangents = {};
  for (MorphTarget& target : mesh.morphTargets) {
    if (mesh.normals.empty()) target.normals = {};
    if (mesh.tangents.empty()) target.tangents = {};
  }

  if (triangles && mesh.normals.empty()) {
    makeFlatNormals(mesh);
  } else {
    repairNormals(mesh);
  }
  if (!wantsTangents) return;
  if (mesh.tangents.empty()) {
    makeTangents(mesh, tangentUvSet);
    mesh.tangentUvSet = (tangentUvSet == 1 && !mesh.uv1.empty()) || mesh.uv0.empty() ? 1 : 0;
  } else {
    repairTangents(mesh, tangentUvSet);
  }
}

/// Splits no vertex. Tangents would not follow the updates, so shaders take each triangle's from its coordinates.
void completeUpdatableFrames(MeshGeometry& mesh) {
  constexpr std::uint32_t kNoUvSet = 2;
  if (mesh.topology == Topology::kTriangles) mesh.normals.resize(mesh.positions.size(), glm::vec3(0));
  repairNormals(mesh);
  const bool mapped = mesh.topology == Topology::kTriangles && !(mesh.uv0.empty() && mesh.uv1.empty());
  mesh.tangents.assign(mapped ? mesh.positions.size() : 0, {1, 0, 0, 1});
  mesh.tangentUvSet = kNoUvSet;
}

void buildTrees(MeshGeometry& mesh, const std::function<void(double)>& advance) {
  const bool small = mesh.indices.size() <= 3 * kMaxSahMeshTriangles;
  mesh.clusters = makeClusters(mesh.positions, mesh.indices, small);
  const WeldedMesh welded = weldByPosition(mesh.positions, mesh.indices);
  const std::vector<std::uint32_t> full = mesh.indices;
  const std::array<std::function<void()>, 3> jobs{
      [&] { buildLods(mesh, welded, advance); }, [&] { mesh.bvh = buildTriangleBvh(mesh.positions, full); },
      [&] { mesh.solid = !mesh.updatable && mesh.influences.empty() && mesh.morphTargets.empty() && isSolid(welded); }};
  if (!small) return parallelFor(jobs.size(), [&](std::size_t i) { jobs[i](); });
  for (const auto& job : jobs) job();
}

}  // namespace

std::shared_ptr<const MeshGeometry> buildMeshGeometry(const MeshDesc& desc, const MeshExtras& extras) {
  MeshGeometry mesh = checkedCopy(desc, extras);
  mesh.updatable ? completeUpdatableFrames(mesh) : completeVertexFrames(mesh, extras.tangentUvSet);
  for (const std::uint32_t index : mesh.indices) mesh.bounds.add(mesh.positions[index]);
  mesh.drawnIndexCount = static_cast<std::uint32_t>(mesh.indices.size());

  if (mesh.topology == Topology::kTriangles) buildTrees(mesh, extras.advance);
  return std::make_shared<const MeshGeometry>(std::move(mesh));
}

}  // namespace sconce
