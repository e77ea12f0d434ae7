#include <map>

#include "gpu/device/device_test.hpp"

namespace sconce::test {
namespace {

using DeviceMemory = DeviceTest;

TEST_F(DeviceMemory, SmallImagesShareABlock) {
  const gpu::ImageDesc desc{VK_FORMAT_R8G8B8A8_SRGB, 8, 8, 0, 4};
  std::vector<gpu::Image> images;
  images.emplace_back(device, desc, "a texture");
  const VkDeviceSize held = device.memory().bytesHeld();
  while (images.size() < 200) images.emplace_back(device, desc, "a texture");
  EXPECT_EQ(device.memory().bytesHeld(), held);
}

TEST_F(DeviceMemory, MoreTexturesThanADriverAllowsAllocationsLieApartInAFewBlocks) {
  constexpr VkDeviceSize kAlignment = 1024;
  const auto sizeOf = [](std::size_t i) { return VkDeviceSize{1000} * (1 + i % 37); };
  {
    std::vector<gpu::MemoryPool::Allocation> allocations(5000);
    std::map<VkDeviceMemory, std::map<VkDeviceSize, VkDeviceSize>> blocks;  // The start and end of each part.
    VkDeviceSize asked = 0;
    for (std::size_t i = 0; i < allocations.size(); ++i) {
      device.memory().allocate(allocations[i], {sizeOf(i), kAlignment, ~0U}, gpu::MemoryUse::kDevice,
                               gpu::ResourceKind::kTexture);
      const VkDeviceSize start = allocations[i].offset();
      ASSERT_EQ(start % kAlignment, 0U);
      ASSERT_TRUE(blocks[allocations[i].memory()].emplace(start, start + sizeOf(i)).second);
      asked += sizeOf(i);
    }
    EXPECT_LT(blocks.size(), 10U);
    EXPECT_LT(device.memory().bytesHeld(), 2 * asked);
    for (const auto& [memory, parts] : blocks) {
      VkDeviceSize previousEnd = 0;
      for (const auto& [start, end] : parts) ASSERT_GE(start, std::exchange(previousEnd, end));
    }
  }
  EXPECT_EQ(device.memory().bytesHeld(), 0U);
}

}  // namespace
}  // namespace sconce::test
