#include "render/passes/debug/debug_pass.hpp"

namespace sconce::render {
namespace {

static_assert(static_cast<uint32_t>(DebugView::kMotion) - static_cast<uint32_t>(DebugView::kBaseColor) == kShowMotion);

gpu::Groups inRows(uint32_t groups) {
  return {std::min(groups, kLineGroupColumns), gpu::divideRoundingUp(groups, kLineGroupColumns)};
}

void outlineTriangles(const FrameContext& frame, const GpuScene& scene, const gpu::Bindings& bindings) {
  std::vector<uint32_t> listed;
  for (uint32_t i = 0; i < scene.instances.size(); ++i) {
    if (scene.instances.batchOf(i) != kNone && frame.frustum.touches(scene.source.instances[i].bounds))
      listed.push_back(i);
  }
  const Culling culling = frame.settings.instancing ? frame.settings.culling : Culling::kOff;
  const CullPush push{static_cast<uint32_t>(culling), static_cast<uint32_t>(listed.size())};
  frame.dispatch("passes/debug/outline_triangles.comp", inRows(push.count),
                 {bindings, {kBindingOutlined, frame.commands.stage<uint32_t>(listed)}}, push);
}

}  // namespace

const OverlayList& DebugPass::run(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh,
                                  const GBuffer& gbuffer, const ViewLights& lights, const ShadowMaps& shadows,
                                  VirtualShadowMaps& atlas, const DebugShapes& shapes, const gpu::Image& picture) {
  frame.statistics.debugLines = static_cast<uint32_t>(shapes.lines.size());
  frame.statistics.shapesSkipped += shapes.skipped;
  labels_.clear();
  const gpu::Bindings bindings{scene, bvh, gbuffer, lights, shadows, {kBindingDebugPicture, picture}};
  if (frame.settings.debug == DebugView::kShadowAtlas && frame.settings.shadows)
    showAtlas(frame, scene, atlas, bindings);
  replacePicture(frame, bindings);
  drawLines(frame, scene, shapes.lines, bindings);
  for (const DebugLabel& label : shapes.labels) placeLabel(frame.data, label);
  return labels_;
}

void DebugPass::replacePicture(const FrameContext& frame, const gpu::Bindings& bindings) {
  const DebugView view = frame.settings.debug;
  if (view != DebugView::kLightCount && (view < DebugView::kBaseColor || view > DebugView::kTracedDepth)) return;
  frame.commands.pass("debug view");
  if (view == DebugView::kLightCount) {
    frame.dispatch("passes/debug/show_light_count.comp", groupsOver(frame.data.pictureSize), bindings);
    addCountLegend(frame.data);
  } else if (view == DebugView::kTracedDepth) {
    frame.dispatch({"passes/debug/show_traced_depth.comp", {kFeatureMaskedCasters}}, groupsOver(frame.data.pictureSize),
                   bindings);
  } else {
    frame.dispatch("passes/debug/show_gbuffer.comp", groupsOver(frame.data.pictureSize), bindings,
                   DebugPush{.choice = static_cast<uint32_t>(view) - static_cast<uint32_t>(DebugView::kBaseColor)});
  }
}

void DebugPass::showAtlas(const FrameContext& frame, const GpuScene& scene, VirtualShadowMaps& atlas,
                          const gpu::Bindings& bindings) {
  frame.commands.pass("debug view");
  const uint32_t pageCount = atlas.shape().pageCount;
  const gpu::Image shown = atlas.show(frame.commands, frame.pipelines, scene);
  const gpu::Bindings all{
      bindings,
      {kBindingShownAtlas, shown},
      {kBindingPagesInUse, pagesInUse_.reserve(frame.commands, sizeof(uint32_t) * (pageCount + 2))}};
  frame.dispatch("passes/debug/list_pages.comp", gpu::Groups{}, all, DebugPush{pageCount});
  frame.dispatch("passes/debug/show_pages.comp", groupsOver(frame.data.pictureSize), all);
}

void DebugPass::drawLines(const FrameContext& frame, const GpuScene& scene, std::span<const DebugLine> lines,
                          gpu::Bindings bindings) {
  constexpr gpu::Groups kLightGroups{1024};
  const DebugView view = frame.settings.debug;
  const bool lights = view == DebugView::kLightBounds || view == DebugView::kShadowRedraws;
  if (lines.empty() && !lights && view != DebugView::kWireframe) return;

  gpu::Commands& commands = frame.commands;
  commands.pass("debug lines");
  bindings.add(
      {{kBindingLineCanvas, canvas_.reserve(commands, sizeof(uvec2) * squareCount(frame.data.pictureSize, 1))}});
  if (view == DebugView::kWireframe) outlineTriangles(frame, scene, bindings);
  if (lights) {
    frame.dispatch("passes/debug/outline_lights.comp", kLightGroups, bindings,
                   DebugPush{.choice = view == DebugView::kShadowRedraws});
  }
  if (const auto count = static_cast<uint32_t>(lines.size()); count > 0) {
    frame.dispatch("passes/debug/draw_lines.comp", inRows(gpu::divideRoundingUp(count, kLinesPerGroup)),
                   {bindings, {kBindingOutlined, lines_.assign(commands, lines)}}, DebugPush{count});
  }
  frame.dispatch("passes/debug/blend_lines.comp", groupsOver(frame.data.pictureSize), bindings);
}

void DebugPass::addCountLegend(const FrameData& frame) {
  const float height = static_cast<float>(frame.pictureSize.y) / 28, bottom = static_cast<float>(frame.pictureSize.y);
  for (int step = 0; step < kCountSteps; ++step) {
    const float left = static_cast<float>(frame.pictureSize.x) - 2 * height * static_cast<float>(kCountSteps - step);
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
  const vec2 shown = point * vec2(frame.pictureSize) / vec2(frame.size);
  labels_.addText({shown.x, shown.y}, label.text, {label.color, kTextSizePerWidth * label.style.width, {0.5F, 1}},
                  label.style.onTop ? DepthAnchor{} : anchor);
}

}  // namespace sconce::render
