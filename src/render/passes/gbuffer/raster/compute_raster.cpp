#include "render/passes/gbuffer/raster/compute_raster.hpp"

#include <algorithm>
#include <cstddef>

namespace sconce::render {
namespace {

VkDeviceSize paddedPixels(uvec2 size) { return squareCount(size, kRegionSize) * kRegionSize * kRegionSize; }

/// Room for large triangles to cover the picture dozens of times.
VkDeviceSize largeListBytes(uvec2 size) { return sizeof(uint32_t) * paddedPixels(size) / 4; }

}  // namespace

bool ComputeRaster::wanted(const gpu::DeviceProfile& profile, const Settings& settings) {
  const bool chosen = settings.raster == Raster::kAuto ? profile.slowRasteriser : settings.raster == Raster::kCompute;
  return chosen && profile.int64Atomics && settings.instancing;
}

bool ComputeRaster::serves(const gpu::Device& device, const Settings& settings, uvec2 size, const Batches& batches) {
  return wanted(device.profile(), settings) &&
         gpu::divideRoundingUp(std::max(size.x, size.y), kRegionSize) < kMaxRasterRegions &&
         sizeof(uvec2) * paddedPixels(size) <= device.largestBuffer() &&
         batches.maxPlainTriangles() < uint64_t{1} << 31;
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
                {kBindingTriangleRuns, runs_.buffer()},
                {kBindingRasterWork, work_},
                {kBindingLargeNumbers, largeNumbers_},
                {kBindingLargeRegions, largeRegions_}});
}

void ComputeRaster::begin(const FrameContext& frame, const GpuScene& scene) {
  const Batches& batches = scene.batches;
  push_ = {.withHardware = batches.plainGroupCount() < batches.opaqueGroupCount(),
           .batchCount = static_cast<uint32_t>(batches.records().size()),
           .endGroup = batches.plainGroupCount()};
  runs_.reserve(frame.commands, sizeof(TriangleRun) * kMaxOpaquePhases * push_.batchCount);
  frame.commands.fill(visibility_, 0);
  frame.commands.fill(work_, 0);
}

void ComputeRaster::draw(const FrameContext& frame, const GpuScene& scene, const DrawQueue& queue,
                         const GBuffer& gbuffer) {
  const gpu::Bindings bindings{scene, queue, gbuffer, *this};
  const gpu::IndirectGroups triangles{work_, offsetof(RasterWork, phases) + push_.phase * sizeof(RasterPhase)};
  frame.commands.pass("g-buffer");
  frame.dispatch("passes/gbuffer/raster/write_runs.comp", groupsFor(push_.batchCount), bindings, push_);
  frame.dispatch("passes/gbuffer/raster/draw_small.comp", triangles, bindings, push_);
  frame.dispatch("passes/gbuffer/raster/draw_large.comp", frame.regions(), bindings, push_);
  ++push_.phase;
  if (push_.endGroup > 0) ++frame.statistics.drawCalls;
}

void ComputeRaster::resolve(const FrameContext& frame, const GpuScene& scene, const DrawQueue& queue,
                            const GBuffer& gbuffer) {
  frame.commands.pass("g-buffer");
  frame.dispatch("passes/gbuffer/raster/resolve.comp", frame.tiles(),
                 {scene,
                  queue,
                  gbuffer,
                  *this,
                  {kBindingResolvedDepth, depth_},
                  {kBindingResolvedDepthTexels, depthTexels_},
                  {kBindingResolvedA, gbuffer.a},
                  {kBindingResolvedB, gbuffer.b}},
                 push_);
}

}  // namespace sconce::render
