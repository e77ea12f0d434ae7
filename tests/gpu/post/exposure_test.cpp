#include "gpu/post/darkroom.hpp"

namespace sconce::test {
namespace {

using glm::vec3;

float ev100For(float nits) { return std::log2(nits / (0.18F * 1.2F)); }

TEST_F(Darkroom, AFirstFrameIsMiddleGreyWhateverItsLampsAndShade) {
  const Image picture = develop(
      painted({100, 20}, [](int x, int) { return vec3(x < 3    ? 1e7F
                                                      : x < 30 ? 0.01F
                                                               : 250); }), "exposure=auto");
  EXPECT_NEAR(meteredLuminance, 250, 1);
  EXPECT_NEAR(exposureEv100, ev100For(250), 0.01F);
  EXPECT_TRUE(withinAStep(vec3(at(picture, {60, 10})) / 255.F, encodeSrgb(vec3(0.18F))));
}

TEST_F(Darkroom, ASubjectOnBlackIsAStopLighter) {
  develop(painted({100, 20}, [](int x, int) { return vec3(x < 10 ? 250 : 0); }), "exposure=auto");
  EXPECT_NEAR(exposureEv100, ev100For(250) - 1, 0.01F);
}

TEST_F(Darkroom, ABackdropThatIsNextToBlackCountsAsBlack) {
  for (const float nits : {0.3F, 250.F}) {
    develop(painted({100, 20}, [&](int x, int) { return vec3(x < 2 ? nits : 1e-4F); }), "exposure=auto", 60);
    EXPECT_NEAR(exposureEv100, ev100For(nits) - 1, 0.01F);
  }
  develop(vec3(1e-4F), "exposure=auto", 60);
  EXPECT_NEAR(exposureEv100, ev100For(1e-4F), 0.01F) << "alone it is a picture";
}

TEST_F(Darkroom, LitRoomsAmongDarkOnesAreNotBurntOutAndTheDarkStaysDark) {
  for (const int percent : {8, 15, 30}) {
    const Image picture = develop(painted({100, 20}, [&](int x, int) { return vec3(x < percent ? 100 : 0.5F); }),
                                  "exposure=auto tonemap=agx", 60);
    EXPECT_LT(at(picture, {2, 10}).g, 230) << percent;
    EXPECT_LT(at(picture, {70, 10}).g, 40) << percent;
  }
}

TEST_F(Darkroom, ExposureAdaptsAtItsSpeedsWithinItsLimits) {
  const std::string speeds = "exposure=auto exposure_speed_up=4 exposure_speed_down=0.5 ";
  develop(vec3(0), speeds);
  develop(vec3(1), speeds);
  EXPECT_NEAR(exposureEv100, ev100For(1), 0.01F) << "a black frame sets nothing to adapt from";
  develop(vec3(1024), speeds, 0.5F);
  EXPECT_NEAR(exposureEv100, ev100For(1) + 2, 0.01F);
  develop(vec3(0.001F), speeds, 1);
  develop(vec3(0), speeds, 1);
  EXPECT_NEAR(exposureEv100, ev100For(1) + 1.5F, 0.01F);
  develop(vec3(1024), speeds, 60);
  EXPECT_NEAR(exposureEv100, ev100For(1024), 0.01F);
  develop(vec3(1024), speeds + "exposure_max=7", 60);
  EXPECT_EQ(exposureEv100, 7);
  develop(vec3(0.001F), speeds + "exposure_min=-2", 60);
  EXPECT_EQ(exposureEv100, -2);
}

TEST_F(Darkroom, FixedExposureAndCompensationAreInStops) {
  EXPECT_TRUE(withinAStep(develop(vec3(300), "exposure=10"), encodeSrgb(vec3(300 / (1.2F * 1024)))));
  EXPECT_NEAR(meteredLuminance, 300, 1);
  EXPECT_TRUE(withinAStep(develop(vec3(300), "exposure=auto exposure_compensation=2", 60), encodeSrgb(vec3(0.72F))));
}

TEST_F(Darkroom, BadPixelsCountAsBlackOrTheClamp) {
  const auto frame = [](vec3 odd) {
    return painted({48, 32}, [&](int x, int y) { return vec3(y == 9 && x % 16 == 8 ? odd[x / 16] : 2); });
  };
  for (const std::string more : {"aa=none", "aa=fxaa", "tonemap=aces", "tonemap=neutral contrast=4"}) {
    const std::string chain = "exposure=auto bloom=0.06 tonemap=agx " + more;
    const Image clean = develop(frame(vec3(2)), chain), tame = develop(frame({0, 1e25F, 0}), chain);
    const Image wild = develop(frame({NAN, INFINITY, -5}), chain);
    EXPECT_TRUE(samePicture(wild, tame)) << more;
    EXPECT_GT(at(wild, {24, 9}).g, 250) << more;
    EXPECT_GE(at(wild, {8, 12}).g, at(clean, {8, 12}).g - 1) << more;
    EXPECT_TRUE(samePicture(develop(frame(vec3(2)), chain), clean)) << more;
  }
}

}  // namespace
}  // namespace sconce::test
