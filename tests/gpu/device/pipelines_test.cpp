#include <gmock/gmock.h>
#include <sconce/sconce.h>

#include <atomic>
#include <cstring>

#include "core/checksum.hpp"
#include "gpu/support/gpu_test.hpp"
#include "gpu/support/intercept.hpp"
#include "render/view_state.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::size_t kChecksumBytes = 8;

/// A software driver caches nothing, so this watches what it is given.
class WatchedPipelines : public GpuTest {
 protected:
  std::atomic<std::size_t> cacheBytesGiven = 0, pipelinesBuilt = 0, pipelinesUncached = 0;

 private:
  template <auto& entry>
  Intercept<entry> counting() {
    return Intercept<entry>([this](VkDevice device, VkPipelineCache cache, uint32_t count, auto... rest) {
      pipelinesBuilt += count;
      if (cache == VK_NULL_HANDLE) pipelinesUncached += count;
      return Intercept<entry>::driver(device, cache, count, rest...);
    });
  }

  Intercept<vkCreateComputePipelines> compute_ = counting<vkCreateComputePipelines>();
  Intercept<vkCreateGraphicsPipelines> graphics_ = counting<vkCreateGraphicsPipelines>();
  Intercept<vkCreatePipelineCache> caches_{[this](VkDevice device, const auto* info, auto... rest) {
    cacheBytesGiven = info->initialDataSize;
    return Intercept<vkCreatePipelineCache>::driver(device, info, rest...);
  }};
};

class PipelineCaches : public WatchedPipelines {
 protected:
  /// Returns the renderer's warnings.
  std::vector<std::string> startWith(std::vector<std::uint8_t> cache) {
    RendererOptions options = checkedOptions();
    options.pipelineCache = std::move(cache);
    options.log = [this](LogLevel level, std::string_view line) {
      EXPECT_EQ(level, LogLevel::kWarning) << line;
      warnings_.emplace_back(line);
    };
    drawWith(makeRenderer(scene, options));
    return std::exchange(warnings_, {});
  }

 private:
  std::vector<std::string> warnings_;
};

TEST_F(PipelineCaches, OneThatWasSavedReachesTheDriverAndDrawsTheSame) {
  addQuad({0, 0, -3}, {1, 0, 0}, {0, 1, 0});
  addPointLight({0, 0, -1}, 10, 10);
  pipelinesUncached = 0;
  const HdrImage expected = draw();
  const std::vector<std::uint8_t> saved = renderer().pipelineCache();
  EXPECT_THAT(startWith(saved), IsEmpty());
  EXPECT_EQ(cacheBytesGiven, saved.size() - kChecksumBytes);
  EXPECT_TRUE(samePicture(draw(), expected));
  EXPECT_EQ(pipelinesUncached, 0U);
}

TEST_F(PipelineCaches, ADamagedOneIsKeptFromTheDriverWithAWarning) {
  const std::vector<std::uint8_t> saved = renderer().pipelineCache();
  std::vector<std::uint8_t> flipped = saved;
  flipped.back() ^= 1;
  for (const auto& damaged : {flipped, std::vector(saved.begin(), saved.end() - 1), std::vector<std::uint8_t>(3)}) {
    EXPECT_THAT(startWith(damaged), ElementsAre(HasSubstr("cut off or damaged"))) << damaged.size();
    EXPECT_EQ(cacheBytesGiven, 0U);
  }
}

TEST_F(PipelineCaches, AnotherDriversIsIgnoredInSilence) {
  std::vector<std::uint8_t> foreign = renderer().pipelineCache();
  foreign.at(kChecksumBytes + offsetof(VkPipelineCacheHeaderVersionOne, pipelineCacheUUID)) ^= 1;
  const std::uint64_t checksum = checksumOf(std::string(foreign.begin() + kChecksumBytes, foreign.end()));
  std::memcpy(foreign.data(), &checksum, kChecksumBytes);
  EXPECT_THAT(startWith(foreign), IsEmpty());
  EXPECT_EQ(cacheBytesGiven, 0U);
}

TEST_F(PipelineCaches, TheCApiSavesAndRestoresOne) {
  sconce_scene* cScene = nullptr;
  ASSERT_EQ(sconce_scene_create(&cScene), SCONCE_OK);
  sconce_renderer_options options;
  SCONCE_DEFAULTS(renderer_options, &options);
  options.validate = checkedOptions().validate ? 1 : 0;
  options.log = [](void*, int, const char* line) { ADD_FAILURE() << line; };
  sconce_renderer *first = nullptr, *second = nullptr;
  ASSERT_EQ(sconce_renderer_create(cScene, &options, &first), SCONCE_OK);
  EXPECT_EQ(cacheBytesGiven, 0U);
  EXPECT_EQ(sconce_renderer_pipeline_cache(first, nullptr, &options.pipeline_cache_size), SCONCE_INVALID_ARGUMENT);
  EXPECT_EQ(sconce_renderer_pipeline_cache(first, &options.pipeline_cache, &options.pipeline_cache_size), SCONCE_OK);
  EXPECT_EQ(sconce_renderer_create(cScene, &options, &second), SCONCE_OK);
  EXPECT_EQ(cacheBytesGiven, options.pipeline_cache_size - kChecksumBytes);
  sconce_renderer_destroy(second);

  options.pipeline_cache = nullptr;
  EXPECT_EQ(sconce_renderer_create(cScene, &options, &second), SCONCE_INVALID_ARGUMENT);
  sconce_renderer_destroy(first);
  sconce_scene_destroy(cScene);
}

using PipelinesBuiltAhead = WatchedPipelines;

TEST_F(PipelinesBuiltAhead, ServeEveryLightAndMaterialThatComesLater) {
  RendererOptions options = checkedOptions();
  options.jobs = [](const std::function<void()>&) {};  // So that none is built in the background either.
  drawWith(makeRenderer(scene, options, [](gpu::DeviceProfile& profile) {
    profile.buildsAhead = true;
    profile.exactPermutations = false;
  }));
  EXPECT_FALSE(renderer().pipelineCache().empty());  // It waits for them.
  pipelinesBuilt = 0;
  addFloor(8);
  addPointLight({1, 2, 1}, 10, 10);
  look({0, 2, 3}, {});
  EXPECT_GT(meanOf(draw()), 0);

  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({1, 2, 1}, {}), .intensity = 1});
  addSphere({-1, 0.5F, 0}, 0.5F, {.roughness = 0.3F, .transmission = 1});
  addBox({0, 0, 0}, {1, 1, 1}, {.alphaMode = AlphaMode::kMask})
      .material()
      .setTexture(TextureSlot::kBaseColor, addTexture({{2, 1}, {255, 0, 0, 255, 0, 0, 0, 0}}));
  addSphere({1, 0.5F, 0}, 0.5F, {.anisotropy = 1, .diffuseTransmission = 1});
  addSphere({0, 1.5F, 0}, 0.5F, {.transmission = 1, .anisotropy = 1});
  draw();
  EXPECT_GT(statistics().glassFragments, 0U);
  EXPECT_EQ(pipelinesBuilt, 0U);
}

class PipelinesInTheBackground : public WatchedPipelines {
 protected:
  Renderer start() {
    RendererOptions options = checkedOptions("shadows=off");  // They take a software driver minutes.
    options.validate = false;                                 // Which would build them in the constructor.
    options.jobs = [this](std::function<void()> job) {
      const std::scoped_lock lock(mutex_);
      jobs_.push_back(std::move(job));
    };
    return makeRenderer(scene, options, [](gpu::DeviceProfile& profile) {
      profile.buildsAhead = true;
      profile.exactPermutations = false;
    });
  }

  /// Nothing else runs them.
  void runJobs() {
    for (const std::function<void()>& job : std::exchange(jobs_, {})) job();
  }

 private:
  std::vector<std::function<void()>> jobs_;
  std::mutex mutex_;
};

TEST_F(PipelinesInTheBackground, AreReadyByTheEndOfTheFirstFrameAndMayBeAbandoned) {
  pipelinesBuilt = 0;
  start();
  const std::size_t forDrawing = pipelinesBuilt.exchange(0);

  Renderer started = start();
  EXPECT_EQ(pipelinesBuilt, forDrawing);
  View first(started, {8, 8});
  first.draw(camera);
  EXPECT_GT(pipelinesBuilt, forDrawing + 50);
}

TEST_F(PipelinesInTheBackground, GiveAClearcoatNoFeatureButItsOwn) {
  addFloor(8, {.clearcoat = 1});
  addPointLight({1, 2, 1}, 10, 10);
  Renderer started = start();
  View first(started, {8, 8});
  first.draw(camera);
  render::RenderCore& core = *render::RendererAccess::core(started);
  EXPECT_EQ(core.permutationFor(core.settings()), render::kFeatureLayers);

  // A later change does not wait for the compiler.
  first.draw(camera);
  const Settings changed = plainSettings("shadows=off lighting=reference");
  EXPECT_EQ(core.permutationFor(changed), render::generalPermutationOf(render::kFeatureLayers));
  runJobs();
  EXPECT_EQ(core.permutationFor(changed), render::kFeatureLayers);
}

}  // namespace
}  // namespace sconce::test
