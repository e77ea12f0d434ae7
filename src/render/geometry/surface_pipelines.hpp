#pragma once

#include "render/mirror/batches.hpp"

namespace sconce::render {

inline constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat kSurfaceFormat = VK_FORMAT_R32G32B32A32_UINT;
inline constexpr VkFormat kSurfaceExtraFormat = VK_FORMAT_R32G32_UINT;

/// The few pipelines that draw surfaces.
class SurfacePipelines {
 public:
  explicit SurfacePipelines(gpu::Device& device) : device_(device) {}

  void buildAll();

  /// Sets all that a group's draws need. With `listed`, instances are found through the draw list.
  void use(gpu::Commands& commands, const DrawGroup::State& state, bool listed);

 private:
  struct Key {
    uint32_t tier = 0;
    bool masked = false;
    Topology topology = Topology::kTriangles;
    bool layered = false;
    auto operator<=>(const Key&) const = default;
  };
  const gpu::Pipeline& pipeline(const Key& key);

  gpu::Device& device_;
  std::map<Key, gpu::Pipeline> built_;
};

}  // namespace sconce::render
