#include "render/passes/gbuffer/raster/compute_raster.hpp"

#include <algorithm>
#include <cstddef>

namespace sconce::render {
namespace {

VkDeviceSize paddedPixels(uvec2 size) { return squareCount(size, kRegionSize) * kRegionSize * kRegionSize; }

/// Room for large triangles to cover the picture dozens of times.
VkDeviceSize largeListBytes(uvec2 size) { return sizeof(uint32_t) * paddedPixels(size) / 4; }

constexpr const char* kDrawSmall = "passes/gbuffer/raster/draw_small.comp MASKED=0";
constexpr const char* kDrawSmallMasked = "passes/gbuffer/raster/draw_small.comp MASKED=1";
constexpr const char* kDrawLargeMasked = "passes/gbuffer/raster/draw_masked.comp";
constexpr const char* kDrawLarge = "passes/gbuffer/raster/draw_large.comp";

}  // namespace

std::vector<Shader> ComputeRaster::shaders() { return {kDrawSmall, kDrawSmallMasked, kDrawLargeMasked, kDrawLarge}; }

bool ComputeRaster::serves(const gpu::Device& device, uvec2 size) {
  return gpu::divideRoundingUp(std::max(size.x, size.y), kRegionSize) < kMaxRasterRegions &&
         sizeof(uvec2) * paddedPixels(size) <= device.largestBuffer();
}

ComputeRaster::ComputeRaster(gpu::Device& device, uvec2 size)
    : visibility_(device, sizeof(uvec2) * paddedPixels(size), "visibility"),
      work_(device, sizeof(RasterWork), "the rasteriser's counters"),
      largeNumbers_(device, largeListBytes(size), "large triangles"),
      largeRegions_(device, largeListBytes(size), "large triangles' regions"),
      depthTexels_(device, sizeof(float) * size.x * size.y, "resolved depth"),
      depth_(device, {VK_FORMAT_R32_SFLOAT, size.x, size.y}, "resolved depth") {}

void ComputeRaster::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingVisibility, visibility_},
                {kBindingRasterWork, work_},
                {kBindingLargeNumbers, largeNumbers_},
                {kBindingLargeRegions, largeRegions_},
                {kBindingResolvedDepth, depth_},
                {kBindingResolvedDepthTexels, depthTexels_}});
  if (maskedTiles_.buffer()) bindings.add({{kBindingMaskedTiles, maskedTiles_.buffer()}});
}

void ComputeRaster::begin(const FrameContext& frame, const GpuScene& scene) {
  if (scene.batches.clusterLoad().anyMasked())
    maskedTiles_.reserve(frame.commands, 2 * largeListBytes(frame.data.room));
  frame.commands.fill(visibility_, 0, 0, sizeof(uvec2) * paddedPixels(frame.data.size));
  RasterWork idle{};
  std::ranges::fill(idle.maskedTiles, ListHead{{0, 1, 1}, 0});
  frame.commands.copy(frame.commands.stage<RasterWork>(std::span(&idle, 1)), work_);
}

void ComputeRaster::draw(const FrameContext& frame, const GpuScene& scene, const ClusterQueue& clusters,
                         const GBuffer& gbuffer, RasterPush push) {
  const gpu::Bindings bindings{scene, clusters, gbuffer, *this};
  frame.dispatch(kDrawSmall, clusters.visibleIn(push.phase), bindings, push);
  if (scene.batches.clusterLoad().anyMasked()) {
    frame.dispatch(kDrawSmallMasked, clusters.visibleIn(push.phase), bindings, push);
    const VkDeviceSize head = offsetof(RasterWork, maskedTiles) + push.phase * sizeof(ListHead);
    frame.dispatch(kDrawLargeMasked, gpu::IndirectGroups{work_, head}, bindings, push);
  }
  frame.dispatch(kDrawLarge, frame.regions(), bindings, push);
  if (scene.batches.clusteredGroupCount() > 0) ++frame.statistics.drawCalls;
}

}  // namespace sconce::render
