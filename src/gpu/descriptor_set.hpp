#pragma once

#include "gpu/resources.hpp"

namespace sconce::gpu {

/// The shape of a descriptor set that outlives a command, and that every stage may read.
class SetLayout {
 public:
  struct Entry {
    uint32_t number = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    /// Above 0 it is an array of at most that many, whose unused elements may be written while the GPU reads others.
    /// That needs descriptor indexing. Each set chooses the length of an array that is the last entry.
    uint32_t arrayLength = 0;
  };

  SetLayout(Device& device, std::vector<Entry> entries);
  [[nodiscard]] VkDescriptorSetLayout handle() const { return layout_.get(); }

 private:
  friend class DescriptorSet;
  std::vector<Entry> entries_;
  Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout> layout_;
};

/// A persistent descriptor set. Commands makes barriers for its buffers; its images must be left ready to sample.
/// Once it has been used only unused elements of arrays may be written: for any other change, make a new set.
class DescriptorSet {
 public:
  DescriptorSet() = default;
  DescriptorSet(Device& device, const SetLayout& layout, const char* name, uint32_t lastArrayLength = 0);

  explicit operator bool() const { return static_cast<bool>(objects_); }

  /// As a storage buffer, and as texels too if the layout has that alias.
  void write(uint32_t number, const Buffer& buffer);
  /// Either may be null, as the entry's type asks.
  void write(uint32_t number, uint32_t element, const Image* image, VkSampler sampler);
  [[nodiscard]] bool holds(uint32_t number, const Buffer& buffer) const;

 private:
  friend class BoundPipeline;
  struct Objects {
    Owned<VkDescriptorPool, vkDestroyDescriptorPool> pool;
    VkDescriptorSet set = VK_NULL_HANDLE;
    std::vector<std::shared_ptr<Buffer::Objects>> buffers;  // By number.
  };

  VkDevice device_ = VK_NULL_HANDLE;
  const SetLayout* layout_ = nullptr;
  Retiring<Objects> objects_;
};

}  // namespace sconce::gpu
