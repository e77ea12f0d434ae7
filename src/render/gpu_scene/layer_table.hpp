#pragma once

#include "render/gpu_scene/scene_types.h"
#include "render/gpu_scene/table.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// Whether the material needs a GpuLayers.
bool hasLayers(const MaterialRecord& record);
/// Whether its layers differ from pixel to pixel, by a texture or by a direction of their own.
bool layersVary(const MaterialRecord& record);
/// Fills in all fields but the texture maps.
GpuLayers layerFactorsOf(const Surface& surface);

/// The GpuLayers of the few materials that have them.
class LayerTable {
 public:
  /// Returns a free index, for `set` to fill.
  uint32_t allocate();
  void release(uint32_t place) { free_.push_back(place); }
  void set(uint32_t place, const GpuLayers& layers) { table_.set(place, layers); }
  void upload(const Uploader& uploader) { table_.upload(uploader); }

  [[nodiscard]] const gpu::Buffer& buffer() const { return table_.buffer(); }
  [[nodiscard]] bool empty() const { return free_.size() == places_; }

 private:
  Table<GpuLayers> table_{"materials' layers"};
  std::vector<uint32_t> free_;
  uint32_t places_ = 0;
};

}  // namespace sconce::render
