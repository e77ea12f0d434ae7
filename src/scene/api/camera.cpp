#include <cmath>

#include "core/convert.hpp"
#include "scene/access.hpp"
#include "scene/camera_view.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

using enum HandleKind;

std::uint32_t foregroundNodeOf(const SceneState& scene, std::uint32_t camera) {
  const std::optional<SlotRef>& node = scene.cameras[camera].foregroundNode;
  return node && scene.nodes.holds(*node) ? node->index : kNone;
}

/// Scaling about the eye leaves the picture as it is, and scaling across the view's axis changes the field of view.
void fitForeground(SceneState& scene, std::uint32_t camera) {
  const std::uint32_t node = foregroundNodeOf(scene, camera);
  if (node == kNone) return;
  const Lens& lens = scene.cameras[camera].data.lens;
  const auto [verticalFov, scale, ignored] = scene.cameras[camera].foreground;
  const bool ownFov = verticalFov > 0 && lens.projection == Projection::kPerspective;
  const float across = ownFov ? scale * std::tan(lens.verticalFov / 2) / std::tan(verticalFov / 2) : scale;
  scene.setLocal(node, toPose({.scale = {across, across, scale}}));
}

}  // namespace

Lens Camera::lens() const {
  const auto [scene, camera] = SceneAccess::resolve(*this, kCamera);
  return scene.cameras[camera].data.lens;
}

void Camera::setLens(const Lens& lens) const {
  const auto [scene, camera] = SceneAccess::resolve(*this, kCamera);
  check(lens);
  scene.cameras[camera].data.lens = lens;
  fitForeground(scene, camera);
}

CameraLayers Camera::layers() const {
  const auto [scene, camera] = SceneAccess::resolve(*this, kCamera);
  return scene.cameras[camera].layers;
}

void Camera::setLayers(const CameraLayers& layers) const {
  const auto [scene, camera] = SceneAccess::resolve(*this, kCamera);
  scene.cameras[camera].layers = layers;
}

Node Camera::setForeground(const Foreground& foreground) const {
  const auto [scene, camera] = SceneAccess::resolve(*this, kCamera);
  if (foreground.verticalFov != 0)
    checkRange(foreground.verticalFov, "a foreground's verticalFov, in radians,", 1e-6, 3.1415);
  checkRange(foreground.scale, "a foreground's scale", 0.01F, 1);
  CameraState& state = scene.cameras[camera];
  if (state.data.lens.projection != Projection::kPerspective) refuse("a foreground needs a perspective lens");
  if (foregroundNodeOf(scene, camera) == kNone) {
    const std::uint32_t node = scene.nodes.add({});
    scene.setParent(node, state.node);
    state.foregroundNode = scene.nodes.refTo(node);
  }
  state.foreground = foreground;
  fitForeground(scene, camera);
  return foregroundNode();
}

Foreground Camera::foreground() const {
  const auto [scene, camera] = SceneAccess::resolve(*this, kCamera);
  return scene.cameras[camera].foreground;
}

Node Camera::foregroundNode() const {
  const auto [scene, camera] = SceneAccess::resolve(*this, kCamera);
  return SceneAccess::make<Node>(scene, kNode, foregroundNodeOf(scene, camera));
}

Ray Camera::rayThrough(Vec2 pixel, Size picture) const {
  const auto [scene, camera] = SceneAccess::resolve(*this, kCamera);
  check(Vec3{pixel.x, pixel.y, 0}, "a pixel's position");
  checkPositive(picture.width, "a picture's width");
  checkPositive(picture.height, "a picture's height");
  const glm::vec2 size(picture.width, picture.height);
  const CameraView view(scene.cameras[camera].data.lens, scene.worldMatrixOf(scene.cameras[camera].node),
                        size.x / size.y);
  return view.rayThrough((2.0F * toGlm(pixel) / size - 1.0F) * glm::vec2(1, -1));
}

void Camera::remove() const {
  const auto [scene, camera] = SceneAccess::resolve(*this, kCamera);
  const std::uint32_t node = scene.cameras[camera].node;
  if (scene.nodes[node].dedicated) return scene.removeNode(node);
  scene.removeNode(foregroundNodeOf(scene, camera));
  scene.removeCamera(camera);
}

}  // namespace sconce
