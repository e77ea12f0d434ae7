#include "panels.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace sconce::cli {
namespace {

void figure(std::string_view name, double value, const char* format = "%.0f") {
  ImGui::TextUnformatted(name.data(), name.data() + name.size());
  ImGui::SameLine(13 * ImGui::GetFontSize());
  ImGui::Text(format, value);
}

}  // namespace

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
  figure("Glass fragments merged", statistics.glassFragmentsMerged);
  figure("Particles drawn", statistics.particlesDrawn);
  figure("Particles dropped", statistics.particlesDropped);
  figure("Decals drawn", statistics.decalsDrawn);
  figure("Render scale", statistics.renderScale, "%.2f");
  figure("Metered luminance", statistics.meteredLuminance, "%.3g nits");
  figure("Exposure", statistics.exposureEv100, "%.1f EV100");
}

void showHelp() {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::Begin("Keys", nullptr,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoInputs);
  constexpr auto kKeys = std::to_array<std::pair<const char*, const char*>>({
      {"W A S D, Q E", "Fly, down and up. Shift is faster"},
      {"Right, left, middle drag", "Look around, orbit, pan"},
      {"Home, F", "Frame all, frame the selection"},
      {"C", "The file's next camera"},
      {"Click, Shift+click, Esc", "Select, select more, select nothing"},
      {"1, 2, 3", "Move, turn, size. Ctrl snaps"},
      {"Drag the middle", "Slide over surfaces"},
      {"T, K", "Aim at a click, look through the light"},
      {"L, Shift+L", "Add a point light, a spot light"},
      {"Ctrl+D, F2, Delete", "Duplicate, rename, delete"},
      {"O, M", "Solo, mute"},
      {"Ctrl+Z, Ctrl+Y, Ctrl+S", "Undo, redo, save the look"},
      {"Space", "Play or pause the clips"},
      {"B, V, Tab", "Rooms and solids, debug views, no panels"},
      {"F5, F11, F12", "Reload, full screen, screenshot"},
      {"F1, Ctrl+Q", "This help, quit"},
  });
  for (const auto& [keys, action] : kKeys) {
    ImGui::TextDisabled("%s", keys);
    ImGui::SameLine(12 * ImGui::GetFontSize());
    ImGui::TextUnformatted(action);
  }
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
