#include "gpu/faults/failing_driver.hpp"

#include <dlfcn.h>

namespace sconce::test {
namespace {

FailingDriver* armed = nullptr;

template <class Function, class... Arguments>
VkResult callUnlessFailing(FailingDriver::Calls calls, const char* name, Arguments... arguments) {
  const VkResult verdict = FailingDriver::verdict(calls);
  return verdict != VK_SUCCESS ? verdict : reinterpret_cast<Function>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace

FailingDriver::FailingDriver(Calls calls, int passing, VkResult result)
    : calls_(calls), passing_(passing), result_(result) {
  armed = this;
}

FailingDriver::~FailingDriver() { armed = nullptr; }

VkResult FailingDriver::verdict(Calls calls) {
  return armed != nullptr && armed->calls_ == calls && armed->passing_-- == 0 ? armed->result_ : VK_SUCCESS;
}

}  // namespace sconce::test

#define PASS_ON(kind, name, ...) \
  sconce::test::callUnlessFailing<PFN_##name>(sconce::test::FailingDriver::Calls::kind, #name, __VA_ARGS__)

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* host,
                          VkDeviceMemory* memory) {
  return PASS_ON(kAllocations, vkAllocateMemory, device, info, host, memory);
}

VkResult vkCreateBuffer(VkDevice device, const VkBufferCreateInfo* info, const VkAllocationCallbacks* host,
                        VkBuffer* buffer) {
  return PASS_ON(kAllocations, vkCreateBuffer, device, info, host, buffer);
}

VkResult vkCreateImage(VkDevice device, const VkImageCreateInfo* info, const VkAllocationCallbacks* host,
                       VkImage* image) {
  return PASS_ON(kAllocations, vkCreateImage, device, info, host, image);
}

VkResult vkQueueSubmit2(VkQueue queue, uint32_t count, const VkSubmitInfo2* submits, VkFence fence) {
  return PASS_ON(kSubmissions, vkQueueSubmit2, queue, count, submits, fence);
}

VkResult vkWaitSemaphores(VkDevice device, const VkSemaphoreWaitInfo* info, uint64_t timeout) {
  return PASS_ON(kWaits, vkWaitSemaphores, device, info, timeout);
}
