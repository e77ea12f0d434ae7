#include "gui.hpp"

#include <backends/imgui_impl_glfw.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace sconce::cli {

Gui::Gui(Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.ConfigDragClickToInputText = true;
  ImGui_ImplGlfw_InitForOther(window.handle(), true);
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
  // ImGui looks at the keys once a frame, so one that has come up again is held down for it.
  ImGuiIO& io = ImGui::GetIO();
  for (const KeyPress& press : pressed_) io.KeysDown[press.key] = window_.held(press.key);
  pressed_ = events.keys;
  for (const KeyPress& press : pressed_) io.KeysDown[press.key] = true;
  ImGui_ImplGlfw_NewFrame();
  // So is a modifier that a key was pressed with.
  const auto modifier = [&](int bit, int left, int right) {
    const auto hadIt = [&](KeyPress press) { return (press.modifiers & bit) != 0; };
    return window_.held(left) || window_.held(right) || std::ranges::any_of(pressed_, hadIt);
  };
  io.KeyCtrl = modifier(GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
  io.KeyShift = modifier(GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
  ImGui::NewFrame();
}

const Overlay& Gui::endFrame() {
  ImGui::Render();
  overlay_.clear();
  const ImDrawData& data = *ImGui::GetDrawData();
  const auto inPixels = [ratio = window_.pixelRatio()](float x, float y) { return Vec2{x * ratio, y * ratio}; };
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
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
