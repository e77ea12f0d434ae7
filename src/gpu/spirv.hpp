#pragma once

#include <span>
#include <vector>

#include "gpu/vulkan.hpp"

namespace sconce::gpu {

using Spirv = std::span<const uint32_t>;

struct ShaderResource {
  uint32_t binding = 0;  ///< In set 0.
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  bool written = false;  ///< Not declared readonly.

  /// A shader that reads one slot in two ways declares it again this much higher.
  static constexpr uint32_t kAliasStride = 128;
  [[nodiscard]] uint32_t slot() const { return binding % kAliasStride; }
};

/// The resources that a module declares.
std::vector<ShaderResource> reflectResources(Spirv code);

}  // namespace sconce::gpu
