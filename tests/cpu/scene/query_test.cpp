#include <random>
#include <set>

#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

struct Queries : testing::Test {
  Instance addBox(const Transform& transform) { return scene.addInstance(mesh, material, transform); }
  float uniform(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random); }
  Vec3 point(float reach) { return {uniform(-reach, reach), uniform(-reach, reach), uniform(-reach, reach)}; }

  Scene scene;
  Mesh mesh = scene.addMesh(boxMesh());
  Material material = scene.addMaterial();
  std::mt19937 random{2};
};

template <class Public>
std::multiset<std::uint32_t> indicesOf(const std::vector<Public>& handles) {
  std::multiset<std::uint32_t> indices;
  for (const Public& handle : handles) indices.insert(handle.index());
  return indices;
}

/// From a unit box's corners, without the scene's records.
Aabb boundsOf(const Instance& box) {
  Aabb bounds;
  const glm::mat4 world = toGlm(box.worldMatrix());
  for (const Vec3& corner : boxMesh().positions) bounds.add(glm::vec3(world * glm::vec4(toGlm(corner), 1)));
  return bounds;
}

bool shows(const Spatial& spatial) {
  for (Node node = spatial.node(); node.valid(); node = node.parent()) {
    if (!node.visible()) return false;
  }
  return true;
}

TEST_F(Queries, EqualBruteForceUnderRandomEditsOfTheHierarchy) {
  std::vector<Spatial> things;
  std::size_t foundInAll = 0;
  for (int round = 0; round < 40; ++round) {
    for (int i = 0; i < 12; ++i) things.push_back(addBox({point(20), turn(point(1), uniform(0, 360))}));
    for (int i = 0; i < 6; ++i) things.push_back(scene.addLight({.transform = {point(20)}, .range = uniform(1, 9)}));
    for (int edit = 0; edit < 20; ++edit) {
      const std::size_t chosen = 1 + random() % (things.size() - 1);
      const Spatial thing = things[chosen];
      switch (random() % 8) {
        case 0:
          thing.attachTo(things[random() % chosen]);
          break;
        case 1:
          thing.detach();
          break;
        case 2:
          thing.node().setVisible(random() % 2 == 0);
          break;
        case 3:
          if (round > 0) thing.node().remove();
          break;
        default:
          thing.setPosition(point(20));
      }
      std::erase_if(things, [](const Spatial& other) { return !other.valid(); });
    }
    const Sphere sphere{point(15), uniform(2, 20)};
    const glm::vec3 center = toGlm(sphere.center);
    Found expected;
    for (const Instance& box : scene.instances()) {
      const Aabb bounds = boundsOf(box);
      if (shows(box) && glm::distance(center, glm::clamp(center, bounds.min, bounds.max)) <= sphere.radius)
        expected.instances.push_back(box);
    }
    for (const Light& light : scene.lights()) {
      if (shows(light) && glm::distance(center, toGlm(light.worldPosition())) <= sphere.radius + light.range())
        expected.lights.push_back(light);
    }
    const Found found = scene.query(sphere);
    ASSERT_EQ(indicesOf(found.instances), indicesOf(expected.instances));
    ASSERT_EQ(indicesOf(found.lights), indicesOf(expected.lights));
    foundInAll += found.instances.size() + found.lights.size();
  }
  EXPECT_GT(foundInAll, 500U);
}

TEST_F(Queries, BoxesRaysAndPlanesFindWhatTheyTouch) {
  const Instance ahead = addBox({{0, 0, -5}}), aside = addBox({{5, 0, 0}});
  EXPECT_EQ(scene.query(Box{{5.5F, 0, 0}, {9, 1, 1}}).instances, std::vector{aside});
  EXPECT_EQ(scene.query(Ray{{}, {0, 0, -7}}, 4.6F).instances, std::vector{ahead});
  EXPECT_TRUE(scene.query(Ray{{}, {0, 0, -7}}, 4.4F).instances.empty());
  EXPECT_EQ(scene.query(std::array{Vec4{2, 0, 0, -10}, Vec4{0, 0, 0, 1}}).instances, std::vector{aside});
  EXPECT_TRUE(near(scene.bounds(), {{-0.5F, -0.5F, -5.5F}, {5.5F, 0.5F, 0.5F}}));
}

TEST_F(Queries, ACameraFindsWhatIsInItsFrustumWhateverItsScale) {
  const Camera camera = scene.addCamera({{}, turn(kY, -90), {3, 3, 3}}, {.verticalFov = 90 * kDegree, .farPlane = 50});
  const Instance wide = addBox({{10, 0, 19}});
  for (const Vec3 outside : {Vec3{10, 0, 23}, Vec3{10, 12, 0}, Vec3{-2, 0, 0}, Vec3{51, 0, 0}}) addBox({outside});
  EXPECT_EQ(scene.query(camera, 2).instances, std::vector{wide});
  const Ray corner = camera.rayThrough({200, 0}, {200, 100});
  EXPECT_TRUE(near(corner.direction, Vec3{1, 1, 2} * (1 / std::sqrt(6.0F))));

  camera.setLens({.projection = Projection::kOrthographic, .height = 20, .farPlane = 50});
  EXPECT_EQ(scene.query(camera, 2).instances, std::vector{wide});
  EXPECT_TRUE(near(camera.rayThrough({200, 0}, {200, 100}).origin, {0, 10, 20}));
}

TEST_F(Queries, ARayMeetsTheNearestTriangleFromEitherSide) {
  addBox({{0, 0, -9}});
  const Instance diamond = addBox({{0, 0, -5}, turn(kY, 45)});
  const std::optional<RayHit> hit = scene.raycast({{0.2F, 0, 0}, {0, 0, -3}});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->instance, diamond);
  EXPECT_NEAR(hit->distance, 5 - std::sqrt(0.5F) + 0.2F, 1e-5);
  EXPECT_TRUE(near(hit->normal, {std::sqrt(0.5F), 0, std::sqrt(0.5F)}));
  EXPECT_TRUE(near(scene.raycast({{0, 0, -5}, kY}).value().normal, {0, -1, 0}));
  EXPECT_FALSE(scene.raycast({{0.6F, 3, -5.6F}, {0, -1, 0}})) << "inside the bounds, beside the box";
  EXPECT_FALSE(scene.raycast({}, 4));
  diamond.setVisible(false);
  EXPECT_TRUE(near(scene.raycast({}).value().position, {0, 0, -8.5F}));
}

TEST_F(Queries, NoRaySlipsThroughTheSeamOfTwoFlatTiles) {
  for (const float x : {-0.5F, 0.5F}) addBox({.position = {x, 0, 0}, .scale = {1, 0, 1}});
  for (int i = 0; i < 300; ++i) {
    const Vec3 origin = point(3) + Vec3{0, 4, 0}, seam{0, 0, uniform(-0.4F, 0.4F)};
    ASSERT_TRUE(scene.raycast({origin, seam - origin}));
  }
}

}  // namespace
}  // namespace sconce::fixtures
