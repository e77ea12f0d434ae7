#include "gpu/vulkan.hpp"

#include <sconce/error.hpp>

namespace sconce::gpu {

void check(VkResult result, const char* action) {
  if (result >= VK_SUCCESS) return;
  const std::string prefix = std::string("cannot ") + action + ": ";
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
      throw Error(ErrorCode::kOutOfMemory, prefix + "out of host memory");
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      throw Error(ErrorCode::kOutOfMemory, prefix + "out of device memory");
    case VK_ERROR_DEVICE_LOST:
      throw Error(ErrorCode::kDeviceFault, prefix + "the device was lost");
    default:
      throw Error(ErrorCode::kDeviceFault, prefix + "Vulkan error " + std::to_string(result));
  }
}

}  // namespace sconce::gpu
