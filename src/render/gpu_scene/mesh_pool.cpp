#include "render/gpu_scene/mesh_pool.hpp"

#include <glm/packing.hpp>

namespace sconce::render {
namespace {

/// The twin of packDirection32 in packing.glsl.
uint32_t packDirection(const vec3& v) {
  const vec2 p = vec2(v) / std::max(std::abs(v.x) + std::abs(v.y) + std::abs(v.z), 1e-30F);
  const vec2 folded((1 - std::abs(p.y)) * (p.x >= 0 ? 1.F : -1.F), (1 - std::abs(p.x)) * (p.y >= 0 ? 1.F : -1.F));
  return glm::packSnorm2x16(v.z < 0 ? folded : p);
}

uvec2 packFourShares(const vec4& v) { return {glm::packUnorm2x16({v.x, v.y}), glm::packUnorm2x16({v.z, v.w})}; }

template <class T>
T valueOr(const std::vector<T>& values, std::size_t index, const T& fallback) {
  return values.empty() ? fallback : values[index];
}

GpuAttributes attributesOf(const MeshGeometry& mesh, std::size_t vertex) {
  const vec4 tangent = valueOr(mesh.tangents, vertex, vec4(0));
  return {valueOr(mesh.uv0, vertex, vec2(0)), valueOr(mesh.uv1, vertex, vec2(0)),
          packFourShares(valueOr(mesh.colors, vertex, vec4(1))), packDirection(vec3(tangent)), tangent.w};
}

/// In the order that deform_types.h describes.
uvec4 rigElement(const MeshGeometry& mesh, std::size_t index) {
  if (index < mesh.influences.size()) {
    const auto& [joints, weights] = mesh.influences[index];
    return {joints[0] | uint32_t{joints[1]} << 16, joints[2] | uint32_t{joints[3]} << 16, packFourShares(weights)};
  }
  index -= mesh.influences.size();
  const MorphTarget& target = mesh.morphTargets[index / 3 / mesh.positions.size()];
  const auto& offsets = index % 3 == 0 ? target.positions : index % 3 == 1 ? target.normals : target.tangents;
  return {glm::floatBitsToUint(valueOr(offsets, index / 3 % mesh.positions.size(), vec3(0))), 0};
}

uint32_t shapeOf(const ClusterSpan& children) {
  return children.count | kClusterIsNode | (children.ofNodes ? kClusterOverNodes : 0);
}

GpuCluster describeCluster(const Cluster& cluster, uint32_t number, uint32_t firstIndex) {
  // The cone widens by what bytes lose of it.
  const vec4 cone(vec3(cluster.cone), cluster.cone.w + 0.02F);
  return {cluster.bounds.center(),
          cluster.triangleCount > 0 ? firstIndex + cluster.firstIndex : number - cluster.children.first,
          cluster.bounds.halfSize(),
          render::shapeOf(cluster),
          cluster.own.sphere,
          cluster.coarser.sphere,
          cluster.own.error,
          cluster.coarser.error,
          cluster.stray,
          glm::packSnorm4x8(cone)};
}

}  // namespace

uint32_t shapeOf(const Cluster& cluster) {
  return cluster.triangleCount == 0 ? shapeOf(cluster.children)
                                    : cluster.triangleCount | (cluster.movedBorder ? kClusterMovedBorder : 0);
}

bool MeshPool::update(gpu::Commands& commands, const SceneData& scene, const ChangedSet& changed) {
  places_.resize(scene.meshes.size());
  for (const uint32_t index : changed.indices()) release(places_[index]);
  for (const uint32_t index : changed.indices()) {
    if (scene.meshes[index].geometry) places_[index] = add(commands, scene.meshes[index].geometry);
  }
  return !changed.indices().empty();
}

MeshPlace MeshPool::add(gpu::Commands& commands, const std::shared_ptr<const MeshGeometry>& geometry) {
  const MeshGeometry& mesh = *geometry;
  const std::size_t count = mesh.positions.size() + mesh.movedVertices.size();
  MeshPlace place{geometry};
  place.vertices = vertices_.add(commands, count, [&](std::size_t i) {
    return GpuVertex{mesh.positionOf(i), packDirection(valueOr(mesh.normals, mesh.sourceOf(i), vec3(0, 0, 1)))};
  });
  const bool bare = mesh.uv0.empty() && mesh.uv1.empty() && mesh.colors.empty();
  place.attributes =
      attributes_.add(commands, bare ? 0 : count, [&](std::size_t i) { return attributesOf(mesh, mesh.sourceOf(i)); });
  place.indices = indices_.add(commands, mesh.indices.size(), [&](std::size_t i) { return mesh.indices[i]; });
  place.clusters = clusters_.add(commands, mesh.clusters.size(), [&](std::size_t i) {
    return describeCluster(mesh.clusters[i], static_cast<uint32_t>(i), place.indices.first);
  });
  place.rig = rigs_.add(commands, mesh.influences.size() + 3 * count * mesh.morphTargets.size(),
                        [&](std::size_t i) { return rigElement(mesh, i); });
  place.record = takeRecord();
  describe(place, 0);
  return place;
}

MeshPlace MeshPool::addCopy(gpu::Commands& commands, uint32_t mesh) {
  const MeshPlace& source = places_[mesh];
  return {.geometry = source.geometry,
          .vertices = vertices_.allocate(commands, 2 * source.vertices.count),
          .attributes = attributes_.allocate(commands, source.attributes.count),
          .clusters = clusters_.allocate(commands, source.clusters.count),
          .record = takeRecord()};
}

uint32_t MeshPool::takeRecord() {
  if (freeRecords_.empty()) return recordCount_++;
  const uint32_t record = freeRecords_.back();
  freeRecords_.pop_back();
  return record;
}

void MeshPool::describe(const MeshPlace& place, uint32_t posedInStep) {
  const MeshGeometry& mesh = *place.geometry;
  records_.set(place.record, {place.clusters.first + mesh.root.first, shapeOf(mesh.root), place.clusters.first,
                              place.clusters.count - mesh.nodeCount, radiusOf(mesh),
                              place.vertices.first + place.vertices.count / 2, posedInStep});
}

void MeshPool::release(MeshPlace& place) {
  vertices_.release(place.vertices);
  attributes_.release(place.attributes);
  indices_.release(place.indices);
  clusters_.release(place.clusters);
  rigs_.release(place.rig);
  if (place.record != kNone) freeRecords_.push_back(place.record);
  place = {};
}

void MeshPool::upload(const Uploader& uploader) {
  records_.upload(uploader);
  for (gpu::BufferPool* pool : {&vertices_, &attributes_, &indices_, &clusters_, &rigs_})
    pool->ensureBuffer(uploader.commands);
}

}  // namespace sconce::render
