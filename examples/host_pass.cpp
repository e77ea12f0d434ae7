// An engine runs a compute shader of its own before tone mapping, over a transparent background.
// sconce-example-host-pass examples/robot.gltf outlined.png
#include <array>
#include <iostream>

#include <sconce/sconce.hpp>
#include <sconce/vulkan_interop.hpp>

#include "host_engine.hpp"

namespace {

// NOLINTNEXTLINE(modernize-avoid-c-arrays): the shader compiler decides its length.
constexpr uint32_t kCode[] =
#include "host_pass.inc"
    ;

/// Sconce's device always has push descriptors, which suit images that may change from frame to frame.
class OutlinePass {
 public:
  explicit OutlinePass(VkDevice device) : device_(device) {
    std::array<VkDescriptorSetLayoutBinding, 3> bindings{};
    for (uint32_t i = 0; i < bindings.size(); ++i) bindings[i] = {i, kTypes[i], 1, VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr,
                                              VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR, bindings.size(),
                                              bindings.data()};
    HostEngine::check(vkCreateDescriptorSetLayout(device, &set, nullptr, &set_));
    const VkPipelineLayoutCreateInfo layout{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_};
    HostEngine::check(vkCreatePipelineLayout(device, &layout, nullptr, &layout_));
    const VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, sizeof(kCode), kCode};
    HostEngine::check(vkCreateShaderModule(device, &code, nullptr, &shader_));
    const VkComputePipelineCreateInfo pipeline{
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        nullptr,
        0,
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, VK_SHADER_STAGE_COMPUTE_BIT, shader_, "main"},
        layout_};
    HostEngine::check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &pipeline, nullptr, &pipeline_));
    const VkSamplerCreateInfo sampler{VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    HostEngine::check(vkCreateSampler(device, &sampler, nullptr, &sampler_));
  }

  ~OutlinePass() {
    vkDestroySampler(device_, sampler_, nullptr);
    vkDestroyPipeline(device_, pipeline_, nullptr);
    vkDestroyShaderModule(device_, shader_, nullptr);
    vkDestroyPipelineLayout(device_, layout_, nullptr);
    vkDestroyDescriptorSetLayout(device_, set_, nullptr);
  }
  OutlinePass(const OutlinePass&) = delete;
  OutlinePass& operator=(const OutlinePass&) = delete;

  void record(const sconce::HostFrame& frame) const {
    const VkDescriptorImageInfo radiance{VK_NULL_HANDLE, frame.radiance.view, frame.radiance.layout};
    const VkDescriptorImageInfo depth{sampler_, frame.depth.view, frame.depth.layout};
    const VkDescriptorBufferInfo exposure{frame.exposure, 0, VK_WHOLE_SIZE};
    std::array<VkWriteDescriptorSet, 3> writes{};
    for (uint32_t i = 0; i < writes.size(); ++i)
      writes[i] = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                   nullptr,
                   VK_NULL_HANDLE,
                   i,
                   0,
                   1,
                   kTypes[i],
                   i == 0 ? &radiance : &depth,
                   &exposure};
    const auto push =
        reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(vkGetDeviceProcAddr(device_, "vkCmdPushDescriptorSetKHR"));
    vkCmdBindPipeline(frame.commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    push(frame.commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, writes.size(), writes.data());
    vkCmdDispatch(frame.commands, (frame.extent.width + 7) / 8, (frame.extent.height + 7) / 8, 1);
  }

 private:
  static constexpr std::array kTypes{VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                     VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};

  VkDevice device_;
  VkDescriptorSetLayout set_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkShaderModule shader_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  VkSampler sampler_ = VK_NULL_HANDLE;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give a model to read and a .png to write");
  const HostEngine engine;
  const OutlinePass outlines(engine.device);
  sconce::Scene scene;
  scene.load(argv[1]).place();
  scene.addLight({.transform = {.position = {-2, 3, 2}}, .intensity = 100});

  const sconce::HostDevice device = engine.forSconce();
  sconce::Renderer renderer(scene, {.settings = {.transparentBackground = true}, .hostDevice = &device});
  sconce::View view(renderer, {320, 360});
  sconce::setHostPass(view, [&](const sconce::HostFrame& frame) { outlines.record(frame); });
  view.draw(scene.addCamera(sconce::lookAt({1, 1.5F, 2}, {0, 0.9F, 0})));
  sconce::saveImage(view.picture(), argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
