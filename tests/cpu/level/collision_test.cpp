#include <random>

#include <glm/ext/matrix_transform.hpp>
#include <sconce/collision.hpp>

#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

constexpr Box kUnitCube{{-1, -1, -1}, {1, 1, 1}};

/// Turned boxes, some of them flat, and the slow way to measure them.
struct Rubble {
  explicit Rubble(unsigned seed) : random(seed) {
    for (int i = 0; i < 100; ++i) {
      halves.push_back(glm::abs(point(2)) * glm::vec3(1, 1, i % 5 == 0 ? 0 : 1));
      const glm::mat4 toWorld = glm::rotate(glm::translate(glm::mat4(1), point(9)), number(3), point(1));
      toLocal.push_back(glm::inverse(toWorld));
      solids.add({fromGlm(Aabb{-halves.back(), halves.back()}), fromGlm(toWorld)});
    }
  }
  float number(float most) { return std::uniform_real_distribution(-most, most)(random); }
  glm::vec3 point(float most) { return {number(most), number(most), number(most)}; }

  [[nodiscard]] float distanceTo(glm::vec3 point) const {
    float least = 1e9F;
    for (std::size_t i = 0; i < halves.size(); ++i) {
      const glm::vec3 beyond = glm::abs(glm::vec3(toLocal[i] * glm::vec4(point, 1))) - halves[i];
      const float inside = std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0F);
      least = std::min(least, glm::length(glm::max(beyond, 0.0F)) + inside);
    }
    return least;
  }

  /// Steps as far as is surely free.
  [[nodiscard]] float march(glm::vec3 from, glm::vec3 direction, float radius, float length) const {
    float travelled = 0;
    for (float gap = 0; travelled < length && (gap = distanceTo(from + direction * travelled) - radius) > 1e-4F;)
      travelled += gap;
    return std::min(travelled, length);
  }

  std::mt19937 random;
  std::vector<glm::vec3> halves;
  std::vector<glm::mat4> toLocal;
  Solids solids;
};

TEST(Collision, SphereAgainstFaceEdgeAndInsideOfABox) {
  EXPECT_FALSE(contact({{0, 1.5F, 0}, 0.5F}, kUnitCube));
  EXPECT_FALSE(contact({{1.4F, 1.4F, 0}, 0.5F}, kUnitCube));
  for (const auto& [center, normal, depth] : {std::tuple{Vec3{0, 1.2F, 0}, kY, 0.3F},
                                              {{1.18F, 0, -1.24F}, {0.6F, 0, -0.8F}, 0.2F},
                                              {{-0.9F, 0.2F, 0}, {-1, 0, 0}, 0.6F},
                                              {{}, kY, 1.5F}}) {
    const Contact found = contact({center, 0.5F}, kUnitCube).value_or(Contact{});
    EXPECT_TRUE(near(found.normal, normal));
    EXPECT_NEAR(found.depth, depth, 1e-5);
  }
}

TEST(Collision, SpheresAndRays) {
  const Sphere ball{{0, 0, -5}, 1};
  EXPECT_FALSE(contact({{0, 0, -2}, 2}, ball));
  EXPECT_TRUE(near(contact({{0, 0, -3}, 2}, ball).value_or(Contact{}).normal, kZ));
  EXPECT_EQ(contact(ball, ball).value_or(Contact{}).depth, 2);
  const Impact graze = raycast({{0.6F, 0, 0}, {0, 0, -7}}, ball).value_or(Impact{});
  EXPECT_NEAR(graze.distance, 4.2, 1e-5);
  EXPECT_TRUE(near(graze.normal, {0.6F, 0, 0.8F}));
  EXPECT_FALSE(raycast({{}, kZ}, ball));
  EXPECT_FALSE(raycast({}, ball, 3.9F));
  EXPECT_EQ(raycast({{-4, 0, 0}, kX}, kUnitCube).value_or(Impact{}).distance, 3);
  EXPECT_FALSE(raycast({{-4, 1.1F, 0}, kX}, kUnitCube));
}

TEST(Collision, QueriesAgreeWithBruteForce) {
  Rubble rubble(1);
  for (int trial = 0; trial < 300; ++trial) {
    const glm::vec3 from = rubble.point(9), direction = glm::normalize(rubble.point(1));
    const float radius = 0.5F + rubble.number(0.45F), gap = rubble.distanceTo(from) - radius;
    const Sphere sphere{fromGlm(from), radius};
    ASSERT_NEAR(rubble.solids.contact(sphere).value_or(Contact{}).depth, std::max(-gap, 0.0F), 1e-4);
    if (gap <= 0) continue;
    const auto check = [&](std::optional<Impact> hit, float size) {
      const float distance = hit.value_or(Impact{8}).distance;
      EXPECT_NEAR(distance, rubble.march(from, direction, size, 8), 0.02);
      EXPECT_TRUE(!hit || std::abs(rubble.distanceTo(from + direction * distance) - size) < 1e-4F);
    };
    check(rubble.solids.sweep(sphere, fromGlm(direction * 8.0F)), radius);
    check(rubble.solids.raycast({sphere.center, fromGlm(direction)}, 8), 0);
  }
}

TEST(Collision, NoSpeedEndsInASolidOrLeavesARoomOfFlatWalls) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Rubble rubble(seed);
    for (const float side : {-13.0F, 13.0F}) {
      rubble.solids.add({{{side, -13, -13}, {side, 13, 13}}});
      rubble.solids.add({{{-13, side, -13}, {13, side, 13}}});
      rubble.solids.add({{{-13, -13, side}, {13, 13, side}}});
    }
    Sphere sphere{{12, 12, 12}, 0.3F};
    for (int step = 0; step < 400; ++step) {
      sphere.center = rubble.solids.slide(sphere, fromGlm(rubble.point(std::pow(10.0F, 2 + rubble.number(4))))).center;
      ASSERT_GT(rubble.distanceTo(toGlm(sphere.center)), 0.2999F);
      ASSERT_LT(std::max({std::abs(sphere.center.x), std::abs(sphere.center.y), std::abs(sphere.center.z)}), 12.7001F);
    }
  }
}

TEST(Collision, NothingCatchesOnSeams) {
  for (const float start : {0.0F, 10'000.0F}) {
    Solids solids;
    for (int i = -1; i < 70; ++i) {
      const float x = start + static_cast<float>(i);
      solids.add({{{x, -1, -2}, {x + 1, 0, 2}}});
      solids.add({{{x, 0, 0.5F}, {x + 1, 3, 1}}});
    }
    Sphere sphere{{start, 0.5F, 0}, 0.5F};
    for (int step = 0; step < 500; ++step) {
      const SlideResult result = solids.slide(sphere, {0.125F, -0.3F, 0.1F});
      ASSERT_TRUE(near(result.center - sphere.center, {0.125F, 0, 0}, 0.003F));
      ASSERT_TRUE(near(result.normal.value_or(Vec3{}), kY));
      sphere.center = result.center;
    }
    EXPECT_NEAR(sphere.center.x, start + 62.5F, 1e-3);
  }
}

TEST(Collision, ASphereInsideAWallLeavesItSideways) {
  Solids wall;
  for (int i = -5; i < 5; ++i) wall.add({{{static_cast<float>(i), -5, -0.5F}, {static_cast<float>(i + 1), 5, 0.5F}}});
  const Vec3 center = wall.slide({{0.01F, 0, 0.1F}, 0.3F}, {}).center;
  EXPECT_TRUE(near(center, {0.01F, 0, 0.802F}, 0.003F));
}

TEST(Collision, ASphereThatIsPressedIntoThinWallsStaysOnItsSideOfThem) {
  Solids solids;
  solids.add({{{-0.2F, 0, -0.2F}, {0, 5, 8}}});
  solids.add({{{-0.2F, 0, -0.2F}, {8, 5, 0}}});
  const Vec3 outOfCorner = solids.slide({{0.35F, 2, 0.36F}, 0.4F}, {}).center;
  EXPECT_NEAR(outOfCorner.x, 0.4F, 0.005F);
  EXPECT_NEAR(outOfCorner.z, 0.4F, 0.005F);

  // In a niche that is too narrow for it, it finds no way out behind.
  solids.add({{{0.7F, 0, -0.2F}, {0.9F, 5, 8}}});
  const Vec3 inNiche = solids.slide({{0.35F, 2, 0.36F}, 0.4F}, {}).center;
  EXPECT_GT(inNiche.x, 0);
  EXPECT_GT(inNiche.z, 0);
}

TEST(Collision, SolidsMoveAndSwitchOff) {
  Solids solids;
  const std::size_t index = solids.add({kUnitCube});
  solids.set(index, {{{4, -1, -1}, {5, 1, 1}}});
  EXPECT_NEAR(solids.raycast({{}, kX}).value_or(Impact{}).distance, 4, 1e-6);
  solids.setEnabled(index, false);
  EXPECT_FALSE(solids.raycast({{}, kX}));
}

TEST(Collision, RefusesBadValues) {
  Solids solids;
  EXPECT_TRUE(fails([&] { solids.add({{kX, {}}}); }, "min"));
  EXPECT_TRUE(fails([&] { solids.setEnabled(0, true); }, "no solid 0"));
  EXPECT_TRUE(fails([&] { (void)solids.slide({{}, 0}, kX); }, "radius"));
  EXPECT_TRUE(fails([&] { (void)solids.slide({{}, 1}, {NAN, 0, 0}); }, "motion"));
  EXPECT_TRUE(fails([&] { (void)solids.raycast({{}, {}}); }, "direction"));
}

}  // namespace
}  // namespace sconce::fixtures
