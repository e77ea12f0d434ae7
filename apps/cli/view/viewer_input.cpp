#include <algorithm>
#include <utility>

#include "picking.hpp"
#include "viewer.hpp"

namespace sconce::cli {

void Viewer::handle(const Events& events) {
  const ImGuiIO& io = ImGui::GetIO();
  for (const int key : events.released) plainKeys_.erase(key);
  if (events.pressed && (events.pressed->modifiers & GLFW_MOD_CONTROL) == 0) plainKeys_.insert(events.pressed->key);
  if (leaving_) {
    answerKey_ = events.pressed ? events.pressed->key : 0;
    return;
  }
  if (!events.dropped.empty())
    leaveFor([this, paths = events.dropped] { open(paths, "Opened " + paths.front().filename().string()); });
  if (const std::optional<KeyPress> key = events.pressed; key && !io.WantTextInput) attempt([&] { press(*key); });
  if (io.WantCaptureMouse) return;
  const glm::vec2 cursor(events.cursor.x, events.cursor.y);
  if (events.clicked && !gizmo_.dragged()) attempt([&] { click(cursor); });
  // A dot can be dragged without being selected first.
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left) || io.KeyShift || aiming_ || ride_ || !panelShown_ ||
      gizmo_.hovered())
    return;
  const std::optional<Named> object = editor_.objectOf(dotAt(cursor, screen(), window_.contentScale(), scene_));
  if (object && !editor_.isSelected(*object)) editor_.select({*object});
}

Screen Viewer::screen() const { return {navigator_.camera(), view_.size(), window_.pixelRatio()}; }

void Viewer::click(glm::vec2 point) {
  std::optional<RayHit> hit = surfaceAt(point, screen(), scene_);
  if (std::exchange(aiming_, false)) {
    if (hit) aimAt(toGlm(hit->position));
    return;
  }
  if (ride_) return;
  const Node dot = dotAt(point, screen(), window_.contentScale(), scene_);
  if (dot.valid()) hit.reset();
  // A click on a handle is a drag that has not begun.
  if (!dot.valid() && gizmo_.holdsMouse()) return;
  inspector_.probe(hit);
  if (!ImGui::GetIO().KeyShift) editor_.select({});
  if (const auto object = editor_.objectOf(hit ? hit->instance.node() : dot)) editor_.toggleSelected(*object);
  editTabWanted_ = !editor_.selection().empty();
}

void Viewer::leaveFor(std::function<void()> action) {
  if (editor_.unsaved()) {
    leaving_ = std::move(action);
  } else {
    attempt(action);
  }
}

void Viewer::press(KeyPress press) {
  const bool shift = (press.modifiers & GLFW_MOD_SHIFT) != 0;
  // Letters go by what the key prints, so that Ctrl+Z is where a QWERTZ or AZERTY keyboard has it.
  const char* printed = glfwGetKeyName(press.key, 0);
  const int key = printed != nullptr && *printed >= 'a' && *printed <= 'z' ? *printed - 'a' + GLFW_KEY_A : press.key;
  if ((press.modifiers & GLFW_MOD_CONTROL) != 0) {
    const bool undoes = key == GLFW_KEY_Z && !shift, redoes = key == GLFW_KEY_Y || (key == GLFW_KEY_Z && shift);
    if (undoes && !editor_.undo()) say("Nothing to undo");
    if (redoes && !editor_.redo()) say("Nothing to redo");
    if (key == GLFW_KEY_D) editor_.duplicateSelection();
    if (key == GLFW_KEY_S) save();
    if (key == GLFW_KEY_Q) leaveFor([this] { quitting_ = true; });
    return;
  }
  // clang-format off
  switch (key) {
    case GLFW_KEY_HOME: frame(scene_.bounds()); break;
    case GLFW_KEY_F: frame(selectionBounds(editor_)); break;
    case GLFW_KEY_C: nextCamera(); break;
    case GLFW_KEY_L: addLight(shift ? LightType::kSpot : LightType::kPoint); break;
    case GLFW_KEY_DELETE: editor_.deleteSelection(); break;
    case GLFW_KEY_1: gizmo_.mode = Gizmo::Mode::kMove; break;
    case GLFW_KEY_2: gizmo_.mode = Gizmo::Mode::kTurn; break;
    case GLFW_KEY_3: gizmo_.mode = Gizmo::Mode::kSize; break;
    case GLFW_KEY_T: aiming_ = !aiming_ && !editor_.selection().empty(); break;
    case GLFW_KEY_K: toggleLookingThrough(); break;
    case GLFW_KEY_M: outliner_.toggleMuted(editor_); break;
    case GLFW_KEY_O: outliner_.toggleSolo(editor_); break;
    case GLFW_KEY_B: roomsShown_ = !roomsShown_; break;
    case GLFW_KEY_F2: inspector_.startRenaming(); editTabWanted_ = true; break;
    case GLFW_KEY_ESCAPE: if (!aiming_) editor_.select({}); aiming_ = helpShown_ = failed_ = false; break;
    case GLFW_KEY_SPACE: clips_.togglePause(); break;
    case GLFW_KEY_V: stepDebugView(shift ? -1 : 1); break;
    case GLFW_KEY_TAB: panelShown_ = !panelShown_; break;
    case GLFW_KEY_F1: helpShown_ = !helpShown_; break;
    case GLFW_KEY_F5: reload(); break;
    case GLFW_KEY_F11: window_.toggleFullScreen(); break;
    case GLFW_KEY_F12: saveScreenshot(); break;
    default: break;
  }
  // clang-format on
}

Steering Viewer::steering(float seconds) const {
  const ImGuiIO& io = ImGui::GetIO();
  Steering result;
  const auto down = [&](int key) { return plainKeys_.contains(key) ? 1.F : 0.F; };
  if (!io.WantTextInput && !leaving_) {
    result.fly = glm::vec3(down(GLFW_KEY_D) - down(GLFW_KEY_A), down(GLFW_KEY_E) - down(GLFW_KEY_Q),
                           down(GLFW_KEY_W) - down(GLFW_KEY_S)) *
                 seconds * (io.KeyShift ? 5.F : 1.F);
  }
  if (io.WantCaptureMouse) return result;
  constexpr float kRadiansPerHeight = 3;
  const glm::vec2 moved = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) / std::max(io.DisplaySize.y, 1.F);
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Right, 1)) result.look = moved * kRadiansPerHeight;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left) && !gizmo_.holdsMouse()) result.orbit = moved * kRadiansPerHeight;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Middle, 1)) result.pan = moved;
  result.zoom = io.MouseWheel;
  return result;
}

void Viewer::nextCamera() {
  std::vector<Camera> cameras;
  for (const LevelFiles::File& file : level_.files())
    std::ranges::copy(file.placement.cameras(), std::back_inserter(cameras));
  if (cameras.empty()) return say("The level has no cameras");
  const auto index = static_cast<std::size_t>(std::ranges::find(cameras, navigator_.followed()) - cameras.begin()) + 1;
  navigator_.follow(cameras[index < cameras.size() ? index : 0]);
  view_.cut();
  say("Camera: " + navigator_.followed().name());
}

void Viewer::stepDebugView(int step) {
  const auto words = std::ranges::find(settingsTable(), "debug", &SettingInfo::key)->words;
  overrides_["debug"] =
      words[(static_cast<std::size_t>(renderer_.settings().debug) + words.size() + step) % words.size()];
  applySettings();
  say("debug=" + overrides_["debug"]);
}

void Viewer::frame(const std::optional<Box>& box) {
  if (!box) return say("Nothing is selected");
  navigator_.frame(*box, static_cast<float>(view_.size().width) / static_cast<float>(view_.size().height));
  view_.cut();
}

void Viewer::save() {
  const std::string names = editor_.save();
  say(names.empty() ? "Nothing has changed" : "Saved " + names);
}

void Viewer::saveScreenshot() {
  std::string name;
  std::error_code unreadable;
  for (int i = 1; name.empty() || std::filesystem::exists(name, unreadable); ++i)
    name = "sconce-" + std::to_string(i) + ".png";
  followEdits();
  view_.draw(navigator_.camera());
  saveImage(view_.picture(), name);
  say("Saved " + name);
}

}  // namespace sconce::cli
