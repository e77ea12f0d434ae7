#include "render/passes/debug/debug_pass.hpp"

namespace sconce::render {
namespace {

static_assert(static_cast<uint32_t>(DebugView::kMotion) - static_cast<uint32_t>(DebugView::kBaseColor) == kShowMotion);

gpu::Groups inRows(uint32_t groups) {
  return {std::min(groups, kLineGroupColumns), gpu::divideRoundingUp(groups, kLineGroupColumns)};
}

void outlineTriangles(const FrameContext& frame) {
  std::vector<uint32_t> listed;
  for (uint32_t i = 0; i < frame.scene.instances.size(); ++i) {
    const InstanceRecord& instance = frame.scene.instances[i];
    if (instance.drawn && frame.frustum.touches(instance.bounds)) listed.push_back(i);
  }
  const uvec2 push(listed.size(), frame.settings.instancing ? frame.settings.culling : Culling::kOff);
  frame.commands.bind(kSlotLocal0, frame.commands.stage<uint32_t>(listed));
  frame.commands.dispatch(frame.pipelines("passes/debug/outline_triangles.comp"), inRows(push.x), push);
}

}  // namespace

void DebugPass::run(const FrameContext& frame, const DebugShapes& shapes, VirtualShadowMaps& shadows,
                    const gpu::Image& picture) {
  frame.statistics.debugLines = static_cast<uint32_t>(shapes.lines.size());
  frame.statistics.shapesSkipped += shapes.skipped;
  labels_.clear();
  replacePicture(frame, shadows, picture);
  drawLines(frame, shapes.lines, picture);
  for (const DebugLabel& label : shapes.labels) placeLabel(frame.data, label);
}

void DebugPass::replacePicture(const FrameContext& frame, VirtualShadowMaps& shadows, const gpu::Image& picture) {
  const DebugView view = frame.settings.debug;
  const bool atlas = view == DebugView::kShadowAtlas && frame.settings.shadows;
  if (!atlas && view != DebugView::kLightCount && view < DebugView::kBaseColor) return;
  gpu::Commands& commands = frame.commands;
  commands.pass("debug view");
  if (atlas) return showAtlas(frame, shadows, picture);
  commands.bind(kSlotLocal0, picture);
  if (view == DebugView::kLightCount) {
    commands.dispatch(frame.pipelines("passes/debug/show_light_count.comp"), frame.tiles());
    addCountLegend(frame.data);
  } else {
    commands.dispatch(frame.pipelines("passes/debug/show_surfaces.comp"), frame.tiles(),
                      static_cast<uint32_t>(view) - static_cast<uint32_t>(DebugView::kBaseColor));
  }
}

void DebugPass::showAtlas(const FrameContext& frame, VirtualShadowMaps& shadows, const gpu::Image& picture) {
  gpu::Commands& commands = frame.commands;
  const uint32_t pageCount = shadows.shape().pageCount;
  commands.bind(kSlotLocal1, shadows.show(commands, frame.pipelines));
  commands.bind(kSlotLocal2, pagesInUse_.reserve(commands, sizeof(uint32_t) * (pageCount + 2)));
  commands.dispatch(frame.pipelines("passes/debug/list_pages.comp"), {}, pageCount);
  commands.bind(kSlotLocal0, picture);
  commands.dispatch(frame.pipelines("passes/debug/show_pages.comp"), frame.tiles());
}

void DebugPass::drawLines(const FrameContext& frame, std::span<const DebugLine> lines, const gpu::Image& picture) {
  constexpr uint32_t kLightGroups = 1024;
  const DebugView view = frame.settings.debug;
  const bool lights = view == DebugView::kLightBounds || view == DebugView::kShadowRedraws;
  if (lines.empty() && !lights && view != DebugView::kWireframe) return;
  gpu::Commands& commands = frame.commands;
  commands.pass("debug lines");
  commands.bind(kSlotLineCanvas, canvas_.reserve(commands, sizeof(uvec2) * frame.data.size.x * frame.data.size.y));
  if (view == DebugView::kWireframe) outlineTriangles(frame);
  if (lights) {
    commands.dispatch(frame.pipelines("passes/debug/outline_lights.comp"), {kLightGroups},
                      VkBool32{view == DebugView::kShadowRedraws});
  }
  if (const auto count = static_cast<uint32_t>(lines.size()); count > 0) {
    commands.bind(kSlotLocal0, lines_.assign(commands, lines));
    commands.dispatch(frame.pipelines("passes/debug/draw_lines.comp"),
                      inRows(gpu::divideRoundingUp(count, kLinesPerGroup)), count);
  }
  commands.bind(kSlotLocal0, picture);
  commands.dispatch(frame.pipelines("passes/debug/blend_lines.comp"), frame.tiles());
}

void DebugPass::addCountLegend(const FrameData& frame) {
  const float height = static_cast<float>(frame.size.y) / 28, bottom = static_cast<float>(frame.size.y);
  for (int step = 0; step < kCountSteps; ++step) {
    const float left = static_cast<float>(frame.size.x) - 2 * height * static_cast<float>(kCountSteps - step);
    labels_.use(nullptr);
    labels_.addQuad({{left, bottom - height}, {left + 2 * height, bottom}}, {},
                    std::bit_cast<Rgba>(kCountColors[step]));
    labels_.addText({left + height, bottom}, std::to_string((1 << step) / 2) + (step > 1 ? "+" : ""),
                    {.size = height, .anchor = {0.5F, 1}});
  }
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
