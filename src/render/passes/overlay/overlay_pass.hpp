#pragma once

#include <sconce/statistics.hpp>

#include "gpu/growing_buffer.hpp"
#include "render/common/pipelines.hpp"
#include "render/passes/overlay/overlay_list.hpp"

namespace sconce::render {

/// Blends overlays over finished pictures. A renderer's views share it, and with it the images.
class OverlayPass {
 public:
  explicit OverlayPass(const Pipelines& pipelines);

  /// Records nothing for an empty list. `depth` is needed only if the list has anchors.
  void draw(gpu::Commands& commands, const OverlayList& list, const gpu::Image& picture, const gpu::Image* depth,
            Statistics& statistics);

 private:
  const gpu::Image& uploaded(gpu::Commands& commands, const std::shared_ptr<const Image>& image);

  struct Upload {
    std::weak_ptr<const Image> source;
    gpu::Image image;
  };

  gpu::Pipeline pipeline_;
  std::shared_ptr<const Image> white_;
  std::map<const Image*, Upload> uploads_;
  gpu::GrowingBuffer vertices_{"the overlay"};
};

}  // namespace sconce::render
