#pragma once

#include "scene/hierarchy.hpp"
#include "scene/octree.hpp"
#include "scene/resource_store.hpp"

namespace sconce {

struct InstanceState {
  Aabb localBounds;  ///< In the current pose.
  std::uint32_t node = kNone, nextOnNode = kNone;
  const PrimitiveData* primitive = nullptr;  ///< If it came from a file.
  float margin = 0;                          ///< Metres around its bounds, for an effect that moves vertices.
  bool visible = true;
  bool skinned = false;  ///< Its matrix is its placement's, as glTF ignores a skinned node's own.
};

/// Keeps the instance records and their octree in step.
class InstanceStore : public Pool<InstanceState> {
 public:
  InstanceStore(SceneData& data, ChangeLog& changes, ResourceStore& resources, Hierarchy& nodes)
      : data_(data),
        changes_(changes),
        resources_(resources),
        nodes_(nodes),
        tree_(data.instanceTree, changes.instanceTree) {}

  /// It is drawn once its node has been marked as moved, and flushed.
  std::uint32_t create(std::uint32_t node, std::uint32_t mesh, std::uint32_t material);
  void destroy(std::uint32_t instance);

  void setMaterial(std::uint32_t instance, std::uint32_t material);
  /// For one of the same shape.
  void setMesh(std::uint32_t instance, std::uint32_t mesh);
  void setCastsShadow(std::uint32_t instance, bool castsShadow);
  void setLayers(std::uint32_t instance, LayerMask layers);
  void setTint(std::uint32_t instance, const glm::vec3& tint);
  void setMargin(std::uint32_t instance, float metres);
  void place(std::uint32_t instance, const Matrix& world, bool nodeVisible);
  /// Says that its pose and `localBounds` have changed.
  void reshape(std::uint32_t instance);

  [[nodiscard]] Octree& tree() { return tree_; }
  [[nodiscard]] std::uint64_t triangleCount() const { return triangleCount_; }

 private:
  SceneData& data_;
  ChangeLog& changes_;
  ResourceStore& resources_;
  Hierarchy& nodes_;
  Octree tree_;
  std::uint64_t triangleCount_ = 0;
};

}  // namespace sconce
