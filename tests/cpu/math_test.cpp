#include <gtest/gtest.h>

#include <glm/gtc/quaternion.hpp>
#include <sconce/error.hpp>

#include "core/convert.hpp"

namespace sconce {
namespace {

TEST(LookAt, PointsMinusZAtTheTargetEvenStraightUpOrDown) {
  for (const Vec3 target : {Vec3{3, 1, -2}, Vec3{0, 5, 0}, Vec3{0, -5, 0}}) {
    const glm::vec3 forward = toGlm(lookAt({}, target).rotation) * glm::vec3(0, 0, -1);
    EXPECT_LT(glm::distance(forward, glm::normalize(toGlm(target))), 1e-5F);
  }
}

TEST(LookAt, RefusesATargetAtTheEye) { EXPECT_THROW(lookAt({1, 2, 3}, {1, 2, 3}), Error); }

TEST(RotationAbout, TakesAnAxisOfAnyLengthAndRefusesAnAngleThatIsNotFinite) {
  for (const float length : {1e-30F, 1e30F}) EXPECT_NEAR(rotationAbout({0, length, 0}, 1).y, std::sin(0.5F), 1e-6F);
  EXPECT_THROW(rotationAbout({0, 1, 0}, NAN), Error);
}

}  // namespace
}  // namespace sconce
