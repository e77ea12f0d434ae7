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
  scene.poser.invalidateReach(node);
}

void Node::remove() const {
  const auto [scene, node] = SceneAccess::resolve(*this, kNode);
  checkNoSkinNeeds(scene, node);
  scene.removeNode(node);
}

}  // namespace sconce
