#pragma once

#include <vulkan/vulkan_core.h>

namespace sconce::test {

/// Makes one Vulkan call fail. The test program defines these functions itself and passes the others on.
class FailingDriver {
 public:
  enum class Calls {
    kAllocations,  ///< Of memory, buffers and images.
    kSubmissions,
    kWaits
  };

  /// Lets `passing` calls of that kind through, and fails the next.
  FailingDriver(Calls calls, int passing, VkResult result);
  ~FailingDriver();
  FailingDriver(const FailingDriver&) = delete;
  FailingDriver& operator=(const FailingDriver&) = delete;

  [[nodiscard]] bool struck() const { return passing_ < 0; }
  /// What a call is to return in place of the driver, or VK_SUCCESS to go ahead.
  static VkResult verdict(Calls calls);

 private:
  Calls calls_;
  int passing_;
  VkResult result_;
};

}  // namespace sconce::test
