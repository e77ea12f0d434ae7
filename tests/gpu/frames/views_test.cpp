#include <gmock/gmock.h>

#include "gpu/support/gpu_test.hpp"
#include "gpu/support/read_back.hpp"

namespace sconce::test {
namespace {

/// A floor under a lamp, from above: a metre is 10 pixels.
class Views : public GpuTest {
 protected:
  Views() : box(addBox({-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F})), lamp(addPointLight({1, 4, 1}, 100, 20)) {
    addFloor(20);
    lookDown({0, 10, 0}, 4.9F);
    keepMotion(view());
  }

  float exposure() { return statistics().exposureEv100; }

  Instance box;
  Light lamp;
  View minimap{renderer(), {17, 17}};
};

TEST_F(Views, EachHasTheMotionSinceItsOwnLastFrame) {
  keepMotion(minimap);
  float x = 0;
  for (int frame = 0; frame < 4; ++frame) {
    box.setPosition({x += 0.1F, 0.5F, 0});
    view().draw(camera);
    if (frame > 0) {
      EXPECT_NEAR(motionAt(view(), pixelOf({x, 1, 0})).x, -3, 0.01);
    }
    box.setPosition({x += 0.2F, 0.5F, 0});
    minimap.draw(camera);
    if (frame > 0) {
      EXPECT_NEAR(motionAt(minimap, {8 + static_cast<int>(x / 4.9F * 17), 8}).x, -0.3 / 4.9 * 17, 0.01);
    }
  }
  view().draw(camera);
  view().draw(camera);
  EXPECT_NEAR(motionAt(view(), pixelOf({x, 1, 0})).x, 0, 0.01);
}

TEST_F(Views, TheMainOneKeepsTheMotionOfAMeshThatIsUpdatedBetweenThem) {
  MeshDesc desc = quadMesh({0, 2, 0}, {1, 0, 0}, {0, 0, -1});
  desc.updatable = true;
  const Mesh sheet = add(desc).mesh();
  const auto slide = [&](float metres) {
    for (Vec3& position : desc.positions) position.x += metres;
    sheet.update(desc.positions);
  };
  for (int frame = 0; frame < 3; ++frame) {
    slide(0.1F);
    view().draw(camera);
    if (frame > 0) {
      EXPECT_NEAR(motionAt(view(), pixelOf({0.5F, 2, 0})).x, -3, 0.01);
    }
    slide(0.2F);
    minimap.draw(camera);
  }
}

TEST_F(Views, AnInstanceShownToAnUnshadowedOneAloneRedrawsNoShadow) {
  const Instance marker = addBox({1, 0, -1}, {1.5F, 1, -0.5F});
  marker.setVisible(false);
  minimap.setSettings(plainSettings("shadows=off"));
  settle();
  for (int frame = 0; frame < 3; ++frame) {
    marker.setVisible(true);
    box.setVisible(false);
    minimap.draw(camera);
    marker.setVisible(false);
    box.setVisible(true);
    view().draw(camera);
    EXPECT_GT(statistics().shadowPagesRequested, 0U);
    EXPECT_EQ(statistics().shadowPagesDrawn, 0U);
  }
  // What it sees first is not lost to the cache.
  box.setPosition({-1, 0.5F, 0});
  minimap.draw(camera);
  EXPECT_TRUE(samePicture(draw(), drawTwin(), kSliverPixels));
}

TEST_F(Views, AMinimapFromAfarRedrawsNoShadowOfTheSun) {
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({}, {1, -2, 0.5F})});
  const Camera above = scene.addCamera(lookAt({0, 300, 0}, {}, {0, 0, -1}),
                                       {.projection = Projection::kOrthographic, .height = 10, .farPlane = 400});
  settle();
  for (int frame = 0; frame < 4; ++frame) {
    view().draw(camera);
    minimap.draw(above);
    minimap.wait();
    if (frame > 1) {
      EXPECT_EQ(statistics().shadowPagesDrawn + minimap.statistics().shadowPagesDrawn, 0U);
    }
  }
}

TEST_F(Views, EachHasItsOwnLookAndAllocatesNothingForIt) {
  constexpr std::string_view kLook = "exposure=3 saturation=0.2 tonemap=aces aa=fxaa shadows=off ambient=0.5";
  minimap.resize(size);
  minimap.setSettings(plainSettings(kLook));
  for (int frame = 0; frame < 4; ++frame) {
    view().draw(camera);
    minimap.draw(camera);
    minimap.wait();  // Each further frame in flight takes staging memory.
  }
  EXPECT_EQ(statistics().gpuAllocations + minimap.statistics().gpuAllocations, 0U);
  EXPECT_TRUE(samePicture(view().radiance(), drawTwin(""), kSliverPixels));
  drawTwin(kLook);
  EXPECT_TRUE(samePicture(minimap.picture(), twinView().picture()));
  minimap.clearSettings();
  EXPECT_EQ(minimap.settings(), renderer().settings());
}

TEST_F(Views, WhatTheyShareFollowsTheRenderer) {
  minimap.setSettings(plainSettings("bloom=0.5"));
  EXPECT_THAT([&] { minimap.setSettings(plainSettings("lod=off")); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("lod=off")));
  configure("lod=off shadows=off bloom=0.1");
  EXPECT_EQ(minimap.settings(), plainSettings("lod=off shadows=off bloom=0.5"));
  EXPECT_THROW(minimap.setSettings(plainSettings("lod=off")), Error);
  configure("");
  EXPECT_EQ(minimap.settings(), plainSettings("bloom=0.5"));
}

TEST_F(Views, ExposureGoesOnAdaptingThroughAResizeAndATurnButNotThroughACut) {
  configure("exposure_speed_up=3");
  view().draw(camera);
  const float before = exposure();
  lamp.setIntensity(100 * 1024);
  const auto step = [&] {
    scene.advance(0.1);
    view().draw(camera);
    return exposure() - before;
  };
  EXPECT_NEAR(step(), 0.3, 0.01);
  size.width += 2;
  EXPECT_NEAR(step(), 0.6, 0.01);
  camera.setTransform(lookAt({0, 3, 0}, {0, 2, -2}));
  EXPECT_NEAR(step(), 0.9, 0.01);
  view().cut();
  EXPECT_GT(step(), 5);
}

TEST_F(Views, AutoCutCanBeTurnedOff) {
  for (const bool autoCut : {true, false}) {
    configure(autoCut ? "aa=taa" : "aa=taa auto_cut=off");
    look({0, 3, 0}, {0, 0, -1});
    draw();
    look({0, 3, 0}, {0, 3, 1});
    draw();
    // Only a frame that has a history is jittered.
    EXPECT_EQ(view().jitter() == Vec2{}, autoCut);
  }
}

TEST_F(Views, ASecondLeapIsACutUnlessItKeepsTheCourse) {
  configure("aa=taa");
  const auto cutsAt = [&](Vec3 eye) {
    camera.setPosition(eye);
    view().draw(camera);
    return view().jitter() == Vec2{};
  };
  cutsAt({0, 3, 0});
  EXPECT_TRUE(cutsAt({10, 3, 0}));
  EXPECT_FALSE(cutsAt({22, 3, 1}));
  EXPECT_TRUE(cutsAt({25, 3, 10}));
}

TEST_F(Views, WithoutAutoCutAResizeKeepsTheBounceLight) {
  configure("gi=on auto_cut=off");
  add(roomMesh({-3, -1, -3}, {3, 11, 3}), {.baseColor = {0.5F, 0.5F, 0.5F}, .roughness = 1, .specular = 0});
  for (int frame = 0; frame < 8; ++frame) view().draw(camera);
  const float before = meanOf(draw());
  size.width += 2;
  EXPECT_NEAR(meanOf(draw()) / before, 1, 0.05);
}

TEST_F(Views, RemovingTheLastLightLeavesDarkness) {
  configure("ambient=auto gi=on");
  EXPECT_GT(meanOf(draw()), 0.1);
  lamp.remove();
  view().cut();
  EXPECT_EQ(largestOf(draw()), 0);
  // The next model in an emptied scene gets the headlight again.
  for (const Instance& instance : scene.instances()) instance.remove();
  addFloor(20);
  EXPECT_GT(meanOf(draw()), 0);
}

}  // namespace
}  // namespace sconce::test
