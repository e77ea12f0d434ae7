#include "picking.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "scene_queries.hpp"

namespace sconce::cli {
namespace {

constexpr float kMarkedMetres = 40;
/// More would bury the picture. The nearest are drawn, and the others can still be clicked.
constexpr std::size_t kMaxDots = 100;
/// A light shows through this much of what is before it, such as its own bulb.
constexpr float kFixtureMetres = 0.35F;
constexpr float kMarkPixels = 7, kPickPixels = 12;
constexpr Rgba kSelectionOrange{255, 160, 40};

struct Mark {
  Node node;
  glm::vec3 place;
};

std::vector<Mark> marksFor(const Scene& scene, const Camera& camera) {
  const glm::vec3 eye = toGlm(camera.worldPosition());
  std::vector<Mark> marks;
  const auto add = [&](const Node& node) {
    const glm::vec3 offset = toGlm(node.worldPosition()) - eye;
    const float distance = glm::length(offset);
    const bool flat = camera.lens().projection == Projection::kOrthographic;
    const glm::vec3 away = flat ? forwardOf(camera.worldMatrix()) : offset / distance;
    if (distance > 1e-3F && !node.lookName().empty())
      marks.push_back({node, eye + offset - away * std::min(kFixtureMetres, distance / 2)});
  };
  for (const Light& light : scene.query(Sphere{fromGlm(eye), kMarkedMetres}).lights) add(light.node());
  for (const FogVolume& volume : scene.fogVolumes()) add(volume.node());
  for (const Emitter& emitter : scene.emitters()) add(emitter.node());
  for (const Decal& decal : scene.decals()) add(decal.node().parent());
  return marks;
}

void markShape(const Light& light, const DebugStyle& style, const DebugDrawer& drawer) {
  const Vec2 size = light.desc().size;
  const Vec3 place = light.worldPosition();
  if (light.type() == LightType::kSphere) return drawer.sphere({place, size.x / 2}, kSelectionOrange, style);
  const Mat4 world = light.worldMatrix();
  const bool disc = light.type() == LightType::kDisc;
  const int corners = disc ? 32 : 4;
  const auto corner = [&](int i) {
    const float angle = 2 * std::numbers::pi_v<float> * (static_cast<float>(i) + 0.5F) / static_cast<float>(corners);
    const glm::vec2 turn(std::cos(angle), std::sin(angle)),
        at = 0.5F * (disc ? turn * size.x : glm::sign(turn) * glm::vec2(size.x, size.y));
    return place + fromGlm(axisOf(world, 0) * at.x + axisOf(world, 1) * at.y);
  };
  for (int i = 0; i < corners; ++i) drawer.line(corner(i), corner(i + 1), kSelectionOrange, style);
}

void markLight(const Light& light, const DebugStyle& tested, const DebugStyle& onTop, const DebugDrawer& drawer) {
  const Vec3 place = light.worldPosition(), ahead = fromGlm(forwardOf(light.worldMatrix()));
  const LightDesc desc = light.desc();
  if (light.type() == LightType::kPoint) {
    if (desc.sourceRadius > 0) drawer.sphere({place, desc.sourceRadius}, kSelectionOrange, onTop);
    if (desc.range > 0) drawer.sphere({place, desc.range}, kSelectionOrange, tested);
    return;
  }
  drawer.arrow(place, place + ahead, kSelectionOrange, onTop);
  if (isAreaLight(light.type())) markShape(light, onTop, drawer);
  if (light.type() != LightType::kSpot) return;
  const float length = desc.range > 0 ? desc.range : std::min(light.range(), 3.F);
  for (const float angle : {desc.innerCone, desc.outerCone})
    drawer.cone(place, place + ahead * (length * std::cos(angle)), length * std::sin(angle), kSelectionOrange, tested);
}

}  // namespace

std::optional<RayHit> surfaceAt(glm::vec2 point, const Screen& screen, const Scene& scene) {
  return firstHit(scene, screen.rayThrough(point), std::numeric_limits<float>::infinity(),
                  [](const Instance& instance) { return instance.layers() != 0; });
}

Node dotAt(glm::vec2 point, const Screen& screen, float scale, const Scene& scene) {
  const Ray ray = screen.rayThrough(point);
  const std::optional<RayHit> hit = surfaceAt(point, screen, scene);
  Node nearest;
  float leastMiss = kPickPixels * scale / screen.pixelRatio;
  for (const auto& [node, place] : marksFor(scene, screen.camera)) {
    const std::optional<glm::vec2> shown = screen.project(place);
    if (!shown || glm::distance(*shown, point) >= leastMiss ||
        (hit && glm::distance(place, toGlm(ray.origin)) > hit->distance))
      continue;
    nearest = node;
    leastMiss = glm::distance(*shown, point);
  }
  return nearest;
}

void markObjects(const Scene& scene, const Screen& screen, float scale, const DebugDrawer& drawer) {
  std::vector<Mark> marks = marksFor(scene, screen.camera);
  std::erase_if(marks, [&](const Mark& mark) { return !screen.shows(mark.place); });
  const glm::vec3 eye = toGlm(screen.camera.worldPosition());
  const std::span nearest = std::span(marks).first(std::min(marks.size(), kMaxDots));
  std::ranges::nth_element(marks, marks.begin() + std::ssize(nearest), {},
                           [&](const Mark& mark) { return glm::distance(mark.place, eye); });
  for (const Mark& mark : nearest) {
    const Vec3 place = fromGlm(mark.place);
    drawer.line(place, place, {0, 0, 0, 200}, {.width = (kMarkPixels + 4) * scale});
    drawer.line(place, place, mark.node.light().valid() ? Rgba{255, 240, 170} : Rgba{150, 210, 255},
                {.width = kMarkPixels * scale});
  }
}

void markSelection(const Editor& editor, float scale, const DebugDrawer& drawer) {
  const DebugStyle tested{.width = 1.5F * scale}, onTop{.width = 1.5F * scale, .onTop = true};
  for (const Named& object : editor.selection()) {
    const Node node = editor.nodeOf(object);
    const ObjectKind kind = kindOf(node);
    for (const Instance& instance : node.instances()) drawer.box(instance.bounds(), kSelectionOrange, onTop);
    if (kind == ObjectKind::kMesh || kind == ObjectKind::kDoor) continue;
    drawer.line(node.worldPosition(), node.worldPosition(), kSelectionOrange,
                {.width = (kMarkPixels + 4) * scale, .onTop = true});
    if (kind == ObjectKind::kLight) markLight(node.light(), tested, onTop, drawer);
    if (kind == ObjectKind::kFog || kind == ObjectKind::kDecal || kind == ObjectKind::kRoom)
      drawer.box({{-1, -1, -1}, {1, 1, 1}}, node.worldMatrix(), kSelectionOrange, onTop);
  }
}

void markRoomsAndSolids(const LevelDesc& level, float scale, const DebugDrawer& drawer) {
  constexpr Rgba kRoomBlue{90, 190, 255}, kSolidViolet{200, 130, 255};
  const DebugStyle onTop{.width = 1.5F * scale, .onTop = true};
  for (const RoomDesc& room : level.rooms) {
    for (const Box& volume : room.volumes) {
      drawer.box(volume, kRoomBlue, onTop);
      drawer.label((volume.min + volume.max) * 0.5F, room.name, kRoomBlue, onTop);
    }
  }
  for (const Solid& solid : level.solids) drawer.box(solid.box, solid.toWorld, kSolidViolet, {.width = 1.5F * scale});
}

std::optional<Box> selectionBounds(const Editor& editor) {
  std::optional<Box> all;
  const auto add = [&](const Box& box) {
    const Box old = all.value_or(box);
    all = {fromGlm(glm::min(toGlm(old.min), toGlm(box.min))), fromGlm(glm::max(toGlm(old.max), toGlm(box.max)))};
  };
  for (const Named& object : editor.selection()) {
    const Node node = editor.nodeOf(object);
    const Vec3 place = node.worldPosition(), room{0.7F, 0.7F, 0.7F};
    if (node.instances().empty()) add({place - room, place + room});
    for (const Instance& instance : node.instances()) add(instance.bounds());
  }
  return all;
}

}  // namespace sconce::cli
