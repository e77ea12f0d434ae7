#include "core/convert.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

using enum HandleKind;

/// Where a node's morph weights are in its model's pose.
std::span<float> weightsOf(const SceneState& scene, std::uint32_t node, std::vector<float>& all) {
  const Rig::Joint& joint = scene.placements[scene.nodes[node].placement].model->rig.joints[scene.jointOf(node)];
  return std::span(all).subspan(joint.firstWeight, joint.weightCount);
}

}  // namespace

Node Spatial::node() const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  return SceneAccess::make<Node>(scene, kNode, node);
}

Placement Spatial::placement() const {
  auto [scene, node] = SceneAccess::resolveNode(*this);
  while (scene.nodes[node].placement == kNone && scene.nodes[node].parent != kNone) node = scene.nodes[node].parent;
  return SceneAccess::make<Placement>(scene, kPlacement, scene.nodes[node].placement);
}

std::string Spatial::name() const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  std::string_view name = scene.nameOf(node);
  if (name.empty() && scene.nodes[node].light != kNone) name = scene.lights[scene.nodes[node].light].desc.name;
  if (name.empty() && scene.nodes[node].camera != kNone) name = scene.cameras[scene.nodes[node].camera].data.name;
  return std::string(name);
}

void Spatial::setName(std::string name) const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  scene.nodeNames[node] = std::move(name);
}

Transform Spatial::transform() const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  if (scene.jointOf(node) != kNone) scene.poser.settle(node);
  return toTransform(scene.nodes[node].local);
}

void Spatial::setTransform(const Transform& transform) const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  check(transform);
  scene.setLocal(node, toPose(transform));
}

void Spatial::setPosition(Vec3 position) const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  check(position, "a position");
  JointPose local = scene.unanimatedOf(node);
  local.translation = toFloat4(toGlm(position));
  Matrix* matrix = scene.nodes[node].matrix.get();
  if (matrix) matrix->origin = local.translation;
  scene.setLocal(node, local, matrix);
}

void Spatial::setRotation(Quat rotation) const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  check(Transform{.rotation = rotation});
  JointPose local = scene.unanimatedOf(node);
  local.rotation = toPose({.rotation = rotation}).rotation;
  scene.setLocal(node, local);
}

void Spatial::setMatrix(const Mat4& matrix) const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  check(matrix);
  const Matrix exact = toMatrix(Affine(toGlm(matrix)));
  scene.setLocal(node, decompose(exact), &exact);
}

Mat4 Spatial::worldMatrix() const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  return fromGlm(glm::mat4(toAffine(scene.worldMatrixOf(node))));
}

Vec3 Spatial::worldPosition() const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  return fromGlm(toVec3(scene.worldMatrixOf(node).origin));
}

void Spatial::attachTo(const Spatial& parent) const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  const Target above = SceneAccess::resolveNode(parent);
  SceneAccess::checkScene(above, scene);
  scene.setParent(node, above.index);
}

void Spatial::attachInPlace(const Spatial& parent) const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  const Target above = SceneAccess::resolveNode(parent);
  SceneAccess::checkScene(above, scene);
  const std::optional<Matrix> toParent = inverseOf(scene.worldMatrixOf(above.index));
  if (!toParent) refuse("nothing can stay in place under a parent with a scale of 0");
  const Matrix local = *toParent * scene.worldMatrixOf(node);
  scene.setParent(node, above.index);
  scene.setLocal(node, decompose(local), &local);
}

void Spatial::detach() const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  if (scene.nodes[node].parent == kNone) return;
  const Matrix world = scene.worldMatrixOf(node);
  scene.setParent(node, kNone);
  scene.setLocal(node, decompose(world), &world);
}

Node Node::parent() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  return SceneAccess::make<Node>(scene, kNode, scene.nodes[node].parent);
}

std::vector<Node> Node::children() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  std::vector<Node> found;
  for (std::uint32_t child = scene.nodes[node].firstChild; child != kNone; child = scene.nodes[child].nextSibling) {
    found.push_back(SceneAccess::make<Node>(scene, kNode, child));
  }
  std::reverse(found.begin(), found.end());
  return found;
}

std::vector<Instance> Node::instances() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  std::vector<Instance> found;
  for (std::uint32_t i = scene.nodes[node].firstInstance; i != kNone; i = scene.instances[i].nextOnNode) {
    found.push_back(SceneAccess::make<Instance>(scene, kInstance, i));
  }
  std::reverse(found.begin(), found.end());
  return found;
}

Light Node::light() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  return SceneAccess::make<Light>(scene, kLight, scene.nodes[node].light);
}

std::string Node::extras() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  return std::string(scene.extrasOf(node));
}

bool Node::visible() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  return scene.nodes[node].visible;
}

void Node::setVisible(bool visible) const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  if (scene.nodes[node].visible == visible) return;
  scene.nodes[node].visible = visible;
  scene.nodes.markMoved(node);
}

std::vector<std::string> Node::morphNames() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  const NodeData* file = scene.fileNode(node);
  if (!file || file->mesh == kNone || scene.jointOf(node) == kNone) return {};
  PlacementState& placement = scene.placements[scene.nodes[node].placement];
  std::vector<std::string> names = placement.model->data.meshes[file->mesh].morphNames;
  names.resize(weightsOf(scene, node, placement.morphWeights).size());
  return names;
}

std::vector<float> Node::morphWeights() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  if (scene.jointOf(node) == kNone) return {};
  scene.poser.settle(node);
  const std::span<float> weights = weightsOf(scene, node, scene.placements[scene.nodes[node].placement].morphWeights);
  return {weights.begin(), weights.end()};
}

void Node::setMorphWeights(std::span<const float> weights) const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  const std::uint32_t placement = scene.nodes[node].placement;
  std::span<float> own;
  if (scene.jointOf(node) != kNone) own = weightsOf(scene, node, scene.placements[placement].unanimated.morphWeights);
  if (weights.size() != own.size()) {
    refuse("'" + name() + "' has " + std::to_string(own.size()) + " morph targets, not " +
           std::to_string(weights.size()));
  }
  for (const float weight : weights) checkRange(weight, "a morph weight");
  if (std::ranges::equal(weights, own)) return;
  std::ranges::copy(weights, own.begin());
  scene.poser.markStale(placement);
  scene.poser.forgetReach(node);
}

void Node::remove() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  checkNoSkinNeeds(scene, node);
  scene.removeNode(node);
}

Mesh Instance::mesh() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  return SceneAccess::make<Mesh>(scene, kMesh, scene.data.instances[instance].mesh);
}

Material Instance::material() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  return SceneAccess::make<Material>(scene, kMaterial, scene.data.instances[instance].material);
}

void Instance::setMaterial(const Material& material) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  scene.instances.setMaterial(instance, SceneAccess::indexIn(scene, material, kMaterial));
}

bool Instance::visible() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  return scene.instances[instance].visible;
}

void Instance::setVisible(bool visible) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  if (scene.instances[instance].visible == visible) return;
  scene.instances[instance].visible = visible;
  scene.nodes.markMoved(scene.instances[instance].node);
}

bool Instance::castsShadow() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  return scene.data.instances[instance].castsShadow;
}

void Instance::setCastsShadow(bool castsShadow) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  scene.instances.setCastsShadow(instance, castsShadow);
}

LayerMask Instance::layers() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  return scene.data.instances[instance].layers;
}

void Instance::setLayers(LayerMask layers) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  scene.instances.setLayers(instance, layers);
}

Color Instance::tint() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  const glm::vec3& tint = scene.data.instances[instance].tint;
  return {tint.r, tint.g, tint.b};
}

void Instance::setTint(Color tint) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  tint = accepted(tint, "a tint");
  scene.instances.setTint(instance, toGlm(tint));
}

Box Instance::bounds() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  scene.poser.settle(scene.instances[instance].node);
  scene.flush();
  return scene.instances[instance].localBounds.empty() ? Box{} : fromGlm(scene.data.instances[instance].bounds);
}

void Instance::remove() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, kInstance);
  const std::uint32_t node = scene.instances[instance].node;
  if (scene.nodes[node].dedicated) return scene.removeNode(node);
  scene.instances.destroy(instance);
}

}  // namespace sconce
