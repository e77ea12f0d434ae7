// The gizmo's handles. gizmo_drags.cpp has what dragging them does.

#include "gizmo.hpp"

#include <imgui.h>

#include <algorithm>

namespace sconce::cli {
namespace {

constexpr float kLengthEms = 4.5F, kGripEms = 0.5F;
constexpr std::array<ImU32, 3> kAxisColors{IM_COL32(240, 82, 96, 255), IM_COL32(132, 204, 64, 255),
                                           IM_COL32(72, 148, 250, 255)};

ImVec2 toImGui(glm::vec2 point) { return {point.x, point.y}; }

float distanceTo(const std::vector<glm::vec2>& line, glm::vec2 point) {
  float nearest = std::numeric_limits<float>::max();
  for (std::size_t i = 1; i < line.size(); ++i) {
    const glm::vec2 step = line[i] - line[i - 1];
    const float share =
        std::clamp(glm::dot(point - line[i - 1], step) / std::max(glm::dot(step, step), 1e-6F), 0.F, 1.F);
    nearest = std::min(nearest, glm::distance(point, line[i - 1] + step * share));
  }
  return nearest;
}

}  // namespace

std::optional<glm::vec2> Screen::project(glm::vec3 place) const {
  const glm::vec4 clip = clipFromWorld * glm::vec4(place, 1);
  if (!(clip.w > 0)) return std::nullopt;
  return (glm::vec2(clip) / clip.w * 0.5F + 0.5F) * glm::vec2(picture.width, picture.height) / pixelRatio;
}

bool Screen::shows(glm::vec3 place) const {
  const glm::vec4 clip = clipFromWorld * glm::vec4(place, 1);
  return std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w && clip.z <= clip.w;
}

Ray Screen::rayThrough(glm::vec2 point) const {
  const Ray ray = camera.rayThrough({point.x * pixelRatio, point.y * pixelRatio}, picture);
  return {ray.origin, fromGlm(glm::normalize(toGlm(ray.direction)))};
}

std::optional<Gizmo::Frame> Gizmo::frameOf(const Screen& screen, const Editor& editor) const {
  if (editor.selection().empty()) return std::nullopt;
  Frame frame;
  for (const Named& object : editor.selection())
    frame.pivot += toGlm(editor.nodeOf(object).worldPosition()) / static_cast<float>(editor.selection().size());
  const Mat4 own = editor.nodeOf(editor.selection().back()).worldMatrix();
  if (mode == Mode::kSize) frame.axes = {axisOf(own, 0), axisOf(own, 1), axisOf(own, 2)};
  const auto middle = screen.project(frame.pivot),
             aside = screen.project(frame.pivot + axisOf(screen.camera.worldMatrix(), 0));
  if (!middle || !aside) return std::nullopt;
  frame.length = kLengthEms * ImGui::GetFontSize() / glm::distance(*middle, *aside);
  return std::isnormal(frame.length) ? std::optional(frame) : std::nullopt;
}

std::vector<glm::vec2> Gizmo::outlineOf(int handle, const Frame& frame, const Screen& screen) const {
  constexpr int kSegments = 48;
  std::vector<glm::vec2> line;
  const auto add = [&](glm::vec3 offset) {
    if (const auto point = screen.project(frame.pivot + offset * frame.length)) line.push_back(*point);
  };
  if (mode == Mode::kTurn) {
    for (int i = 0; i <= kSegments; ++i) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / kSegments;
      add(frame.axes[(handle + 1) % 3] * std::cos(angle) + frame.axes[(handle + 2) % 3] * std::sin(angle));
    }
    return line;
  }
  add(frame.axes[handle] * 0.22F);
  add(frame.axes[handle]);
  // One that points at the eye cannot be dragged.
  if (line.size() < 2 || glm::distance(line[0], line[1]) < 0.6F * ImGui::GetFontSize()) line.clear();
  return line;
}

std::optional<int> Gizmo::handleAt(glm::vec2 mouse, const Frame& frame, const Screen& screen) const {
  float nearest = kGripEms * ImGui::GetFontSize();
  if (mode != Mode::kTurn && glm::distance(screen.project(frame.pivot).value_or(mouse), mouse) < 1.5F * nearest)
    return kMiddle;
  std::optional<int> handle;
  for (int axis = 0; axis < 3; ++axis) {
    const float distance = distanceTo(outlineOf(axis, frame, screen), mouse);
    if (distance >= nearest) continue;
    nearest = distance;
    handle = axis;
  }
  return handle;
}

void Gizmo::draw(const Frame& frame, const Screen& screen, std::optional<int> lit) const {
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  const float em = ImGui::GetFontSize();
  const auto colorOf = [&](int handle) {
    return lit == handle       ? IM_COL32(255, 230, 120, 255)
           : handle == kMiddle ? IM_COL32(235, 235, 235, 220)
                               : kAxisColors.at(handle);
  };
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<glm::vec2> line = outlineOf(axis, frame, screen);
    if (line.empty()) continue;
    for (const glm::vec2 point : line) canvas.PathLineTo(toImGui(point));
    canvas.PathStroke(colorOf(axis), 0, em / 6);
    const glm::vec2 tip = line.back();
    if (mode == Mode::kSize)
      canvas.AddRectFilled(toImGui(tip - 0.3F * em), toImGui(tip + 0.3F * em), colorOf(axis), em / 10);
    if (mode != Mode::kMove) continue;
    const glm::vec2 ahead = glm::normalize(tip - line.front()) * (0.4F * em),
                    aside = glm::vec2(-ahead.y, ahead.x) * 0.8F;
    canvas.AddTriangleFilled(toImGui(tip + ahead), toImGui(tip - ahead + aside), toImGui(tip - ahead - aside),
                             colorOf(axis));
  }
  if (const auto middle = screen.project(frame.pivot); middle && mode != Mode::kTurn)
    canvas.AddCircle(toImGui(*middle), 1.5F * kGripEms * em, colorOf(kMiddle), 0, em / 10);
}

void Gizmo::update(const Scene& scene, const Screen& screen, Editor& editor) {
  const ImGuiIO& io = ImGui::GetIO();
  const glm::vec2 mouse(io.MousePos.x, io.MousePos.y);
  released_ = held_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (released_ || editor.selection().size() != starts_.size()) held_.reset();
  if (const std::optional<int> handle = held_; handle && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 4)) {
    dragged_ = true;
    editor.edit(mode == Mode::kMove   ? move(*handle, scene, screen, editor, mouse)
                : mode == Mode::kTurn ? turn(*handle % kMiddle, screen, mouse)
                                      : size(*handle, screen, mouse));
  }
  const std::optional<Frame> frame = frameOf(screen, editor);
  hovered_ = false;
  if (!frame) return;
  const std::optional<int> hovered = io.WantCaptureMouse ? std::nullopt : handleAt(mouse, *frame, screen);
  hovered_ = hovered.has_value();
  if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    held_ = hovered;
    dragged_ = false;
    start_ = *frame;
    pressedAt_ = mouse;
    starts_.clear();
    for (const Named& object : editor.selection()) {
      const Node node = editor.nodeOf(object);
      starts_.push_back({object, editor.propertiesOf(object), parentMatrixOf(node), toGlm(node.worldPosition())});
    }
  }
  draw(*frame, screen, held_ ? held_ : hovered);
}

}  // namespace sconce::cli
