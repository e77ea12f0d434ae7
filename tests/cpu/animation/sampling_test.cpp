#include <random>

#include <glm/gtc/quaternion.hpp>

#include "animation/slerp.hpp"
#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

Transform sampleAt(const ChannelData& channel, double time) {
  ModelData data = figure();
  addClip(data, "clip", {channel});
  Scene scene;
  const Placement placed = addModel(scene, data).place();
  placed.animator().play("clip", {.time = time});
  return placed.node("hips").transform();
}

TEST(Sampling, EarlyTimesSingleKeysAndCubicTangents) {
  ChannelData late = moves(kHips, {kX, kZ});
  late.times = {0.0333F, 1};
  EXPECT_EQ(sampleAt(late, 0).position, kX);
  EXPECT_EQ(sampleAt(moves(kHips, {kZ}), 0.7).position, kZ);
  ChannelData cubic = moves(kHips, {{}, {}, kX, {}, {}, {}});
  cubic.interpolation = Interpolation::kCubic;
  cubic.times = {0, 2};
  EXPECT_TRUE(near(sampleAt(cubic, 1).position, {0.25F, 0, 0}));
}

TEST(Sampling, StepsHoldAndUnevenOrRepeatedKeysAreFound) {
  ChannelData channel = moves(kHips, {{}, kX, kY, kZ});
  channel.times = {0, 0.1F, 0.1F, 4.1F};
  EXPECT_TRUE(near(sampleAt(channel, 0.05).position, {0.5F, 0, 0}));
  EXPECT_TRUE(near(sampleAt(channel, 1.1).position, {0, 0.75F, 0.25F}));
  channel.interpolation = Interpolation::kStep;
  EXPECT_EQ(sampleAt(channel, 4).position, kY);
}

TEST(PoseMath, AgreesWithGlm) {
  std::mt19937 random(3);
  std::uniform_real_distribution<float> uniform(-1, 1);
  const auto rotation = [&] {
    return unitRotation(Float4{uniform(random), uniform(random), uniform(random), uniform(random)});
  };
  const auto plain = [](Float4 q) { return Quat{q[0], q[1], q[2], q[3]}; };
  for (int i = 0; i < 2000; ++i) {
    const Float4 a = rotation(), b = rotation();
    const glm::quat glmA = toGlm(plain(a)), glmB = toGlm(plain(b));
    const float t = std::abs(uniform(random));
    RotationBlock from, to;
    from.setLane(i % kBlockJoints, a);
    to.setLane(i % kBlockJoints, b);
    Slerp(splat(t))(from, to, from);
    ASSERT_TRUE(near(plain(from.lane(i % kBlockJoints)), fromGlm(glm::slerp(glmA, glmB, t)), 5e-5F));
    ASSERT_TRUE(near(plain(rotationProduct(a, b)), fromGlm(glmA * glmB), 1e-6F));
    const Matrix matrix = toMatrix({Float4{1, 2, 3, 0}, a, Float4{-2, 3, 4, 0}});
    ASSERT_TRUE(near(fromGlm(toVec3(transformPoint(matrix, Float4{1, 1, 1, 0}))),
                     fromGlm(glmA * glm::vec3(-2, 3, 4) + glm::vec3(1, 2, 3))));
    ASSERT_TRUE(near(plain(decompose(matrix).rotation), plain(a)));
  }
}

}  // namespace
}  // namespace sconce::fixtures
