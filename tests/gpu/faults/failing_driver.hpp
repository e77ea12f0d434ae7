#pragma once

#include "gpu/support/intercept.hpp"

namespace sconce::test {

/// Makes one Vulkan call fail.
class FailingDriver {
 public:
  enum class Calls {
    kAllocations,  ///< Of memory, buffers and images.
    kPipelines,
    kSubmissions,
    kWaits
  };

  /// Lets `passing` calls of that kind through, and fails the next. Memory then stays exhausted, in every heap.
  FailingDriver(Calls calls, int passing, VkResult result) : calls_(calls), passing_(passing), result_(result) {}

  [[nodiscard]] bool struck() const { return passing_ < 0; }

 private:
  template <auto& entry>
  Intercept<entry> failing(Calls calls) {
    return Intercept<entry>([this, calls](auto... arguments) {
      const bool fails = calls == calls_ && (passing_-- == 0 || (struck() && calls == Calls::kAllocations));
      return fails ? result_ : Intercept<entry>::driver(arguments...);
    });
  }

  Calls calls_;
  int passing_;
  VkResult result_;
  Intercept<vkAllocateMemory> memory_ = failing<vkAllocateMemory>(Calls::kAllocations);
  Intercept<vkCreateBuffer> buffers_ = failing<vkCreateBuffer>(Calls::kAllocations);
  Intercept<vkCreateImage> images_ = failing<vkCreateImage>(Calls::kAllocations);
  Intercept<vkCreateComputePipelines> compute_ = failing<vkCreateComputePipelines>(Calls::kPipelines);
  Intercept<vkCreateGraphicsPipelines> graphics_ = failing<vkCreateGraphicsPipelines>(Calls::kPipelines);
  Intercept<vkQueueSubmit2> submissions_ = failing<vkQueueSubmit2>(Calls::kSubmissions);
  Intercept<vkWaitSemaphores> waits_ = failing<vkWaitSemaphores>(Calls::kWaits);
};

}  // namespace sconce::test
