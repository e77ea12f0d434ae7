#include "render/passes/overlay/overlay_list.hpp"

#include <algorithm>
#include <cmath>

#include "core/convert.hpp"
#include "render/passes/overlay/font.hpp"

namespace sconce::render {
namespace {

/// Calls `place(character, column and row)` for each character, and returns how many columns and rows they take.
template <class Place>
vec2 layOut(std::string_view text, Place place) {
  vec2 pen(0), extent(0, 1);
  for (const char character : text) {
    if ((character & 0xC0) == 0x80) continue;  // The rest of a UTF-8 sequence.
    if (character == '\n') {
      pen = {0, pen.y + 1};
    } else {
      if (character != ' ') place(character, pen);
      ++pen.x;
    }
    extent = glm::max(extent, pen + vec2(0, 1));
  }
  return extent;
}

}  // namespace

void OverlayList::use(const std::shared_ptr<const Image>& image, const std::optional<Rect>& clip) {
  if (batches.empty() || batches.back().image != image || batches.back().clip != clip) batches.push_back({image, clip});
}

void OverlayList::addTriangle(const std::array<OverlayVertex, 3>& corners, float fontUnit, DepthAnchor anchor) {
  const auto finite = [](const OverlayVertex& v) {
    return std::isfinite(v.position.x + v.position.y + v.uv.x + v.uv.y);
  };
  if (!std::ranges::all_of(corners, finite)) {
    ++skipped;
    return;
  }
  for (const OverlayVertex& corner : corners) {
    vertices.push_back({toGlm(corner.position), toGlm(corner.uv), std::bit_cast<uint32_t>(corner.color), fontUnit,
                        anchor.pixel.x | (anchor.pixel.y << 16), anchor.depth});
  }
  batches.back().vertexCount += 3;
}

void OverlayList::addQuad(const Rect& place, const Rect& uv, Rgba color, float fontUnit, DepthAnchor anchor) {
  const OverlayVertex first{place.min, uv.min, color}, last{place.max, uv.max, color};
  addTriangle({first, {{place.max.x, place.min.y}, {uv.max.x, uv.min.y}, color}, last}, fontUnit, anchor);
  addTriangle({first, last, {{place.min.x, place.max.y}, {uv.min.x, uv.max.y}, color}}, fontUnit, anchor);
}

void OverlayList::addText(Vec2 position, std::string_view text, const TextStyle& style, DepthAnchor anchor) {
  if (style.size <= 0) return;
  use(fontImage());
  const float unit = style.size / kGlyphAdvance.y;
  const vec2 extent = layOut(text, [](char, vec2) {}) * kGlyphAdvance * unit;
  // On whole pixels, so that moving text does not shimmer.
  const vec2 origin = glm::round(toGlm(position) - toGlm(style.anchor) * extent);
  layOut(text, [&](char character, vec2 pen) {
    const vec2 min = origin + (pen * kGlyphAdvance + kGlyphCellOffset) * unit;
    const std::array corners{min, min + kGlyphCellSize * unit};
    addQuad(std::bit_cast<Rect>(corners), std::bit_cast<Rect>(glyphCell(character)), style.color, unit, anchor);
  });
}

void OverlayList::clear() {
  vertices.clear();
  batches.clear();
  skipped = 0;
}

}  // namespace sconce::render
