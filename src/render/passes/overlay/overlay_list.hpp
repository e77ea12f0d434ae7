#pragma once

#include <limits>
#include <vector>

#include <sconce/overlay.hpp>

#include "render/passes/overlay/overlay_types.h"

namespace sconce::render {

/// What decides whether the scene hides a shape. By default nothing does.
struct DepthAnchor {
  uvec2 pixel{0};
  float depth = std::numeric_limits<float>::max();
};

/// Triangles in screen space, ready for the GPU.
struct OverlayList {
  /// A run of vertices that one draw serves.
  struct Batch {
    std::shared_ptr<const Image> image;
    std::optional<Rect> clip;
    uint32_t vertexCount = 0;
  };

  /// For the triangles that follow.
  void use(const std::shared_ptr<const Image>& image, const std::optional<Rect>& clip = {});
  void addTriangle(const std::array<OverlayVertex, 3>& corners, float fontUnit = 0, DepthAnchor anchor = {});
  void addQuad(const Rect& place, const Rect& uv, Rgba color, float fontUnit = 0, DepthAnchor anchor = {});
  void addText(Vec2 position, std::string_view text, const TextStyle& style, DepthAnchor anchor = {});
  void clear();

  std::vector<FlatVertex> vertices;
  std::vector<Batch> batches;
  uint32_t skipped = 0;
};

}  // namespace sconce::render

struct sconce::Overlay::State : render::OverlayList {};
