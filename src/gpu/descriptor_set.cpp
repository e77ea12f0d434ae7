#include "gpu/descriptor_set.hpp"

#include <algorithm>

#include "gpu/spirv.hpp"

namespace sconce::gpu {
namespace {

bool hasArrays(std::span<const SetLayout::Entry> entries) {
  return std::ranges::any_of(entries, [](const SetLayout::Entry& entry) { return entry.arrayLength > 0; });
}

}  // namespace

SetLayout::SetLayout(Device& device, std::vector<Entry> entries) : entries_(std::move(entries)) {
  constexpr VkShaderStageFlags kStages =
      VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;
  constexpr VkDescriptorBindingFlags kArray = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                              VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                              VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  std::vector<VkDescriptorBindingFlags> flags;
  for (const Entry& entry : entries_) {
    bindings.push_back({entry.number, entry.type, std::max(entry.arrayLength, 1U), kStages});
    flags.push_back(entry.arrayLength > 0 ? kArray : 0);
  }
  if (flags.back() != 0) flags.back() |= VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT;

  const auto count = static_cast<uint32_t>(bindings.size());
  const VkDescriptorSetLayoutBindingFlagsCreateInfo flagInfo{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, count, flags.data()};
  VkDescriptorSetLayoutCreateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flagInfo, 0, count,
                                       bindings.data()};
  if (hasArrays(entries_)) info.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT;
  layout_ = {device.handle(), vkCreateDescriptorSetLayout, info, "create a descriptor set layout"};
}

DescriptorSet::DescriptorSet(Device& device, const SetLayout& layout, const char* name, uint32_t lastArrayLength)
    : device_(device.handle()), layout_(&layout), objects_(device) {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const SetLayout::Entry& entry : layout.entries_) sizes.push_back({entry.type, std::max(entry.arrayLength, 1U)});
  if (lastArrayLength > 0) sizes.back().descriptorCount = lastArrayLength;
  VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                  .maxSets = 1,
                                  .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                                  .pPoolSizes = sizes.data()};
  if (hasArrays(layout.entries_)) pool.flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT;
  objects_->pool = {device_, vkCreateDescriptorPool, pool, "create a descriptor pool"};

  const VkDescriptorSetVariableDescriptorCountAllocateInfo length{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO, nullptr, 1, &lastArrayLength};
  const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         lastArrayLength > 0 ? &length : nullptr, objects_->pool.get(), 1,
                                         &layout.layout_.get()};
  check(vkAllocateDescriptorSets(device_, &info, &objects_->set), "allocate a descriptor set");
  device.name(VK_OBJECT_TYPE_DESCRIPTOR_SET, objects_->set, name);
}

void DescriptorSet::write(uint32_t number, const Buffer& buffer) {
  objects_->buffers.resize(std::max<std::size_t>(objects_->buffers.size(), number + 1));
  objects_->buffers[number] = buffer.objects_.shared();
  const VkDescriptorBufferInfo range{buffer.handle(), 0, buffer.size()};
  for (const SetLayout::Entry& entry : layout_->entries_) {
    if (entry.number % kTexelAliasOffset != number) continue;
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = objects_->set,
                                     .dstBinding = entry.number,
                                     .descriptorCount = 1,
                                     .descriptorType = entry.type,
                                     .pBufferInfo = &range,
                                     .pTexelBufferView = &buffer.objects_->texels.get()};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
  }
}

void DescriptorSet::write(uint32_t number, uint32_t element, const Image* image, VkSampler sampler) {
  const VkDescriptorImageInfo info{sampler, image != nullptr ? image->view() : VK_NULL_HANDLE,
                                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
  const VkWriteDescriptorSet write{
      .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .dstSet = objects_->set,
      .dstBinding = number,
      .dstArrayElement = element,
      .descriptorCount = 1,
      .descriptorType = std::ranges::find(layout_->entries_, number, &SetLayout::Entry::number)->type,
      .pImageInfo = &info};
  vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
}

bool DescriptorSet::holds(uint32_t number, const Buffer& buffer) const {
  return objects_ && number < objects_->buffers.size() && objects_->buffers[number] == buffer.objects_.shared();
}

}  // namespace sconce::gpu
