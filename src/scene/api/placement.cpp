#include "core/convert.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

using enum HandleKind;

/// What `pick(NodeState, index)` finds on each of a placement's nodes, unless that is kNone.
template <class Public, class Pick>
std::vector<Public> listOnNodes(const Placement& placement, HandleKind kind, const Pick& pick) {
  const auto [scene, index] = SceneAccess::resolve(placement, kPlacement);
  std::vector<Public> handles;
  for (const std::uint32_t node : scene.nodesOf(index)) {
    const std::uint32_t picked = pick(scene.nodes[node], node);
    if (picked != kNone) handles.push_back(SceneAccess::make<Public>(scene, kind, picked));
  }
  return handles;
}

/// Calls `visit(SceneState, index)` for each of a placement's instances that is left.
template <class Visit>
void forEachInstance(const Placement& placement, const Visit& visit) {
  const auto [scene, index] = SceneAccess::resolve(placement, kPlacement);
  for (const SlotRef instance : scene.placements[index].instances) {
    if (scene.instances.holds(instance)) visit(scene, instance.index);
  }
}

}  // namespace

Animator Placement::animator() const {
  const auto [scene, index] = SceneAccess::resolve(*this, kPlacement);
  return SceneAccess::make<Animator>(scene, kAnimator, index);
}

Node Placement::node(std::string_view name) const {
  const auto [scene, index] = SceneAccess::resolve(*this, kPlacement);
  const PlacementState& placement = scene.placements[index];
  // The file's own come first, and need no list.
  for (const std::uint32_t node : placement.nodes) {
    if (node != kNone && !name.empty() && scene.nameOf(node) == name)
      return SceneAccess::make<Node>(scene, kNode, node);
  }
  std::vector<std::string> names;
  for (const std::uint32_t node : scene.nodesOf(index)) {
    if (!name.empty() && scene.nameOf(node) == name) return SceneAccess::make<Node>(scene, kNode, node);
    names.emplace_back(scene.nameOf(node));
  }
  refuseName("node or joint", name, placement.model->data.source, names);
}

std::vector<Node> Placement::nodes() const {
  return listOnNodes<Node>(*this, kNode, [](const NodeState&, std::uint32_t node) { return node; });
}

std::vector<Instance> Placement::instances() const {
  std::vector<Instance> handles;
  forEachInstance(*this, [&](const SceneState& scene, std::uint32_t instance) {
    handles.push_back(SceneAccess::make<Instance>(scene, kInstance, instance));
  });
  return handles;
}

std::vector<Light> Placement::lights() const {
  return listOnNodes<Light>(*this, kLight, [](const NodeState& node, std::uint32_t) { return node.light; });
}

std::vector<Camera> Placement::cameras() const {
  return listOnNodes<Camera>(*this, kCamera, [](const NodeState& node, std::uint32_t) { return node.camera; });
}

std::vector<Node> Placement::joints() const {
  const auto [scene, index] = SceneAccess::resolve(*this, kPlacement);
  const PlacementState& placement = scene.placements[index];
  const Rig& rig = placement.model->rig;
  std::vector<Node> handles;
  for (const std::uint32_t joint : rig.skinJoints()) {
    const std::uint32_t node = placement.nodes[rig.joints[joint].node];
    if (node != kNone) handles.push_back(SceneAccess::make<Node>(scene, kNode, node));
  }
  return handles;
}

Box Placement::bounds() const {
  forEachInstance(
      *this, [](SceneState& scene, std::uint32_t instance) { scene.poser.settle(scene.instances[instance].node); });
  SceneAccess::resolve(*this).scene.flush();
  Aabb bounds;
  forEachInstance(*this, [&](const SceneState& scene, std::uint32_t instance) {
    if (scene.data.instances[instance].drawn) bounds.add(scene.data.instances[instance].bounds);
  });
  return bounds.empty() ? Box{} : fromGlm(bounds);
}

void Placement::setVisible(bool visible) const { node().setVisible(visible); }

void Placement::setCastsShadow(bool castsShadow) const {
  forEachInstance(
      *this, [&](SceneState& scene, std::uint32_t instance) { scene.instances.setCastsShadow(instance, castsShadow); });
}

void Placement::setLayers(LayerMask layers) const {
  forEachInstance(*this,
                  [&](SceneState& scene, std::uint32_t instance) { scene.instances.setLayers(instance, layers); });
}

void Placement::setTint(Color tint) const {
  tint = accepted(tint, "a tint");
  forEachInstance(*this,
                  [&](SceneState& scene, std::uint32_t instance) { scene.instances.setTint(instance, toGlm(tint)); });
}

void Placement::setVariant(std::string_view name) const {
  const Target target = SceneAccess::resolve(*this, kPlacement);
  const LoadedModel& model = *target.scene.placements[target.index].model;
  const std::vector<std::string>& variants = model.data.variants;
  const std::size_t variant = name.empty() ? variants.size() : std::ranges::find(variants, name) - variants.begin();
  if (!name.empty() && variant == variants.size()) refuseName("variant", name, model.data.source, variants);
  forEachInstance(*this, [&](SceneState& scene, std::uint32_t instance) {
    const PrimitiveData& primitive = *scene.instances[instance].primitive;
    if (primitive.variantMaterials.empty()) return;
    const std::uint32_t chosen =
        variant < primitive.variantMaterials.size() ? primitive.variantMaterials[variant] : kNone;
    scene.instances.setMaterial(instance, model.materials[chosen == kNone ? primitive.material : chosen]);
    const auto& geometry =
        variant < primitive.variantGeometries.size() ? primitive.variantGeometries[variant] : primitive.geometry;
    scene.instances.setMesh(instance, model.meshes.at(geometry.get()));
  });
}

void Placement::remove() const { node().remove(); }

}  // namespace sconce
