#pragma once

#include "gpu/device.hpp"
#include "gpu/spirv.hpp"

namespace sconce::gpu {

inline constexpr uint32_t kPushConstantBytes = 128;

/// Values for a shader's specialisation constants, by constant_id.
using Constants = std::vector<uint32_t>;

/// What any pipeline is built with.
struct PipelineSetup {
  std::string name;
  Constants constants;
  std::span<const VkDescriptorSetLayout> persistentSets;  ///< From set 1 on. A pipeline takes as many as it reads.
};

struct ColorTarget {
  VkFormat format = VK_FORMAT_UNDEFINED;
  bool written = true;
  bool blended = false;  ///< Premultiplied alpha.
};

/// Vertices are fetched by the shader. Depth is reversed; cull mode, front face and viewport are dynamic.
struct GraphicsDesc {
  Spirv vertex, fragment;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  std::vector<ColorTarget> colors;
  VkFormat depthFormat = VK_FORMAT_UNDEFINED;
  bool depthTest = true, depthWrite = true;
  float slopeBias = 0;      ///< Slope-scaled depth bias towards the eye, in pixels.
  bool depthEqual = false;  ///< The depth test passes only equal depths.
};

/// A pipeline whose layout, and whose reads and writes, are taken from its shaders.
class Pipeline {
 public:
  Pipeline() = default;
  Pipeline(Device& device, const PipelineSetup& setup, Spirv compute);
  Pipeline(Device& device, const PipelineSetup& setup, const GraphicsDesc& desc);

  explicit operator bool() const { return static_cast<bool>(objects_); }

 private:
  friend class BoundPipeline;
  void createLayout(VkDevice device, const PipelineSetup& setup, std::initializer_list<Spirv> shaders);
  void adopt(const Device& device, VkPipeline pipeline);

  struct Objects {
    Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout> setLayout;
    Owned<VkPipelineLayout, vkDestroyPipelineLayout> layout;
    Owned<VkPipeline, vkDestroyPipeline> pipeline;
    std::string name;
    std::vector<ShaderResource> resources;
    uint32_t pushBytes = 0, setCount = 1;
    VkPipelineBindPoint bindPoint = VK_PIPELINE_BIND_POINT_COMPUTE;
    VkShaderStageFlags stages = VK_SHADER_STAGE_COMPUTE_BIT;
  };
  Retiring<Objects> objects_;
};

}  // namespace sconce::gpu
