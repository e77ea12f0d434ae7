#include "render/debug/debug_pass.hpp"

namespace sconce::render {

void DebugPass::run(const FrameContext& frame, const DebugShapes& shapes, const gpu::Image& picture) {
  frame.statistics.debugLines = static_cast<uint32_t>(shapes.lines.size());
  frame.statistics.shapesSkipped += shapes.skipped;
  drawLines(frame, shapes.lines, picture);
  labels_.clear();
  for (const DebugLabel& label : shapes.labels) placeLabel(frame.data, label);
}

void DebugPass::drawLines(const FrameContext& frame, std::span<const DebugLine> lines, const gpu::Image& picture) {
  if (lines.empty()) return;
  gpu::Commands& commands = frame.commands;
  commands.pass("debug lines");
  commands.bind(kSlotLineCanvas, canvas_.reserve(commands, sizeof(uvec2) * frame.data.size.x * frame.data.size.y));
  commands.bind(kSlotLocal0, lines_.assign(commands, lines));
  const auto count = static_cast<uint32_t>(lines.size());
  const uint32_t groups = gpu::divideRoundingUp(count, kLinesPerGroup);
  commands.dispatch(frame.pipelines("debug/draw_lines.comp"),
                    {std::min(groups, kLineGroupColumns), gpu::divideRoundingUp(groups, kLineGroupColumns)}, count);
  commands.bind(kSlotLocal0, picture);
  commands.dispatch(frame.pipelines("debug/blend_lines.comp"), frame.tiles());
}

void DebugPass::placeLabel(const FrameData& frame, const DebugLabel& label) {
  constexpr float kTextSizePerWidth = 12, kPixelsOfSlack = 8;
  const vec3 position = label.position - frame.eye;
  const vec4 clip = frame.clipFromRelative * vec4(position, 1);
  const vec2 point = (vec2(clip) / clip.w * 0.5F + 0.5F) * vec2(frame.size) - frame.jitter;
  const bool inView = clip.z >= 0 && clip.z <= clip.w && point.x >= 0 && point.y >= 0 &&
                      glm::all(glm::lessThan(point, vec2(frame.size)));
  if (!inView) return;
  // A little towards the eye, so that a surface does not hide a label that stands on it.
  const vec4 nearer =
      frame.clipFromRelative * vec4(position - frame.forward * (kPixelsOfSlack * frame.pixelSize * clip.w), 1);
  const DepthAnchor anchor{uvec2(point), nearer.z / std::max(nearer.w, 1e-9F)};
  labels_.addText({point.x, point.y}, label.text, {label.color, kTextSizePerWidth * label.style.width, {0.5F, 1}},
                  label.style.onTop ? DepthAnchor{} : anchor);
}

}  // namespace sconce::render
