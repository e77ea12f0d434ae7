#include "render/passes/debug/world_views.hpp"

#include <algorithm>

#include "core/convert.hpp"
#include "scene/scene_state.hpp"

namespace sconce::render {
namespace {

using glm::vec3;

constexpr DebugStyle kThin{.width = 1}, kThinOnTop{.width = 1, .onTop = true};
constexpr Rgba kKeptGreen{90, 255, 120}, kMarkYellow{255, 220, 60};

void drawOctree(const OctreeLayout& tree, uint32_t index, std::size_t depth, const Frustum& frustum,
                const DebugDrawer& drawer) {
  constexpr std::array<Rgba, 6> kByDepth{
      {{255, 80, 80}, {255, 170, 50}, {240, 240, 70}, {90, 230, 110}, {70, 200, 255}, {190, 130, 255}}};
  if (index == kNone) return;
  const OctreeNode& node = tree.nodes[index];
  if (node.bounds.empty() || !frustum.touches(node.bounds)) return;
  const Rgba color = kByDepth[depth % kByDepth.size()];
  drawer.box(fromGlm(node.bounds), color);
  // A node's edges are mostly inside walls.
  drawer.box(fromGlm(node.bounds), {color.r, color.g, color.b, 70}, kThinOnTop);
  for (const uint32_t child : node.children) drawOctree(tree, child, depth + 1, frustum, drawer);
}

void drawInstanceBounds(const SceneData& scene, const Frustum& frustum, const DebugDrawer& drawer) {
  for (const InstanceRecord& instance : scene.instances) {
    if (instance.drawn && frustum.touches(instance.bounds)) drawer.box(fromGlm(instance.bounds), kKeptGreen, kThin);
  }
}

void drawLightVolume(const LightRecord& light, const DebugDrawer& drawer) {
  const float peak = std::max({light.intensity.r, light.intensity.g, light.intensity.b, 1e-20F});
  const glm::vec<3, uint8_t> hue(255.F * glm::sqrt(light.intensity / peak));
  const Rgba color{hue.r, hue.g, hue.b};
  const Vec3 position = fromGlm(light.position), direction = fromGlm(light.direction);
  if (light.type == LightType::kDirectional) {
    drawer.arrow(position, position + direction, color, kThinOnTop);
  } else if (light.type == LightType::kSpot) {
    drawer.cone(position, position + direction * (light.range * std::cos(light.outerCone)),
                light.range * std::sin(light.outerCone), color, kThin);
  } else {
    if (isAreaLight(light.type)) drawer.sphere({position, light.sourceRadius}, color, kThinOnTop);
    drawer.sphere({position, light.range}, color, kThin);
  }
}

void drawLightVolumes(const SceneData& scene, const Frustum& frustum, const DebugDrawer& drawer) {
  for (const LightRecord& light : scene.lights) {
    const bool near = light.type == LightType::kDirectional ||
                      frustum.touches({light.position - light.range, light.position + light.range});
    if (light.shining && near) drawLightVolume(light, drawer);
  }
}

void drawSkeleton(SceneState& scene, const PlacementState& placement, const DebugDrawer& drawer) {
  const Rig& rig = placement.model->rig;
  std::vector<std::optional<Vec3>> places(rig.joints.size());
  for (const Rig::Skin& skin : rig.skins) {
    for (const uint32_t joint : skin.joints) {
      const uint32_t node = placement.nodes[rig.joints[joint].node];
      if (node != kNone) places[joint] = fromGlm(vec3(std::bit_cast<glm::vec4>(scene.worldMatrixOf(node).origin)));
    }
  }
  for (std::size_t joint = 0; joint < places.size(); ++joint) {
    const std::optional<Vec3>& place = places[joint];
    if (!place) continue;
    drawer.line(*place, *place, {255, 255, 255}, {.width = 6, .onTop = true});
    const uint32_t parent = rig.joints[joint].parent;
    if (parent != kNone)
      drawer.line(places[parent].value_or(*place), *place, {70, 200, 255}, {.width = 2, .onTop = true});
  }
}

}  // namespace

void WorldViews::draw(DebugView view, SceneState& scene, const Eye& eye, const DebugDrawer& drawer) {
  if (view != DebugView::kFrustum) frozen_.reset();
  if (view == DebugView::kOctree)
    drawOctree(scene.data.instanceTree, scene.data.instanceTree.root, 0, eye.frustum, drawer);
  if (view == DebugView::kBounds) drawInstanceBounds(scene.data, eye.frustum, drawer);
  if (view == DebugView::kLights) drawLightVolumes(scene.data, eye.frustum, drawer);
  if (view == DebugView::kFrustum) {
    const Eye& frozen = frozen_ ? *frozen_ : frozen_.emplace(eye);
    drawer.frustum(frozen.world, frozen.lens, frozen.aspect, kMarkYellow, {.width = 2, .onTop = true});
    drawInstanceBounds(scene.data, frozen.frustum, drawer);
  }
  if (view == DebugView::kSkeletons) {
    for (uint32_t i = 0; i < scene.placements.end(); ++i) {
      if (scene.placements.alive(i)) drawSkeleton(scene, scene.placements[i], drawer);
    }
  }
}

}  // namespace sconce::render
