#include "render/passes/gbuffer/compute_raster.hpp"

#include <algorithm>
#include <cstddef>

#include "render/passes/gbuffer/raster_types.h"

namespace sconce::render {
namespace {

/// NVIDIA's Hopper chips have graphics hardware in 2 of about 66 units. Vulkan has no way to ask for that.
bool rasterisesSlowly(const VkPhysicalDeviceProperties& device) {
  constexpr uint32_t kNvidia = 0x10DE;
  constexpr std::array<std::string_view, 4> kNames{"H100", "H200", "H800", "H20"};
  return device.vendorID == kNvidia && std::ranges::any_of(kNames, [&](std::string_view name) {
           return std::string_view(device.deviceName).find(name) != std::string_view::npos;
         });
}

uvec2 regionsOf(uvec2 size) { return (size + kRegionSize - 1U) / kRegionSize; }
VkDeviceSize regionCount(uvec2 size) { return VkDeviceSize{regionsOf(size).x} * regionsOf(size).y; }
VkDeviceSize paddedPixels(uvec2 size) { return regionCount(size) * kRegionSize * kRegionSize; }

/// As resolve_pixel.glsl lays them out.
VkDeviceSize setWords(uvec2 size) { return 4 + 2 * regionCount(size); }

/// Room for large triangles to cover the picture dozens of times.
VkDeviceSize largeListBytes(uvec2 size) { return sizeof(uint32_t) * paddedPixels(size) / 4; }

}  // namespace

bool ComputeRaster::wanted(const gpu::Device& device, const Settings& settings) {
  const bool chosen = settings.raster == Raster::kAuto ? rasterisesSlowly(device.context().properties)
                                                       : settings.raster == Raster::kCompute;
  return chosen && device.context().wideAtomics && settings.instancing;
}

bool ComputeRaster::serves(const gpu::Device& device, const Settings& settings, uvec2 size, const Batches& batches) {
  return wanted(device, settings) && std::max(regionsOf(size).x, regionsOf(size).y) < kMaxRasterRegions &&
         sizeof(uvec2) * paddedPixels(size) <= device.largestBuffer() &&
         batches.maxPlainTriangles() < uint64_t{1} << 31;
}

ComputeRaster::ComputeRaster(gpu::Device& device, uvec2 size)
    : depth_(device, {VK_FORMAT_R32_SFLOAT, size.x, size.y}),
      noDepth_(device, {VK_FORMAT_R32_SFLOAT}),
      visibility_(device, sizeof(uvec2) * paddedPixels(size), "visibility"),
      work_(device, sizeof(RasterWork), "the rasteriser's counters"),
      largeNumbers_(device, largeListBytes(size), "large triangles"),
      largeRegions_(device, largeListBytes(size), "large triangles") {}

void ComputeRaster::begin(const FrameContext& frame) {
  gpu::Commands& commands = frame.commands;
  const Batches& batches = frame.gpuScene.batches;
  commands.bind(kSlotVisibility, visibility_);
  commands.bind(kSlotRasterWork, work_);
  commands.bind(kSlotTriangleRuns,
                runs_.reserve(commands, sizeof(TriangleRun) * kMaxOpaquePhases * batches.records().size()));
  commands.fill(visibility_, 0);
  commands.fill(work_, 0);
  commands.fill(setPlaces_.reserve(commands, 4 * setWords(frame.data.size) * batches.textureSets().size()), 0);
  phase_ = 0;
}

void ComputeRaster::draw(const FrameContext& frame, const gpu::Image* hardwareDepth) {
  gpu::Commands& commands = frame.commands;
  const Batches& batches = frame.gpuScene.batches;
  commands.pass("g-buffer");
  const glm::uvec3 push(batches.records().size(), batches.plainGroupCount(), phase_);
  commands.dispatch(frame.pipelines("passes/gbuffer/write_runs.comp"), {gpu::divideRoundingUp(push.x, 256)}, push);

  commands.bind(kSlotLocal0, largeNumbers_);
  commands.bind(kSlotLocal1, largeRegions_);
  commands.bind(kSlotLocal2, hardwareDepth != nullptr ? *hardwareDepth : noDepth_);
  commands.dispatchIndirect(frame.pipelines("passes/gbuffer/draw_small.comp"), work_,
                            offsetof(RasterWork, phases) + phase_ * sizeof(RasterPhase), phase_);
  commands.dispatch(frame.pipelines("passes/gbuffer/draw_large.comp"), frame.regions(),
                    uvec2(phase_++, hardwareDepth != nullptr));
  if (batches.plainGroupCount() > 0) ++frame.statistics.drawCalls;
}

void ComputeRaster::resolve(const FrameContext& frame, const gpu::Image* hardwareDepth) {
  gpu::Commands& commands = frame.commands;
  commands.pass("g-buffer");
  commands.bind(kSlotDepth, depth_);
  commands.bind(kSlotLocal0, setPlaces_.buffer());
  commands.bind(kSlotLocal2, hardwareDepth != nullptr ? *hardwareDepth : noDepth_);
  commands.dispatch(frame.pipelines("passes/gbuffer/resolve_plain.comp"), frame.tiles(),
                    VkBool32{hardwareDepth != nullptr});

  const gpu::Pipeline& textured = frame.pipelines("passes/gbuffer/resolve_textured.comp");
  uint32_t number = 0;
  for (const MaterialState& set : frame.gpuScene.batches.textureSets()) {
    set.bindMaps(commands);
    if (number > 0) commands.overlapNext();  // Each pixel has one set.
    commands.dispatchIndirect(textured, setPlaces_.buffer(), 4 * setWords(frame.data.size) * number,
                              uvec2(number, set.permutation));
    ++number;
  }
  frame.statistics.drawCalls += number;
}

}  // namespace sconce::render
