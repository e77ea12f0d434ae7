#include <utility>

#include "fields.hpp"
#include "picking.hpp"
#include "settings_panel.hpp"
#include "viewer.hpp"

namespace sconce::cli {
namespace {

constexpr float kPanelEms = 20.8F, kOutlinerEms = 17, kPictureEms = 40;
constexpr ImGuiWindowFlags kPinned = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

bool toolButton(const char* label, bool on, const char* help) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
  const bool pressed = ImGui::Button(label);
  ImGui::PopStyleColor();
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", help);
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  return pressed;
}

}  // namespace

float Viewer::panelWidth() const { return panelShown_ ? std::round(kPanelEms * ImGui::GetFontSize()) : 0; }

bool Viewer::hasRightPanel() const {
  return panelShown_ && ImGui::GetIO().DisplaySize.x > (kPanelEms + kOutlinerEms + kPictureEms) * ImGui::GetFontSize();
}

void Viewer::showPanels() {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({panelWidth(), display.y});
  ImGui::Begin("Panel", nullptr, kPinned);
  ImGui::BeginTabBar("Tabs");
  const auto tab = [&](const char* name, const std::function<void()>& show, bool wanted = false) {
    if (!ImGui::BeginTabItem(name, nullptr, wanted ? ImGuiTabItemFlags_SetSelected : 0)) return;
    ImGui::BeginChild(name);
    attempt(show);
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  tab(
      "Edit", [&] { showEditTab(); }, std::exchange(editTabWanted_, false));
  if (!hasRightPanel()) tab("List", [&] { outliner_.show(editor_); });
  tab("Settings", [&] {
    if (!showSettings(renderer_.settings(), editor_, overrides_)) return;
    applySettings();
    if (failed_) say("Settings changed");
  });
  tab("Clips", [&] { clips_.showPanel(); });
  tab("View", [&] { showViewTab(); });
  tab("Stats", [&] { statistics_.show(view_.statistics()); });
  ImGui::EndTabBar();
  ImGui::End();

  if (hasRightPanel()) {
    ImGui::SetNextWindowPos({display.x, 0}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({kOutlinerEms * ImGui::GetFontSize(), display.y});
    ImGui::Begin("Objects", nullptr, kPinned);
    outliner_.show(editor_);
    ImGui::End();
  }
  showToolbar();
}

void Viewer::showToolbar() {
  if (editor_.selection().empty() && !outliner_.silencesAny()) return;
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  ImGui::SetNextWindowPos({panelWidth() + gap, gap});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gap);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gap, gap});
  ImGui::Begin("Tools", nullptr, kPinned | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
  using enum Gizmo::Mode;
  if (!editor_.selection().empty()) {
    if (toolButton("Move", gizmo_.mode == kMove, "1. Drag the middle to slide over surfaces")) gizmo_.mode = kMove;
    if (toolButton("Turn", gizmo_.mode == kTurn, "2. Ctrl snaps")) gizmo_.mode = kTurn;
    if (toolButton("Size", gizmo_.mode == kSize, "3. A light's area, cone or radius")) gizmo_.mode = kSize;
  }
  if (!editor_.selection().empty() && editor_.nodeOf(editor_.selection().back()).light().valid()) {
    if (toolButton("Aim", aiming_, "T. Then click what it is to shine at")) aiming_ = !aiming_;
    if (toolButton("Through", ride_.has_value(), "K. Look through it; flying moves it"))
      attempt([&] { toggleLookingThrough(); });
  }
  if (outliner_.silencesAny() && toolButton("Unmute", true, "Some lights are muted or solo")) outliner_.letAllShine();
  ImGui::End();
}

void Viewer::showAddMenu() {
  std::function<void()> add;
  if (ImGui::Button("Add")) ImGui::OpenPopup("add");
  if (!ImGui::BeginPopup("add")) return;
  constexpr std::array kLights{"Point light", "Spot light", "Sun", "Rectangle", "Disc", "Tube", "Sphere"};
  for (std::size_t type = 0; type < kLights.size(); ++type) {
    if (ImGui::MenuItem(kLights.at(type), type == 0 ? "L" : type == 1 ? "Shift+L" : nullptr))
      add = [=, this] { addLight(static_cast<LightType>(type)); };
  }
  ImGui::Separator();
  if (ImGui::MenuItem("Fog")) add = [this] { addFog(); };
  if (ImGui::MenuItem("Decal")) add = [this] { addDecal(); };
  for (const auto& [label, preset] :
       {std::pair("Fire", "fire"), {"Smoke", "smoke"}, {"Sparks", "sparks"}, {"Dust", "dust"}}) {
    if (ImGui::MenuItem(label)) add = [this, word = preset] { addParticles(word); };
  }
  ImGui::EndPopup();
  if (add) attempt(add);
}

void Viewer::showEditTab() {
  showAddMenu();
  const auto button = [&](const char* label, bool enabled, const std::function<void()>& action) {
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::BeginDisabled(!enabled);
    if (ImGui::Button(label)) attempt(action);
    ImGui::EndDisabled();
  };
  button("Copy", !editor_.selection().empty(), [&] { editor_.duplicateSelection(); });
  button("Delete", !editor_.selection().empty(), [&] { editor_.deleteSelection(); });
  button("Undo", editor_.canUndo(), [&] { editor_.undo(); });
  button("Redo", editor_.canRedo(), [&] { editor_.redo(); });
  button("Save", editor_.unsaved(), [&] { save(); });
  ImGui::Separator();
  inspector_.show(scene_, editor_);
}

void Viewer::showQuestion() {
  constexpr const char* kTitle = "Unsaved changes";
  if (!leaving_) return;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::OpenPopup(kTitle);
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopupModal(kTitle, nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) return;
  ImGui::TextUnformatted("The look has changes that are not saved.");
  ImGui::Spacing();
  const auto answer = [&](const char* label, int key) {
    const bool chosen = ImGui::Button(label) || answerKey_ == key;
    ImGui::SameLine();
    return chosen;
  };
  const bool saves = answer("Save (Enter)", GLFW_KEY_ENTER), discards = answer("Discard (Delete)", GLFW_KEY_DELETE),
             stays = answer("Cancel (Esc)", GLFW_KEY_ESCAPE);
  if (saves || discards || stays) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  answerKey_ = 0;
  if (!saves && !discards && !stays) return;
  attempt([&, action = std::exchange(leaving_, {})] {
    if (saves) save();
    if (!stays) action();
  });
}

void Viewer::showViewTab() {
  if (ImGui::Button("Frame all")) frame(scene_.bounds());
  ImGui::SameLine();
  if (ImGui::Button("Frame selection")) frame(selectionBounds(editor_));
  ImGui::SameLine();
  if (ImGui::Button("Full screen")) window_.toggleFullScreen();
  rowLabel("Fly speed", false);
  ImGui::SliderFloat("##speed", &navigator_.speed, 0.01F, 500, "%.2f m/s",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  ImGui::Checkbox("Dots for lights and effects", &marksShown_);
  ImGui::Checkbox("Rooms and solids", &roomsShown_);
  if (ImGui::Checkbox("Vsync", &vsync_)) presenter_.setVsync(vsync_);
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
  const char* hint = aiming_ ? "Click what it is to shine at"
                     : ride_ ? "Looking through the light: flying moves it, and K goes back"
                             : nullptr;
  const bool says = failed_ || statusSeconds_ > 0;
  if (!says && hint == nullptr) return;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({panelWidth(), display.y}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({display.x - panelWidth() - (hasRightPanel() ? kOutlinerEms * ImGui::GetFontSize() : 0), 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, failed_ ? IM_COL32(160, 20, 20, 255) : IM_COL32(15, 15, 15, 200));
  ImGui::Begin("Status", nullptr, kPinned | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::TextWrapped("%s", hint != nullptr && !failed_ ? hint : status_.c_str());
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace sconce::cli
