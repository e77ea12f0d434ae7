#include <algorithm>

#include "picking.hpp"
#include "viewer.hpp"

namespace sconce::cli {

void Viewer::handle(const Events& events) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!events.dropped.empty()) {
    attempt([&] { open(events.dropped, "Opened " + events.dropped.front().filename().string()); });
  }
  if (const std::optional<KeyPress> key = events.pressed; key && !io.WantTextInput) attempt([&] { press(*key); });
  if (events.clicked && !io.WantCaptureMouse) {
    const Vec2 pixel{events.cursor.x * window_.pixelRatio(), events.cursor.y * window_.pixelRatio()};
    selectAt(pixel, view_.size(), window_.contentScale(), scene_, navigator_.camera(), editor_);
  }
}

void Viewer::press(KeyPress press) {
  const bool shift = (press.modifiers & GLFW_MOD_SHIFT) != 0;
  // Letters go by what the key prints, so that Ctrl+Z is where a QWERTZ or AZERTY keyboard has it.
  const char* printed = glfwGetKeyName(press.key, 0);
  const int key = printed != nullptr && *printed >= 'a' && *printed <= 'z' ? *printed - 'a' + GLFW_KEY_A : press.key;
  if ((press.modifiers & GLFW_MOD_CONTROL) != 0) {
    if (key == GLFW_KEY_Z && !editor_.undo()) say("Nothing to undo");
    if (key == GLFW_KEY_S) saveEditedLights();
    if (key == GLFW_KEY_Q) glfwSetWindowShouldClose(window_.handle(), GLFW_TRUE);
    return;
  }
  // clang-format off
  switch (key) {
    case GLFW_KEY_HOME: frame(scene_.bounds()); break;
    case GLFW_KEY_F: frame(selectionBounds(editor_)); break;
    case GLFW_KEY_C: nextCamera(); break;
    case GLFW_KEY_L: addLight(shift ? LightType::kSpot : LightType::kPoint); break;
    case GLFW_KEY_DELETE: editor_.deleteSelectedLight(); break;
    case GLFW_KEY_ESCAPE: editor_.select({}); helpShown_ = failed_ = false; break;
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

Steering Viewer::steering(const Events& events, float seconds) const {
  const ImGuiIO& io = ImGui::GetIO();
  Steering result;
  const auto down = [&](int key) {
    const bool tapped = events.pressed && events.pressed->key == key;
    return (window_.held(key) || tapped) && !io.KeyCtrl ? 1.F : 0.F;
  };
  if (!io.WantTextInput) {
    result.fly = glm::vec3(down(GLFW_KEY_D) - down(GLFW_KEY_A), down(GLFW_KEY_E) - down(GLFW_KEY_Q),
                           down(GLFW_KEY_W) - down(GLFW_KEY_S)) *
                 seconds * (io.KeyShift ? 5.F : 1.F);
  }
  if (io.WantCaptureMouse) return result;
  constexpr float kRadiansPerHeight = 3;
  const glm::vec2 moved = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) / std::max(io.DisplaySize.y, 1.F);
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Right, 1)) result.look = moved * kRadiansPerHeight;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) result.orbit = moved * kRadiansPerHeight;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Middle, 1)) result.pan = moved;
  result.zoom = io.MouseWheel;
  return result;
}

void Viewer::addLight(LightType type) {
  const Vec3 eye = navigator_.camera().worldPosition(), ahead = fromGlm(forwardOf(navigator_.camera().worldMatrix()));
  const std::optional<RayHit> hit = scene_.raycast({eye, ahead});
  const float distance = std::min(hit ? hit->distance * 0.7F : 3.F, 3.F);
  // It shows at the present exposure: a white wall a metre away gets about ten times the metered luminance.
  const float candela = std::max(30 * view_.statistics().meteredLuminance, 1.F);
  const Vec2 size = type == LightType::kTube ? Vec2{1.2F, 0.04F} : Vec2{0.5F, 0.5F};
  editor_.addLight({.type = type,
                    .transform = {eye + ahead * distance, lookAt({}, ahead).rotation},
                    .intensity = isAreaLight(type) ? candela / (size.x * size.y) : candela,
                    .innerCone = 0.4F,
                    .outerCone = 0.6F,
                    .size = size});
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
  Settings settings = renderer_.settings();
  settings.set("debug", words[(static_cast<std::size_t>(settings.debug) + words.size() + step) % words.size()]);
  renderer_.setSettings(settings);
  say("debug=" + settings.get("debug"));
}

void Viewer::frame(const std::optional<Box>& box) {
  if (!box) return say("Nothing is selected");
  navigator_.frame(*box, static_cast<float>(view_.size().width) / static_cast<float>(view_.size().height));
  view_.cut();
}

void Viewer::saveEditedLights() {
  editor_.save(lightFile_);
  say("Saved " + lightFile_.path().string());
}

void Viewer::saveScreenshot() {
  std::string name;
  std::error_code unreadable;
  for (int i = 1; name.empty() || std::filesystem::exists(name, unreadable); ++i)
    name = "sconce-" + std::to_string(i) + ".png";
  view_.draw(navigator_.camera());
  saveImage(view_.picture(), name);
  say("Saved " + name);
}

}  // namespace sconce::cli
