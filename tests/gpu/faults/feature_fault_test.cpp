#include <gmock/gmock.h>

#include "gpu/faults/failing_driver.hpp"
#include "gpu/faults/idle_gpu.hpp"
#include "gpu/support/gpu_test.hpp"
#include "support/picture_files.hpp"
#include "support/temp_folder.hpp"

// Failures of the driver while every feature is in use. They test the host's code, so no shader runs. The validation
// layer reports any object that outlives its device, or that is destroyed while it is in use.

namespace sconce::test {
namespace {

class FeatureFaults : public GpuTest {
 protected:
  using Calls = FailingDriver::Calls;
  static constexpr Size kMonitorSize{8, 8};
  static constexpr std::string_view kAllOn = "gi=on aa=taa fog_density=0.02 render_scale=0.5 shadow_memory_mb=8";

  FeatureFaults() {
    size = {32, 24};
    const Texture bricks = addTextureData({{4, 4}, TextureFormat::kBc1, {std::vector<std::uint8_t>(8, 0x55)}});
    const Material coated = addFloor(8, {.clearcoat = 1, .anisotropy = 0.5F}).material();
    coated.setTexture(TextureSlot::kBaseColor, bricks);
    coated.setTexture(TextureSlot::kEmissive, feed);
    addBox({-0.3F, 0, -0.3F}, {0.3F, 0.6F, 0.3F}, {.baseColor = {1, 0, 0}, .transmission = 1});
    scene.addInstance(cloth, coated).setLayers(kWorldLayer | 2);
    addPointLight({1, 2, 1}, 10, 10).setPattern(feed);
    scene.addLight({.type = LightType::kRectangle, .transform = {{0, 2, 0}}});
    scene.addLight({.type = LightType::kDirectional, .transform = lookAt({1, 2, 1}, {})});
    scene.addFogVolume({.noise = 1});
    scene.addDecal(coated, {});
    for (const EmitterPreset preset : {EmitterPreset::kSmoke, EmitterPreset::kSparks})
      scene.addEmitter(emitterPreset(preset));
    look({0, 2, 3}, {});
    saveImage(painted({8, 4}, [](int x, int) { return glm::vec3(static_cast<float>(x)); }), folder.path() / "sky.exr");
    folder.write("grade.cube", cubeText(2, [](glm::vec3 color) { return color; }));
  }

  /// Background work runs at once, so that the driver's calls come in one order.
  [[nodiscard]] Renderer newRenderer(std::string_view changes = {}) const {
    RendererOptions options = checkedOptions(std::string(kAllOn) + " " + std::string(changes));
    options.jobs = [](const std::function<void()>& job) { job(); };
    return makeRenderer(scene, options);
  }

  /// Frames of two views, with a mesh and a texture that change between them.
  void drawFrames(View& main, View& monitor) const {
    main.draw(camera);
    cloth.update(corners);
    feed.update(blank());
    monitor.draw(camera);
    monitor.copyTo(feed);
    main.draw(camera);
    main.wait();
  }

  /// Fails calls of a kind in turn, from the first frame on and `step` apart, until a run gets through. Returns the
  /// number of failures.
  int failFrames(Calls calls, int step, std::string_view changes = {}) const {
    if (std::getenv("SCONCE_TEST_EVERY_FAULT") != nullptr) step = 1;
    for (int failures = 0;; ++failures) {
      Renderer doomed = newRenderer(changes);
      View main(doomed, size), monitor(doomed, kMonitorSize);
      const FailingDriver driver(calls, failures * step, VK_ERROR_OUT_OF_DEVICE_MEMORY);
      try {
        drawFrames(main, monitor);
        EXPECT_FALSE(driver.struck()) << "the failure of call " << failures * step << " was swallowed";
        return failures;
      } catch (const Error& error) {
        if (!driver.struck()) throw;
        EXPECT_EQ(error.code(), ErrorCode::kOutOfMemory) << error.what();
        for (View* each : {&main, &monitor})
          EXPECT_THAT([&] { each->draw(camera); }, testing::ThrowsMessage<Error>(testing::StrEq(error.what())));
      }
    }
  }

  /// Fails each allocation of a call in turn. After each, `check` must hold. Returns the number of failures.
  static int failEachAllocation(const std::function<void()>& call, const std::function<void()>& check) {
    for (int failures = 0;; ++failures) {
      try {
        const FailingDriver driver(Calls::kAllocations, failures, VK_ERROR_OUT_OF_DEVICE_MEMORY);
        call();
        EXPECT_FALSE(driver.struck()) << "the failure of allocation " << failures << " was swallowed";
        return failures;
      } catch (const Error& error) {
        if (error.code() != ErrorCode::kOutOfMemory) throw;
      }
      check();
    }
  }

  static Image blank() { return {kMonitorSize, std::vector<std::uint8_t>(std::size_t{4} * 8 * 8)}; }

  IdleGpu idle;
  TempFolder folder;
  std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  Mesh cloth = addMesh({.positions = corners, .updatable = true});
  Texture feed = addTexture(blank());
};

TEST_F(FeatureFaults, AnAllocationThatFailsInAFrameEndsTheRendererCleanly) {
  EXPECT_GE(failFrames(Calls::kAllocations, 13), 10);
}

TEST_F(FeatureFaults, AnAllocationThatFailsUnderAnUploadBudgetEndsTheRendererCleanly) {
  EXPECT_GE(failFrames(Calls::kAllocations, 11, "upload_budget_mb=0.01"), 3);
}

TEST_F(FeatureFaults, APipelineThatCannotBeBuiltEndsTheRendererCleanly) {
  EXPECT_GE(failFrames(Calls::kPipelines, 19), 5);
}

TEST_F(FeatureFaults, ASubmissionThatFailsEndsTheRendererCleanly) { EXPECT_GE(failFrames(Calls::kSubmissions, 5), 3); }

TEST_F(FeatureFaults, AViewOrSettingsThatFindNoMemoryChangeNothing) {
  Renderer own = newRenderer();
  View main(own, size), monitor(own, kMonitorSize);
  drawFrames(main, monitor);
  const Settings before = own.settings();
  const auto stillDraws = [&] {
    EXPECT_EQ(own.settings(), before);
    EXPECT_EQ(monitor.settings(), before);
    EXPECT_EQ(main.size(), size);
    main.draw(camera);
    monitor.draw(camera);
  };

  EXPECT_GT(failEachAllocation([&] { const View third(own, size); }, stillDraws), 0);
  EXPECT_GT(failEachAllocation([&] { main.resize({40, 30}); }, stillDraws), 0);
  size = main.size();

  Settings changed = before;
  changed.lut = folder.path() / "grade.cube";
  EXPECT_GT(failEachAllocation([&] { monitor.setSettings(changed); }, stillDraws), 0);
  monitor.clearSettings();

  changed.environment = folder.path() / "sky.exr";
  changed.shadowMemoryMb = 16;
  changed.quality = Quality::kLow;
  EXPECT_GT(failEachAllocation([&] { own.setSettings(changed); }, stillDraws), 2);
  EXPECT_EQ(own.settings(), changed);
  drawFrames(main, monitor);
}

}  // namespace
}  // namespace sconce::test
