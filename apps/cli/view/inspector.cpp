#include "inspector.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "vectors.hpp"

namespace sconce::cli {
namespace {

void share(const char* label, float& value, float most = 1) {
  ImGui::SliderFloat(label, &value, 0, most, "%.3f", ImGuiSliderFlags_AlwaysClamp);
}

/// Drags by a part of the value, which suits one that spans many powers of ten.
void amount(const char* label, float& value, const char* format, float least = 0) {
  ImGui::DragFloat(label, &value, std::max(value * 0.01F, 0.001F), least, 1e9F, format,
                   ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

/// Shown encoded, so that the swatch looks like the light.
void colorField(const char* label, Color& color) {
  constexpr float kGamma = 2.2F;
  std::array shown{std::pow(color.r, 1 / kGamma), std::pow(color.g, 1 / kGamma), std::pow(color.b, 1 / kGamma)};
  if (!ImGui::ColorEdit3(label, shown.data())) return;
  for (float& channel : shown) channel = std::pow(std::clamp(channel, 0.F, 1.F), kGamma);
  color = std::bit_cast<Color>(shown);
}

void showPresets(Color& color) {
  constexpr std::array<std::pair<const char*, Color>, 6> kPresets{{{"White", {1, 1, 1}},
                                                                   {"Flame", {1, 0.45F, 0.14F}},
                                                                   {"Moon", {0.5F, 0.65F, 1}},
                                                                   {"Red", {1, 0, 0}},
                                                                   {"Green", {0, 1, 0}},
                                                                   {"Blue", {0, 0, 1}}}};
  for (const auto& [name, preset] : kPresets) {
    if (ImGui::ColorButton(name, {std::sqrt(preset.r), std::sqrt(preset.g), std::sqrt(preset.b), 1})) color = preset;
    ImGui::SameLine();
  }
  ImGui::NewLine();
}

void showAim(Quat& rotation) {
  const auto [x, y, z, w] = rotation;
  const glm::vec3 ahead(-2 * (x * z + w * y), 2 * (w * x - y * z), 2 * (x * x + y * y) - 1);
  glm::vec2 angles = glm::degrees(glm::vec2(std::atan2(ahead.x, -ahead.z), std::asin(std::clamp(ahead.y, -1.F, 1.F))));
  if (!ImGui::DragFloat2("Yaw, pitch", &angles.x, 0.5F, 0, 0, "%.1f")) return;
  angles = glm::radians(glm::vec2(angles.x, std::clamp(angles.y, -89.9F, 89.9F)));
  rotation = lookAt({}, {std::sin(angles.x) * std::cos(angles.y), std::sin(angles.y),
                         -std::cos(angles.x) * std::cos(angles.y)})
                 .rotation;
}

void showLight(LightValues& light, LightType type) {
  const bool sun = type == LightType::kDirectional;
  showPresets(light.color);
  colorField("Colour", light.color);
  amount("Intensity", light.intensity, sun ? "%.4g lux" : isAreaLight(type) ? "%.4g nits" : "%.4g cd");
  if (!sun) amount("Range", light.range, light.range > 0 ? "%.2f m" : "%.0f (from intensity)");
  if (!sun) ImGui::DragFloat3("Position", &light.transform.position.x, 0.02F, 0, 0, "%.2f");
  if (type != LightType::kPoint) showAim(light.transform.rotation);
  if (type == LightType::kSpot) {
    ImGui::SliderAngle("Outer cone", &light.outerCone, 0, 90);
    ImGui::SliderAngle("Inner cone", &light.innerCone, 0, 90);
    light.outerCone = std::clamp(light.outerCone, 0.F, std::numbers::pi_v<float> / 2);
    light.innerCone = std::clamp(light.innerCone, 0.F, light.outerCone);
  }
  const bool oneSide = type == LightType::kDisc || type == LightType::kSphere;
  constexpr float kLeastSide = 0.001F, kLongestSide = 1000;
  if (isAreaLight(type))
    ImGui::DragScalarN("Size", ImGuiDataType_Float, &light.size.x, oneSide ? 1 : 2, 0.01F, &kLeastSide, &kLongestSide,
                       "%.3f m", ImGuiSliderFlags_AlwaysClamp);
  share("Flicker", light.flicker.depth);
  if (light.flicker.depth > 0) amount("Flicker rate", light.flicker.frequency, "%.1f Hz", 0.01F);
  ImGui::Checkbox("Casts a shadow", &light.castsShadow);
  if (!isAreaLight(type)) share("Source radius", light.sourceRadius, sun ? 0.1F : 0.5F);
  share("In fog", light.fogScale, 10);
}

void showSurface(Surface& surface) {
  colorField("Base colour", surface.baseColor);
  if (surface.alphaMode != AlphaMode::kOpaque) share("Alpha", surface.alpha);
  share("Metallic", surface.metallic);
  share("Roughness", surface.roughness);
  share("Clearcoat", surface.clearcoat);
  ImGui::DragFloat3("Emissive", &surface.emissive.r, 0.1F, 0, 1e9F, "%.3g", ImGuiSliderFlags_AlwaysClamp);
  ImGui::Separator();
  share("Transmission", surface.transmission);
  ImGui::SliderFloat("Index", &surface.ior, 1, 3, "%.3f", ImGuiSliderFlags_AlwaysClamp);
  share("Refraction", surface.refractionStrength, 4);
  amount("Thickness", surface.thickness, "%.3f");
  share("Dispersion", surface.dispersion, 5);
}

}  // namespace

void showInspector(Editor& editor) {
  if (const Light light = editor.light(); light.valid()) {
    ImGui::TextWrapped("Light: %s", light.name().c_str());
    LightValues values = LightValues::of(light);
    showLight(values, light.type());
    if (values != LightValues::of(light)) editor.edit(light, values);
    if (ImGui::Button("Delete")) editor.deleteSelectedLight();
  } else if (editor.instance().valid()) {
    const Material material = editor.instance().material();
    ImGui::TextWrapped("Instance: %s\nMesh: %s\nTriangles: %zu\nMaterial: %s", editor.instance().name().c_str(),
                       editor.instance().mesh().name().c_str(), editor.instance().mesh().triangleCount(),
                       material.name().c_str());
    Surface surface = material.surface();
    showSurface(surface);
    if (surface != material.surface()) editor.edit(material, surface);
  } else {
    ImGui::TextDisabled("Click a light's dot, or a surface.");
  }
  if (!ImGui::IsAnyItemActive()) editor.endGesture();
}

void showLightList(const Scene& scene, Editor& editor) {
  if (!ImGui::CollapsingHeader("All lights")) return;
  const std::vector<Light> lights = scene.lights();
  ImGuiListClipper rows;
  rows.Begin(static_cast<int>(lights.size()));
  while (rows.Step()) {
    for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
      const std::string label = std::to_string(i) + " " + lights[i].name();
      const ImGuiSelectableFlags flags = lights[i].enabled() ? 0 : ImGuiSelectableFlags_Disabled;
      if (ImGui::Selectable(label.c_str(), lights[i] == editor.light(), flags)) editor.select(lights[i]);
    }
  }
}

}  // namespace sconce::cli
