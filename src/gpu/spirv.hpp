#pragma once

#include <span>
#include <vector>

#include "gpu/vulkan.hpp"

namespace sconce::gpu {

using Spirv = std::span<const uint32_t>;

struct ShaderResource {
  uint32_t slot = 0;  ///< Its binding in set 0.
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  bool written = false;  ///< Not declared readonly.
};

/// The resources that a module declares.
std::vector<ShaderResource> reflectResources(Spirv code);

}  // namespace sconce::gpu
