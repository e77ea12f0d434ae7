#include "gpu/pipeline.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace sconce::gpu {
namespace {

/// A shader module and what a pipeline's description points to.
class Stage {
 public:
  Stage(VkDevice device, VkShaderStageFlagBits stage, Spirv code, const Constants& constants)
      : module_(device, vkCreateShaderModule,
                VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = code.size_bytes(),
                                         .pCode = code.data()},
                "load a shader"),
        stage_(stage) {
    for (uint32_t id = 0; id < constants.size(); ++id) entries_.push_back({id, id * 4, 4});
    specialization_ = {static_cast<uint32_t>(entries_.size()), entries_.data(), constants.size() * 4, constants.data()};
  }

  [[nodiscard]] VkPipelineShaderStageCreateInfo info() const {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage_,
            .module = module_.get(),
            .pName = "main",
            .pSpecializationInfo = entries_.empty() ? nullptr : &specialization_};
  }

 private:
  Owned<VkShaderModule, vkDestroyShaderModule> module_;
  VkShaderStageFlagBits stage_;
  std::vector<VkSpecializationMapEntry> entries_;
  VkSpecializationInfo specialization_{};
};

VkPipelineColorBlendAttachmentState blendState(const ColorTarget& target) {
  return {.blendEnable = target.blended ? VK_TRUE : VK_FALSE,
          .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .colorWriteMask = target.written ? 0xFU : 0U};
}

}  // namespace

void Pipeline::createLayout(VkDevice device, const PipelineSetup& setup, std::initializer_list<Spirv> shaders) {
  objects_->name = setup.name;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (const Spirv shader : shaders) {
    const ShaderInterface declared = reflect(shader);
    objects_->pushBytes = std::max(objects_->pushBytes, declared.pushBytes);
    for (const ShaderResource& resource : declared.resources) {
      const auto same = [&](const ShaderResource& r) { return r.set == resource.set && r.binding == resource.binding; };
      if (std::ranges::any_of(objects_->resources, same)) continue;
      objects_->resources.push_back(resource);
      objects_->setCount = std::max(objects_->setCount, resource.set + 1);
      if (resource.set == 0) bindings.push_back({resource.binding, resource.type, 1, objects_->stages});
    }
  }
  if (objects_->setCount > setup.persistentSets.size() + 1) {
    throw std::logic_error(setup.name + " reads a descriptor set that has no layout");
  }
  const VkDescriptorSetLayoutCreateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                            .bindingCount = static_cast<uint32_t>(bindings.size()),
                                            .pBindings = bindings.data()};
  objects_->setLayout = {device, vkCreateDescriptorSetLayout, set, "create a descriptor set layout"};
  std::vector sets{objects_->setLayout.get()};
  sets.insert(sets.end(), setup.persistentSets.begin(), setup.persistentSets.end());
  const VkPushConstantRange push{objects_->stages, 0, kPushConstantBytes};
  const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = objects_->setCount,
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &push};
  objects_->layout = {device, vkCreatePipelineLayout, layout, "create a pipeline layout"};
}

void Pipeline::adopt(const Device& device, VkPipeline pipeline) {
  objects_->pipeline = {device.handle(), pipeline};
  device.name(VK_OBJECT_TYPE_PIPELINE, pipeline, objects_->name.c_str());
}

Pipeline::Pipeline(Device& device, const PipelineSetup& setup, Spirv compute) : objects_(device) {
  createLayout(device.handle(), setup, {compute});
  const Stage stage(device.handle(), VK_SHADER_STAGE_COMPUTE_BIT, compute, setup.constants);
  VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage.info(), .layout = objects_->layout.get()};
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroups{
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, nullptr,
      device.profile().subgroupSize};
  if (subgroups.requiredSubgroupSize != 0) info.stage.pNext = &subgroups;
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateComputePipelines(device.handle(), device.pipelineCache().handle(), 1, &info, nullptr, &pipeline),
        "build a pipeline");
  adopt(device, pipeline);
}

Pipeline::Pipeline(Device& device, const PipelineSetup& setup, const GraphicsDesc& desc) : objects_(device) {
  objects_->bindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS;
  objects_->stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
  createLayout(device.handle(), setup, {desc.vertex, desc.fragment});
  const Stage vertex(device.handle(), VK_SHADER_STAGE_VERTEX_BIT, desc.vertex, setup.constants);
  const Stage fragment(device.handle(), VK_SHADER_STAGE_FRAGMENT_BIT, desc.fragment, setup.constants);
  const std::array stages{vertex.info(), fragment.info()};

  std::vector<VkFormat> formats;
  std::vector<VkPipelineColorBlendAttachmentState> blends;
  for (const ColorTarget& target : desc.colors) {
    formats.push_back(target.format);
    blends.push_back(blendState(target));
  }
  const auto colorCount = static_cast<uint32_t>(formats.size());
  const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = colorCount,
                                                .pColorAttachmentFormats = formats.data(),
                                                .depthAttachmentFormat = desc.depthFormat};
  const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = desc.topology};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .depthBiasEnable = desc.slopeBias != 0 ? VK_TRUE : VK_FALSE,
      .depthBiasSlopeFactor = desc.slopeBias,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = desc.depthTest ? VK_TRUE : VK_FALSE,
      .depthWriteEnable = desc.depthWrite ? VK_TRUE : VK_FALSE,
      .depthCompareOp = desc.depthEqual ? VK_COMPARE_OP_EQUAL : VK_COMPARE_OP_GREATER_OR_EQUAL};
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = colorCount,
                                                  .pAttachments = blends.data()};
  const std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_CULL_MODE,
                                 VK_DYNAMIC_STATE_FRONT_FACE};
  const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                 .dynamicStateCount = dynamicStates.size(),
                                                 .pDynamicStates = dynamicStates.data()};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &rendering,
                                          .stageCount = stages.size(),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = objects_->layout.get()};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateGraphicsPipelines(device.handle(), device.pipelineCache().handle(), 1, &info, nullptr, &pipeline),
        "build a pipeline");
  adopt(device, pipeline);
}

}  // namespace sconce::gpu
