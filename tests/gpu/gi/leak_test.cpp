#include "gpu/gi/gi_test.hpp"

namespace sconce::test {
namespace {

class BounceLeaks : public GiTest {
 protected:
  BounceLeaks() { configure("gi=on ambient=1000"); }

  /// Two sealed rooms that share a wall at x = 0. That at -x is lit, and the other is `length` long.
  void addRooms(float wall, float length, const Transform& place) {
    place_ = place;
    const Material material = add(roomMesh({-4, 0, -2}, {length, 3, 2}), {.roughness = 0.8F}, place).material();
    const MeshDesc between =
        wall > 0 ? boxMesh({-wall, 0, -2}, {0, 3, 2}) : quadMesh({0, 1.5F, 0}, {0, 0, -2}, {0, 1.5F, 0});
    scene.addInstance(addMesh(between), material, place);
    addPointLight(inWorld({-1, 2, 0.5F}), 1e4F, 200);
    addSphere(inWorld({1.5F, 0.5F, 0}), 0.5F, {.metallic = 1, .roughness = 0});
    addSphere(inWorld({-2, 0.5F, 0}), 0.5F, matte(0, 1e4F));
  }

  [[nodiscard]] Vec3 inWorld(Vec3 point) const {
    return place_.position + fromGlm(toGlm(place_.rotation) * toGlm(point));
  }

  void clear() {
    for (const Instance& instance : scene.instances()) instance.remove();
    for (const Light& light : scene.lights()) light.remove();
  }

 private:
  Transform place_;
};

TEST_F(BounceLeaks, NoneCrossesASharedWall) {
  float slide = 0;
  for (const float wall : {0.2F, 0.01F, 0.F}) {
    for (const float degrees : {0.F, 17.F, 45.F}) {
      SCOPED_TRACE(testing::Message() << wall << " m, " << degrees << " degrees");
      addRooms(wall, 104, {{slide += 0.03F, 0, 0}, rotationAbout({0, 1, 0}, degrees * kDegree)});
      // Through the wall with no cut, so the cache has cells on both sides.
      look(inWorld({-1.2F, 1.5F, -1}), inWorld({-3, 1, 0}));
      view().cut();
      EXPECT_GT(rangeOf(draw()).first, 0);
      look(inWorld({1.2F, 1.5F, -1}), inWorld({-3, 1, 0}));
      EXPECT_EQ(largestOf(draw()), 0);
      EXPECT_EQ(largestOf(drawFor(2)), 0);
      look(inWorld({100, 1.5F, 0}), inWorld({0, 1.5F, 0}));
      camera.setLens({.verticalFov = 0.05F});
      EXPECT_EQ(largestOf(draw()), 0);
      EXPECT_EQ(largestOf(drawFor(2)), 0);
      camera.setLens({});
      clear();
    }
  }
}

TEST_F(BounceLeaks, NoneCrossesAWallThatIsSeenEdgeOnFromAbove) {
  addRooms(0, 4, {});
  // The larger picture has a ray for each 2 x 2 pixels.
  for (const Size pixels : {Size{96, 64}, Size{402, 250}}) {
    size = pixels;
    lookDown({0, 20, 0}, 3.9F);
    for (const int frames : {1, 3}) {
      const HdrImage image = drawFor(frames);
      EXPECT_GT(at(image, {size.width / 2 - 4, 9}).g, 100);
      for (int i = 0; i < size.width * size.height; ++i) {
        if (i % size.width < size.width / 2) continue;
        ASSERT_EQ(at(image, {i, 0}).g, 0) << "pixel " << i;
      }
    }
  }
}

TEST_F(BounceLeaks, ACandleBesideAFloodlitRoomKeepsItsOwnLight) {
  size = {96, 64};
  addRooms(0, 4, {});
  addPointLight({2, 2, 1}, 1, 40);
  lookDown({0, 20, 0}, 3.9F);
  const HdrImage beside = drawFor(6);
  addBox({-3.9F, 0.01F, -1.99F}, {-0.01F, 2.99F, 1.99F}, matte(0));
  view().cut();
  const HdrImage alone = drawFor(6);
  for (const int x : {48, 50, 56}) EXPECT_NEAR(at(beside, {x, 12}).g / at(alone, {x, 12}).g, 1, 0.15) << x;
}

}  // namespace
}  // namespace sconce::test
