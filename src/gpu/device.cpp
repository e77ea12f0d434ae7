#include "gpu/device.hpp"

#include <algorithm>
#include <array>

namespace sconce::gpu {
namespace {

VkSemaphoreSubmitInfo semaphoreUse(VkSemaphore semaphore, uint64_t value = 0) {
  return {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
          .semaphore = semaphore,
          .value = value,
          .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
}

JobCallback backgroundJobs(const ContextOptions& options) {
  // The validation layer's messages must reach the log on the caller's thread.
  if (options.validate && !options.jobs) return [](const std::function<void()>& job) { job(); };
  return options.jobs;
}

}  // namespace

Device::Device(const ContextOptions& options)
    : context_(options),
      pipelineCache_(context_, options.pipelineCache, options.log),
      background_(backgroundJobs(options)),
      memory_(context_) {
  const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                       .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  timeline_ = {handle(), vkCreateSemaphore, VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type},
               "create a semaphore"};
}

// A lost device fails the wait, and its objects may then be destroyed all the same.
Device::~Device() {
  background_.endChores();
  memory_.setBackground(nullptr);
  context_.waitForQueue();
}

void Device::setStreams(bool streams) {
  if (std::exchange(streams_, streams) == streams) return;
  memory_.setBackground(streams ? &background_ : nullptr);
}

void Device::discard(std::shared_ptr<const void> object) {
  if (streams_) background_.discard(std::move(object));
}

VkSampler Device::sampler(const SamplerDesc& desc) {
  if (const auto found = samplers_.find(desc); found != samplers_.end()) return found->second.get();
  const bool blendsLevels = desc.mipmaps && desc.blendsLevels;
  const VkSamplerCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = desc.magnify,
      .minFilter = desc.minify,
      .mipmapMode = blendsLevels ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
      .addressModeU = desc.wrapU,
      .addressModeV = desc.wrapV,
      .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
      .anisotropyEnable = desc.anisotropy > 1 ? VK_TRUE : VK_FALSE,
      .maxAnisotropy = std::min(static_cast<float>(desc.anisotropy), limits().maxSamplerAnisotropy),
      // Vulkan's way to turn mipmaps off: 0.25 still tells minification from magnification.
      .maxLod = desc.mipmaps ? VK_LOD_CLAMP_NONE : 0.25F};
  return samplers_.try_emplace(desc, handle(), vkCreateSampler, info, "create a sampler").first->second.get();
}

void Device::queue(VkCommandBuffer commands, std::span<const VkSemaphoreSubmitInfo> signals) {
  const VkCommandBufferSubmitInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                         .commandBuffer = commands};
  const VkSemaphoreSubmitInfo wait = semaphoreUse(std::exchange(link_.first, VK_NULL_HANDLE));
  const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                           .waitSemaphoreInfoCount = wait.semaphore == VK_NULL_HANDLE ? 0U : 1U,
                           .pWaitSemaphoreInfos = &wait,
                           .commandBufferInfoCount = 1,
                           .pCommandBufferInfos = &buffer,
                           .signalSemaphoreInfoCount = static_cast<uint32_t>(signals.size()),
                           .pSignalSemaphoreInfos = signals.data()};
  check(context_.withQueue([&](VkQueue queue) { return vkQueueSubmit2(queue, 1, &info, VK_NULL_HANDLE); }),
        "submit a frame");
}

void Device::submitAhead(VkCommandBuffer commands) { queue(commands, {}); }

uint64_t Device::submit(VkCommandBuffer commands) {
  const std::array signals{semaphoreUse(timeline_.get(), submitted_ + 1),
                           semaphoreUse(std::exchange(link_.second, VK_NULL_HANDLE))};
  queue(commands, std::span(signals).first(signals[1].semaphore == VK_NULL_HANDLE ? 1 : 2));
  ++submitted_;
  releaseRetired();
  return submitted_;
}

bool Device::finished(uint64_t submission) const {
  if (submission <= finished_) return true;
  uint64_t reached = 0;
  check(vkGetSemaphoreCounterValue(handle(), timeline_.get(), &reached), "ask for the GPU's progress");
  finished_ = reached;
  return reached >= submission;
}

void Device::wait(uint64_t submission) {
  const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                 .semaphoreCount = 1,
                                 .pSemaphores = &timeline_.get(),
                                 .pValues = &submission};
  check(vkWaitSemaphores(handle(), &info, UINT64_MAX), "wait for the GPU");
  finished_ = std::max<uint64_t>(finished_, submission);
  releaseRetired();
}

void Device::retire(std::shared_ptr<void> object) {
  const std::lock_guard lock(retiring_);
  retired_.emplace_back(nextSubmission(), std::move(object));
}

void Device::releaseRetired() {
  for (;;) {
    std::shared_ptr<void> object;  // Destroyed after the lock is released.
    const std::lock_guard lock(retiring_);
    if (retired_.empty() || !finished(retired_.front().first)) return;
    object = std::move(retired_.front().second);
    retired_.pop_front();
  }
}

}  // namespace sconce::gpu
