#include "inspector.hpp"
#include "picking.hpp"
#include "viewer.hpp"

namespace sconce::cli {
namespace {

constexpr float kPanelEms = 24;
constexpr ImGuiWindowFlags kPinned = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

}  // namespace

void Viewer::showSidePanel() {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({kPanelEms * ImGui::GetFontSize(), ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("Panel", nullptr, kPinned);
  ImGui::BeginTabBar("Tabs");
  const auto tab = [&](const char* name, const std::function<void()>& show) {
    if (!ImGui::BeginTabItem(name)) return;
    ImGui::BeginChild(name);
    attempt(show);
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  tab("Edit", [&] { showEditTab(); });
  tab("View", [&] { showViewTab(); });
  tab("Clips", [&] { clips_.showPanel(); });
  tab("Settings", [&] {
    Settings settings = renderer_.settings();
    showSettings(settings);
    if (settings == renderer_.settings()) return;
    renderer_.setSettings(settings);
    if (failed_) say("Settings changed");
  });
  tab("Statistics", [&] { statistics_.show(view_.statistics()); });
  ImGui::EndTabBar();
  ImGui::End();
}

void Viewer::showEditTab() {
  if (ImGui::Button("+ Point")) addLight(LightType::kPoint);
  ImGui::SameLine();
  if (ImGui::Button("+ Spot")) addLight(LightType::kSpot);
  ImGui::SameLine();
  if (ImGui::Button("+ Area")) ImGui::OpenPopup("shapes");
  if (ImGui::BeginPopup("shapes")) {
    if (ImGui::Selectable("Rectangle")) addLight(LightType::kRectangle);
    if (ImGui::Selectable("Disc")) addLight(LightType::kDisc);
    if (ImGui::Selectable("Tube")) addLight(LightType::kTube);
    if (ImGui::Selectable("Sphere")) addLight(LightType::kSphere);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (ImGui::Button("Undo")) editor_.undo();
  ImGui::SameLine();
  if (ImGui::Button("Save")) saveEditedLights();
  ImGui::Separator();
  showInspector(editor_);
  ImGui::Separator();
  showLightList(scene_, editor_);
}

void Viewer::showViewTab() {
  if (ImGui::Button("Frame all")) frame(scene_.bounds());
  ImGui::SameLine();
  if (ImGui::Button("Frame the selection")) frame(selectionBounds(editor_));
  ImGui::SliderFloat("Fly speed", &navigator_.speed, 0.01F, 500, "%.2f m/s",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  ImGui::Checkbox("Mark the lights", &marksShown_);
  if (ImGui::Checkbox("Vsync", &vsync_)) presenter_.setVsync(vsync_);
  if (ImGui::Button("Full screen")) window_.toggleFullScreen();
  const Vec3 eye = navigator_.camera().worldPosition();
  ImGui::Text("Eye: %.2f, %.2f, %.2f", eye.x, eye.y, eye.z);
  ImGui::TextWrapped("%s", renderer_.deviceName().c_str());
  for (const LevelFiles::File& file : level_.files()) {
    ImGui::Separator();
    ImGui::TextWrapped("%s", file.path.filename().string().c_str());
    for (const Camera& camera : file.placement.cameras()) {
      const std::string label = "Camera " + camera.name() + "##" + std::to_string(camera.index());
      if (ImGui::Selectable(label.c_str(), camera == navigator_.followed())) navigator_.follow(camera);
    }
    for (const std::string& warning : file.model.warnings()) ImGui::TextWrapped("Warning: %s", warning.c_str());
  }
  if (!rooms_) return;
  for (const std::string& warning : rooms_->level().warnings()) ImGui::TextWrapped("Warning: %s", warning.c_str());
}

void Viewer::showStatus() const {
  // A failure stays until something succeeds, or Esc.
  if (!failed_ && statusSeconds_ <= 0) return;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float left = panelShown_ ? kPanelEms * ImGui::GetFontSize() : 0;
  ImGui::SetNextWindowPos({left, display.y}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({display.x - left, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, failed_ ? IM_COL32(160, 20, 20, 255) : IM_COL32(15, 15, 15, 200));
  ImGui::Begin("Status", nullptr, kPinned | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::TextWrapped("%s", status_.c_str());
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace sconce::cli
