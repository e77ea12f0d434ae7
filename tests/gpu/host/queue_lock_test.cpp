#include "gpu/support/gpu_test.hpp"
#include "host_engine.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

using QueueLocks = GpuTest;

TEST_F(QueueLocks, AreTakenForFramesAndDestructorsAndNeverNested) {
  HostEngine engine;
  HostDevice device = engine.forSconce();
  int depth = 0, locks = 0;
  device.lockQueue = [&] {
    EXPECT_EQ(depth++, 0);
    ++locks;
  };
  const RendererOptions options{.settings = plainSettings("shadows=off"), .hostDevice = &device};
  EXPECT_TRUE(fixtures::fails([&] { makeRenderer(scene, options); }, "only one of lockQueue and unlockQueue"));

  device.unlockQueue = [&] { EXPECT_EQ(--depth, 0); };
  {
    Renderer hosted = makeRenderer(scene, options);
    View hostedView(hosted, size);
    locks = 0;
    hostedView.draw(Overlay());
    EXPECT_EQ(std::exchange(locks, 0), 1);
  }
  EXPECT_GT(locks, 0);
  EXPECT_EQ(depth, 0);
}

}  // namespace
}  // namespace sconce::test
