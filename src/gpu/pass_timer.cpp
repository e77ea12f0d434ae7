#include "gpu/pass_timer.hpp"

#include <algorithm>
#include <array>

namespace sconce::gpu {
namespace {

constexpr uint32_t kMaxTimestamps = 128;

}  // namespace

PassTimer::PassTimer(Device& device) : device_(&device), objects_(device) {
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = kMaxTimestamps};
  objects_->queries = {device.handle(), vkCreateQueryPool, info, "create the GPU timers"};
}

void PassTimer::start(VkCommandBuffer commands) {
  names_.clear();
  vkCmdResetQueryPool(commands, objects_->queries.get(), 0, kMaxTimestamps);
}

void PassTimer::beginPass(VkCommandBuffer commands, std::string_view name) {
  if (names_.size() + 1 == kMaxTimestamps) return;
  stop(commands);
  names_.push_back(name);
}

void PassTimer::stop(VkCommandBuffer commands) {
  vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, objects_->queries.get(),
                       static_cast<uint32_t>(names_.size()));
}

double PassTimer::read(std::vector<PassTime>& passes) const {
  std::array<uint64_t, kMaxTimestamps> ticks{};
  check(vkGetQueryPoolResults(device_->handle(), objects_->queries.get(), 0, static_cast<uint32_t>(names_.size()) + 1,
                              sizeof(ticks), ticks.data(), sizeof(uint64_t), VK_QUERY_RESULT_64_BIT),
        "read the GPU timers");
  passes.clear();
  double total = 0;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    auto pass = std::ranges::find(passes, names_[i], &PassTime::name);
    if (pass == passes.end()) pass = passes.insert(pass, {names_[i]});
    const uint64_t elapsed = ticks[i + 1] > ticks[i] ? ticks[i + 1] - ticks[i] : 0;  // A narrow counter may wrap.
    const double milliseconds = static_cast<double>(elapsed) * device_->limits().timestampPeriod * 1e-6;
    pass->milliseconds += milliseconds;
    total += milliseconds;
  }
  return total;
}

}  // namespace sconce::gpu
