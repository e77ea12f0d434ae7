#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "render/material/dfg_table.hpp"
#include "render/shading/panorama.hpp"
#include "support/picture_files.hpp"

namespace sconce::test {
namespace {

using render::Panorama;
constexpr float kPi = std::numbers::pi_v<float>;

float meanOverSphere(const Panorama& panorama) {
  double sum = 0, total = 0;
  for (std::size_t i = 0; i < panorama.texels.size(); ++i) {
    const std::size_t row = i / panorama.size.x;
    const double weight = std::sin(kPi * (row + 0.5) / panorama.size.y);
    sum += weight * panorama.texels[i].x;
    total += weight;
  }
  return static_cast<float>(sum / total);
}

TEST(Panorama, ASmallSunKeepsItsEnergyAtEveryBlur) {
  const HdrImage sun = painted({301, 149}, [](int x, int y) { return glm::vec3(x == 300 && y == 40 ? 1e5F : 0); });
  const float expected = 1e5F * std::sin(kPi * 40.5F / 149) * (kPi / 149) * (2 * kPi / 301) / (4 * kPi);
  const Panorama small = render::resampled(sun, {64, 32});
  for (const float alpha : {0.125F, 0.5F, 1.F}) {
    EXPECT_NEAR(meanOverSphere(render::enlarged(render::blurred(small, alpha), {128, 64})), expected, 0.02F * expected);
  }
}

TEST(Panorama, TheWidestBlurOfAnOvercastSkyIsItsIrradiance) {
  const HdrImage sky = painted({64, 32}, [](int, int y) { return glm::vec3(y < 16 ? 1 : 0); });
  const Panorama matt = render::blurred(render::resampled(sky, {64, 32}), 1);
  for (int y = 0; y < 32; ++y)
    EXPECT_NEAR(matt.texels[64 * y].x, 0.5F + 0.5F * std::cos(kPi * (y + 0.5F) / 32), 0.005F);
}

TEST(DfgTable, MatchesTheCasesWithAClosedForm) {
  for (const float cosine : {0.2F, 0.6F, 1.F}) {
    const glm::vec3 mirror = render::dfgTerms(cosine, 0), rough = render::dfgTerms(cosine, 1);
    EXPECT_NEAR(mirror.y, std::pow(1 - cosine, 5), 0.005F);
    EXPECT_NEAR(mirror.x + mirror.y, 1, 0.005F);
    // With an alpha of 1 the lobe is 1 / (2 pi (light cosine + view cosine)).
    EXPECT_NEAR(rough.x + rough.y, 1 - cosine * std::log(1 + 1 / cosine), 0.015F);
  }
}

}  // namespace
}  // namespace sconce::test
