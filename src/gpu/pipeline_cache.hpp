#pragma once

#include "gpu/context.hpp"

namespace sconce::gpu {

/// The driver's compiled pipelines, in a form that is safe to keep on disk. Drivers trust what they are given, so
/// their bytes are stored behind a checksum.
class PipelineCache {
 public:
  /// `saved` may be empty. If it is damaged that is logged, and the cache starts empty.
  PipelineCache(const Context& context, std::span<const uint8_t> saved, const LogCallback& log);

  [[nodiscard]] VkPipelineCache handle() const { return cache_.get(); }
  [[nodiscard]] std::vector<uint8_t> save() const;

 private:
  VkDevice device_;
  Owned<VkPipelineCache, vkDestroyPipelineCache> cache_;
};

}  // namespace sconce::gpu
