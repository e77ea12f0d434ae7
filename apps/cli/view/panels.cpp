#include "panels.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "text.hpp"

namespace sconce::cli {
namespace {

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
  return std::to_string(value);
}

NewText tripleField(const SettingInfo& info, const std::string& text) {
  const std::size_t first = text.find(','), last = text.rfind(',');
  const auto part = [&](std::size_t from, std::size_t to) {
    return toNumber<float>(text.substr(from, to - from)).value_or(0);
  };
  std::array rgb{part(0, first), part(first + 1, last), part(last + 1, text.size())};
  if (!ImGui::DragFloat3("##value", rgb.data(), 0.005F, info.min, info.max, "%.2f", ImGuiSliderFlags_AlwaysClamp))
    return std::nullopt;
  return std::to_string(rgb[0]) + "," + std::to_string(rgb[1]) + "," + std::to_string(rgb[2]);
}

/// For files and budgets, which are too costly to try at every keystroke.
NewText typedField(std::string text) {
  text.resize(4096);
  if (!ImGui::InputText("##value", text.data(), text.size(), ImGuiInputTextFlags_EnterReturnsTrue)) return std::nullopt;
  return text.substr(0, text.find('\0'));
}

NewText settingField(const SettingInfo& info, const std::string& text) {
  if (info.value == SettingInfo::Value::kWordsOnly) return wordField(info, text);
  if (info.value == SettingInfo::Value::kNumber) return numberField(info, text);
  return info.value == SettingInfo::Value::kColor ? tripleField(info, text) : typedField(text);
}

void figure(std::string_view name, double value, const char* format = "%.0f") {
  ImGui::TextUnformatted(name.data(), name.data() + name.size());
  ImGui::SameLine(15 * ImGui::GetFontSize());
  ImGui::Text(format, value);
}

}  // namespace

void showSettings(Settings& settings) {
  std::optional<std::pair<std::string_view, std::string>> change;
  for (const SettingInfo& info : settingsTable()) {
    const std::string key(info.key);
    ImGui::PushID(key.c_str());
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(key.c_str());
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(info.help).c_str());
    ImGui::SameLine(12.5F * ImGui::GetFontSize());
    ImGui::SetNextItemWidth(-1);
    if (const NewText text = settingField(info, settings.get(key))) change = {info.key, *text};
    ImGui::PopID();
  }
  if (change) settings.set(change->first, change->second);
}

void StatisticsPanel::addFrame(float milliseconds) {
  std::shift_left(frameMs_.begin(), frameMs_.end(), 1);
  frameMs_.back() = milliseconds;
}

void StatisticsPanel::show(const Statistics& statistics) const {
  const float worst = std::ranges::max(frameMs_);
  ImGui::Text("Frame %.1f ms, lately %.1f at most", frameMs_.back(), worst);
  ImGui::PlotHistogram("##frames", frameMs_.data(), static_cast<int>(frameMs_.size()), 0, nullptr, 0, worst,
                       {ImGui::GetContentRegionAvail().x, 4 * ImGui::GetFontSize()});
  figure("CPU", statistics.cpuMs, "%.2f ms");
  figure("GPU", statistics.gpuMs, "%.2f ms");
  ImGui::Indent();
  for (const PassTime& pass : statistics.passes) figure(pass.name, pass.milliseconds, "%.2f ms");
  ImGui::Unindent();
  ImGui::Separator();
  figure("Draw calls", statistics.drawCalls);
  figure("Instances drawn", statistics.instancesDrawn);
  figure("Triangles drawn", statistics.trianglesDrawn);
  figure("Instances uploaded", statistics.instancesUploaded);
  figure("GPU memory", statistics.gpuMemoryMb, "%.0f MB");
  ImGui::Separator();
  figure("Lights visible", statistics.lightsVisible);
  figure("Lights shadowed", statistics.lightsShadowed);
  figure("Lights dropped", statistics.lightsDropped);
  figure("Lights over shadow budget", statistics.lightsOverShadowBudget);
  figure("Shadow faces needed", statistics.shadowFacesRequested);
  figure("Shadow faces drawn", statistics.shadowFacesDrawn);
  figure("Shadow pages needed", statistics.shadowPagesRequested);
  figure("Shadow pages drawn", statistics.shadowPagesDrawn);
  figure("Shadow atlas in use", 100 * statistics.shadowAtlasUse, "%.1f%%");
  figure("Shadows halved", statistics.shadowShrink, "%.2f times");
  ImGui::Separator();
  figure("Glass fragments", statistics.glassFragments);
  figure("Glass fragments dropped", statistics.glassFragmentsDropped);
  figure("Metered luminance", statistics.meteredLuminance, "%.3g nits");
  figure("Exposure", statistics.exposureEv100, "%.1f EV100");
}

void showHelp() {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::Begin("Keys", nullptr,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoInputs);
  ImGui::TextUnformatted(R"(W A S D, Q E    Fly, down and up; Shift: faster
Right drag      Look around
Left drag       Orbit
Middle drag     Pan
Wheel           Zoom
Home, F         Frame all, frame the selection
C               The file's next camera

Click, Esc      Select, select nothing
L, Shift+L      Add a point light, a spot light
Delete          Delete the light
Ctrl+Z          Undo
Ctrl+S          Save the edited lights

Space           Play or pause the clips
V, Shift+V      The next or the last debug view
Tab             Hide the panel and the marks
F5              Reload
F11, F12        Full screen, screenshot
F1, Ctrl+Q      This help, quit

Drop a file on the window to open it.)");
  ImGui::End();
}

Overlay progressOverlay(const std::string& what, double seconds, Size picture, float scale) {
  const Vec2 middle{static_cast<float>(picture.width) / 2, static_cast<float>(picture.height) / 2};
  const float half = 140 * scale, block = 40 * scale, bottom = middle.y + 4 * scale;
  const float place = middle.x - (half - block) * static_cast<float>(std::cos(3 * seconds));
  Overlay overlay;
  overlay.text({middle.x, middle.y - 12 * scale}, what, {.size = 20 * scale, .anchor = {0.5F, 1}});
  overlay.rectangle({{middle.x - half, middle.y}, {middle.x + half, bottom}}, {60, 60, 60});
  overlay.rectangle({{place - block, middle.y}, {place + block, bottom}}, {255, 160, 40});
  return overlay;
}

}  // namespace sconce::cli
