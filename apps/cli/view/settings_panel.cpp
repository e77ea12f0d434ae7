#include "settings_panel.hpp"

#include <algorithm>

#include "fields.hpp"
#include "platform/paths.hpp"
#include "text.hpp"

namespace sconce::cli {
namespace {

struct Group {
  const char* name;
  std::vector<std::pair<std::string, std::string>> rows;  // Keys and labels.
};

/// The artist's come first. The last takes all that are left.
std::vector<Group> makeGroups() {
  std::vector<Group> groups{{"Exposure",
                             {{"exposure", "EV100"},
                              {"exposure_compensation", "Compensation"},
                              {"exposure_min", "Least EV100"},
                              {"exposure_max", "Most EV100"},
                              {"exposure_speed_up", "Speed up"},
                              {"exposure_speed_down", "Speed down"}}},
                            {"Sky and bounce light",
                             {{"environment", "Environment"},
                              {"environment_intensity", "Intensity"},
                              {"environment_rotation", "Rotation"},
                              {"sky", "Show the sky"},
                              {"sky_intensity", "Its brightness"},
                              {"ambient", "Ambient"},
                              {"gi", "Bounce light"},
                              {"ao", "Occlusion"},
                              {"ao_radius", "Its radius"}}},
                            {"Fog",
                             {{"fog_density", "Density"},
                              {"fog_albedo", "Albedo"},
                              {"fog_anisotropy", "Anisotropy"},
                              {"fog_height", "Height"},
                              {"fog_falloff", "Falloff"}}},
                            {"Colour",
                             {{"tonemap", "Tone mapper"},
                              {"white_balance", "White balance"},
                              {"tint", "Tint"},
                              {"contrast", "Contrast"},
                              {"saturation", "Saturation"},
                              {"lift", "Lift"},
                              {"gamma", "Gamma"},
                              {"gain", "Gain"},
                              {"lut", "LUT"}}},
                            {"Lens", {{"bloom", "Bloom"}, {"vignette", "Vignette"}}},
                            {"Quality",
                             {{"quality", "Preset"},
                              {"aa", "Anti-aliasing"},
                              {"render_scale", "Render scale"},
                              {"sharpness", "Sharpness"},
                              {"shadows", "Shadows"},
                              {"shadow_detail", "Their detail"}}}};
  Group rest{"The renderer", {}};
  for (const SettingInfo& info : settingsTable()) {
    const auto has = [&](const Group& group) {
      return std::ranges::any_of(group.rows, [&](const auto& row) { return row.first == info.key; });
    };
    if (std::ranges::none_of(groups, has)) rest.rows.emplace_back(info.key, "");
  }
  groups.push_back(rest);
  return groups;
}

// Each of these returns a setting's new text, if the user has changed it.
using NewText = std::optional<std::string>;

NewText wordField(const SettingInfo& info, const std::string& text) {
  NewText chosen;
  if (info.words.size() == 2 && info.words[0] == "on") {
    bool on = text == "on";
    if (ImGui::Checkbox("##value", &on)) chosen = info.words[on ? 0 : 1];
  } else if (ImGui::BeginCombo("##value", text.c_str(), ImGuiComboFlags_HeightLarge)) {
    for (const std::string_view word : info.words) {
      if (ImGui::Selectable(std::string(word).c_str(), word == text)) chosen = word;
    }
    ImGui::EndCombo();
  }
  return chosen;
}

NewText numberField(const SettingInfo& info, const std::string& text) {
  const std::optional<float> number = toNumber<float>(text);
  if (!info.words.empty()) {
    const std::string word(info.words[0]);
    bool automatic = !number;
    if (ImGui::Checkbox(word.c_str(), &automatic))
      return automatic ? word : std::to_string(std::clamp(1.F, info.min, info.max));
    if (automatic) return std::nullopt;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
  }
  float value = number.value_or(0);
  const float step = std::min((info.max - info.min) / 400, std::max(std::abs(value), 1.F) / 100);
  if (!ImGui::DragFloat("##value", &value, step, info.min, info.max, "%.5g", ImGuiSliderFlags_AlwaysClamp))
    return std::nullopt;
  return toJson(value).dump();
}

NewText tripleField(const SettingInfo& info, const std::string& text) {
  const std::size_t first = text.find(','), last = text.rfind(',');
  const auto part = [&](std::size_t from, std::size_t to) {
    return toNumber<float>(text.substr(from, to - from)).value_or(0);
  };
  std::array rgb{part(0, first), part(first + 1, last), part(last + 1, text.size())};
  if (!ImGui::DragFloat3("##value", rgb.data(), 0.005F, info.min, info.max, "%.2f", ImGuiSliderFlags_AlwaysClamp))
    return std::nullopt;
  return toJson(rgb[0]).dump() + "," + toJson(rgb[1]).dump() + "," + toJson(rgb[2]).dump();
}

NewText settingField(const SettingInfo& info, const std::string& text) {
  if (info.value == SettingInfo::Value::kWordsOnly) return wordField(info, text);
  if (info.value == SettingInfo::Value::kNumber) return numberField(info, text);
  // Files and budgets are too costly to try at every keystroke.
  return info.value == SettingInfo::Value::kColor ? tripleField(info, text) : textField(text);
}

/// A look names its files from its own folder.
Json savedForm(const SettingInfo& info, const std::string& text, const std::filesystem::path& level) {
  if (info.value == SettingInfo::Value::kFile) {
    return text.empty() ? ""
                        : std::filesystem::absolute(platform::toPath(text))
                              .lexically_proximate(std::filesystem::absolute(level).parent_path())
                              .generic_string();
  }
  const Json value = Json::parse(info.value == SettingInfo::Value::kColor ? "[" + text + "]" : text, nullptr, false);
  return value.is_number() || value.is_array() ? value : Json(text);
}

}  // namespace

bool showSettings(const Settings& settings, Editor& editor, std::map<std::string, std::string>& overrides) {
  static const std::vector<Group> kGroups = makeGroups();
  std::map<std::string, Json> changes;
  for (const Group& group : kGroups) {
    const bool open = ImGui::CollapsingHeader(
        group.name, ImGuiTreeNodeFlags_AllowItemOverlap | (&group < &kGroups[2] ? ImGuiTreeNodeFlags_DefaultOpen : 0));
    ImGui::PushID(group.name);
    bool resetAll = false;
    if (std::ranges::any_of(group.rows, [&](const auto& row) { return editor.hasSetting(row.first); })) {
      ImGui::SameLine(ImGui::GetContentRegionAvail().x - 3.2F * ImGui::GetFontSize());
      resetAll = ImGui::Button("Reset");
    }
    for (const auto& [key, label] : group.rows) {
      if (resetAll && editor.hasSetting(key)) changes[key] = nullptr;
      if (!open) continue;
      const SettingInfo& info = *std::ranges::find(settingsTable(), key, &SettingInfo::key);
      ImGui::PushID(key.c_str());
      const std::string help = key + ": " + std::string(info.help);
      if (rowLabel((label.empty() ? key : label).c_str(), editor.hasSetting(key), help.c_str(),
                   label.empty() ? 0.62F : kLabelShare))
        changes[key] = nullptr;
      if (const NewText text = settingField(info, settings.get(key)))
        changes[key] = savedForm(info, *text, editor.files().front().path);
      ImGui::PopID();
    }
    ImGui::PopID();
  }
  for (const auto& [key, value] : changes) {
    // These belong to the machine and the moment, not to the level.
    if ((key == "debug" || key == "quality") && value.is_string()) {
      overrides[key] = value;
    } else {
      editor.editSetting(key, value);
      overrides.erase(key);
    }
  }
  return !changes.empty();
}

}  // namespace sconce::cli
