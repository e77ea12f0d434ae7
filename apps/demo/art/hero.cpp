#include "art/figures.hpp"
#include "art/humanoid.hpp"

namespace demo {
namespace {

constexpr Build kHeroBuild{{0, 0.95F, 0},
                           {0, 1.12F, 0},
                           {0, 1.52F, 0},
                           {0.23F, 1.43F, 0},
                           {0.3F, 1.16F, 0},
                           {0.27F, 1.12F, 0.27F},
                           {0.1F, 0.92F, 0},
                           {0.12F, 0.5F, 0.04F},
                           {0.12F, 0.07F, 0},
                           0.6F,
                           0.65F};
constexpr Color kPlate{0.78F, 0.8F, 0.84F}, kBrass{1, 0.72F, 0.36F}, kTabard{0.08F, 0.22F, 0.6F};
constexpr Color kHose{0.16F, 0.12F, 0.09F};

void sculptTrunk(Sculptor& s) {
  const Warp oval = at({}, 0, {1, 1, 0.72F});
  s.use(kHips, kTabard);
  s.body.lathe({{0, 0.7F}, {0.26F, 0.66F}, {0.26F, 0.66F}, {0.21F, 0.9F}, {0.16F, 1.1F}}, oval, 16);
  s.use(kHips, kBrass);
  s.metal.lathe({{0.19F, 1.01F}, {0.175F, 1.08F}}, oval, 16);
  s.metal.lathe({{0.265F, 0.66F}, {0.258F, 0.7F}}, oval, 16);
  s.use(kChest, kTabard);
  s.body.lathe({{0.16F, 1.06F}, {0.21F, 1.3F}, {0.2F, 1.44F}, {0.06F, 1.53F}}, oval, 16);
  s.use(kChest, kBrass);
  s.metal.lathe({{0, -0.11F}, {0.08F, -0.02F}, {0.08F, -0.02F}, {0, 0.12F}}, at({0, 1.31F, 0.15F}, 0, {1, 1, 0.25F}),
                4);
  s.use(kHead, kPlate);
  s.metal.lathe({{0.1F, 1.5F}, {0.12F, 1.56F}, {0.12F, 1.72F}, {0.09F, 1.79F}, {0, 1.83F}}, at(), 16);
  s.use(kHead, {0.01F, 0.01F, 0.01F});
  s.body.box({-0.08F, 1.64F, 0.05F}, {0.08F, 1.672F, 0.125F}, 0.008F);
  s.body.box({-0.012F, 1.55F, 0.05F}, {0.012F, 1.65F, 0.125F}, 0.004F);
  s.use(kHead, {0.8F, 0.78F, 0.7F});
  s.body.ball({0, 1.86F, -0.05F}, {0.025F, 0.08F, 0.14F});
}

void sculptLimbs(Sculptor& s, const Warp& m) {
  const Build& b = kHeroBuild;
  s.use(kArm, kPlate);
  s.metal.ball(m(b.arm), {0.105F, 0.085F, 0.1F});
  s.metal.limb(m(b.arm), m(b.forearm), 0.06F, 0.05F);
  s.use(kThigh, kHose);
  s.body.limb(m(b.thigh), m(b.shin), 0.085F, 0.06F);
  s.use(kShin, kPlate);
  s.metal.limb(m(b.shin), m(b.foot), 0.07F, 0.05F);
  s.metal.box({-0.055F, -0.07F, -0.06F}, {0.055F, 0.01F, 0.18F}, 0.025F, at(m(b.foot)));
  s.use(kForearm, kPlate);
  s.metal.limb(m(b.forearm), m(b.hand), 0.05F, 0.045F);
  s.use(kForearm, kHose);
  s.body.ball(m(b.hand), {0.05F, 0.055F, 0.055F}, 8);
  if (!s.right) return;
  // The sceptre, as others see it.
  const Warp grip = along(m(b.hand), m(b.hand) + Vec3{0, 1, 0.3F});
  s.use(kForearm, kBrass);
  s.metal.lathe({{0, -0.16F}, {0.014F, -0.14F}, {0.012F, 0.28F}, {0.035F, 0.35F}}, grip, 8);
  s.glow.ball(grip({0, 0.38F, 0}), {0.04F, 0.04F, 0.04F}, 8);
}

}  // namespace

Figure makeHero() {
  Sculptor sculptor;
  sculptTrunk(sculptor);
  sculptor.onBothSides([&](const Warp& mirror) { sculptLimbs(sculptor, mirror); });
  return makeHumanoid(kHeroBuild, sculptor, kSparkGlow * 0.5F, Strike::kRight);
}

}  // namespace demo
