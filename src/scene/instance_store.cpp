#include "scene/instance_store.hpp"

#include <utility>

namespace sconce {
namespace {

/// Squashed to a plane a mesh still shows; squashed to a line or a point it does not.
bool keepsArea(const Affine& m) {
  const glm::vec3 nothing(0);
  return glm::cross(m[0], m[1]) != nothing || glm::cross(m[1], m[2]) != nothing || glm::cross(m[2], m[0]) != nothing;
}

Aabb grown(const Aabb& box, float margin) { return {box.min - margin, box.max + margin}; }

}  // namespace

std::uint32_t InstanceStore::create(std::uint32_t node, std::uint32_t mesh, std::uint32_t material) {
  const MeshGeometry& geometry = *data_.meshes[mesh].geometry;
  const std::uint32_t instance = add({geometry.bounds, node, nodes_[node].firstInstance});
  nodes_[node].firstInstance = instance;
  nodes_.markCarrier(node);
  recordAt(data_.instances, instance) = {.mesh = mesh, .material = material, .generation = generation(instance)};
  if (geometry.updatable) {
    UpdatableMesh& updatable = resources_.updatableMeshes.at(mesh);
    updatable.instances.push_back(instance);
    data_.instances[instance].deformation = updatable.deformation();
    (*this)[instance].localBounds = updatable.bounds();
  }
  ++resources_.meshes[mesh].users;
  ++resources_.materials[material].users;
  triangleCount_ += triangleCountOf(geometry);
  changes_.instances.add(instance);
  return instance;
}

void InstanceStore::destroy(std::uint32_t instance) {
  std::uint32_t* link = &nodes_[(*this)[instance].node].firstInstance;
  while (*link != instance) link = &(*this)[*link].nextOnNode;
  *link = (*this)[instance].nextOnNode;

  InstanceRecord& record = data_.instances[instance];
  triangleCount_ -= triangleCountOf(*data_.meshes[record.mesh].geometry);
  if (data_.meshes[record.mesh].geometry->updatable)
    std::erase(resources_.updatableMeshes.at(record.mesh).instances, instance);
  resources_.releaseMesh(record.mesh);
  resources_.releaseMaterial(record.material);
  tree_.erase(instance);
  remove(instance);
  if (count() == 0) ++data_.emptyings;
  record = {.generation = generation(instance)};
  changes_.instances.add(instance);
}

void InstanceStore::setMaterial(std::uint32_t instance, std::uint32_t material) {
  InstanceRecord& record = data_.instances[instance];
  if (record.material == material) return;
  ++resources_.materials[material].users;
  resources_.releaseMaterial(record.material);
  record.material = material;
  changes_.instances.add(instance);
}

void InstanceStore::setMesh(std::uint32_t instance, std::uint32_t mesh) {
  InstanceRecord& record = data_.instances[instance];
  if (record.mesh == mesh) return;
  ++resources_.meshes[mesh].users;
  resources_.releaseMesh(std::exchange(record.mesh, mesh));
  changes_.instances.add(instance);
}

void InstanceStore::setCastsShadow(std::uint32_t instance, bool castsShadow) {
  if (std::exchange(data_.instances[instance].castsShadow, castsShadow) != castsShadow)
    changes_.instances.add(instance);
}

void InstanceStore::setLayers(std::uint32_t instance, LayerMask layers) {
  if (std::exchange(data_.instances[instance].layers, layers) != layers) changes_.instances.add(instance);
}

void InstanceStore::setTint(std::uint32_t instance, const glm::vec3& tint) {
  if (std::exchange(data_.instances[instance].tint, tint) != tint) changes_.instances.add(instance);
}

void InstanceStore::setMargin(std::uint32_t instance, float metres) {
  const float change = metres - std::exchange((*this)[instance].margin, metres);
  InstanceRecord& record = data_.instances[instance];
  if (change == 0 || !record.drawn) return;
  record.bounds = grown(record.bounds, change);
  tree_.set(instance, record.bounds);
  changes_.instances.add(instance);
}

void InstanceStore::place(std::uint32_t instance, const Matrix& world, bool nodeVisible) {
  const InstanceState& state = (*this)[instance];
  InstanceRecord& record = data_.instances[instance];
  const Affine matrix = toAffine(world);
  const Aabb bounds = grown(transformBox(world, state.localBounds), state.margin);
  const bool drawn =
      nodeVisible && state.visible && !state.localBounds.empty() && withinWorld(bounds) && keepsArea(matrix);
  if (record.world == matrix && record.bounds == bounds && record.drawn == drawn) return;
  record.world = matrix;
  record.bounds = bounds;
  record.drawn = drawn;
  changes_.instances.add(instance);
  if (drawn) {
    tree_.set(instance, bounds);
  } else {
    tree_.erase(instance);
  }
}

void InstanceStore::reshape(std::uint32_t instance) {
  changes_.instances.add(instance);
  const InstanceState& state = (*this)[instance];
  InstanceRecord& record = data_.instances[instance];
  const Aabb bounds = grown(transformBox(toMatrix(record.world), state.localBounds), state.margin);
  // Whether it is drawn may change, and that depends on the nodes above it.
  if (!record.drawn || state.localBounds.empty() || !withinWorld(bounds)) return nodes_.markMoved(state.node);
  record.bounds = bounds;
  tree_.set(instance, bounds);
}

}  // namespace sconce
