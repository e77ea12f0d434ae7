#pragma once

#include "gpu/buffer_pool.hpp"
#include "render/gpu_scene/deform_types.h"
#include "render/gpu_scene/table.hpp"
#include "render/gpu_scene/upload_budget.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// As GpuCluster has it.
uint32_t shapeOf(const Cluster& cluster);
/// As GpuMesh has it.
inline float radiusOf(const MeshGeometry& mesh) { return std::max(glm::length(mesh.bounds.halfSize()), 1e-18F); }

/// The 16-byte words that a mesh's BVH takes on the GPU, with the list of its nodes.
inline std::size_t wordsWithNodeList(const Bvh& tree) { return tree.words.size() + (tree.nodes.size() + 3) / 4; }

/// Where a mesh lies in the pools.
struct MeshPlace {
  std::shared_ptr<const MeshGeometry> geometry;
  gpu::BufferPool::Range vertices, attributes, indices, clusters, rig;
  uint32_t record = kNone;  ///< Among the GpuMesh records.

  std::array<uint32_t, 5> sent = {};  ///< Of those five ranges, the elements that have been uploaded.

  bool dropped = false;  ///< It found no room, so `geometry` is a triangle with no area.

  /// As GpuInstance has it.
  [[nodiscard]] uint32_t firstAttributes() const;
};

/// All geometry, in a few buffers that one draw or dispatch can read together.
class MeshPool {
 public:
  /// Returns whether any mesh came or went.
  bool update(gpu::Commands& commands, const SceneData& scene, const ChangedSet& changed);

  /// In place of `update` for a new mesh: lets go of what had its index, and sends nothing yet.
  void expect(const SceneData& scene, uint32_t mesh);
  /// Sends as much of such a mesh as the budget allows. Returns whether it is whole.
  bool stream(gpu::Commands& commands, uint32_t mesh, UploadBudget& budget);

  /// Meshes that the device's largest buffers have no room for. They are not drawn.
  [[nodiscard]] uint32_t dropped() const { return dropped_; }

  [[nodiscard]] const MeshPlace& operator[](uint32_t mesh) const { return places_[mesh]; }
  [[nodiscard]] std::size_t size() const { return places_.size(); }

  /// Room for a deformed copy of a mesh, with its pose of now and that of before. It has no indices of its own.
  MeshPlace addCopy(gpu::Commands& commands, uint32_t mesh);
  /// Notes the frame in which a copy was posed.
  void describe(const MeshPlace& place, uint32_t posedInFrame);
  void release(MeshPlace& place);

  /// Sends what `update` and `describe` have changed. The buffers are there from then on.
  void upload(const Uploader& uploader);
  [[nodiscard]] const gpu::Buffer& vertices() const { return vertices_.buffer(); }
  [[nodiscard]] const gpu::Buffer& attributes() const { return attributes_.buffer(); }
  [[nodiscard]] const gpu::Buffer& indices() const { return indices_.buffer(); }
  [[nodiscard]] const gpu::Buffer& clusters() const { return clusters_.buffer(); }
  [[nodiscard]] const gpu::Buffer& rigs() const { return rigs_.buffer(); }
  [[nodiscard]] const gpu::Buffer& records() const { return records_.buffer(); }

 private:
  using Needs = std::array<std::size_t, 5>;  // Elements, in the order of `pools`.

  void forget(MeshPlace& place);
  /// Whether the device's largest buffers can hold it, besides what is `promised`.
  bool fits(const gpu::Device& device, const MeshGeometry& mesh, const Needs& promised);
  /// Accepts the mesh, or drops it if it does not fit, and adds what it needs to `promised`.
  void admit(const gpu::Device& device, MeshPlace& place, Needs& promised);
  void allocate(gpu::Commands& commands, MeshPlace& place);
  bool send(gpu::Commands& commands, MeshPlace& place, UploadBudget& budget);
  uint32_t takeRecord();
  std::array<gpu::BufferPool*, 5> pools() { return {&vertices_, &attributes_, &indices_, &clusters_, &rigs_}; }

  gpu::BufferPool vertices_{"vertices", sizeof(GpuVertex)};
  gpu::BufferPool attributes_{"vertex attributes", sizeof(uint32_t)};
  gpu::BufferPool indices_{"indices", sizeof(uint32_t)};
  gpu::BufferPool clusters_{"clusters", sizeof(GpuCluster)};
  gpu::BufferPool rigs_{"skins and morph targets", sizeof(uvec4)};
  Table<GpuMesh> records_{"meshes"};
  std::vector<MeshPlace> places_;
  std::vector<uint32_t> freeRecords_;
  uint32_t recordCount_ = 0, dropped_ = 0;
  uint64_t bvhWords_ = 0;  // Of all meshes, which SceneBvh keeps in one buffer too.
};

}  // namespace sconce::render
