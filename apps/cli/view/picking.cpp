#include "picking.hpp"

#include <cmath>

#include "vectors.hpp"

namespace sconce::cli {
namespace {

constexpr float kMarkedMetres = 40;
/// A light shows through this much of what is before it, such as its own bulb.
constexpr float kFixtureMetres = 0.35F;
constexpr float kMarkPixels = 7, kPickPixels = 12;
constexpr Rgba kSelectionOrange{255, 160, 40};

struct Mark {
  Light light;
  glm::vec3 place;
};

std::vector<Mark> marksFor(const Scene& scene, const Camera& camera) {
  const glm::vec3 eye = toGlm(camera.worldPosition());
  std::vector<Mark> marks;
  for (const Light& light : scene.query(Sphere{fromGlm(eye), kMarkedMetres}).lights) {
    const glm::vec3 offset = toGlm(light.worldPosition()) - eye;
    const float distance = glm::length(offset);
    const bool flat = camera.lens().projection == Projection::kOrthographic;
    const glm::vec3 away = flat ? forwardOf(camera.worldMatrix()) : offset / distance;
    if (distance > 0) marks.push_back({light, eye + offset - away * std::min(kFixtureMetres, distance / 2)});
  }
  return marks;
}

void markShape(const Light& light, const DebugStyle& style, const DebugDrawer& drawer) {
  const Vec2 size = light.desc().size;
  const Vec3 place = light.worldPosition();
  if (light.type() == LightType::kSphere) return drawer.sphere({place, size.x / 2}, kSelectionOrange, style);
  const glm::mat4 world = toGlm(light.worldMatrix());
  const bool disc = light.type() == LightType::kDisc;
  const int corners = disc ? 32 : 4;
  const auto corner = [&](int i) {
    const float angle = 2 * std::numbers::pi_v<float> * (static_cast<float>(i) + 0.5F) / static_cast<float>(corners);
    const glm::vec2 turn(std::cos(angle), std::sin(angle)),
        at = 0.5F * (disc ? turn * size.x : glm::sign(turn) * glm::vec2(size.x, size.y));
    return place + fromGlm(glm::normalize(glm::vec3(world[0])) * at.x + glm::normalize(glm::vec3(world[1])) * at.y);
  };
  for (int i = 0; i < corners; ++i) drawer.line(corner(i), corner(i + 1), kSelectionOrange, style);
}

}  // namespace

void selectAt(Vec2 pixel, Size picture, float scale, const Scene& scene, const Camera& camera, Editor& editor) {
  const Ray ray = camera.rayThrough(pixel, picture);
  const Ray beside = camera.rayThrough({pixel.x + kPickPixels * scale, pixel.y}, picture);
  const auto pointOn = [](const Ray& r, float t) { return toGlm(r.origin) + glm::normalize(toGlm(r.direction)) * t; };
  const std::optional<RayHit> hit = scene.raycast(ray);
  Light nearest;
  float minMiss = 1;
  for (const auto& [light, place] : marksFor(scene, camera)) {
    const float along = glm::dot(place - toGlm(ray.origin), glm::normalize(toGlm(ray.direction)));
    const glm::vec3 passing = pointOn(ray, along);
    const float miss = glm::distance(place, passing) / glm::distance(pointOn(beside, along), passing);
    if (along <= 0 || (hit && along > hit->distance) || !(miss < minMiss)) continue;
    nearest = light;
    minMiss = miss;
  }
  editor.select(nearest, hit && !nearest.valid() ? hit->instance : Instance());
}

void markLights(const Scene& scene, const Camera& camera, float scale, const DebugDrawer& drawer) {
  for (const Mark& mark : marksFor(scene, camera)) {
    const Vec3 place = fromGlm(mark.place);
    drawer.line(place, place, {0, 0, 0, 200}, {.width = (kMarkPixels + 4) * scale});
    drawer.line(place, place, {255, 240, 170}, {.width = kMarkPixels * scale});
  }
}

void markSelection(const Editor& editor, float scale, const DebugDrawer& drawer) {
  const DebugStyle tested{.width = 1.5F * scale}, onTop{.width = 1.5F * scale, .onTop = true};
  if (editor.instance().valid()) drawer.box(editor.instance().bounds(), kSelectionOrange, onTop);
  const Light& light = editor.light();
  if (!light.valid()) return;
  const Vec3 place = light.worldPosition(), ahead = fromGlm(forwardOf(light.worldMatrix()));
  drawer.line(place, place, kSelectionOrange, {.width = (kMarkPixels + 4) * scale, .onTop = true});
  drawer.label(place, light.name() + "\n", kSelectionOrange, onTop);
  if (light.type() == LightType::kPoint) return drawer.sphere({place, light.range()}, kSelectionOrange, tested);
  drawer.arrow(place, place + ahead, kSelectionOrange, onTop);
  if (isAreaLight(light.type())) markShape(light, onTop, drawer);
  if (light.type() != LightType::kSpot) return;
  for (const float angle : {light.desc().innerCone, light.desc().outerCone}) {
    drawer.cone(place, place + ahead * (light.range() * std::cos(angle)), light.range() * std::sin(angle),
                kSelectionOrange, tested);
  }
}

std::optional<Box> selectionBounds(const Editor& editor) {
  if (editor.instance().valid()) return editor.instance().bounds();
  if (!editor.light().valid()) return std::nullopt;
  const Vec3 place = editor.light().worldPosition(), room{0.7F, 0.7F, 0.7F};
  return Box{place - room, place + room};
}

}  // namespace sconce::cli
