// Builds every pipeline, in every general permutation and in any others that are named by their feature bits, and
// prints what the driver's compiler says of each stage, as a line of JSON. Nothing is run. scripts/registers reads it.
//
//     sconce-registers [FEATURES...]
#include <bit>
#include <iostream>
#include <map>
#include <mutex>
#include <regex>

#include <sconce/sconce.hpp>

#include "core/parallel_for.hpp"
#include "render/render_core.hpp"

namespace sconce {
namespace {

PFN_vkCreateDevice driversDevice;
PFN_vkCreateComputePipelines driversCompute;
PFN_vkCreateGraphicsPipelines driversGraphics;
PFN_vkGetInstanceProcAddr driversAddress;

std::mutex mutex;
std::map<VkPipeline, std::vector<uint32_t>> constantsOf;

VkResult VKAPI_CALL createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* given,
                                 const VkAllocationCallbacks* host, VkDevice* device) {
  VkDeviceCreateInfo info = *given;
  std::vector extensions(info.ppEnabledExtensionNames, info.ppEnabledExtensionNames + info.enabledExtensionCount++);
  extensions.push_back(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
  const VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR feature{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, const_cast<void*>(info.pNext),
      VK_TRUE};
  info.ppEnabledExtensionNames = extensions.data();
  info.pNext = &feature;
  return driversDevice(physical, &info, host, device);
}

const VkSpecializationInfo* specialisationOf(const VkComputePipelineCreateInfo& info) {
  return info.stage.pSpecializationInfo;
}
const VkSpecializationInfo* specialisationOf(const VkGraphicsPipelineCreateInfo& info) {
  return info.pStages->pSpecializationInfo;
}

template <auto& driver, class Info>
VkResult VKAPI_CALL createPipeline(VkDevice device, VkPipelineCache /*cache*/, uint32_t /*count*/, const Info* given,
                                   const VkAllocationCallbacks* host, VkPipeline* pipeline) {
  Info info = *given;
  info.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
  const VkResult result = driver(device, VK_NULL_HANDLE, 1, &info, host, pipeline);
  const auto* constants = static_cast<const uint32_t*>(specialisationOf(info)->pData);
  const std::scoped_lock lock(mutex);
  constantsOf[*pipeline].assign(constants, constants + render::kSoftwareConstantId);
  return result;
}

void report(VkDevice device, VkPipeline pipeline, const char* name) {
  const auto listStages = reinterpret_cast<PFN_vkGetPipelineExecutablePropertiesKHR>(
      vkGetDeviceProcAddr(device, "vkGetPipelineExecutablePropertiesKHR"));
  const auto listFigures = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
      vkGetDeviceProcAddr(device, "vkGetPipelineExecutableStatisticsKHR"));
  const VkPipelineInfoKHR whole{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, pipeline};
  const auto stages = gpu::enumerate<VkPipelineExecutablePropertiesKHR>(listStages, device, &whole);
  const std::scoped_lock lock(mutex);
  for (uint32_t i = 0; i < stages.size(); ++i) {
    std::cout << R"({"shader": ")" << name << R"(", "stage": ")" << stages[i].name << R"(", "Subgroup size": )"
              << stages[i].subgroupSize;
    const VkPipelineExecutableInfoKHR stage{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr, pipeline, i};
    for (const auto& figure : gpu::enumerate<VkPipelineExecutableStatisticKHR>(listFigures, device, &stage)) {
      if (figure.format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR)
        std::cout << ", \"" << figure.name << "\": " << figure.value.u64;
    }
    const char* separator = R"(, "constants": [)";
    for (const uint32_t constant : constantsOf[pipeline]) std::cout << std::exchange(separator, ", ") << constant;
    std::cout << "]}\n";
  }
}

/// Each pipeline is named as soon as it is built.
VkResult VKAPI_CALL nameObject(VkDevice device, const VkDebugUtilsObjectNameInfoEXT* info) {
  if (info->objectType == VK_OBJECT_TYPE_PIPELINE)
    report(device, std::bit_cast<VkPipeline>(info->objectHandle), info->pObjectName);
  return VK_SUCCESS;
}

PFN_vkVoidFunction VKAPI_CALL findFunction(VkInstance instance, const char* name) {
  return std::string_view(name) == "vkSetDebugUtilsObjectNameEXT" ? reinterpret_cast<PFN_vkVoidFunction>(nameObject)
                                                                  : driversAddress(instance, name);
}

template <class Result, class... Arguments>
void skipIfItNeedsAGpu(std::string_view name, Result(VKAPI_PTR*& function)(Arguments...)) {
  static const std::regex kNeedsAGpu(
      "vk(Cmd|QueueSubmit|QueueWait|UpdateDescriptor|(?!GetPhysical).*(Image|Buffer|Memory|Semaphore)).*");
  if (std::regex_match(name.begin(), name.end(), kNeedsAGpu)) function = [](Arguments...) { return Result(); };
}

/// A device that is not there has no memory or semaphores, and runs nothing.
void takeAllWorkAsDone() {
#define SCONCE_SKIP(function) skipIfItNeedsAGpu(#function, function);
  SCONCE_VULKAN_FUNCTIONS(SCONCE_SKIP)
  const auto needLittle = [](VkDevice, auto, VkMemoryRequirements* needs) { *needs = {256, 256, 1}; };
  vkGetImageMemoryRequirements = needLittle;
  vkGetBufferMemoryRequirements = needLittle;
  vkGetPhysicalDeviceMemoryProperties = [](VkPhysicalDevice, VkPhysicalDeviceMemoryProperties* memory) {
    *memory = {.memoryTypeCount = 1, .memoryHeapCount = 1};
    memory->memoryTypes[0].propertyFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    memory->memoryHeaps[0].size = UINT32_MAX;
  };
  vkMapMemory = [](VkDevice, VkDeviceMemory, VkDeviceSize, VkDeviceSize, VkMemoryMapFlags, void** mapped) {
    static std::vector<std::byte> neverRead(64 << 20);
    *mapped = neverRead.data();
    return VK_SUCCESS;
  };
  vkGetSemaphoreCounterValue = [](VkDevice, VkSemaphore, uint64_t* value) {
    *value = UINT64_MAX;
    return VK_SUCCESS;
  };
}

void buildAll(std::span<char* const> permutations) {
  gpu::loadVulkan();
  driversDevice = std::exchange(vkCreateDevice, createDevice);
  driversCompute = std::exchange(vkCreateComputePipelines, createPipeline<driversCompute>);
  driversGraphics = std::exchange(vkCreateGraphicsPipelines, createPipeline<driversGraphics>);
  driversAddress = std::exchange(vkGetInstanceProcAddr, findFunction);
  takeAllWorkAsDone();

  const Scene scene;
  const Settings settings{.raster = Raster::kHardware};
  render::RenderCore core(scene, {.settings = settings});
  core.awaitPipelines();
  std::vector<render::Shader> shaders = render::GBufferPass::shadersFor(true);
  for (const char* bits : permutations) {
    const std::vector<render::Shader> more =
        render::specialisedShaders(static_cast<uint32_t>(std::stoul(bits)), settings);
    shaders.insert(shaders.end(), more.begin(), more.end());
  }
  shaders.push_back(
      {"passes/gi/trace_paths.comp",
       {render::generalPermutationOf(render::kFeatureLayers | render::kFeatureSources) | render::kFeatureShadows}});
  shaders.push_back({"passes/gi/show_cells.comp", {render::kFeatureMaskedCasters}});
  parallelFor(shaders.size(), [&](std::size_t i) { core.pipelines(shaders[i]); });
  core.gbufferPipelines.layers.buildAll();
}

}  // namespace
}  // namespace sconce

int main(int argc, char** argv) try { sconce::buildAll({argv + 1, argv + argc}); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
