#include "gpu/pass_timer.hpp"

#include <algorithm>
#include <array>

namespace sconce::gpu {
namespace {

constexpr uint32_t kMaxTimestamps = 256;

}  // namespace

PassTimer::PassTimer(Device& device) : device_(&device), objects_(device) {
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = kMaxTimestamps};
  objects_->queries = {device.handle(), vkCreateQueryPool, info, "create the GPU timers"};
}

void PassTimer::start(VkCommandBuffer commands) {
  names_.clear();
  spans_.clear();
  vkCmdResetQueryPool(commands, objects_->queries.get(), 0, kMaxTimestamps);
}

std::size_t PassTimer::list(std::string_view name) {
  const auto place = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
  if (place == names_.size()) names_.push_back(name);
  return place;
}

void PassTimer::beginSpan(VkCommandBuffer commands, std::span<const std::string_view> passes) {
  std::bitset<kMaxPasses> span;
  for (const std::string_view name : passes) span.set(list(name));
  if ((!spans_.empty() && span == spans_.back()) || spans_.size() + 1 == kMaxTimestamps) return;
  stop(commands);
  spans_.push_back(span);
}

void PassTimer::stop(VkCommandBuffer commands) {
  vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, objects_->queries.get(),
                       static_cast<uint32_t>(spans_.size()));
}

double PassTimer::read(std::vector<PassTime>& passes) const {
  std::array<uint64_t, kMaxTimestamps> ticks{};
  check(vkGetQueryPoolResults(device_->handle(), objects_->queries.get(), 0, static_cast<uint32_t>(spans_.size()) + 1,
                              sizeof(ticks), ticks.data(), sizeof(uint64_t), VK_QUERY_RESULT_64_BIT),
        "read the GPU timers");
  passes.clear();
  for (const std::string_view name : names_) passes.push_back({name});
  double total = 0;
  for (std::size_t i = 0; i < spans_.size(); ++i) {
    const uint64_t elapsed = ticks[i + 1] > ticks[i] ? ticks[i + 1] - ticks[i] : 0;  // A narrow counter may wrap.
    const double milliseconds = static_cast<double>(elapsed) * device_->limits().timestampPeriod * 1e-6;
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      if (spans_[i][pass]) passes[pass].milliseconds += milliseconds / static_cast<double>(spans_[i].count());
    }
    total += milliseconds;
  }
  return total;
}

}  // namespace sconce::gpu
