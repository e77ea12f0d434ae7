// Stands in for an engine that has its own Vulkan device. Only `createDevice` and `forSconce` have
// anything to do with Sconce.
#pragma once

#include <functional>
#include <stdexcept>
#include <vector>

#include <sconce/vulkan_interop.hpp>

class HostEngine {
 public:
  struct Image {
    VkFormat format;
    VkExtent2D extent;
    VkImage image;
    VkImageView view;

    [[nodiscard]] VkImageAspectFlags aspect() const {
      return format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    }
  };

  HostEngine() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application};
    check(vkCreateInstance(&info, nullptr, &instance));
    uint32_t count = 1;
    check(vkEnumeratePhysicalDevices(instance, &count, &physicalDevice));
    createDevice();
    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, queueFamily};
    check(vkCreateCommandPool(device, &pool, nullptr, &pool_));
  }

  ~HostEngine() {
    vkDeviceWaitIdle(device);
    for (; !cleanUps_.empty(); cleanUps_.pop_back()) cleanUps_.back()();
    vkDestroyCommandPool(device, pool_, nullptr);
    vkDestroyDevice(device, nullptr);
    vkDestroyInstance(instance, nullptr);
  }
  HostEngine(const HostEngine&) = delete;
  HostEngine& operator=(const HostEngine&) = delete;

  [[nodiscard]] sconce::HostDevice forSconce() const {
    return {instance, physicalDevice, device, queue, queueFamily, features_};
  }

  /// An attachment that can be copied to and from.
  Image addImage(VkFormat format, VkExtent2D extent) {
    Image made{format, extent};
    const VkImageUsageFlags attachment = made.aspect() == VK_IMAGE_ASPECT_COLOR_BIT
                                             ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                             : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkImageCreateInfo info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 nullptr,
                                 0,
                                 VK_IMAGE_TYPE_2D,
                                 format,
                                 {extent.width, extent.height, 1},
                                 1,
                                 1,
                                 VK_SAMPLE_COUNT_1_BIT,
                                 VK_IMAGE_TILING_OPTIMAL,
                                 attachment | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    check(vkCreateImage(device, &info, nullptr, &made.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, made.image, &needs);
    check(vkBindImageMemory(device, made.image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
    const VkImageViewCreateInfo view{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     nullptr,
                                     0,
                                     made.image,
                                     VK_IMAGE_VIEW_TYPE_2D,
                                     format,
                                     {},
                                     {made.aspect(), 0, 1, 0, 1}};
    check(vkCreateImageView(device, &view, nullptr, &made.view));
    cleanUps_.emplace_back([this, made] {
      vkDestroyImageView(device, made.view, nullptr);
      vkDestroyImage(device, made.image, nullptr);
    });
    return made;
  }

  /// Records, submits and waits.
  void run(const std::function<void(VkCommandBuffer)>& record) const {
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                           VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    check(vkAllocateCommandBuffers(device, &info, &commands));
    check(vkBeginCommandBuffer(commands, &begin));
    record(commands);
    check(vkEndCommandBuffer(commands));
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue));
  }

  /// Four bytes to a pixel, of an image that is an attachment now and is none afterwards.
  std::vector<uint8_t> read(const Image& from) {
    const VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0,
                                  VkDeviceSize{4} * from.extent.width * from.extent.height,
                                  VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    check(vkCreateBuffer(device, &info, nullptr, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device, buffer, memory, 0));
    cleanUps_.emplace_back([this, buffer] { vkDestroyBuffer(device, buffer, nullptr); });
    run([&](VkCommandBuffer commands) {
      const VkImageMemoryBarrier drawn{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       nullptr,
                                       VK_ACCESS_MEMORY_WRITE_BIT,
                                       VK_ACCESS_TRANSFER_READ_BIT,
                                       VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                       VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                       queueFamily,
                                       queueFamily,
                                       from.image,
                                       {from.aspect(), 0, 1, 0, 1}};
      const VkMemoryBarrier copied{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                   VK_ACCESS_HOST_READ_BIT};
      const VkBufferImageCopy whole{0, 0, 0, {from.aspect(), 0, 0, 1}, {}, {from.extent.width, from.extent.height, 1}};
      vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr,
                           0, nullptr, 1, &drawn);
      vkCmdCopyImageToBuffer(commands, from.image, drawn.newLayout, buffer, 1, &whole);
      vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &copied, 0,
                           nullptr, 0, nullptr);
    });
    void* bytes = nullptr;
    check(vkMapMemory(device, memory, 0, info.size, 0, &bytes));
    return {static_cast<uint8_t*>(bytes), static_cast<uint8_t*>(bytes) + info.size};
  }

  static void check(VkResult result) {
    if (result < 0) throw std::runtime_error("Vulkan error " + std::to_string(result));
  }

  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  uint32_t queueFamily = 0;  ///< On desktop GPUs the first family draws and computes.

 private:
  void createDevice() {
    const std::string missing = sconce::missingCapabilities(physicalDevice);
    if (!missing.empty()) throw std::runtime_error("the device lacks " + missing);
    VkPhysicalDeviceVulkan13Features vulkan13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &vulkan13};
    VkPhysicalDeviceFeatures core{};
    sconce::enableRequiredFeatures(core, vulkan12, vulkan13);
    features_ = sconce::enableOptionalFeatures(physicalDevice, core, vulkan12, vulkan13);
    const std::vector<const char*> extensions = sconce::requiredDeviceExtensions();

    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queueFamily, 1, &priority};
    const VkDeviceCreateInfo info{
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,     &vulkan12,         0,    1, &queues, 0, nullptr,
        static_cast<uint32_t>(extensions.size()), extensions.data(), &core};
    check(vkCreateDevice(physicalDevice, &info, nullptr, &device));
    vkGetDeviceQueue(device, queueFamily, 0, &queue);
  }

  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(physicalDevice, &kinds);
    uint32_t type = 0;
    while (((needs.memoryTypeBits >> type) & 1) == 0 || (kinds.memoryTypes[type].propertyFlags & flags) != flags)
      ++type;
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    check(vkAllocateMemory(device, &info, nullptr, &memory));
    cleanUps_.emplace_back([this, memory] { vkFreeMemory(device, memory, nullptr); });
    return memory;
  }

  sconce::OptionalFeatures features_;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  std::vector<std::function<void()>> cleanUps_;
};
