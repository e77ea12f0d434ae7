#include "gpu/gi/gi_test.hpp"

namespace sconce::test {
namespace {

class BounceChanges : public GiTest {
 protected:
  /// Of `addLitSphere(0.8)`, for each candela: a fifth of it is direct.
  static constexpr float kSphereNits = 0.8F / (4 * kPi) * 5;

  /// What the scene looks like to a view that has never seen it otherwise.
  float settledMean() {
    drawTwin("gi=on");
    twinView().cut();
    for (int i = 0; i < 12; ++i) twinView().draw(camera);
    return meanOf(twinView().radiance());
  }

  /// Two rooms along x. The wall between them has a doorway.
  void addRooms() {
    add(roomMesh({-4, 0, -2}, {4, 3, 2}), matte(0.6F));
    for (const float z : {-1.3F, 1.3F}) addQuad({0, 1.5F, z}, {0, 0, 0.7F}, {0, 1.5F, 0}, matte(0.6F));
    look({0.5F, 1.5F, 0}, {4, 1.2F, 0.5F});
  }
};

TEST_F(BounceChanges, ALampGoesOffAndComesOn) {
  const Light lamp = addLitSphere(0.8F);
  EXPECT_TRUE(allNear(drawFor(4), 100 * kSphereNits, 0.06F));
  lamp.setIntensity(0);
  EXPECT_LT(largestOf(drawFor(2)), 0.01F * 100 * kSphereNits);
  drawFor(12);
  lamp.setIntensity(100);
  EXPECT_TRUE(allNear(drawFor(2), 100 * kSphereNits, 0.07F));
}

TEST_F(BounceChanges, FlickerIsFollowedInEachFrame) {
  const Light lamp = addLitSphere(0.8F);
  for (int frame = 0; frame < 24; ++frame) {
    const float candela = 100 + 70 * std::sin(2 * kPi * frame / 6);
    lamp.setIntensity(candela);
    ASSERT_TRUE(allNear(draw(), candela * kSphereNits, 0.04F)) << frame;
  }
}

TEST_F(BounceChanges, RedTurnsGreen) {
  const Light lamp = addLitSphere(0.8F);
  lamp.setColor({1, 0, 0});
  drawFor(8);
  lamp.setColor({0, 1, 0});
  const HdrImage image = drawFor(2);
  EXPECT_TRUE(allNear(image, 100 * kSphereNits, 0.06F));
  EXPECT_LT(at(image, {30, 20}).r, 0.01F * 100 * kSphereNits);
}

TEST_F(BounceChanges, AFlashLeavesNothingBehind) {
  configure("gi=auto ambient=auto aa=taa");
  add(roomMesh({-3, 0, -3}, {3, 3, 3}), {.baseColor = {0.5F, 0.5F, 0.5F}});
  addPointLight({1, 2, 0}, 50, 20);
  look({0, 1.5F, 2.5F}, {0, 1.5F, 0});
  const float before = meanOf(drawFor(5));
  const Light flash = addPointLight({0, 1.5F, 0}, 20000, 20);
  const float first = meanOf(draw());
  EXPECT_NEAR(first / meanOf(drawFor(2)), 1, 0.15);
  flash.remove();
  EXPECT_NEAR(meanOf(drawFor(6)) / before, 1, 0.1);
}

TEST_F(BounceChanges, AFlickeringSignIsFollowed) {
  add(roomMesh({-3, 0, -3}, {3, 3, 3}), matte(0.5F));
  const Material sign = addQuad({0, 2, 2.9F}, {-1, 0, 0}, {0, 0.4F, 0}, matte(0, 100)).material();
  look({0, 1.5F, 2}, {0, 1.5F, 0});
  const float perNit = meanOf(drawFor(16)) / 100;
  for (const float nits : {60.F, 130.F, 20.F, 90.F, 100.F}) {
    sign.setSurface(matte(0, nits));
    EXPECT_NEAR(meanOf(draw()) / nits / perNit, 1, 0.07) << nits;
  }
}

TEST_F(BounceChanges, ADoorShutsAndOpens) {
  addRooms();
  addPointLight({-2, 2, 1.5F}, 1000, 40);
  const Instance door = addQuad({0, 1.5F, 0}, {0, 0, 0.7F}, {0, 1.5F, 0}, matte(0.6F));
  door.setVisible(false);
  const float open = meanOf(drawFor(20));
  door.setVisible(true);
  EXPECT_LT(meanOf(drawFor(16)), 0.02F * open);
  door.setVisible(false);
  EXPECT_NEAR(meanOf(drawFor(16)) / open, 1, 0.15);
}

TEST_F(BounceChanges, ACutFromABrightRoomToADimOneShowsItsLightAtOnce) {
  addRooms();
  addQuad({0, 1.5F, 0}, {0, 0, 0.7F}, {0, 1.5F, 0}, matte(0.6F));
  addPointLight({-2, 2, 1.5F}, 1000, 40);
  addPointLight({2, 2, 1.5F}, 1, 40);
  const Transform inTheDimRoom = camera.transform();
  look({-0.5F, 1.5F, 0}, {-4, 1.2F, 0.5F});
  drawFor(8);
  camera.setTransform(inTheDimRoom);
  view().cut();
  const float first = meanOf(draw());
  EXPECT_NEAR(first / settledMean(), 1, 0.1);
}

TEST_F(BounceChanges, ABlackBallIsTakenAway) {
  addLitSphere(0.8F).setPosition({0, 1.2F, 0});
  const Instance ball = addSphere({0, -0.6F, -0.8F}, 0.9F, matte(0));
  drawFor(20);
  ball.remove();
  EXPECT_NEAR(meanOf(drawFor(16)) / settledMean(), 1, 0.05);
}

TEST_F(BounceChanges, AnEmitterMovesFiveMetres) {
  addRooms();
  const Instance emitter = addSphere({-2.5F, 2, 1.2F}, 0.3F, matte(0, 1000));
  drawFor(20);
  emitter.setPosition({2.5F, 2, -1.5F});
  EXPECT_NEAR(meanOf(drawFor(16)) / settledMean(), 1, 0.1);
  emitter.setPosition({-2.5F, 2, 1.2F});
  EXPECT_NEAR(meanOf(drawFor(16)) / settledMean(), 1, 0.2);
}

TEST_F(BounceChanges, ALongWalkKeepsTheCache) {
  configure("gi=on auto_cut=off");
  const Vec3 room{511.5F, 0, 0};
  look({}, {0, 0, -1});
  draw();
  addLitSphere(0.5F, room);
  const float before = meanOf(drawFor(24));
  const uint32_t rays = statistics().giRays;
  // The cache's origin is where the walk began, and moves when the eye is 512 m from there.
  look(room + Vec3{0.6F, 0.2F, 0.9F}, room + Vec3{0.3F, 0, -2});
  for (int frame = 0; frame < 3; ++frame) {
    EXPECT_TRUE(allNear(draw(), before, 0.1F)) << frame;
    EXPECT_LT(statistics().giRays, 2 * rays) << frame;
  }
}

}  // namespace
}  // namespace sconce::test
