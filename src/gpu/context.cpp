#include "gpu/context.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/lower_case.hpp"
#include "gpu/requirements.hpp"

namespace sconce::gpu {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";
constexpr const char* kNoDevice =
    "no Vulkan device: install your GPU's Vulkan driver, or the package mesa-vulkan-drivers for a software one";

VKAPI_ATTR VkBool32 VKAPI_CALL onMessage(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                         VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                         const VkDebugUtilsMessengerCallbackDataEXT* data, void* log) {
  logTo(*static_cast<const LogCallback*>(log), LogLevel::kError, std::string("validation: ") + data->pMessage);
  return VK_FALSE;
}

int capability(VkPhysicalDeviceType type) {
  if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 3;
  if (type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU) return 2;
  return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 0 : 1;
}

template <class Function>
Function instanceFunction(VkInstance instance, const char* name) {
  return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

PFN_vkCmdPushDescriptorSetKHR findPushDescriptors(VkDevice device) {
  return reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(vkGetDeviceProcAddr(device, "vkCmdPushDescriptorSetKHR"));
}

}  // namespace

Context::Context(const ContextOptions& options) : log_(options.log) {
  loadVulkan();
  try {
    if (options.borrowed) {
      borrow(*options.borrowed);
    } else {
      createInstance(options.validate, options.instanceExtensions);
      if (options.window.makeSurface && !presents)
        throw Error(ErrorCode::kInvalidArgument, "to present, name the window's extensions in instanceExtensions");
      const OwnedSurface window(options.window.makeSurface ? options.window.makeSurface(instance) : VK_NULL_HANDLE,
                                DestroySurface{instance});
      if (options.window.makeSurface && !window)
        throw Error(ErrorCode::kInvalidArgument, "the window's surface is null");
      choosePhysicalDevice(options.device, window.get());
      createDevice();
    }
    if (features_.debugUtils) findDebugUtils();
    profile = profileOf(physical, features_);
    if (options.overrideProfile) options.overrideProfile(profile);
  } catch (...) {
    destroy();
    throw;
  }
}

Context::~Context() { destroy(); }

void Context::borrow(const HostDevice& host) {
  if (host.instance == VK_NULL_HANDLE || host.physicalDevice == VK_NULL_HANDLE || host.device == VK_NULL_HANDLE ||
      host.queue == VK_NULL_HANDLE) {
    throw Error(ErrorCode::kInvalidArgument, "the host's instance, physical device, device or queue is null");
  }
  if (!host.lockQueue != !host.unlockQueue)
    throw Error(ErrorCode::kInvalidArgument, "the host's device has only one of lockQueue and unlockQueue");
  borrowed_ = true;
  lockQueue_ = host.lockQueue;
  unlockQueue_ = host.unlockQueue;
  instance = host.instance;
  physical = host.physicalDevice;
  device = host.device;
  queue = host.queue;
  queueFamily = host.queueFamily;
  vkGetPhysicalDeviceProperties(physical, &properties);
  pushDescriptors = findPushDescriptors(device);
  std::string missing = missingFrom(physical, false);
  if (missing.empty() && !isUsableFamily(physical, queueFamily))
    missing = "graphics, compute or timestamps in that queue family";
  if (missing.empty() && pushDescriptors == nullptr) missing = "VK_KHR_push_descriptor among its enabled extensions";
  if (!missing.empty()) throw Error(ErrorCode::kNoDevice, "the host's device lacks " + missing);

  features_ = host.features;
  Features unused;
  const OptionalFeatures offered = enableOptional(physical, unused.head.features, unused.vulkan12, unused.vulkan13);
  if (features_.descriptorIndexing && !offered.descriptorIndexing) missing = "descriptorIndexing";
  if (features_.int64Atomics && !offered.int64Atomics) missing = "int64Atomics";
  if (features_.blockCompression && !offered.blockCompression) missing = "blockCompression";
  if (features_.subgroupSizeControl && !offered.subgroupSizeControl) missing = "subgroupSizeControl";
  if (!missing.empty()) {
    throw Error(ErrorCode::kInvalidArgument, "HostDevice::features has " + missing + ", which the device lacks");
  }
}

void Context::findDebugUtils() {
  nameObject = instanceFunction<PFN_vkSetDebugUtilsObjectNameEXT>(instance, "vkSetDebugUtilsObjectNameEXT");
  beginLabel = instanceFunction<PFN_vkCmdBeginDebugUtilsLabelEXT>(instance, "vkCmdBeginDebugUtilsLabelEXT");
  endLabel = instanceFunction<PFN_vkCmdEndDebugUtilsLabelEXT>(instance, "vkCmdEndDebugUtilsLabelEXT");
  if (nameObject == nullptr || beginLabel == nullptr || endLabel == nullptr) {
    throw Error(ErrorCode::kInvalidArgument, "the host's instance was not made with VK_EXT_debug_utils");
  }
}

void Context::destroy() {
  if (borrowed_) return;
  if (device != VK_NULL_HANDLE) vkDestroyDevice(device, nullptr);
  if (messenger_ != VK_NULL_HANDLE) {
    instanceFunction<PFN_vkDestroyDebugUtilsMessengerEXT>(instance, "vkDestroyDebugUtilsMessengerEXT")(
        instance, messenger_, nullptr);
  }
  if (instance != VK_NULL_HANDLE) vkDestroyInstance(instance, nullptr);
}

void Context::createInstance(bool validate, const std::vector<std::string>& hostExtensions) {
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Sconce", .apiVersion = VK_API_VERSION_1_3};
  const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT validation{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
  std::vector<const char*> extensions;
  const auto offered = enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr);
  // Without it the loader hides drivers that are layered on another API.
  const bool listsPortable = hasExtension(offered, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
  if (listsPortable) extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
  features_.debugUtils = validate || hasExtension(offered, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  if (features_.debugUtils) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  if (validate) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
  for (const std::string& name : hostExtensions) extensions.push_back(name.c_str());
  presents = std::ranges::count(hostExtensions, VK_KHR_SURFACE_EXTENSION_NAME) > 0;
  const VkInstanceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pNext = validate ? &validation : nullptr,
      .flags = listsPortable ? VkInstanceCreateFlags{VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR} : 0,
      .pApplicationInfo = &application,
      .enabledLayerCount = validate ? 1U : 0U,
      .ppEnabledLayerNames = &kValidationLayer,
      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  const VkResult result = vkCreateInstance(&info, nullptr, &instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    throw Error(ErrorCode::kNoDevice, "cannot validate: install the package vulkan-validationlayers");
  }
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) throw Error(ErrorCode::kNoDevice, kNoDevice);
  if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
    std::string names;
    for (const char* name : extensions) names += std::string(" ") + name;
    throw Error(ErrorCode::kNoDevice, "the Vulkan driver lacks one of the instance extensions" + names);
  }
  check(result, "start Vulkan");
  if (!validate) return;

  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = onMessage,
      .pUserData = &log_};
  check(instanceFunction<PFN_vkCreateDebugUtilsMessengerEXT>(instance, "vkCreateDebugUtilsMessengerEXT")(
            instance, &messenger, nullptr, &messenger_),
        "listen to the validation layer");
}

void Context::choosePhysicalDevice(const std::string& wanted, VkSurfaceKHR window) {
  const auto candidates = enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance);
  if (candidates.empty()) throw Error(ErrorCode::kNoDevice, kNoDevice);

  const bool byIndex = !wanted.empty() && wanted.find_first_not_of("0123456789") == std::string::npos &&
                       wanted.size() <= 2;  // Longer numbers are model names, such as 4090.
  std::string listing;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    VkPhysicalDeviceProperties candidate;
    vkGetPhysicalDeviceProperties(candidates[i], &candidate);
    std::string missing = missingFrom(candidates[i], presents);
    const std::optional<uint32_t> family = missing.empty() ? findQueueFamily(candidates[i], window) : std::nullopt;
    if (missing.empty() && !family) missing = "a queue that can present to the window";
    listing += (i == 0 ? "" : "; ") + std::to_string(i) + ": " + candidate.deviceName;
    if (!missing.empty()) listing += ", which lacks " + missing;

    const bool named = byIndex ? wanted == std::to_string(i)
                               : lowerCase(candidate.deviceName).find(lowerCase(wanted)) != std::string::npos;
    if (!named || !missing.empty()) continue;
    if (physical == VK_NULL_HANDLE || capability(candidate.deviceType) > capability(properties.deviceType)) {
      physical = candidates[i];
      properties = candidate;
      queueFamily = family.value_or(0);
    }
  }
  if (physical != VK_NULL_HANDLE) return;
  throw Error(ErrorCode::kNoDevice, "no usable Vulkan device" + (wanted.empty() ? "" : " matches '" + wanted + "'") +
                                        "; the devices are " + listing);
}

void Context::createDevice() {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queueInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueFamilyIndex = queueFamily,
                                          .queueCount = 1,
                                          .pQueuePriorities = &priority};
  Features features;
  enableRequired(features.head.features, features.vulkan12, features.vulkan13);
  const bool debugUtils = features_.debugUtils;
  features_ = enableOptional(physical, features.head.features, features.vulkan12, features.vulkan13);
  features_.debugUtils = debugUtils;
  std::vector<const char*> extensions = requiredExtensions(presents);
  // A device that has it must be made with it. Its name's macro is only in Vulkan's beta header.
  constexpr const char* kPortabilitySubset = "VK_KHR_portability_subset";
  if (hasExtension(enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical, nullptr),
                   kPortabilitySubset))
    extensions.push_back(kPortabilitySubset);
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features.head,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queueInfo,
                                .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data()};
  check(vkCreateDevice(physical, &info, nullptr, &device), "open the Vulkan device");
  vkGetDeviceQueue(device, queueFamily, 0, &queue);
  pushDescriptors = findPushDescriptors(device);
}

}  // namespace sconce::gpu
