#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "gpu/context.hpp"
#include "gpu/memory.hpp"
#include "gpu/pipeline_cache.hpp"

namespace sconce::gpu {

struct SamplerDesc {
  VkFilter magnify = VK_FILTER_NEAREST, minify = VK_FILTER_NEAREST;
  bool mipmaps = true;
  uint32_t anisotropy = 1;
  VkSamplerAddressMode wrapU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, wrapV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  bool blendsLevels = minify == VK_FILTER_LINEAR;

  auto operator<=>(const SamplerDesc&) const = default;
};

/// A context with its memory and its timeline. Submissions are numbered from 1.
class Device {
 public:
  explicit Device(const ContextOptions& options);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] VkDevice handle() const { return context_.device; }
  [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return context_.properties.limits; }
  /// The size in bytes of the largest buffer that shaders can use.
  [[nodiscard]] VkDeviceSize largestBuffer() const {
    return 16 * std::min<VkDeviceSize>({limits().maxStorageBufferRange / 16, limits().maxTexelBufferElements,
                                        profile().maxAllocationBytes / 16});
  }
  [[nodiscard]] MemoryPool& memory() { return memory_; }
  [[nodiscard]] const DeviceProfile& profile() const { return context_.profile; }
  [[nodiscard]] const PipelineCache& pipelineCache() const { return pipelineCache_; }

  /// Runs tasks that outlast a frame. They may create buffers and pipelines.
  [[nodiscard]] Background& background() { return background_; }
  /// While streaming, memory blocks are allocated ahead of their use, and freed, in the background.
  void setStreams(bool streams);
  [[nodiscard]] bool streams() const { return streams_; }
  /// Releases host memory; in the background, while streaming.
  void discard(std::shared_ptr<const void> object);

  /// For debuggers, profilers and the validation layer's messages.
  template <class Handle>
  void name(VkObjectType type, Handle object, const char* text) const {
    const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr, type,
                                             reinterpret_cast<uint64_t>(object), text};
    if (context_.nameObject != nullptr) context_.nameObject(handle(), &info);
  }

  VkSampler sampler(const SamplerDesc& desc);
  /// Both clamp to the edge.
  VkSampler nearestSampler() { return sampler({}); }
  VkSampler linearSampler() { return sampler({VK_FILTER_LINEAR, VK_FILTER_LINEAR}); }

  /// The next submission waits for one binary semaphore and signals another.
  void linkNextSubmission(VkSemaphore wait, VkSemaphore signal) { link_ = {wait, signal}; }
  /// Sends a command buffer early, as a part of the next submission.
  void submitAhead(VkCommandBuffer commands);
  /// Returns the submission's number.
  uint64_t submit(VkCommandBuffer commands);
  /// The number that the next submission will get.
  [[nodiscard]] uint64_t nextSubmission() const { return submitted_ + 1; }
  [[nodiscard]] bool finished(uint64_t submission) const;
  void wait(uint64_t submission);

  /// Keeps an object until all work recorded so far has finished. Any thread may call this.
  void retire(std::shared_ptr<void> object);

 private:
  void queue(VkCommandBuffer commands, std::span<const VkSemaphoreSubmitInfo> signals);
  void releaseRetired();

  Context context_;
  PipelineCache pipelineCache_;
  Background background_;
  bool streams_ = false;
  MemoryPool memory_;
  Owned<VkSemaphore, vkDestroySemaphore> timeline_;
  std::atomic<uint64_t> submitted_ = 0;
  mutable std::atomic<uint64_t> finished_ = 0;  // At least. Asking the driver can take a system call.
  std::pair<VkSemaphore, VkSemaphore> link_{};
  std::map<SamplerDesc, Owned<VkSampler, vkDestroySampler>> samplers_;
  std::mutex retiring_;
  std::deque<std::pair<uint64_t, std::shared_ptr<void>>> retired_;
};

/// Owns GPU objects, and defers their destruction until the work in flight has finished.
template <class Objects>
class Retiring {
 public:
  Retiring() = default;
  explicit Retiring(Device& device) : device_(&device), objects_(std::make_shared<Objects>()) {}
  Retiring(Retiring&&) noexcept = default;
  Retiring& operator=(Retiring&& other) noexcept {
    std::swap(device_, other.device_);
    objects_.swap(other.objects_);
    return *this;
  }
  ~Retiring() {
    if (!objects_) return;
    if constexpr (requires { objects_->dropped; }) objects_->dropped = true;
    device_->retire(std::move(objects_));
  }

  explicit operator bool() const { return objects_ != nullptr; }
  Objects* operator->() const { return objects_.get(); }
  [[nodiscard]] const std::shared_ptr<Objects>& shared() const { return objects_; }

 private:
  Device* device_ = nullptr;
  std::shared_ptr<Objects> objects_;
};

}  // namespace sconce::gpu
