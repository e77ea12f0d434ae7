#pragma once

#include <bitset>
#include <span>
#include <string_view>

#include <sconce/statistics.hpp>

#include "gpu/device.hpp"

namespace sconce::gpu {

/// Times the passes of one frame. Passes with the same name add up, and those that run at once share their time
/// equally.
class PassTimer {
 public:
  explicit PassTimer(Device& device);

  void start(VkCommandBuffer commands);
  /// Gives a pass its place in the result, even if it takes no time.
  std::size_t list(std::string_view name);
  /// Starts timing these passes, and ends the previous span unless it has the same ones.
  void beginSpan(VkCommandBuffer commands, std::span<const std::string_view> passes);
  void stop(VkCommandBuffer commands);

  /// For after the frame has finished. Returns the total.
  double read(std::vector<PassTime>& passes) const;

 private:
  static constexpr std::size_t kMaxPasses = 64;

  struct Objects {
    Owned<VkQueryPool, vkDestroyQueryPool> queries;
  };
  Device* device_;
  Retiring<Objects> objects_;
  std::vector<std::string_view> names_;
  std::vector<std::bitset<kMaxPasses>> spans_;  // A bit for each name.
};

}  // namespace sconce::gpu
