#include "core/convert.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {

Node Spatial::node() const {
  const auto [scene, node] = SceneAccess::resolveNode(*this);
  return SceneAccess::make<Node>(scene, HandleKind::kNode, node);
}

Placement Spatial::placement() const {
  auto [scene, node] = SceneAccess::resolveNode(*this);
  while (scene.nodes[node].placement == kNone && scene.nodes[node].parent != kNone) node = scene.nodes[node].parent;
  return SceneAccess::make<Placement>(scene, HandleKind::kPlacement, scene.nodes[node].placement);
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

}  // namespace sconce
