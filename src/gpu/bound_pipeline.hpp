#pragma once

#include <array>
#include <cstddef>

#include "gpu/bindings.hpp"
#include "gpu/pipeline.hpp"

namespace sconce::gpu {

/// A shader's push constants.
struct Push {
  Push() = default;
  template <class T>
  Push(const T& value) : data(&value), size(sizeof(T)) {  // NOLINT(google-explicit-constructor)
    static_assert(sizeof(T) <= kPushConstantBytes && sizeof(T) % 4 == 0);
  }
  const void* data = nullptr;
  uint32_t size = 0;
};

/// A buffer or an image that a shader uses.
struct ResourceUse {
  Binding binding;
  bool written = false;
};

/// A pipeline with copies of its descriptors and push constants, so that it can be bound later in its submission.
class BoundPipeline {
 public:
  /// Adds what the shaders use to `uses`. Throws std::logic_error for a resource that was not given or is stale, and
  /// for push constants of the wrong size.
  BoundPipeline(Device& device, const Pipeline& pipeline, const Bindings& bindings, Push push,
                std::vector<ResourceUse>& uses);

  void bind(const Device& device, VkCommandBuffer commands) const;
  [[nodiscard]] const std::string& name() const { return pipeline_->name; }

 private:
  static constexpr uint32_t kMaxPushDescriptors = 32;  // The minimum that VK_KHR_push_descriptor guarantees.

  union Descriptor {
    VkDescriptorBufferInfo range;
    VkDescriptorImageInfo image;
    VkBufferView texels;
  };

  [[nodiscard]] Binding resolve(const Bindings& bindings, const ShaderResource& resource) const;

  const Pipeline::Objects* pipeline_;
  std::array<Descriptor, kMaxPushDescriptors> descriptors_;  // Of set 0, in the order of the pipeline's resources.
  std::array<VkDescriptorSet, Bindings::kSetCount> sets_{};
  std::array<std::byte, kPushConstantBytes> push_;
};

}  // namespace sconce::gpu
