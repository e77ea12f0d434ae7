// Adding objects, aiming lights, and looking through one.

#include <algorithm>

#include "light_units.hpp"
#include "picking.hpp"
#include "viewer.hpp"

namespace sconce::cli {
namespace {

Json aimOf(const Node& light, glm::vec3 ahead) {
  return aimUnder(parentMatrixOf(light), light.transform().scale.z < 0 ? -ahead : ahead);
}

}  // namespace

RayHit Viewer::spotAhead() const {
  const Vec3 eye = navigator_.camera().worldPosition(), ahead = fromGlm(forwardOf(navigator_.camera().worldMatrix()));
  return scene_.raycast({eye, ahead}).value_or(RayHit{.distance = 3, .position = eye + ahead * 3, .normal = {0, 1, 0}});
}

void Viewer::addLight(LightType type) {
  const LevelFiles::File& file = level_.files().front();
  const glm::vec3 ahead = forwardOf(navigator_.camera().worldMatrix());
  const glm::vec3 place =
      toGlm(navigator_.camera().worldPosition()) + ahead * std::min(spotAhead().distance * 0.7F, 3.F);
  // It shows at the present exposure: a white wall a metre away gets about ten times the metered luminance.
  const float candela = std::max(std::round(30 * view_.statistics().meteredLuminance), 1.F);
  Json light{{isAreaLight(type) ? "shape" : "light", wordFor(type)}, {"position", positionUnder(file.toWorld, place)}};
  if (type != LightType::kPoint) light["rotation"] = aimUnder(file.toWorld, ahead);
  if (type == LightType::kSpot) light["cone"] = {0.4, 0.6};
  if (isAreaLight(type)) {
    const Vec2 size = type == LightType::kTube ? Vec2{1.2F, 0.04F} : Vec2{0.5F, 0.5F};
    light.update({{"size", {toJson(size.x / file.unit), toJson(size.y / file.unit)}},
                  {"nits", toJson(std::round(candela / (size.x * size.y)))}});
  } else {
    light["intensity"] = toJson(type == LightType::kDirectional ? candela / 4 : candela);
  }
  editor_.add("Light", light);
  editTabWanted_ = true;
}

void Viewer::addFog() {
  const LevelFiles::File& file = level_.files().front();
  editor_.add("Fog", {{"fog", "box"},
                      {"fog_density", toJson(0.3F * file.unit)},
                      {"scale", toJson(1.5F / file.unit)},
                      {"position", positionUnder(file.toWorld, toGlm(spotAhead().position))}});
}

void Viewer::addParticles(const char* preset) {
  const LevelFiles::File& file = level_.files().front();
  const RayHit spot = spotAhead();
  editor_.add("Particles", {{"particles", preset},
                            {"position", positionUnder(file.toWorld, toGlm(spot.position + spot.normal * 0.05F))},
                            {"rotation", aimUnder(file.toWorld, {0, 0, -1})}});
}

void Viewer::addDecal() {
  const LevelFiles::File& file = level_.files().front();
  const RayHit spot = spotAhead();
  const glm::vec3 normal = toGlm(spot.normal), top = glm::cross(normal, axisOf(navigator_.camera().worldMatrix(), 0));
  editor_.add("Decal",
              {{"position", positionUnder(file.toWorld, toGlm(spot.position))},
               {"rotation", aimUnder(file.toWorld, top, normal)},
               {"scale", toJson(Vec3{0.5F, 0.2F, 0.5F} * (1 / file.unit))}},
              {{"color", {0.5, 0.05, 0.03}}, {"alpha_mode", "blend"}});
}

void Viewer::aimAt(glm::vec3 target) {
  std::vector<std::pair<Named, Json>> changes;
  for (const Named& object : editor_.selection()) {
    const Node node = editor_.nodeOf(object);
    // A sun has no place, so it shines from the eye.
    const bool sun = node.light().valid() && node.light().type() == LightType::kDirectional;
    const glm::vec3 from = toGlm(sun ? navigator_.camera().worldPosition() : node.worldPosition());
    if (node.light().valid()) changes.emplace_back(object, Json{{"rotation", aimOf(node, target - from)}});
  }
  editor_.edit(changes);
}

void Viewer::toggleLookingThrough() {
  if (const std::optional<Ride> ride = std::exchange(ride_, std::nullopt)) {
    navigator_.standAt(ride->cameraBefore, ride->fovBefore);
  } else {
    const Light light = editor_.selection().empty() ? Light() : editor_.nodeOf(editor_.selection().back()).light();
    if (!light.valid()) return say("Select a light to look through");
    ride_ = {editor_.selection().back(), navigator_.camera().worldMatrix(), navigator_.camera().lens().verticalFov};
    navigator_.standAt(light.worldMatrix(),
                       light.type() == LightType::kSpot ? std::clamp(2.2F * light.desc().outerCone, 0.2F, 2.4F) : 1.2F);
  }
  view_.cut();
}

void Viewer::steer(float seconds) {
  if (ride_ && !editor_.isSelected(ride_->light)) toggleLookingThrough();
  const Steering wishes = steering(seconds);
  navigator_.update(wishes);
  if (!ride_ || wishes == Steering()) return;
  const Node node = editor_.nodeOf(ride_->light);
  const Mat4 world = navigator_.camera().worldMatrix();
  editor_.edit({{ride_->light,
                 {{"position", positionUnder(parentMatrixOf(node), toGlm(world)[3])},
                  {"rotation", aimOf(node, forwardOf(world))}}}});
}

}  // namespace sconce::cli
