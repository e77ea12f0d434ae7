#pragma once

#include <span>
#include <vector>

#include "gpu/vulkan.hpp"

namespace sconce::gpu {

using Spirv = std::span<const uint32_t>;

/// A shader that reads a buffer as texels too declares it again this much higher.
inline constexpr uint32_t kTexelAliasOffset = 64;

struct ShaderResource {
  uint32_t set = 0, binding = 0;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;  ///< Known for set 0 alone.
  bool written = false;                                       ///< Not declared readonly.

  /// The resource's binding number, without the offset of a texel alias.
  [[nodiscard]] uint32_t number() const { return binding % kTexelAliasOffset; }
};

/// What a module uses.
struct ShaderInterface {
  std::vector<ShaderResource> resources;
  uint32_t pushBytes = 0;
  uint32_t sharedBytes = 0;  ///< Laid out as std430, which is Vulkan's upper bound.
};

ShaderInterface reflect(Spirv code);

}  // namespace sconce::gpu
