#include "gpu/post/darkroom.hpp"

namespace sconce::test {
namespace {

using glm::vec3;

/// The whole chain, as it is by default.
class PictureTest : public GpuTest {
 protected:
  PictureTest() { renderer().setSettings({}); }

  Light addRoom(float candela) {
    addFloor(8, {.baseColor = {0.6F, 0.5F, 0.4F}});
    addSphere({0, 0.5F, 0}, 0.5F, {.metallic = 1, .roughness = 0.3F});
    look({0, 2, 3}, {});
    return addPointLight({1, 2, 0}, candela, 30);
  }

  Image picture() {
    view().draw(camera);
    return view().picture();
  }
};

TEST_F(PictureTest, TheBrightestThingsAreFiniteAndWhite) {
  addQuad({0, 0, -1}, {0.2F, 0, 0}, {0, 0.2F, 0}, {.metallic = 1, .roughness = 0});
  addPointLight({0, 0, -0.9F}, 54351);
  addQuad({-1, 0, -2}, {0.3F, 0, 0}, {0, 0.3F, 0}, {.emissive = {1e5F, 1e5F, 1e5F}});
  addQuad({1, 0, -2}, {0.3F, 0, 0}, {0, 0.3F, 0});
  addPointLight({1, 0, -2}, 100);
  for (const float ev100 : {-40.F, 0.F, 8.F}) {
    renderer().setSettings({.exposure = ev100});
    const Image image = picture();
    EXPECT_TRUE(allFinite(view().radiance()));
    EXPECT_GT(at(image, pixelOf({0, 0, -1})).g, 240) << ev100;
    EXPECT_GT(at(image, pixelOf({-1, 0, -2})).g, 240) << ev100;
  }
}

TEST_F(PictureTest, ExposureAloneUndoesTheUnitOfALamp) {
  const Light lamp = addRoom(200);
  // Rays round their light, which would show as a step or two.
  renderer().setSettings({.gi = Gi::kOff});
  const Image expected = picture();
  const float nitsPerCandela = statistics().meteredLuminance / 200;
  for (const float candela : {10870.F, 15.9F}) {
    lamp.setIntensity(candela);
    view().cut();
    EXPECT_TRUE(samePicture(picture(), expected)) << candela;
    EXPECT_NEAR(statistics().meteredLuminance / candela, nitsPerCandela, 0.01F * nitsPerCandela);
  }
}

TEST_F(PictureTest, AnUnlitColourIsShownAsItIs) {
  addRoom(1e5F);
  addQuad({-1, 1, 1}, {0.4F, 0, 0}, {0, 0.4F, 0}, {.baseColor = {0.5F, 0.2F, 0.05F}, .unlit = true});
  renderer().setSettings({.bloom = 0});
  for (int frame = 0; frame < 3; ++frame) {
    EXPECT_TRUE(withinAStep(vec3(at(picture(), pixelOf({-1, 1, 1}))) / 255.F, encodeSrgb({0.5F, 0.2F, 0.05F})));
  }
}

TEST_F(PictureTest, EverySizeWorksAndResizingDoesNotGrowMemory) {
  addQuad({0, 0, -1}, {999, 0, 0}, {0, 999, 0}, glowing(5));
  renderer().setSettings({.toneMapper = ToneMapper::kOff});
  std::vector<double> megabytes;
  for (int round = 0; round < 4; ++round) {
    for (const Size each :
         {Size{1, 1}, Size{2, 1}, Size{1, 37}, Size{3, 3}, Size{130, 2}, Size{17, 15}, Size{255, 129}}) {
      size = each;
      picture();
      EXPECT_TRUE(withinAStep(vec3(at(picture(), {size.width - 1, size.height - 1})) / 255.F, encodeSrgb(vec3(0.18F))))
          << size.width << "x" << size.height;
    }
    megabytes.push_back(statistics().gpuMemoryMb);
  }
  // The same resources may take one more block of the pool. One size's lost in each round would be far more.
  EXPECT_LE(megabytes.back(), megabytes[1] + 16);
}

TEST_F(PictureTest, ASteadyFrameMakesNoBufferOrImage) {
  addRoom(50);
  for (int frame = 0; frame < 12; ++frame) {
    view().draw(camera);
    const uint32_t allocations = statistics().gpuAllocations;
    if (frame < 6) continue;
    EXPECT_EQ(allocations, 0U) << "frame " << frame;
  }
}

TEST_F(PictureTest, ABadFileLeavesThePreviousSettingsInForce) {
  addRoom(50);
  const TempFolder folder;
  const Settings good{.antiAliasing = AntiAliasing::kOff,
                      .lut = folder.write("good.cube", cubeText(2, [](vec3 c) { return 1.F - c; })),
                      .gi = Gi::kOff};
  renderer().setSettings(good);
  const Image expected = picture();
  saveImage(HdrImage{{1, 1}, {9, 0, 0}}, folder.path() / "red.exr");
  for (const Settings& bad :
       {Settings{.environment = folder.path() / "red.exr", .lut = folder.write("bad.cube", "LUT_3D_SIZE 2\n")},
        Settings{.environment = folder.write("bad.hdr", "#?RADIANCE\n")},
        Settings{.lut = folder.path() / "bad.none"}}) {
    try {
      renderer().setSettings(bad);
      ADD_FAILURE() << "it was accepted";
    } catch (const Error& error) {
      EXPECT_TRUE(std::string(error.what()).starts_with((folder.path() / "bad.").string())) << error.what();
    }
    EXPECT_TRUE(renderer().settings() == good);
    EXPECT_TRUE(samePicture(picture(), expected));
  }
}

}  // namespace
}  // namespace sconce::test
