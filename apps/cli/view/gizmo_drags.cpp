#include <imgui.h>

#include <algorithm>

#include "gizmo.hpp"
#include "scene_queries.hpp"

namespace sconce::cli {
namespace {

using Changes = std::vector<std::pair<Named, Json>>;

/// With Ctrl held.
float snapped(float value, float step) { return ImGui::GetIO().KeyCtrl ? std::round(value / step) * step : value; }

/// A light grows by what softens or widens it, since scale changes none.
Json sizedLight(const Json& light, glm::vec3 factors, float factor) {
  if (light.contains("size")) {
    const bool round = light["shape"] == "disc" || light["shape"] == "sphere";
    const glm::vec3 size = glm::clamp(toVector(light["size"]) * (round ? glm::vec3(factor) : factors), 1e-3F, 1e4F);
    return {{"size", {toJson(size.x), toJson(size.y)}}};
  }
  if (light.contains("cone")) {
    const glm::vec3 cone = glm::min(toVector(light["cone"]) * factor, std::numbers::pi_v<float> / 2);
    return {{"cone", {toJson(cone.x), toJson(cone.y)}}};
  }
  return {{"radius", toJson(std::min(std::max(light["radius"].get<float>(), 0.02F) * factor, 1e3F))}};
}

}  // namespace

float Gizmo::along(int axis, const Screen& screen, glm::vec2 mouse) const {
  const Ray ray = screen.rayThrough(mouse);
  const glm::vec3 direction = start_.axes[axis], sight = toGlm(ray.direction),
                  across = direction - sight * glm::dot(direction, sight);
  return glm::dot(toGlm(ray.origin) - start_.pivot, across) / std::max(glm::dot(across, across), 1e-4F);
}

Changes Gizmo::move(int handle, const Scene& scene, const Screen& screen, const Editor& editor, glm::vec2 mouse) const {
  constexpr float kLampClearance = 0.25F;
  const Ray ray = screen.rayThrough(mouse);
  const ObjectKind kind = kindOf(editor.nodeOf(starts_.back().object));
  std::optional<RayHit> hit;
  glm::vec3 shift;
  if (handle != kMiddle) {
    shift = start_.axes[handle] * snapped(along(handle, screen, mouse) - along(handle, screen, pressedAt_), 0.1F);
  } else {
    hit = firstHit(scene, ray, std::numeric_limits<float>::infinity(), [&](const Instance& instance) {
      return instance.layers() != 0 && !editor.isSelected(editor.objectOf(instance.node()).value_or(Named()));
    });
    // Over nothing, it keeps its distance.
    const glm::vec3 ahead = forwardOf(screen.camera.worldMatrix());
    const float distance = glm::dot(start_.pivot - toGlm(ray.origin), ahead) / glm::dot(toGlm(ray.direction), ahead);
    shift = toGlm(hit ? hit->position + hit->normal * (kind == ObjectKind::kLight ? kLampClearance : 0)
                      : ray.origin + ray.direction * distance) -
            start_.pivot;
  }
  Changes changes;
  for (const Start& start : starts_) {
    Json& change =
        changes.emplace_back(start.object, Json{{"position", positionUnder(start.parent, start.place + shift)}}).second;
    if (!hit || kind != ObjectKind::kDecal || starts_.size() > 1) continue;
    const glm::vec3 normal = toGlm(hit->normal),
                    top = std::abs(normal.y) > 0.9F ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
    change["rotation"] = aimUnder(start.parent, top - normal * glm::dot(top, normal), normal);
  }
  return changes;
}

Changes Gizmo::turn(int axis, const Screen& screen, glm::vec2 mouse) const {
  const glm::vec3 about = start_.axes[axis];
  const glm::vec2 middle = screen.project(start_.pivot).value_or(mouse), from = pressedAt_ - middle,
                  to = mouse - middle;
  const float facing = glm::dot(about, toGlm(screen.rayThrough(middle).direction));
  float angle = std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to)) * (facing > 0 ? 1.F : -1.F);
  // A ring that is seen from its edge is rolled, as a wheel would be.
  if (std::abs(facing) < 0.2F) {
    const glm::vec3 rolling = glm::cross(about, -toGlm(screen.rayThrough(middle).direction));
    const glm::vec2 way = screen.project(start_.pivot + rolling * start_.length).value_or(middle) - middle;
    angle = glm::dot(mouse - pressedAt_, way) / std::max(glm::dot(way, way), 1.F);
  }
  angle = snapped(angle, glm::radians(15.F));

  Changes changes;
  for (const Start& start : starts_) {
    const glm::mat3 parent(toGlm(start.parent));
    const float handedness = glm::determinant(parent);
    if (!std::isnormal(handedness)) continue;
    const glm::quat own(start.properties["rotation"][3].get<float>(), toVector(start.properties["rotation"]));
    const glm::quat turned =
        glm::angleAxis(handedness > 0 ? angle : -angle, glm::normalize(glm::inverse(parent) * about)) * own;
    Json& change = changes.emplace_back(start.object, Json{{"rotation", toJson(fromGlm(turned))}}).second;
    if (starts_.size() > 1)
      change["position"] =
          positionUnder(start.parent, start_.pivot + glm::angleAxis(angle, about) * (start.place - start_.pivot));
  }
  return changes;
}

Changes Gizmo::size(int handle, const Screen& screen, glm::vec2 mouse) const {
  const glm::vec2 moved = mouse - pressedAt_;
  const float wanted = handle == kMiddle ? std::exp2((moved.x - moved.y) / (6 * ImGui::GetFontSize()))
                                         : along(handle, screen, mouse) / along(handle, screen, pressedAt_);
  const float factor = std::fmin(std::fmax(snapped(wanted, 0.1F), 0.01F), 100.F);
  glm::vec3 factors(handle == kMiddle ? factor : 1);
  if (handle != kMiddle) factors[handle] = factor;
  Changes changes;
  for (const Start& start : starts_) {
    const Json& own = start.properties;
    const bool isLight = own.contains("range");
    changes.emplace_back(
        start.object,
        isLight ? sizedLight(own, factors, factor)
        : own.contains("particles")
            ? Json{{"particles_scale", toJson(std::clamp(own.value("particles_scale", 1.F) * factor, 0.01F, 100.F))}}
            : Json{{"scale", toJson(fromGlm(toVector(own["scale"]) * factors))}});
  }
  return changes;
}

}  // namespace sconce::cli
