#include <list>
#include <map>
#include <set>

#include "gpu/device/device_test.hpp"
#include "gpu/support/intercept.hpp"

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

/// The driver's first kind of memory, shown as a small heap of the device's own and a large one of the host's.
class TwoHeaps : public testing::Test {
 protected:
  static constexpr VkDeviceSize kMegabyte = 1 << 20;

  gpu::MemoryPool::Allocation& take(VkDeviceSize megabytes) {
    gpu::MemoryPool::Allocation& allocation = held.emplace_back();
    pool.allocate(allocation, {megabytes * kMegabyte, 256, 3}, gpu::MemoryUse::kDevice, gpu::ResourceKind::kBuffer);
    return allocation;
  }

  std::array<VkDeviceSize, 2> room{100 * kMegabyte, 200 * kMegabyte};
  gpu::Context context{checkedContextOptions()};
  Intercept<vkGetPhysicalDeviceMemoryProperties> heaps{[](VkPhysicalDevice, VkPhysicalDeviceMemoryProperties* shown) {
    *shown = {.memoryTypeCount = 2, .memoryHeapCount = 2};
    shown->memoryTypes[1] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0};
    shown->memoryTypes[0] = {0, 1};
    shown->memoryHeaps[0].size = shown->memoryHeaps[1].size = 1000 * kMegabyte;
  }};
  Intercept<vkAllocateMemory> allocations{[this](VkDevice device, const VkMemoryAllocateInfo* given, auto... rest) {
    VkDeviceSize& left = room.at(1 - given->memoryTypeIndex);
    if (given->allocationSize > left) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    left -= given->allocationSize;
    VkMemoryAllocateInfo info = *given;
    info.memoryTypeIndex = 0;
    return Intercept<vkAllocateMemory>::driver(device, &info, rest...);
  }};
  gpu::MemoryPool pool{context};
  std::list<gpu::MemoryPool::Allocation> held;
};

TEST_F(TwoHeaps, TheSlowerIsUsedOnlyWhenTheFasterIsFullAndIsCounted) {
  take(60);
  EXPECT_EQ(pool.fallbackBytes(), 0U);
  take(70);
  take(38);
  EXPECT_EQ(pool.fallbackBytes(), 70 * kMegabyte);
  take(1);  // There is no room for a block to share, but there is for this.
  EXPECT_EQ(room[0], kMegabyte);
  EXPECT_THROW(take(140), Error);
  held.clear();
  EXPECT_EQ(pool.fallbackBytes(), 0U);
  EXPECT_EQ(pool.bytesHeld(), 0U);
}

TEST_F(TwoHeaps, TheCountAndTheSizeOfAllocationsAreKeptTo) {
  context.profile.maxAllocationBytes = 20 * kMegabyte;
  context.profile.maxAllocations = 4;
  EXPECT_THROW(take(21), Error);
  // Each would have its own, but near the limit they share.
  std::set<VkDeviceMemory> blocks;
  for (int i = 0; i < 10; ++i) blocks.insert(take(5).memory());
  EXPECT_EQ(blocks.size(), 4U);
  EXPECT_EQ(pool.bytesHeld(), 50 * kMegabyte);
  EXPECT_THROW(take(5), Error);
}

}  // namespace
}  // namespace sconce::test
