#include "gpu/bound_pipeline.hpp"

#include <cstring>
#include <stdexcept>

#include "gpu/descriptor_set.hpp"

namespace sconce::gpu {

BoundPipeline::BoundPipeline(Device& device, const Pipeline& pipeline, const Bindings& bindings, Push push,
                             std::vector<ResourceUse>& uses)
    : pipeline_(pipeline.objects_.operator->()) {
  if (pipeline_->pushBytes != 0) {
    if (push.size != pipeline_->pushBytes) {
      throw std::logic_error(name() + " takes " + std::to_string(pipeline_->pushBytes) +
                             " bytes of push constants, not " + std::to_string(push.size));
    }
    std::memcpy(push_.data(), push.data, push.size);
  }
  uint32_t count = 0;
  for (const ShaderResource& resource : pipeline_->resources) {
    const Binding binding = resolve(bindings, resource);
    uses.push_back({binding, resource.written});
    if (resource.set != 0) continue;
    Descriptor& descriptor = descriptors_.at(count++);
    if (binding.image != nullptr) {
      descriptor.image = {binding.sampler != VK_NULL_HANDLE ? binding.sampler : device.nearestSampler(), binding.view,
                          binding.image->shaderLayout()};
    } else if (resource.type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER) {
      descriptor.texels = binding.buffer->texels.get();
    } else {
      descriptor.range = binding.range;
    }
  }
  for (uint32_t i = 1; i < pipeline_->setCount; ++i) {
    if (const DescriptorSet* set = bindings.set(i)) sets_[i] = set->objects_->set;
  }
}

Binding BoundPipeline::resolve(const Bindings& bindings, const ShaderResource& resource) const {
  const auto fail = [&](const char* cause) {
    throw std::logic_error(name() + " uses binding " + std::to_string(resource.number()) + " of set " +
                           std::to_string(resource.set) + ", which " + cause);
  };
  if (resource.set == 0) {
    const Binding* given = bindings.find(resource.number());
    if (given == nullptr) fail("it was not given");
    return *given;
  }
  const DescriptorSet* set = bindings.set(resource.set);
  if (set == nullptr) fail("it was not given");
  Binding held;
  if (resource.number() < set->objects_->buffers.size()) held.buffer = set->objects_->buffers[resource.number()].get();
  if (held.buffer != nullptr && held.buffer->dropped) fail("holds a buffer that has been replaced");
  return held;
}

void BoundPipeline::bind(const Device& device, VkCommandBuffer commands) const {
  std::array<VkWriteDescriptorSet, kMaxPushDescriptors> writes;
  uint32_t count = 0;
  for (const ShaderResource& resource : pipeline_->resources) {
    if (resource.set != 0) continue;
    writes[count] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                     .dstBinding = resource.binding,
                     .descriptorCount = 1,
                     .descriptorType = resource.type,
                     .pImageInfo = &descriptors_[count].image,
                     .pBufferInfo = &descriptors_[count].range,
                     .pTexelBufferView = &descriptors_[count].texels};
    ++count;
  }

  const VkPipelineLayout layout = pipeline_->layout.get();
  vkCmdBindPipeline(commands, pipeline_->bindPoint, pipeline_->pipeline.get());
  if (count > 0) device.context().pushDescriptors(commands, pipeline_->bindPoint, layout, 0, count, writes.data());
  for (uint32_t i = 1; i < sets_.size(); ++i) {
    if (sets_[i] != VK_NULL_HANDLE)
      vkCmdBindDescriptorSets(commands, pipeline_->bindPoint, layout, i, 1, &sets_[i], 0, nullptr);
  }
  if (pipeline_->pushBytes > 0)
    vkCmdPushConstants(commands, layout, pipeline_->stages, 0, pipeline_->pushBytes, push_.data());
}

}  // namespace sconce::gpu
