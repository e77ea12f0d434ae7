#include "gui.hpp"

#include <imgui_impl_glfw.h>

#include <bit>
#include <cmath>
#include <string>
#include <utility>

#include "platform/program/font.hpp"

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

/// Dark and neutral, so that it does not sway the eye's judgement of the picture.
ImGuiStyle makeStyle() {
  ImGuiStyle style;
  style.WindowPadding = {10, 8};
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 4};
  style.ItemInnerSpacing = {3, 4};
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 6;
  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  paint(IM_COL32(226, 226, 228, 255), {ImGuiCol_Text});
  paint(IM_COL32(146, 147, 152, 255), {ImGuiCol_TextDisabled});
  paint(IM_COL32(30, 31, 34, 255), {ImGuiCol_WindowBg, ImGuiCol_Tab, ImGuiCol_ScrollbarBg});
  paint(IM_COL32(38, 39, 43, 255), {ImGuiCol_PopupBg});
  paint(IM_COL32(48, 50, 55, 255), {ImGuiCol_FrameBg, ImGuiCol_Separator, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(IM_COL32(62, 64, 70, 255), {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_FrameBgHovered,
                                    ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
  paint(IM_COL32(80, 83, 91, 255),
        {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_FrameBgActive});
  paint(IM_COL32(150, 100, 44, 255),
        {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab});
  paint(IM_COL32(240, 164, 76, 255), {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
  paint(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
  return style;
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
  constexpr float kFontPixels = 15;
  // Latin, Greek, Cyrillic and punctuation.
  static constexpr std::array<ImWchar, 7> kLetters{0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2027, 0};
  if (std::exchange(scale_, window_.contentScale()) == window_.contentScale()) return;
  ImGuiIO& io = ImGui::GetIO();
  ImFontConfig config;
  config.SizePixels = std::round(kFontPixels * scale_);
  io.Fonts->Clear();
  if (const std::string file = platform::findFontFile(); file.empty()) {
    io.Fonts->AddFontDefault(&config);
  } else {
    io.Fonts->AddFontFromFileTTF(file.c_str(), config.SizePixels, &config, kLetters.data());
  }
  io.FontGlobalScale = 1 / window_.pixelRatio();
  unsigned char* rgba = nullptr;
  Size size;
  io.Fonts->GetTexDataAsRGBA32(&rgba, &size.width, &size.height);
  font_ = std::make_shared<const Image>(Image{size, {rgba, rgba + std::size_t{4} * size.width * size.height}});

  ImGuiStyle& style = ImGui::GetStyle() = makeStyle();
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
