#include "properties.hpp"

#include "light_units.hpp"
#include "text.hpp"

namespace sconce::cli {
namespace {

glm::mat4 inverseOf(const Mat4& matrix) {
  const glm::mat4 inverse = glm::inverse(toGlm(matrix));
  return std::isnormal(glm::determinant(inverse)) ? inverse : glm::mat4(0);
}

}  // namespace

Json toJson(float value) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value + 0.F).ptr;
  return toNumber<double>({digits.data(), end}).value_or(0);
}

Json toJson(Vec3 value) { return {toJson(value.x), toJson(value.y), toJson(value.z)}; }
Json toJson(Color value) { return toJson(Vec3{value.r, value.g, value.b}); }
Json toJson(Quat value) { return {toJson(value.x), toJson(value.y), toJson(value.z), toJson(value.w)}; }

glm::vec3 toVector(const Json& value) {
  glm::vec3 numbers(value.is_number() ? value.get<float>() : 0);
  for (int i = 0; value.is_array() && i < std::min<int>(3, static_cast<int>(value.size())); ++i)
    numbers[i] = value[i].is_number() ? value[i].get<float>() : 0;
  return numbers;
}

bool isTicked(const Json& value) { return value.is_boolean() ? value.get<bool>() : value == 1; }

bool isTicked(const Json& properties, const char* key) { return properties.contains(key) && isTicked(properties[key]); }

Json marksIn(const std::string& extras) {
  constexpr std::string_view kPrefix = "sconce_";
  Json marks = Json::object();
  const Json all = Json::parse(extras, nullptr, false);
  if (!all.is_object()) return marks;
  for (const auto& member : all.items()) {
    if (member.key().starts_with(kPrefix)) marks[member.key().substr(kPrefix.size())] = member.value();
  }
  return marks;
}

Json propertiesOf(const LightDesc& light, const Flicker& flicker, float unit) {
  const bool area = isAreaLight(light.type), sun = light.type == LightType::kDirectional;
  Json properties{{area ? "shape" : "light", wordFor(light.type)},
                  {area ? "nits" : "intensity", toJson(light.intensity)},
                  {"color", toJson(light.color)},
                  {"range", toJson(light.range / unit)},
                  {"flicker", toJson(flicker.depth)},
                  {"flicker_rate", toJson(flicker.frequency)},
                  {"flicker_seed", flicker.seed},
                  {"fog_scale", toJson(light.fogScale)},
                  {"no_shadow", !light.castsShadow}};
  if (area) properties["size"] = {toJson(light.size.x / unit), toJson(light.size.y / unit)};
  if (!area) properties["radius"] = toJson(light.sourceRadius / (sun ? 1 : unit));
  if (light.type == LightType::kSpot) properties["cone"] = {toJson(light.innerCone), toJson(light.outerCone)};
  return properties;
}

Json propertiesOf(const Node& node, float unit) {
  Json properties = marksIn(node.extras());
  const Transform transform = node.transform();
  properties.update({{"position", toJson(transform.position)},
                     {"rotation", toJson(transform.rotation)},
                     {"scale", toJson(transform.scale)}});
  if (const Light light = node.light(); light.valid())
    properties.update(propertiesOf(light.desc(), light.flicker(), unit));
  return properties;
}

Json propertiesOf(const Surface& surface) {
  constexpr std::array kModes{"opaque", "mask", "blend", "additive"};
  return {{"color", toJson(surface.baseColor)},
          {"alpha", toJson(surface.alpha)},
          {"alpha_mode", kModes.at(static_cast<std::size_t>(surface.alphaMode))},
          {"metallic", toJson(surface.metallic)},
          {"roughness", toJson(surface.roughness)},
          {"emissive", toJson(surface.emissive)},
          {"specular", toJson(surface.specular)},
          {"clearcoat", toJson(surface.clearcoat)},
          {"transmission", toJson(surface.transmission)},
          {"diffuse_transmission", toJson(surface.diffuseTransmission)},
          {"ior", toJson(surface.ior)},
          {"refraction", toJson(surface.refractionStrength)},
          {"thickness", toJson(surface.thickness)},
          {"dispersion", toJson(surface.dispersion)}};
}

ObjectKind kindOf(const Node& node) {
  if (node.light().valid()) return ObjectKind::kLight;
  const std::string extras = node.extras();
  for (const ObjectKind kind :
       {ObjectKind::kFog, ObjectKind::kParticles, ObjectKind::kDecal, ObjectKind::kRoom, ObjectKind::kDoor}) {
    if (!extras.empty() && extras.find("\"sconce_" + std::string(wordFor(kind)) + '"') != std::string::npos)
      return kind;
  }
  return node.instances().empty() ? ObjectKind::kEmpty : ObjectKind::kMesh;
}

const char* wordFor(ObjectKind kind) {
  return std::array{"light", "fog", "particles", "decal", "room", "door", "mesh", "empty"}.at(
      static_cast<std::size_t>(kind));
}

Mat4 parentMatrixOf(const Node& node) { return node.parent().valid() ? node.parent().worldMatrix() : Mat4(); }

Json positionUnder(const Mat4& parent, glm::vec3 place) {
  // Finer steps are only the noise of rays and matrices.
  constexpr double kStepsPerUnit = 1e5;
  const glm::dvec3 local(inverseOf(parent) * glm::vec4(place, 1));
  return toJson(fromGlm(glm::vec3(glm::round(local * kStepsPerUnit) / kStepsPerUnit)));
}

Json aimUnder(const Mat4& parent, glm::vec3 ahead, glm::vec3 up) {
  const glm::mat3 toLocal(inverseOf(parent));
  if (!(glm::length(toLocal * ahead) > 0)) return toJson(Quat());
  return toJson(lookAt({}, fromGlm(glm::normalize(toLocal * ahead)), fromGlm(glm::normalize(toLocal * up))).rotation);
}

}  // namespace sconce::cli
