#include <algorithm>
#include <cmath>

#include <sconce/error.hpp>

#include "render/passes/overlay/overlay_list.hpp"

namespace sconce {
namespace {

void requireOfOverlay(bool holds, const char* rule) {
  if (!holds) throw Error(ErrorCode::kInvalidArgument, std::string("an overlay's ") + rule);
}

bool isWhole(const Image& image) {
  return image.size.width > 0 && image.size.height > 0 &&
         image.rgba.size() == std::size_t{4} * image.size.width * image.size.height;
}

}  // namespace

Overlay::Overlay() : state_(std::make_unique<State>()) {}
Overlay::~Overlay() = default;
Overlay::Overlay(Overlay&&) noexcept = default;
Overlay& Overlay::operator=(Overlay&&) noexcept = default;

void Overlay::triangles(std::span<const OverlayVertex> vertices, std::span<const std::uint32_t> indices,
                        const std::shared_ptr<const Image>& image, const std::optional<Rect>& clip) {
  requireOfOverlay(indices.size() % 3 == 0, "indices must come in threes");
  requireOfOverlay(indices.empty() || std::ranges::max(indices) < vertices.size(), "index is beyond its vertices");
  requireOfOverlay(!image || isWhole(*image), "image must have pixels, and four bytes for each");
  requireOfOverlay(!clip || std::isfinite(clip->min.x + clip->min.y + clip->max.x + clip->max.y),
                   "clip must be finite");
  state_->use(image, clip);
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    state_->addTriangle({vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]});
  }
}

void Overlay::rectangle(const Rect& rect, Rgba color) {
  state_->use(nullptr);
  state_->addQuad(rect, {}, color);
}

void Overlay::text(Vec2 position, std::string_view text, const TextStyle& style) {
  state_->addText(position, text, style);
}

void Overlay::clear() { state_->clear(); }

}  // namespace sconce
