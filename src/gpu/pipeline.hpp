#pragma once

#include "gpu/device.hpp"
#include "gpu/spirv.hpp"

namespace sconce::gpu {

inline constexpr uint32_t kPushConstantBytes = 128;

/// Values for a shader's specialisation constants, by constant_id.
using Constants = std::vector<uint32_t>;

struct ColorTarget {
  VkFormat format = VK_FORMAT_UNDEFINED;
  bool written = true;
  bool blended = false;  ///< Premultiplied alpha.
};

/// Vertices are fetched by the shader. Depth is reversed; cull mode, front face and viewport are dynamic.
struct GraphicsDesc {
  Spirv vertex, fragment;
  Constants constants;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  std::vector<ColorTarget> colors;
  VkFormat depthFormat = VK_FORMAT_UNDEFINED;
  bool depthTest = true, depthWrite = true;
};

/// A pipeline whose layout, and whose reads and writes, are taken from its shaders.
class Pipeline {
 public:
  Pipeline() = default;
  Pipeline(Device& device, Spirv compute, const Constants& constants = {});
  Pipeline(Device& device, const GraphicsDesc& desc);

  explicit operator bool() const { return static_cast<bool>(objects_); }

 private:
  friend class Commands;
  void createLayout(VkDevice device, std::initializer_list<Spirv> shaders);

  struct Objects {
    Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout> setLayout;
    Owned<VkPipelineLayout, vkDestroyPipelineLayout> layout;
    Owned<VkPipeline, vkDestroyPipeline> pipeline;
    std::vector<ShaderResource> resources;
    VkPipelineBindPoint bindPoint = VK_PIPELINE_BIND_POINT_COMPUTE;
    VkShaderStageFlags stages = VK_SHADER_STAGE_COMPUTE_BIT;
  };
  Retiring<Objects> objects_;
};

}  // namespace sconce::gpu
