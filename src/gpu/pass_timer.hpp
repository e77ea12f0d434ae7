#pragma once

#include <string_view>

#include <sconce/statistics.hpp>

#include "gpu/device.hpp"

namespace sconce::gpu {

/// Times the passes of one frame. Passes with the same name add up.
class PassTimer {
 public:
  explicit PassTimer(Device& device);

  void start(VkCommandBuffer commands);
  /// Ends the pass before it, if there is one.
  void beginPass(VkCommandBuffer commands, std::string_view name);
  void stop(VkCommandBuffer commands);

  /// For after the frame has finished. Returns the total.
  double read(std::vector<PassTime>& passes) const;

 private:
  struct Objects {
    Owned<VkQueryPool, vkDestroyQueryPool> queries;
  };
  Device* device_;
  Retiring<Objects> objects_;
  std::vector<std::string_view> names_;
};

}  // namespace sconce::gpu
