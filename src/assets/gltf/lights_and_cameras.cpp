#include "assets/gltf/lights_and_cameras.hpp"

#include <cmath>
#include <numbers>

namespace sconce::gltf {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

/// Reads the numbers of one object, and warns of those it has to replace.
struct RangeKeeper {
  std::string_view kind;
  Json object;
  std::size_t index;
  Warnings& warnings;

  void warn(std::string_view key) const {
    warnings.add(labelOf(kind, object, index) + ": " + inQuotes(key) + " is out of range and was replaced");
  }

  [[nodiscard]] float clamped(std::string_view key, float value, float low, float high) const {
    // Rounding puts a right angle just past its limit.
    if (value < low - 1e-4F || value > high + 1e-4F) warn(key);
    return std::clamp(value, low, high);
  }

  [[nodiscard]] float between(std::string_view key, float value, float low, float high, float fallback) const {
    if (value > low && value < high) return value;
    warn(key);
    return fallback;
  }
};

LightDesc readLight(Json json, const RangeKeeper& keeper) {
  constexpr float kLargest = 1e15F;
  LightDesc light{.name = nameOf(json)};
  const std::string_view type = json.need("type").string();
  if (type == "spot") {
    light.type = LightType::kSpot;
    const Json spot = json["spot"];
    light.outerCone = keeper.clamped("outerConeAngle", spot["outerConeAngle"].number(kPi / 4), 0, kPi / 2);
    light.innerCone = keeper.clamped("innerConeAngle", spot["innerConeAngle"].number(), 0, light.outerCone);
  } else if (type == "directional") {
    light.type = LightType::kDirectional;
  } else if (type != "point") {
    json.fail(inQuotes(type) + " is not a type of light");
  }
  auto color = json["color"].numbers<3>({1, 1, 1});
  for (float& value : color) value = keeper.clamped("color", value, 0, kLargest);
  light.color = std::bit_cast<Color>(color);
  light.intensity = keeper.clamped("intensity", json["intensity"].number(1), 0, kLargest);
  // Exporters spell "no range" as 0 or as a huge number.
  if (const float range = json["range"].number(); range < kLargest)
    light.range = keeper.clamped("range", range, 0, kLargest);
  return light;
}

Lens readLens(Json json, const RangeKeeper& keeper) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity(), kLargest = 1e15F;
  const std::string_view type = json.need("type").string();
  if (type != "perspective" && type != "orthographic") json.fail(inQuotes(type) + " is not a type of camera");
  const Json fields = json.need(type);
  Lens lens;
  if (type == "perspective") {
    lens.verticalFov = keeper.between("yfov", fields.need("yfov").number(), 0, kPi, lens.verticalFov);
    lens.nearPlane = keeper.between("znear", fields["znear"].number(), 0, kLargest, lens.nearPlane);
    if (const float far = fields["zfar"].number(kInfinity); far < kLargest) {
      lens.farPlane = keeper.between("zfar", far, lens.nearPlane, kLargest, kInfinity);
    }
  } else {
    lens.projection = Projection::kOrthographic;
    lens.height = 2 * keeper.between("ymag", std::abs(fields.need("ymag").number()), 0, kLargest, 1);
    lens.nearPlane = keeper.clamped("znear", fields["znear"].number(), 0, kLargest);
    lens.farPlane =
        keeper.between("zfar", fields["zfar"].number(), lens.nearPlane, kLargest, 2 * lens.nearPlane + 1000);
  }
  return lens;
}

}  // namespace

std::vector<LightDesc> readLights(const Document& document) {
  std::vector<LightDesc> lights;
  for (const Json json : document.root.extension("KHR_lights_punctual")["lights"].items()) {
    lights.push_back(readLight(json, {"light", json, lights.size(), document.warnings}));
  }
  return lights;
}

std::vector<CameraData> readCameras(const Document& document) {
  std::vector<CameraData> cameras;
  for (const Json json : document.root["cameras"].items()) {
    cameras.push_back({nameOf(json), readLens(json, {"camera", json, cameras.size(), document.warnings})});
  }
  return cameras;
}

}  // namespace sconce::gltf
