#include "gpu/swapchain.hpp"

#include <deque>
#include <set>

#include <sconce/vulkan_interop.hpp>

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

/// Gives the results that it is told to, and uses the semaphores on the real queue as a window system would.
class ScriptedWindow : public gpu::WindowSystem {
 public:
  explicit ScriptedWindow(gpu::Device& device) : device_(device) {}

  VkSurfaceCapabilitiesKHR capabilities() override {
    return {.currentExtent = extent, .minImageExtent = {1, 1}, .maxImageExtent = {2000, 2000}};
  }

  std::vector<VkImage> createImages(const VkSurfaceCapabilitiesKHR&, VkExtent2D size, bool) override {
    created.push_back({static_cast<int>(size.width), static_cast<int>(size.height)});
    images_.clear();
    while (images_.size() < 3)
      images_.emplace_back(device_, gpu::ImageDesc{VK_FORMAT_B8G8R8A8_UNORM, size.width, size.height, 0}, "a window");
    return {images_[0].handle(), images_[1].handle(), images_[2].handle()};
  }

  VkResult acquire(uint64_t timeoutNanoseconds, VkSemaphore acquired, uint32_t& image) override {
    EXPECT_LE(timeoutNanoseconds, 1'000'000'000);
    ++acquireCalls;
    const VkResult result = next(acquireResults, VK_SUCCESS);
    if (result != VK_SUCCESS && result != VK_SUBOPTIMAL_KHR) return result;
    image = next(order, 0U);
    const VkSemaphoreSubmitInfo signal = useOf(acquired);
    submit({.signalSemaphoreInfoCount = 1, .pSignalSemaphoreInfos = &signal});
    return result;
  }

  VkResult present(uint32_t image, VkSemaphore drawn) override {
    presented.emplace(image, drawn);
    const VkSemaphoreSubmitInfo wait = useOf(drawn);
    submit({.waitSemaphoreInfoCount = 1, .pWaitSemaphoreInfos = &wait});
    return next(presentResults, VK_SUCCESS);
  }

  VkExtent2D extent{};
  std::deque<VkResult> acquireResults, presentResults;
  std::deque<uint32_t> order;
  std::vector<Size> created;
  std::set<std::pair<uint32_t, VkSemaphore>> presented;
  int acquireCalls = 0;

 private:
  template <class T>
  static T next(std::deque<T>& script, T otherwise) {
    if (script.empty()) return otherwise;
    const T value = script.front();
    script.pop_front();
    return value;
  }

  static VkSemaphoreSubmitInfo useOf(VkSemaphore semaphore) {
    return {VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, semaphore, 0, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
  }

  void submit(VkSubmitInfo2 info) {
    info.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2;
    EXPECT_EQ(vkQueueSubmit2(device_.context().queue, 1, &info, VK_NULL_HANDLE), VK_SUCCESS);
  }

  gpu::Device& device_;
  std::vector<gpu::Image> images_;
};

class Presenting : public testing::Test {
 protected:
  bool present(uint32_t width, uint32_t height) { return swapchain.present(commands, picture, {width, height}); }

  gpu::Device device{{"", checkedOptions().validate, checkedOptions().log, {VK_KHR_SURFACE_EXTENSION_NAME}}};
  gpu::Commands commands{device};
  gpu::Image picture{device, {VK_FORMAT_R8G8B8A8_UNORM, 8, 8}, "a picture"};
  std::unique_ptr<ScriptedWindow> owner = std::make_unique<ScriptedWindow>(device);
  ScriptedWindow& window = *owner;
  gpu::Swapchain swapchain{device, std::move(owner)};
};

TEST_F(Presenting, AWindowWithNoAreaIsSkipped) {
  for (const VkExtent2D extent : {VkExtent2D{0, 0}, VkExtent2D{120, 0}}) {
    window.extent = extent;
    // The host may not have heard of the new size yet.
    for (int i = 0; i < 100; ++i) EXPECT_FALSE(present(extent.width, extent.height) || present(640, 480));
  }
  window.extent = {800, 600};
  EXPECT_TRUE(present(800, 600));
  EXPECT_EQ(window.created, (std::vector<Size>{{800, 600}}));
  EXPECT_EQ(window.acquireCalls, 1);
}

TEST_F(Presenting, OutOfDateAndSuboptimalRecreateOnceAFrame) {
  window.extent = {40, 30};
  for (std::deque<VkResult>* script : {&window.acquireResults, &window.presentResults}) {
    for (const VkResult result : {VK_ERROR_OUT_OF_DATE_KHR, VK_SUBOPTIMAL_KHR}) {
      ASSERT_TRUE(present(40, 30));
      window.created.clear();
      script->assign(3, result);
      for (int i = 0; i < 3; ++i) EXPECT_EQ(present(40, 30), result == VK_SUBOPTIMAL_KHR);
      ++window.extent.width;
      EXPECT_TRUE(present(40, 30) && present(40, 30));
      EXPECT_EQ(window.created.size(), 3);
      EXPECT_EQ(window.created.back().width, window.extent.width);
    }
  }
  window.acquireResults = {VK_ERROR_SURFACE_LOST_KHR};
  EXPECT_THROW(present(40, 30), Error);
}

TEST_F(Presenting, TheHostsSizeLeadsAndAHiddenWindowIsSkipped) {
  window.extent = {UINT32_MAX, UINT32_MAX};
  EXPECT_TRUE(present(800, 600) && present(1280, 720));
  window.acquireResults = {VK_TIMEOUT, VK_NOT_READY, VK_TIMEOUT};
  for (int i = 0; i < 3; ++i) EXPECT_FALSE(present(1280, 720));
  EXPECT_TRUE(present(1280, 720) && present(3000, 10) && present(3000, 10));
  EXPECT_EQ(window.created, (std::vector<Size>{{800, 600}, {1280, 720}, {2000, 10}}));
}

TEST_F(Presenting, EachImageHasItsOwnSemaphore) {
  window.extent = {40, 30};
  window.order = {0, 0, 1, 2, 0};
  for (int i = 0; i < 5; ++i) EXPECT_TRUE(present(40, 30));
  std::set<VkSemaphore> semaphores;
  for (const auto& [image, semaphore] : window.presented) semaphores.insert(semaphore);
  EXPECT_EQ(window.presented.size(), 3);
  EXPECT_EQ(semaphores.size(), 3);
}

using Presenters = GpuTest;

TEST_F(Presenters, NeedTheWindowsExtensions) { EXPECT_THROW(Presenter(renderer(), VK_NULL_HANDLE), Error); }

}  // namespace
}  // namespace sconce::test
