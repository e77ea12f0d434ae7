#include "fields.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::cli {
namespace {

using Widget = Field::Widget;

constexpr ImGuiSliderFlags kClamped = ImGuiSliderFlags_AlwaysClamp;
constexpr float kCoolest = 20000, kWarmest = 1700;

float largest(glm::vec3 v) { return std::max({v.x, v.y, v.z}); }

/// Of a black body, by Kang and others' fit of the Planckian locus. Its brightest channel is 1.
glm::vec3 colorOfKelvin(float kelvin) {
  const auto cubic = [](float v, glm::vec4 c) { return ((c.x * v + c.y) * v + c.z) * v + c.w; };
  const float x = cubic(1000 / kelvin, kelvin < 4000 ? glm::vec4(-0.2661239F, -0.2343589F, 0.8776956F, 0.179910F)
                                                     : glm::vec4(-3.0258469F, 2.1070379F, 0.2226347F, 0.240390F));
  const float y = cubic(x, kelvin < 2222   ? glm::vec4(-1.1063814F, -1.3481102F, 2.18555832F, -0.20219683F)
                           : kelvin < 4000 ? glm::vec4(-0.9549476F, -1.37418593F, 2.09137015F, -0.16748867F)
                                           : glm::vec4(3.081758F, -5.8733867F, 3.75112997F, -0.37001483F));
  const glm::mat3 rec709FromXyz(3.2406F, -0.9689F, 0.0557F, -1.5372F, 1.8758F, -0.2040F, -0.4986F, 0.0415F, 1.0570F);
  const glm::vec3 color = glm::max(rec709FromXyz * glm::vec3(x, y, 1 - x - y), 0.F);
  return color / largest(color);
}

/// The nearest, to ten kelvin.
float kelvinOf(glm::vec3 color) {
  const auto warmth = [](glm::vec3 c) { return (2 * c.x - c.y - c.z) / std::max(c.x + c.y + c.z, 1e-9F); };
  float warm = kWarmest, cool = kCoolest;
  while (cool - warm > 1) (warmth(colorOfKelvin((warm + cool) / 2)) > warmth(color) ? warm : cool) = (warm + cool) / 2;
  return std::round(warm / 10) * 10;
}

/// Shown encoded, so that the swatch looks like the light.
bool colorField(glm::vec3& color) {
  constexpr float kGamma = 2.2F;
  glm::vec3 shown = glm::pow(color, glm::vec3(1 / kGamma));
  if (!ImGui::ColorEdit3("##color", &shown.x, ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_PickerHueWheel))
    return false;
  color = glm::pow(glm::clamp(shown, 0.F, 1.F), glm::vec3(kGamma));
  return true;
}

bool lightColorField(glm::vec3& color) {
  bool changed = colorField(color);
  rowLabel("Temperature", false);
  float kelvin = kelvinOf(color);
  const bool isBlackBody = glm::distance(colorOfKelvin(kelvin) * largest(color), color) < 0.12F * largest(color);
  if (ImGui::SliderFloat("##kelvin", &kelvin, kWarmest, kCoolest, isBlackBody ? "%.0f K" : "tinted, near %.0f K",
                         kClamped | ImGuiSliderFlags_Logarithmic)) {
    color = colorOfKelvin(kelvin);
    changed = true;
  }
  rowLabel("", false);
  const std::array<std::pair<const char*, glm::vec3>, 7> presets{{{"White", {1, 1, 1}},
                                                                  {"Flame", colorOfKelvin(1900)},
                                                                  {"Bulb", colorOfKelvin(2900)},
                                                                  {"Moon", {0.5F, 0.65F, 1}},
                                                                  {"Red", {1, 0, 0}},
                                                                  {"Green", {0, 1, 0}},
                                                                  {"Blue", {0, 0, 1}}}};
  for (const auto& [name, preset] : presets) {
    if (ImGui::ColorButton(name, {std::sqrt(preset.x), std::sqrt(preset.y), std::sqrt(preset.z), 1},
                           ImGuiColorEditFlags_NoDragDrop | ImGuiColorEditFlags_NoTooltip)) {
      color = preset;
      changed = true;
    }
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", name);
    ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.x / 2);
  }
  ImGui::NewLine();
  return changed;
}

/// Drags by a part of the value, which suits one that spans many powers of ten.
bool amountField(float& value, float least, float most, const char* format) {
  return ImGui::DragFloat("##amount", &value, std::max(value * 0.01F, 0.001F), least, most, format,
                          kClamped | ImGuiSliderFlags_NoRoundToFormat);
}

bool glowField(glm::vec3& nits) {
  float strength = largest(nits);
  glm::vec3 color = strength > 0 ? nits / strength : glm::vec3(1);
  bool changed = amountField(strength, 0, 1e9F, "%.4g nits");
  if (strength > 0) {
    rowLabel("", false);
    changed |= colorField(color);
  }
  nits = color * strength;
  return changed;
}

/// Yaw, pitch and roll.
std::optional<Json> turnField(const Json& value) {
  const glm::mat3 m = glm::mat3_cast(glm::quat(value[3].get<float>(), toVector(value)));
  const bool upright = std::abs(m[2].y) < 0.99999F;
  glm::vec3 angles =
      glm::degrees(glm::vec3(upright ? std::atan2(m[2].x, m[2].z) : std::atan2(-m[0].z, m[0].x),
                             std::asin(std::clamp(-m[2].y, -1.F, 1.F)), upright ? std::atan2(m[0].y, m[1].y) : 0)) +
      0.F;
  if (!ImGui::DragFloat3("##turn", &angles.x, 0.5F, -360, 360, "%.1f°", kClamped)) return std::nullopt;
  angles = glm::radians(glm::vec3(angles.x, std::clamp(angles.y, -90.F, 90.F), angles.z));
  return toJson(fromGlm(glm::angleAxis(angles.x, glm::vec3(0, 1, 0)) * glm::angleAxis(angles.y, glm::vec3(1, 0, 0)) *
                        glm::angleAxis(angles.z, glm::vec3(0, 0, 1))));
}

std::optional<Json> choiceField(const Field& field, const Json& value) {
  const std::string present = value.is_string() ? value.get<std::string>() : value == false ? "none" : "its own";
  std::optional<Json> chosen;
  if (!ImGui::BeginCombo("##choice", present.c_str(), ImGuiComboFlags_HeightLarge)) return chosen;
  for (const std::string& choice : field.choices) {
    if (ImGui::Selectable(choice.c_str(), choice == present)) chosen = choice == "none" ? Json(false) : Json(choice);
  }
  ImGui::EndCombo();
  return chosen;
}

bool numbersField(const Field& field, glm::vec3& numbers, int count) {
  switch (field.widget) {
    case Widget::kShare:
      return ImGui::SliderFloat("##share", &numbers.x, field.least, field.most, field.format, kClamped);
    case Widget::kAmount:
      return amountField(numbers.x, field.least, field.most, field.format);
    case Widget::kColor:
      return colorField(numbers);
    case Widget::kLightColor:
      return lightColorField(numbers);
    case Widget::kGlow:
      return glowField(numbers);
    case Widget::kAngles: {
      glm::vec3 degrees = glm::degrees(numbers);
      if (!ImGui::DragFloat2("##angles", &degrees.x, 0.25F, 0, 90, "%.1f°", kClamped)) return false;
      numbers = glm::radians(degrees);
      return true;
    }
    default:
      return ImGui::DragScalarN("##numbers", ImGuiDataType_Float, &numbers.x, count,
                                field.widget == Widget::kWhole ? 0.1F : 0.01F, &field.least, &field.most, field.format,
                                kClamped);
  }
}

std::optional<Json> widgetFor(const Field& field, const Json& value) {
  if (field.widget == Widget::kChoice) return choiceField(field, value);
  if (field.widget == Widget::kTurn) return turnField(value);
  if (field.widget == Widget::kTick) {
    bool ticked = isTicked(value);
    return ImGui::Checkbox("##tick", &ticked) ? std::optional<Json>(std::in_place, ticked) : std::nullopt;
  }
  if (field.widget == Widget::kText) {
    const std::optional<std::string> text = textField(value.is_string() ? value.get<std::string>() : "", field.format);
    if (!text) return std::nullopt;
    return text->empty() ? Json(false) : Json(*text);
  }
  glm::vec3 numbers = toVector(value);
  const auto count = static_cast<int>(field.fallback.size());
  if (!numbersField(field, numbers, count)) return std::nullopt;
  if (field.widget == Widget::kWhole) return Json(std::lround(numbers.x));
  Json result = toJson(fromGlm(numbers));
  result.erase(result.begin() + count, result.end());
  return count == 1 ? result[0] : result;
}

}  // namespace

void heading(const char* text) {
  ImGui::Spacing();
  ImGui::TextDisabled("%s", text);
  ImGui::Separator();
}

bool rowLabel(const char* text, bool tuned, const char* help, float share) {
  const float column = ImGui::GetCursorPosX() + share * ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  if (tuned) ImGui::PushStyleColor(ImGuiCol_Text, kAccent);
  ImGui::TextUnformatted(text);
  if (tuned) ImGui::PopStyleColor();
  const bool reset = tuned && ImGui::IsItemClicked(ImGuiMouseButton_Right);
  if (ImGui::IsItemHovered() && (tuned || help != nullptr)) {
    ImGui::BeginTooltip();
    if (help != nullptr) ImGui::TextUnformatted(help);
    if (tuned) ImGui::TextDisabled("Right-click to reset");
    ImGui::EndTooltip();
  }
  ImGui::SameLine(column);
  ImGui::SetNextItemWidth(-1);
  return reset;
}

std::optional<std::string> textField(std::string text, const char* hint) {
  // ImGui keeps what is typed, and hands it over in each frame.
  static std::string typed;
  text.resize(4096);
  if (ImGui::InputTextWithHint("##text", hint, text.data(), text.size(), ImGuiInputTextFlags_AutoSelectAll))
    typed = text.substr(0, text.find('\0'));
  return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(typed) : std::nullopt;
}

Json showFields(std::span<const Field> fields, const Json& properties, const Json& entry) {
  Json changes = Json::object();
  for (const Field& field : fields) {
    ImGui::PushID(field.key);
    if (rowLabel(field.label, entry.contains(field.key) && !isTicked(entry, "added"))) changes[field.key] = nullptr;
    if (const std::optional<Json> value = widgetFor(field, properties.value(field.key, field.fallback)))
      changes[field.key] = *value;
    ImGui::PopID();
  }
  return changes;
}

}  // namespace sconce::cli
