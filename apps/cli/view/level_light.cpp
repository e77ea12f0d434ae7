#include "level_light.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "vectors.hpp"

namespace sconce::cli {
namespace {

bool nearlyEqual(float a, float b) { return std::abs(a - b) <= 1e-5F * std::max({1.F, std::abs(a), std::abs(b)}); }

bool nearlyEqual(glm::vec3 a, glm::vec3 b) {
  return nearlyEqual(a.x, b.x) && nearlyEqual(a.y, b.y) && nearlyEqual(a.z, b.z);
}

glm::vec3 placeOf(const Transform& transform, const Mat4& parent) {
  return toGlm(parent) * glm::vec4(toGlm(transform.position), 1);
}

/// Of unit length, even under a scale of 0.
glm::vec3 aimOf(const Transform& transform, const Mat4& parent) {
  const auto [x, y, z, w] = transform.rotation;
  const glm::vec3 local = glm::quat(w, x, y, z) * glm::vec3(0, 0, transform.scale.z < 0 ? 1 : -1);
  const glm::vec3 aim = glm::mat3(toGlm(parent)) * local;
  return glm::normalize(glm::length(aim) > 0 ? aim : local);
}

/// Where its local +Y goes, which only an area light shows.
glm::vec3 upOf(const Transform& transform, const Mat4& parent) {
  const auto [x, y, z, w] = transform.rotation;
  const glm::vec3 local = glm::quat(w, x, y, z) * glm::vec3(0, 1, 0), up = glm::mat3(toGlm(parent)) * local;
  return glm::normalize(glm::length(up) > 0 ? up : local);
}

}  // namespace

LightValues LightValues::of(const Light& light) {
  const LightDesc desc = light.desc();
  return {desc.transform,    desc.color,      desc.intensity,   desc.range,   desc.innerCone, desc.outerCone,
          desc.sourceRadius, light.flicker(), desc.castsShadow, desc.enabled, desc.size,      desc.fogScale};
}

void LightValues::applyTo(const Light& light) const {
  // Setting a transform would drop the node's shear, and freeze a clip's present pose into it.
  if (transform != light.transform()) light.setTransform(transform);
  light.setColor(color);
  light.setIntensity(intensity);
  light.setRange(range);
  light.setCone(innerCone, outerCone);
  light.setSourceRadius(sourceRadius);
  light.setSize(size);
  light.setFogScale(fogScale);
  light.setFlicker(flicker);
  light.setCastsShadow(castsShadow);
  light.setEnabled(enabled);
}

LevelLight LevelLight::of(const Light& light) {
  const Node parent = light.node().parent();
  return {light, light.name(), light.type(), LightValues::of(light), parent.valid() ? parent.worldMatrix() : Mat4{}};
}

LightSignature LevelLight::signature() const {
  const glm::vec3 at = placeOf(values.transform, parent), aim = aimOf(values.transform, parent);
  const auto [r, g, b] = values.color;
  return {at.x,
          at.y,
          at.z,
          aim.x,
          aim.y,
          aim.z,
          r,
          g,
          b,
          values.intensity,
          values.range,
          values.innerCone,
          values.outerCone};
}

bool LevelLight::matches(const LightSignature& signature) const {
  return std::ranges::equal(this->signature(), signature, [](float a, float b) { return nearlyEqual(a, b); });
}

Vec3 LevelLight::worldPosition() const { return fromGlm(placeOf(values.transform, parent)); }

SavedLight LevelLight::toWorld(const LightValues& edited) const {
  const Quat rotation = lookAt({}, fromGlm(aimOf(edited.transform, parent)),
                               isAreaLight(type) ? fromGlm(upOf(edited.transform, parent)) : Vec3{0, 1, 0})
                            .rotation;
  return {{.name = name,
           .type = type,
           .transform = {fromGlm(placeOf(edited.transform, parent)), rotation},
           .color = edited.color,
           .intensity = edited.intensity,
           .range = edited.range,
           .innerCone = edited.innerCone,
           .outerCone = edited.outerCone,
           .castsShadow = edited.castsShadow,
           .sourceRadius = edited.sourceRadius,
           .fogScale = edited.fogScale,
           .size = edited.size},
          edited.flicker};
}

LightValues LevelLight::fromWorld(const SavedLight& saved) const {
  const LightDesc& desc = saved.desc;
  LightValues edited{values.transform,  desc.color,    desc.intensity,   desc.range, desc.innerCone, desc.outerCone,
                     desc.sourceRadius, saved.flicker, desc.castsShadow, true,       desc.size,      desc.fogScale};
  // What was not moved keeps the level's own numbers, and under a flattened parent nothing can be moved.
  if (glm::determinant(toGlm(parent)) == 0) return edited;
  const auto toLocal = std::bit_cast<Mat4>(glm::inverse(toGlm(parent)));
  if (!nearlyEqual(toGlm(desc.transform.position), placeOf(values.transform, parent))) {
    edited.transform.position = fromGlm(placeOf(desc.transform, toLocal));
  }
  const bool rolled = isAreaLight(type) && !nearlyEqual(upOf(desc.transform, {}), upOf(values.transform, parent));
  if (rolled || !nearlyEqual(aimOf(desc.transform, {}), aimOf(values.transform, parent))) {
    const Vec3 up = isAreaLight(type) ? fromGlm(upOf(desc.transform, toLocal)) : Vec3{0, 1, 0};
    const float mirror = values.transform.scale.z < 0 ? -1 : 1;
    edited.transform.rotation = lookAt({}, fromGlm(aimOf(desc.transform, toLocal) * mirror), up).rotation;
  }
  return edited;
}

}  // namespace sconce::cli
