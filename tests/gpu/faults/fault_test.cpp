#include <gmock/gmock.h>

#include "gpu/faults/failing_driver.hpp"
#include "gpu/support/gpu_test.hpp"

// The validation layer reports any object that outlives its device, so each of these checks for leaks too.

namespace sconce::test {
namespace {

using Calls = FailingDriver::Calls;

class Faults : public GpuTest {
 protected:
  Faults() {
    addFloor(8).material().setTexture(TextureSlot::kBaseColor, addTexture({{1, 1}, {200, 100, 50, 255}}));
    addBox({-0.3F, 0, -0.3F}, {0.3F, 0.6F, 0.3F});
    addPointLight({1, 2, 1}, 10, 10);
    look({0, 2, 3}, {});
  }

  /// Fails each call of a kind in turn, until a run gets through. Returns that run's picture.
  HdrImage failEach(Calls calls, VkResult result, ErrorCode code, const char* message, int minCount) {
    for (int passing = 0;; ++passing) {
      const FailingDriver driver(calls, passing, result);
      try {
        Renderer fresh = makeRenderer(scene);
        View freshView(fresh, size);
        freshView.draw(camera);
        HdrImage image = freshView.radiance();
        EXPECT_FALSE(driver.struck()) << "the failure of call " << passing << " was swallowed";
        EXPECT_GE(passing, minCount);
        return image;
      } catch (const Error& error) {
        EXPECT_EQ(error.code(), code);
        EXPECT_THAT(error.what(), testing::HasSubstr(message));
        if (!driver.struck()) throw;
      }
    }
  }
};

TEST_F(Faults, EachAllocationMayFail) {
  const HdrImage image =
      failEach(Calls::kAllocations, VK_ERROR_OUT_OF_DEVICE_MEMORY, ErrorCode::kOutOfMemory, "out of device memory", 40);
  EXPECT_TRUE(samePicture(image, draw()));
}

TEST_F(Faults, EachSubmissionMayFail) {
  const HdrImage image =
      failEach(Calls::kSubmissions, VK_ERROR_DEVICE_LOST, ErrorCode::kDeviceFault, "device was lost", 2);
  EXPECT_TRUE(samePicture(image, draw()));
}

TEST_F(Faults, AfterALostDeviceEveryCallFailsAtOnce) {
  for (const Calls calls : {Calls::kSubmissions, Calls::kWaits}) {
    Renderer doomed = makeRenderer(scene, checkedOptions("shadows=off"));
    View doomedView(doomed, size);
    for (int frame = 0; frame < 10; ++frame) doomedView.draw(camera);
    const auto lost = testing::ThrowsMessage<Error>(testing::HasSubstr("device was lost"));
    {
      const FailingDriver driver(calls, 0, VK_ERROR_DEVICE_LOST);
      EXPECT_THAT([&] { doomedView.draw(camera); }, lost);
    }
    EXPECT_THAT([&] { doomedView.draw(camera); }, lost);
    EXPECT_THAT([&] { doomedView.wait(); }, lost);
    EXPECT_THAT([&] { return doomedView.picture(); }, lost);
  }
  EXPECT_GT(meanOf(draw()), 0);
}

TEST_F(Faults, ASizeOrBudgetThatFindsNoMemoryChangesNothing) {
  const HdrImage before = draw();
  const Settings settings = renderer().settings();
  {
    const FailingDriver driver(Calls::kAllocations, 2, VK_ERROR_OUT_OF_DEVICE_MEMORY);
    EXPECT_THROW(view().resize({300, 200}), Error);
  }
  {
    const FailingDriver driver(Calls::kAllocations, 2, VK_ERROR_OUT_OF_DEVICE_MEMORY);
    EXPECT_THROW(configure("shadow_memory_mb=64"), Error);
  }
  EXPECT_EQ(view().size(), size);
  EXPECT_EQ(renderer().settings(), settings);
  EXPECT_TRUE(samePicture(draw(), before));
}

}  // namespace
}  // namespace sconce::test
