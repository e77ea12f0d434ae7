#include "render/gpu_scene/mesh_pool.hpp"

#include <glm/packing.hpp>

namespace sconce::render {
namespace {

/// The twin of packDirection32 in packing.glsl.
uint32_t packDirection(const vec3& v) {
  const vec2 p = vec2(v) / std::max(std::abs(v.x) + std::abs(v.y) + std::abs(v.z), 1e-30F);
  const vec2 folded((1 - std::abs(p.y)) * (p.x >= 0 ? 1.F : -1.F), (1 - std::abs(p.x)) * (p.y >= 0 ? 1.F : -1.F));
  // As packSnorm2x16, which calls the C library to round and takes several times as long.
  const vec2 scaled = 32767.F * (v.z < 0 ? folded : p);
  const auto rounded = [](float x) { return static_cast<uint16_t>(static_cast<int>(x + std::copysign(0.5F, x))); };
  return rounded(scaled.x) | (uint32_t{rounded(scaled.y)} << 16);
}

uvec2 packFourShares(const vec4& v) { return {glm::packUnorm2x16({v.x, v.y}), glm::packUnorm2x16({v.z, v.w})}; }

template <class T>
T valueOr(const std::vector<T>& values, std::size_t index, const T& fallback) {
  return values.empty() ? fallback : values[index];
}

std::size_t vertexCountOf(const MeshGeometry& mesh) { return mesh.positions.size() + mesh.movedVertices.size(); }

uint32_t attributeWordsOf(const MeshGeometry& mesh) {
  if (!mesh.uv1.empty() || !mesh.colors.empty()) return kLongAttributeWords;
  return mesh.uv0.empty() ? 0 : kShortAttributeWords;
}

std::array<uint32_t, kLongAttributeWords> attributesOf(const MeshGeometry& mesh, std::size_t vertex) {
  const vec4 tangent = valueOr(mesh.tangents, vertex, vec4(0));
  const uint32_t signs = tangent.w == 0 ? 0 : tangent.w < 0 ? kTangentExists | kTangentReversed : kTangentExists;
  const uvec2 uv0 = glm::floatBitsToUint(valueOr(mesh.uv0, vertex, vec2(0)));
  const uvec2 uv1 = glm::floatBitsToUint(valueOr(mesh.uv1, vertex, vec2(0)));
  const uvec2 color = mesh.colors.empty() ? uvec2(~0U) : packFourShares(mesh.colors[vertex]);
  return {uv0.x,   uv0.y,  (packDirection(vec3(tangent)) & ~(kTangentExists | kTangentReversed)) | signs, uv1.x, uv1.y,
          color.x, color.y};
}

/// Elements, in the order of MeshPool::pools.
std::array<std::size_t, 5> needsOf(const MeshGeometry& mesh) {
  const std::size_t count = vertexCountOf(mesh);
  return {count, count * attributeWordsOf(mesh), mesh.indices.size(), mesh.clusters.size(),
          mesh.influences.size() + 3 * count * mesh.morphTargets.size()};
}

/// In the order that deform_types.h describes.
uvec4 rigElement(const MeshGeometry& mesh, std::size_t index) {
  if (index < mesh.influences.size()) {
    const auto& [joints, weights] = mesh.influences[index];
    return {joints[0] | (uint32_t{joints[1]} << 16), joints[2] | (uint32_t{joints[3]} << 16), packFourShares(weights)};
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
  // The normal cone is widened by its quantisation error.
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

void MeshPool::forget(MeshPlace& place) {
  if (place.record != kNone) bvhWords_ -= wordsWithNodeList(place.geometry->bvh);
  dropped_ -= place.dropped ? 1 : 0;
  release(place);
}

bool MeshPool::fits(const gpu::Device& device, const MeshGeometry& mesh, const Needs& promised) {
  // An eighth of each buffer is left for posed copies and the instances' trees.
  const uint64_t limit = device.largestBuffer() / 8 * 7;
  for (std::size_t i = 0; i < promised.size(); ++i) {
    if (pools()[i]->bytesWith(promised[i] + needsOf(mesh)[i]) > limit) return false;
  }
  return (bvhWords_ + wordsWithNodeList(mesh.bvh)) * sizeof(uvec4) <= limit;
}

void MeshPool::admit(const gpu::Device& device, MeshPlace& place, Needs& promised) {
  place.dropped = !fits(device, *place.geometry, promised);
  if (place.dropped) {
    place.geometry = buildMeshGeometry({.positions = std::vector<Vec3>(3)});
    ++dropped_;
  }
  for (std::size_t i = 0; i < promised.size(); ++i) promised[i] += needsOf(*place.geometry)[i];
  bvhWords_ += wordsWithNodeList(place.geometry->bvh);
}

bool MeshPool::update(gpu::Commands& commands, const SceneData& scene, const ChangedSet& changed) {
  places_.resize(scene.meshes.size());
  for (const uint32_t index : changed.indices()) expect(scene, index);
  Needs total{};
  for (const uint32_t index : changed.indices()) {
    if (places_[index].geometry) admit(commands.device(), places_[index], total);
  }
  for (std::size_t i = 0; i < total.size(); ++i) pools()[i]->reserve(commands, total[i]);
  UploadBudget unlimited;
  for (const uint32_t index : changed.indices()) {
    if (!places_[index].geometry) continue;
    allocate(commands, places_[index]);
    send(commands, places_[index], unlimited);
  }
  return !changed.indices().empty();
}

void MeshPool::expect(const SceneData& scene, uint32_t mesh) {
  places_.resize(scene.meshes.size());
  forget(places_[mesh]);
  places_[mesh].geometry = scene.meshes[mesh].geometry;
}

bool MeshPool::stream(gpu::Commands& commands, uint32_t mesh, UploadBudget& budget) {
  MeshPlace& place = places_[mesh];
  if (place.record == kNone) {
    Needs promised{};
    // The pools grow one after another, since each copies all that it holds.
    for (std::size_t i = 0; i < promised.size() && fits(commands.device(), *place.geometry, promised); ++i) {
      if (!pools()[i]->reserveAhead(commands, needsOf(*place.geometry)[i])) return false;
    }
    admit(commands.device(), place, promised);
    allocate(commands, place);
  }
  return send(commands, place, budget);
}

uint32_t MeshPlace::firstAttributes() const {
  if (attributes.count == 0) return kNone;
  return attributes.first | (attributeWordsOf(*geometry) == kLongAttributeWords ? kLongAttributes : 0);
}

void MeshPool::allocate(gpu::Commands& commands, MeshPlace& place) {
  const Needs needs = needsOf(*place.geometry);
  const std::array ranges{&place.vertices, &place.attributes, &place.indices, &place.clusters, &place.rig};
  for (std::size_t i = 0; i < needs.size(); ++i) *ranges[i] = pools()[i]->allocate(commands, needs[i]);
  place.record = takeRecord();
  describe(place, 0);
}

bool MeshPool::send(gpu::Commands& commands, MeshPlace& place, UploadBudget& budget) {
  const MeshGeometry& mesh = *place.geometry;
  bool whole = true;
  auto sent = place.sent.begin();
  const auto sendSome = [&](gpu::BufferPool& pool, gpu::BufferPool::Range range, const auto& make) {
    const uint32_t count = budget.take(range.count - *sent, pool.elementBytes());
    pool.write(commands, range, *sent, count, make);
    *sent += count;
    whole = *sent++ == range.count && whole;
  };
  sendSome(vertices_, place.vertices, [&](std::size_t i) {
    return GpuVertex{mesh.positionOf(i), packDirection(valueOr(mesh.normals, mesh.sourceOf(i), vec3(0, 0, 1)))};
  });
  std::array<uint32_t, kLongAttributeWords> packed{};
  sendSome(attributes_, place.attributes, [&, words = attributeWordsOf(mesh), vertex = kNone](std::size_t i) mutable {
    const auto word = static_cast<uint32_t>(i);
    if (std::exchange(vertex, word / words) != word / words) packed = attributesOf(mesh, mesh.sourceOf(vertex));
    return packed[word % words];
  });
  sendSome(indices_, place.indices, [&](std::size_t i) { return mesh.indices[i]; });
  sendSome(clusters_, place.clusters, [&](std::size_t i) {
    return describeCluster(mesh.clusters[i], static_cast<uint32_t>(i), place.indices.first);
  });
  sendSome(rigs_, place.rig, [&](std::size_t i) { return rigElement(mesh, i); });
  return whole;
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

void MeshPool::describe(const MeshPlace& place, uint32_t posedInFrame) {
  const MeshGeometry& mesh = *place.geometry;
  records_.set(place.record, {place.clusters.first + mesh.root.first, shapeOf(mesh.root), place.clusters.first,
                              place.clusters.count - mesh.nodeCount, radiusOf(mesh),
                              place.vertices.first + place.vertices.count / 2, posedInFrame});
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
  for (gpu::BufferPool* pool : pools()) pool->ensureBuffer(uploader.commands);
}

}  // namespace sconce::render
