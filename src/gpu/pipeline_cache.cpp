#include "gpu/pipeline_cache.hpp"

#include <algorithm>
#include <cstring>

#include "core/checksum.hpp"
#include "core/log.hpp"

namespace sconce::gpu {
namespace {

using Checksum = uint64_t;

Checksum checksumOfBytes(std::span<const uint8_t> bytes) {
  return checksumOf({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// The driver's own bytes, or none if they are damaged or not this driver's.
std::span<const uint8_t> usablePart(const VkPhysicalDeviceProperties& device, std::span<const uint8_t> saved,
                                    const LogCallback& log) {
  if (saved.empty()) return {};
  Checksum expected = 0;
  VkPipelineCacheHeaderVersionOne header;
  const bool complete = saved.size() >= sizeof(expected) + sizeof(header);
  if (complete) std::memcpy(&expected, saved.data(), sizeof(expected));
  if (!complete || expected != checksumOfBytes(saved.subspan(sizeof(expected)))) {
    logTo(log, LogLevel::kWarning, "the pipeline cache is cut off or damaged, so pipelines are built anew");
    return {};
  }
  saved = saved.subspan(sizeof(expected));
  std::memcpy(&header, saved.data(), sizeof(header));
  const bool own = header.vendorID == device.vendorID && header.deviceID == device.deviceID &&
                   std::ranges::equal(header.pipelineCacheUUID, device.pipelineCacheUUID);
  return own ? saved : saved.first(0);
}

}  // namespace

PipelineCache::PipelineCache(const Context& context, std::span<const uint8_t> saved, const LogCallback& log)
    : device_(context.device) {
  const std::span<const uint8_t> data = usablePart(context.properties, saved, log);
  const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                       .initialDataSize = data.size(),
                                       .pInitialData = data.empty() ? nullptr : data.data()};
  cache_ = {device_, vkCreatePipelineCache, info, "create the pipeline cache"};
}

std::vector<uint8_t> PipelineCache::save() const {
  std::size_t size = 0;
  check(vkGetPipelineCacheData(device_, handle(), &size, nullptr), "read the pipeline cache");
  std::vector<uint8_t> saved(sizeof(Checksum) + size);
  check(vkGetPipelineCacheData(device_, handle(), &size, saved.data() + sizeof(Checksum)), "read the pipeline cache");
  saved.resize(sizeof(Checksum) + size);
  const Checksum checksum = checksumOfBytes(std::span(saved).subspan(sizeof(Checksum)));
  std::memcpy(saved.data(), &checksum, sizeof(checksum));
  return saved;
}

}  // namespace sconce::gpu
