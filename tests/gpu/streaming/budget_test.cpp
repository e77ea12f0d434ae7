#include <gmock/gmock.h>

#include "gpu/glass/effect_test.hpp"
#include "support/fixtures.hpp"
#include "support/gltf_file.hpp"
#include "support/job_queue.hpp"
#include "support/picture_files.hpp"

namespace sconce::test {
namespace {

class UploadBudget : public Effects {
 protected:
  static constexpr int kMaxFrames = 2000;

  UploadBudget() { size = {33, 25}; }

  /// Returns how many frames that took.
  int drawUntilReady(const Handle& handle) {
    int frames = 0;
    for (; !renderer().ready(handle) && frames < kMaxFrames; ++frames) view().draw(camera);
    EXPECT_LT(frames, kMaxFrames);
    return frames;
  }

  /// Goes on with a renderer whose background work waits in `jobs`.
  void holdJobsBack() {
    RendererOptions options = checkedOptions("shadows=off upload_budget_mb=64");
    options.jobs = jobs.callback();
    drawWith(makeRenderer(scene, options));
  }

  static constexpr Surface kGlow = glowing(1);
  JobQueue jobs;
};

TEST_F(UploadBudget, WithNoneAllIsReadyAfterOneFrame) {
  const Instance ball = addSphere({0, 0, -3}, 1, kGlow);
  const Texture texture = addTexture({{1, 1}, {255, 255, 255, 255}});
  const std::vector<Handle> handles{ball, ball.mesh(), ball.material(), texture};
  for (const Handle& handle : handles) EXPECT_FALSE(renderer().ready(handle));
  EXPECT_TRUE(renderer().ready(camera));
  EXPECT_TRUE(sameColor(radianceAt(draw(), {0, 0, -3}), {1, 1, 1}));
  ball.setPosition({0, 0, -4});
  ball.material().setSurface(kMatte);
  for (const Handle& handle : handles) EXPECT_TRUE(renderer().ready(handle));
  EXPECT_EQ(statistics().uploadBudgetUse, 0);

  ball.remove();
  EXPECT_TRUE(fixtures::fails([&] { (void)renderer().ready(ball); }, "removed", ErrorCode::kStaleHandle));
  Scene other;
  EXPECT_TRUE(fixtures::fails([&] { (void)renderer().ready(other.addNode()); }, "another", ErrorCode::kStaleHandle));
}

TEST_F(UploadBudget, AMeshComesInSlicesAndNeitherShowsNorShadowsUntilItIsWhole) {
  addQuad({0, 0, -6}, {9, 0, 0}, {0, 9, 0});
  addPointLight({2, 0, 0}, 50, 20);
  const HdrImage before = draw();

  constexpr std::size_t kBudget = 16 << 10;
  configure("upload_budget_mb=0.015625");
  const MeshDesc desc = sphereMesh(1, 32);
  const Instance ball = add(desc, kMatte, {.position = {0, 0, -3}});
  std::size_t frames = 0;
  for (HdrImage image = draw(); !renderer().ready(ball) && frames < kMaxFrames; image = draw(), ++frames) {
    ASSERT_TRUE(samePicture(image, before)) << frames;
    EXPECT_EQ(statistics().meshesPending, 1U);
    EXPECT_EQ(statistics().instancesPending, 1U);
  }
  EXPECT_GE(frames, (16 * desc.positions.size() + 12 * ball.mesh().triangleCount()) / kBudget);
  EXPECT_EQ(statistics().meshesPending + statistics().instancesPending, 0U);
  EXPECT_TRUE(samePicture(draw(), drawTwin(""), kSliverPixels));
  EXPECT_GT(differingPixels(draw(), before), 50);
}

TEST_F(UploadBudget, WhatGoesOrIsReplacedOnItsWayLeavesNothingBehind) {
  configure("upload_budget_mb=0.01");
  addPointLight({2, 0, 0}, 50, 20);
  const Material material = addMaterial();
  for (int frames = 1; frames < 12; frames += 2) {
    const Mesh mesh = scene.addMesh(sphereMesh(2, 24));
    const Instance ball = scene.addInstance(mesh, material, {.position = {0, 0, -5}});
    for (int frame = 0; frame < frames; ++frame) view().draw(camera);
    ball.remove();
    mesh.remove();
  }
  drawUntilReady(addBox({-1, -1, -5}, {1, 1, -4}));
  EXPECT_TRUE(samePicture(draw(), drawTwin(""), kSliverPixels));

  // Lifting the budget brings the rest at once.
  const Instance ball = add(sphereMesh(1, 24), kMatte, {.position = {1, 0, -3}});
  draw();
  EXPECT_FALSE(renderer().ready(ball));
  configure("");
  EXPECT_TRUE(samePicture(draw(), drawTwin(""), kSliverPixels));
}

TEST_F(UploadBudget, ManyInstancesQueueAndAFewDoNot) {
  const Instance first = addQuad({0, 0, -3}, {0.1F, 0, 0}, {0, 0.1F, 0});
  draw();
  configure("upload_budget_mb=0.001");
  Instance last;
  for (int i = 0; i < 1000; ++i) last = scene.addInstance(first.mesh(), first.material(), {.position = {0, 0, -4}});
  draw();
  EXPECT_THAT(statistics().instancesPending, testing::AllOf(testing::Gt(0U), testing::Lt(1000U)));
  const Instance shot = scene.addInstance(first.mesh(), first.material());
  EXPECT_EQ(drawUntilReady(shot), 1);
  EXPECT_GT(drawUntilReady(last), 0);
}

TEST_F(UploadBudget, EffectsAndTexturesAreMadeAsJobsAndAnAssetsNeedNone) {
  holdJobsBack();
  const Instance shaded = addCard(-1), textured = addQuad({1, 0, -3}, {0.4F, 0, 0}, {0, 0.4F, 0}, kGlow);
  const Effect effect = load("void changeSurface(inout Surface surface) { surface.emissive = vec3(1, 2, 3); }");
  shaded.setEffect(effect);
  const Texture green = addTexture({{1, 1}, {0, 255, 0, 255}});
  textured.material().setTexture(TextureSlot::kEmissive, green);

  GltfFile file({-0.4F, -0.4F, -3, 0.4F, -0.4F, -3, 0, 0.4F, -3});
  file.setAttribute("TEXCOORD_0", {0, 0, 0, 0, 0, 0}, 2).embedImage(encodePng({1, 1}, 2, 8, {"\xFF\0\0", 3}));
  file.set("/materials/0/extensions", "{'KHR_materials_unlit': {}}");
  const Model model = scene.add(loadAsset(folder.write("red.glb", file.glb())));
  const Placement placement = model.place();
  EXPECT_FALSE(renderer().ready(model));

  HdrImage image = draw();
  EXPECT_TRUE(renderer().ready(model) && renderer().ready(placement));
  EXPECT_GT(radianceAt(image, {0, 0, -3}).r, 0);
  EXPECT_EQ(radianceAt(image, {0, 0, -3}).g, 0);
  EXPECT_EQ(radianceAt(image, {-1, 0, -3}) + radianceAt(image, {1, 0, -3}), glm::vec3(0));
  EXPECT_EQ(statistics().effectsPending, 1U);
  EXPECT_EQ(statistics().materialsPending, 1U);
  const std::vector<Handle> late{effect, shaded, green, textured.material(), textured};
  for (const Handle& handle : late) EXPECT_FALSE(renderer().ready(handle));

  jobs.runAll();
  image = draw();
  EXPECT_TRUE(sameColor(radianceAt(image, {-1, 0, -3}), {1, 2, 3}));
  EXPECT_TRUE(sameColor(radianceAt(image, {1, 0, -3}), {0, 1, 0}));
  for (const Handle& handle : late) EXPECT_TRUE(renderer().ready(handle));
  model.unload();
}

TEST_F(UploadBudget, APoolGrowsInTheBackgroundAndKeepsWhatItHeld) {
  holdJobsBack();
  addQuad({0, 0, -3}, {1, 0, 0}, {0, 1, 0}, kGlow);
  draw();
  const Mesh points = addMesh({.positions = std::vector<Vec3>(400'000), .topology = Topology::kPoints});
  for (int frame = 0; frame < 3; ++frame) draw();
  EXPECT_FALSE(renderer().ready(points));
  EXPECT_EQ(statistics().uploadBudgetUse, 0);
  jobs.runAll();
  EXPECT_TRUE(sameColor(radianceAt(draw(), {0, 0, -3}), {1, 1, 1}));
  EXPECT_TRUE(renderer().ready(points));
}

TEST_F(UploadBudget, MemoryIsFlatWhileModelsComeAndGo) {
  configure("upload_budget_mb=0.25");
  std::deque<Model> models;
  std::vector<double> megabytes;
  for (int round = 0; round < 12; ++round) {
    ModelData data = fixtures::emptyModel();
    fixtures::addNode(data, {.mesh = fixtures::addMesh(data, sphereMesh(1, 20))});
    models.push_back(sconce::addModel(scene, std::move(data)));
    drawUntilReady(models.back().place({.position = {0, 0, -4}}));
    if (models.size() > 2) {
      models.front().unload();
      models.pop_front();
    }
    megabytes.push_back(statistics().gpuMemoryMb);
  }
  EXPECT_LE(megabytes.back(), megabytes[5]);
  for (const Model& model : models) model.unload();
}

using HostFiles = GpuTest;

TEST_F(HostFiles, SupplyEnvironmentsAndColorTables) {
  const TempFolder folder;
  saveImage(painted({8, 4}, [](int, int) { return glm::vec3(2, 1, 0.5F); }), folder.path() / "sky.exr");
  const std::map<std::string, std::string> pack{
      {"pack/sky.exr", folder.read("sky.exr")},
      {"pack/green.cube", cubeText(2, [](glm::vec3) { return glm::vec3(0, 1, 0); })}};
  RendererOptions options = checkedOptions("shadows=off dither=off environment=pack/sky.exr lut=pack/green.cube");
  options.read = [&](const std::filesystem::path& path) -> std::optional<std::vector<std::uint8_t>> {
    const auto file = pack.find(path);
    if (file == pack.end()) return std::nullopt;
    return std::vector<std::uint8_t>(file->second.begin(), file->second.end());
  };
  drawWith(makeRenderer(scene, options));
  EXPECT_TRUE(sameColor(at(draw(), {3, 3}), {2, 1, 0.5F}));
  EXPECT_EQ(at(view().picture(), {3, 3}), glm::ivec3(0, 255, 0));

  Settings onDisk = options.settings;
  onDisk.environment = folder.path() / "sky.exr";
  EXPECT_TRUE(fixtures::fails([&] { renderer().setSettings(onDisk); }, "sky.exr: cannot be read", ErrorCode::kBadFile));
  EXPECT_TRUE(renderer().settings() == options.settings);
}

}  // namespace
}  // namespace sconce::test
