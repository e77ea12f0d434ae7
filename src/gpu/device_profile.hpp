#pragma once

#include <functional>

#include <sconce/vulkan_interop.hpp>

namespace sconce::gpu {

/// Every choice that depends on the device. Nothing else asks what a device is, so a test that overrides this runs
/// another device's code.
struct DeviceProfile {
  bool textureHeap = false;       ///< Otherwise textures are tiled into an atlas.
  bool blockCompression = false;  ///< Otherwise all textures are RGBA.
  bool int64Atomics = false;      ///< The rasteriser in compute can run.
  bool timesRasteriser = false;   ///< `raster=auto` measures which to use. Otherwise it takes the hardware.
  bool anisotropy = true;
  bool softwareShaders = false;  ///< kSoftware, of render/common/software.glsl.
  /// Shaders hold just the features that the scene has now, from its first frame with them. Otherwise one of a few
  /// general permutations serves meanwhile.
  bool exactPermutations = false;
  bool buildsAhead = true;     ///< Pipelines are built before their first frame.
  bool hasWatchdog = true;     ///< The system may reset the device if one piece of work runs for seconds.
  bool overlapsPasses = true;  ///< Dispatches with no barrier between them run at once.

  uint32_t subgroupSize = 0;  ///< The size that compute shaders require. 0 leaves it to the driver.
  uint32_t maxHeapTextures = 0;
  VkDeviceSize maxImageBytes = 0;
  uint32_t maxAllocations = 0;
  VkDeviceSize maxAllocationBytes = 0;
};

/// Changes the profile that a device was found to have. It may not turn on a feature that is off.
using ProfileOverride = std::function<void(DeviceProfile&)>;

/// `enabled` is what the device was made with.
DeviceProfile profileOf(VkPhysicalDevice device, const OptionalFeatures& enabled);

}  // namespace sconce::gpu
