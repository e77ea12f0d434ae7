#include "gui.hpp"

#include <backends/imgui_impl_glfw.h>

#include <bit>
#include <cmath>
#include <utility>

namespace sconce::cli {
namespace {

/// Overrides what ImGui's backend has read of the devices' present state, which is ahead of the queue.
void setInputState(ImGuiIO& io, const Events& events, bool control, bool shift) {
#if IMGUI_VERSION_NUM >= 18900
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(events.cursor.x, events.cursor.y);
  for (int button = 0; button < std::ssize(events.buttons); ++button)
    io.AddMouseButtonEvent(button, events.buttons[button]);
  io.AddKeyEvent(ImGuiMod_Ctrl, control);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
#else
  io.MousePos = {events.cursor.x, events.cursor.y};
  for (int button = 0; button < std::ssize(events.buttons); ++button) io.MouseDown[button] = events.buttons[button];
  io.KeyCtrl = control;
  io.KeyShift = shift;
#endif
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.ConfigDragClickToInputText = true;
  ImGui_ImplGlfw_InitForOther(window.handle(), /*install_callbacks=*/false);
}

Gui::~Gui() {
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Gui::fitToDisplay() {
  constexpr float kFontPixels = 13;
  if (std::exchange(scale_, window_.contentScale()) == window_.contentScale()) return;
  ImGuiIO& io = ImGui::GetIO();
  ImFontConfig config;
  config.SizePixels = std::round(kFontPixels * scale_);
  io.Fonts->Clear();
  io.Fonts->AddFontDefault(&config);
  io.FontGlobalScale = 1 / window_.pixelRatio();
  unsigned char* rgba = nullptr;
  Size size;
  io.Fonts->GetTexDataAsRGBA32(&rgba, &size.width, &size.height);
  font_ = std::make_shared<const Image>(Image{size, {rgba, rgba + std::size_t{4} * size.width * size.height}});

  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  style.FrameRounding = style.GrabRounding = 3;
  style.WindowBorderSize = 0;
  style.ScaleAllSizes(scale_ / window_.pixelRatio());
}

void Gui::beginFrame(const Events& events) {
  fitToDisplay();
  GLFWwindow* handle = window_.handle();
  for (const int key : events.released) {
    keysDown_.erase(key);
    ImGui_ImplGlfw_KeyCallback(handle, key, 0, GLFW_RELEASE, 0);
  }
  if (const std::optional<KeyPress> press = events.pressed) {
    keysDown_.insert(press->key);
    ImGui_ImplGlfw_KeyCallback(handle, press->key, 0, GLFW_PRESS, press->modifiers);
  }
  for (const unsigned codePoint : events.typed) ImGui_ImplGlfw_CharCallback(handle, codePoint);
  ImGui_ImplGlfw_ScrollCallback(handle, events.wheel.x, events.wheel.y);
  ImGui_ImplGlfw_NewFrame();
  setInputState(ImGui::GetIO(), events,
                keysDown_.contains(GLFW_KEY_LEFT_CONTROL) || keysDown_.contains(GLFW_KEY_RIGHT_CONTROL),
                keysDown_.contains(GLFW_KEY_LEFT_SHIFT) || keysDown_.contains(GLFW_KEY_RIGHT_SHIFT));
  ImGui::NewFrame();
}

const Overlay& Gui::endFrame() {
  ImGui::Render();
  overlay_.clear();
  const ImDrawData& data = *ImGui::GetDrawData();
  const auto inPixels = [ratio = window_.pixelRatio()](float x, float y) { return Vec2{x * ratio, y * ratio}; };
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList* list = data.CmdLists[index];
    vertices_.clear();
    for (const ImDrawVert& vertex : list->VtxBuffer) {
      vertices_.push_back(
          {inPixels(vertex.pos.x, vertex.pos.y), {vertex.uv.x, vertex.uv.y}, std::bit_cast<Rgba>(vertex.col)});
    }
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImDrawIdx* first = list->IdxBuffer.Data + command.IdxOffset;
      indices_.assign(first, first + command.ElemCount);
      const ImVec4& clip = command.ClipRect;
      overlay_.triangles(std::span(vertices_).subspan(command.VtxOffset), indices_, font_,
                         Rect{inPixels(clip.x, clip.y), inPixels(clip.z, clip.w)});
    }
  }
  return overlay_;
}

}  // namespace sconce::cli
