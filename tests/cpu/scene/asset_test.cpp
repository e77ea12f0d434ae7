#include <future>

#include "assets/texture_source.hpp"
#include "support/fixtures.hpp"
#include "support/gltf_file.hpp"
#include "support/job_queue.hpp"
#include "support/temp_folder.hpp"

namespace sconce::fixtures {
namespace {

class Assets : public testing::Test {
 protected:
  /// Two nodes, each with a light and the same textured triangle.
  static test::GltfFile twoLamps() {
    test::GltfFile file;
    file.setAttribute("TEXCOORD_0", {0, 0, 1, 0, 0, 1}, 2);
    file.embedImage(test::encodePng({128, 128}, 2, 8, std::string(std::size_t{3} * 128 * 128, 'x')));
    file.set("/extensions", "{'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}");
    const std::string node = "{'mesh': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}";
    file.set("/nodes", "[" + node + ", " + node + "]").set("/scenes", "[{'nodes': [0, 1]}]");
    return file;
  }

  test::TempFolder folder;
  std::filesystem::path path = folder.write("lamps.glb", twoLamps().glb());
};

TEST_F(Assets, OneServesScenesOnSeveralThreadsAndTheyShareItsMeshes) {
  const Asset asset = std::async(std::launch::async, [&] { return loadAsset(path); }).get();
  const auto use = [asset] {
    Scene scene;
    scene.add(asset).materials()[0].setSurface({.roughness = 0.1F});
    const Model model = scene.add(asset);
    EXPECT_EQ(model.materials()[0].surface().roughness, 1);
    model.place();
    EXPECT_EQ(scene.counts().triangles, 2U);
    EXPECT_EQ(scene.counts().textures, 1U);
    return SceneAccess::stateOf(scene)->data.meshes[0].geometry;
  };
  auto first = std::async(std::launch::async, use), second = std::async(std::launch::async, use);
  EXPECT_EQ(first.get(), second.get());
}

TEST_F(Assets, BringTheirMipLevelsAndBlocksAndMayBeDropped) {
  Scene scene;
  scene.add(loadAsset(path)).place();
  const TextureRecord& texture = SceneAccess::stateOf(scene)->data.textures[0];
  ASSERT_TRUE(texture.prepared[1] && !texture.prepared[0]);
  EXPECT_EQ(texture.prepared[1]->data.format, TextureFormat::kBc1);
  EXPECT_EQ(texture.prepared[1]->data.levels.size(), 8U);
  EXPECT_TRUE(scene.raycast({{0.2F, 0.2F, 1}, {0, 0, -1}}));
}

TEST_F(Assets, AnEmptyOneIsRefused) {
  EXPECT_FALSE(Asset().valid());
  EXPECT_TRUE(fails([] { Scene().add({}); }, "the asset is empty", ErrorCode::kStaleHandle));
}

TEST_F(Assets, ProgressRisesToOneAndACancelAtAnyPointEndsTheLoad) {
  std::vector<float> shares;
  EXPECT_TRUE(loadAsset(path, {.progress = [&](float share) { shares.push_back(share); }}).valid());
  ASSERT_GT(shares.size(), 1U);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);

  for (const float when : shares) {
    std::stop_source stop;
    const auto stopThen = [&](float share) { (void)(share >= when && stop.request_stop()); };
    const LoadOptions options{.progress = stopThen, .cancel = stop.get_token()};
    EXPECT_TRUE(
        fails([&] { (void)loadAsset(path, options); }, "lamps.glb: the load was cancelled", ErrorCode::kCancelled));
    Scene scene;
    EXPECT_TRUE(fails([&] { scene.load(path, options); }, "cancelled", ErrorCode::kCancelled));
    EXPECT_EQ(scene.counts().meshes, 0U);
  }
}

TEST_F(Assets, EachLimitLetsAFileOfItsSizeInAndNoLargerOne) {
  using Field = std::uint64_t LoadLimits::*;
  const std::vector<std::tuple<Field, std::uint64_t, std::string>> cases{
      {&LoadLimits::fileBytes, std::filesystem::file_size(path), "the file's size"},
      {&LoadLimits::imageBytes, 4 * 128 * 128, "the decoded images"},
      {&LoadLimits::imageSide, 128, "the longer side"},
      {&LoadLimits::instances, 2, "instances is 2, over the limit of 1"},
      {&LoadLimits::triangles, 2, "triangles is 2, over the limit of 1"},
      {&LoadLimits::lights, 2, "lights is 2, over the limit of 1"}};
  for (const auto& [field, amount, words] : cases) {
    LoadOptions options;
    options.limits.*field = amount;
    EXPECT_NO_THROW((void)loadAsset(path, options)) << words;
    --(options.limits.*field);
    EXPECT_TRUE(fails([&] { (void)loadAsset(path, options); }, words, ErrorCode::kBadFile));
  }
  EXPECT_TRUE(
      fails([&] { (void)loadAsset(path, {.limits = {.decodedBytes = 35}}); }, "decoded meshes", ErrorCode::kBadFile));
  EXPECT_TRUE(
      fails([&] { (void)loadAsset(path, {.limits = {.imageSide = 16385}}); }, "imageSide must be at most 16384"));
}

TEST(SceneJobs, PoseModelsThoughNoJobEverStarts) {
  Scene scene;
  test::JobQueue jobs;
  scene.setAnimationThreads(3);
  scene.setJobs(jobs.callback());
  ModelData data = figure();
  addClip(data, "rise", {moves(kHips, {{0, 1, 0}, {0, 3, 0}})});
  const Model model = addModel(scene, std::move(data));
  for (int i = 0; i < 64; ++i) model.place().animator().play("rise");
  scene.advance(0.5);
  EXPECT_NEAR(scene.bounds().min.y, 1, 1e-3);
  EXPECT_EQ(jobs.size(), 2U);
  jobs.runAll();
}

TEST_F(Assets, OnlyATextureThatWasAddedAsRgbaCanBeUpdated) {
  Scene scene;
  const Image dot{{1, 1}, {1, 2, 3, 4}};
  const Texture own = scene.addTexture(dot);
  EXPECT_NO_THROW(own.update(dot));
  EXPECT_TRUE(fails([&] { own.update({{1, 1}, {1}}); }, "needs 4 bytes"));
  EXPECT_TRUE(fails([&] { own.update({{2, 1}, Bytes(8)}); }, "2x1 cannot replace a texture of 1x1"));
  EXPECT_TRUE(fails([&] { scene.addTextureData({{1, 1}, TextureFormat::kBc1, {Bytes(8)}}).update(dot); }, "BC format"));
  EXPECT_TRUE(
      fails([&] { scene.load(path).materials()[0].texture(TextureSlot::kBaseColor).update(dot); }, "from a file"));
}

}  // namespace
}  // namespace sconce::fixtures
