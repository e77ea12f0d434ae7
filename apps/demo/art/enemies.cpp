#include "art/figures.hpp"
#include "art/humanoid.hpp"

namespace demo {
namespace {

constexpr Build kSkeletonBuild{{0, 0.95F, 0},
                               {0, 1.12F, 0},
                               {0, 1.56F, 0.03F},
                               {0.22F, 1.46F, 0},
                               {0.3F, 1.17F, -0.03F},
                               {0.31F, 0.98F, 0.18F},
                               {0.1F, 0.92F, 0},
                               {0.13F, 0.5F, 0.05F},
                               {0.13F, 0.06F, -0.02F},
                               0.75F,
                               0.65F};
constexpr Build kBruteBuild{{0, 0.95F, -0.08F},
                            {0, 1.2F, -0.05F},
                            {0, 1.92F, 0.3F},
                            {0.62F, 1.85F, 0.05F},
                            {0.85F, 1.3F, -0.02F},
                            {0.82F, 0.75F, 0.25F},
                            {0.25F, 0.9F, -0.08F},
                            {0.36F, 0.5F, 0.1F},
                            {0.36F, 0.1F, -0.04F},
                            1.2F,
                            0.45F};
constexpr Build kCultistBuild{{0, 1, 0},
                              {0, 1.15F, 0},
                              {0, 1.58F, 0.02F},
                              {0.21F, 1.46F, 0},
                              {0.32F, 1.2F, 0.03F},
                              {0.36F, 1.22F, 0.33F},
                              {0.09F, 0.9F, 0},
                              {0.1F, 0.5F, 0.03F},
                              {0.1F, 0.06F, 0},
                              1.1F,
                              0.22F};

void sculptSkeleton(Sculptor& s, const Build& b) {
  constexpr Color kBone{0.8F, 0.74F, 0.6F}, kHollow{0.01F, 0.01F, 0.01F}, kSteel{0.55F, 0.55F, 0.58F};
  s.use(kHips, kBone);
  s.body.ball(b.hips, {0.15F, 0.08F, 0.09F});
  s.body.limb(b.hips, b.chest, 0.03F, 0.03F);
  s.use(kChest, kBone);
  s.body.limb(b.chest - Vec3{0, 0, 0.03F}, b.head - Vec3{0, 0, 0.05F}, 0.028F, 0.024F);
  s.body.limb({0, 1.27F, 0.135F}, {0, 1.45F, 0.1F}, 0.016F, 0.022F);
  for (const auto [radius, y] :
       {Vec2{0.125F, 1.2F}, {0.155F, 1.26F}, {0.17F, 1.32F}, {0.165F, 1.38F}, {0.135F, 1.44F}}) {
    s.body.lathe({{radius - 0.02F, 0}, {radius, -0.015F}, {radius, 0.015F}, {radius - 0.02F, 0}},
                 at({0, y, 0.02F}, 0, {1, 1, 0.72F}));
  }
  s.use(kHead, kBone);
  s.body.ball({0, 1.72F, 0.03F}, {0.105F, 0.11F, 0.12F});
  s.body.box({-0.06F, 1.615F, 0.04F}, {0.06F, 1.68F, 0.14F}, 0.015F);
  s.body.box({-0.055F, 1.565F, 0.03F}, {0.055F, 1.6F, 0.135F}, 0.012F);
  s.onBothSides([&](const Warp& m) {
    s.use(kHead, kHollow);
    s.body.ball(m({0.045F, 1.71F, 0.122F}), {0.034F, 0.032F, 0.025F}, 8);
    s.glow.ball(m({0.045F, 1.71F, 0.14F}), {0.013F, 0.013F, 0.013F}, 6);
    s.use(kChest, kBone);
    s.body.limb({0, 1.47F, 0.08F}, m(b.arm), 0.016F, 0.03F);
    const auto bone = [&](Bone joint, Vec3 from, Vec3 to, float radius) {
      s.use(joint, kBone);
      s.body.limb(m(from), m(to), radius, 0.85F * radius, 0.6F);
    };
    bone(kArm, b.arm, b.forearm, 0.04F);
    bone(kForearm, b.forearm, b.hand, 0.034F);
    s.body.ball(m(b.hand), {0.04F, 0.045F, 0.045F}, 8);
    bone(kThigh, b.thigh, b.shin, 0.05F);
    bone(kShin, b.shin, b.foot, 0.046F);
    s.body.box({-0.045F, -0.06F, -0.05F}, {0.045F, 0, 0.16F}, 0.02F, at(m(b.foot)));
    s.use(kForearm, kSteel);
    if (s.right) {
      const Warp grip = along(m(b.hand), m(b.hand) + Vec3{0, 0.8F, 0.6F});
      s.metal.box({-0.11F, 0.05F, -0.016F}, {0.11F, 0.08F, 0.016F}, 0.008F, grip);
      s.metal.lathe(
          {{0.04F, 0.08F}, {0.035F, 0.7F}, {0, 0.85F}},
          [&](Vec3 p) {
            return grip({p.x, p.y, p.z / 4});
          },
          4);
    } else {
      const Warp strap = along(b.hand, b.hand + Vec3{0.5F, 0, 1});
      s.metal.lathe({{0.07F, 0.08F}, {0.05F, 0.12F}, {0, 0.135F}}, strap);
      s.metal.lathe({{0.25F, 0.03F}, {0.26F, 0.06F}, {0.22F, 0.07F}}, strap, 16);
      s.body.paint = {0.1F, 0.16F, 0.3F};
      s.body.lathe({{0, 0.04F}, {0.24F, 0.04F}, {0.24F, 0.055F}, {0, 0.09F}}, strap, 16);
    }
  });
}

void sculptBrute(Sculptor& s, const Build& b) {
  constexpr Color kHide{0.42F, 0.13F, 0.07F}, kBelly{0.55F, 0.27F, 0.14F}, kHorn{0.75F, 0.68F, 0.52F};
  constexpr Color kLeather{0.07F, 0.045F, 0.03F}, kIron{0.3F, 0.3F, 0.33F};
  s.use(kHips, kLeather);
  s.body.lathe({{0.6F, 0.62F}, {0.49F, 0.9F}, {0.36F, 1.1F}}, at({0, 0, -0.03F}, 0, {1, 1, 0.75F}));
  s.use(kHips, kIron);
  s.metal.lathe({{0.38F, 0.96F}, {0.43F, 0.98F}, {0.43F, 1.09F}, {0.37F, 1.11F}}, at({0, 0, -0.03F}, 0, {1, 1, 0.85F}));
  s.use(kChest, kBelly);
  s.body.ball({0, 1.3F, 0.04F}, {0.39F, 0.38F, 0.35F}, 16);
  s.use(kChest, kHide);
  s.body.ball({0, 1.74F, -0.02F}, {0.56F, 0.42F, 0.38F}, 16);
  s.use(kChest, kIron);
  s.metal.ball({0, 1.52F, 0.37F}, {0.15F, 0.15F, 0.06F});
  s.use(kHead, kHide);
  s.body.ball({0, 2.03F, 0.34F}, {0.18F, 0.19F, 0.2F});
  s.body.box({-0.16F, 1.82F, 0.3F}, {0.16F, 1.96F, 0.58F}, 0.045F);
  s.onBothSides([&](const Warp& m) {
    s.use(kHead, kHide * 0.5F);
    s.body.limb(m({0.02F, 2.07F, 0.53F}), m({0.14F, 2.13F, 0.47F}), 0.03F, 0.035F);
    s.glow.ball(m({0.08F, 2.045F, 0.51F}), {0.035F, 0.02F, 0.025F}, 6);
    s.use(kHead, kHorn);
    s.body.limb(m({0.13F, 2.13F, 0.33F}), m({0.36F, 2.22F, 0.36F}), 0.07F, 0.052F);
    s.body.limb(m({0.36F, 2.22F, 0.36F}), m({0.4F, 2.48F, 0.48F}), 0.052F, 0.005F);
    s.body.limb(m({0.11F, 1.93F, 0.55F}), m({0.14F, 2.04F, 0.61F}), 0.026F, 0.004F);
    s.use(kChest, kLeather);
    s.body.box({-0.055F, 0, -0.05F}, {0.055F, 0.56F, 0.03F}, 0.015F, along({0, 1.52F, 0.36F}, m({0.42F, 1.9F, 0.2F})));
    s.body.box({-0.055F, 0, -0.05F}, {0.055F, 0.55F, 0.03F}, 0.015F, along({0, 1.52F, 0.37F}, m({0.3F, 1.08F, 0.28F})));
    s.use(kArm, kHide);
    s.body.limb(m(b.arm), m(b.forearm), 0.19F, 0.14F, 1.2F);
    s.use(kArm, kIron);
    s.metal.lathe({{0.27F, -0.02F}, {0.25F, 0.1F}, {0.15F, 0.2F}, {0.06F, 0.23F}, {0.06F, 0.23F}, {0, 0.45F}},
                  along(m(b.arm), m(b.arm + Vec3{0.5F, 1, 0})));
    s.use(kForearm, kHide);
    s.body.limb(m(b.forearm), m(b.hand), 0.15F, 0.13F, 1.3F);
    s.body.box({-0.15F, -0.22F, -0.14F}, {0.15F, 0.05F, 0.17F}, 0.06F, at(m(b.hand)));
    s.use(kForearm, kIron);
    s.metal.lathe({{0.16F, 0.36F}, {0.2F, 0.38F}, {0.18F, 0.53F}, {0.13F, 0.55F}}, along(m(b.forearm), m(b.hand)));
    s.use(kThigh, kHide);
    s.body.limb(m(b.thigh), m(b.shin), 0.19F, 0.15F, 1.15F);
    s.use(kShin, kLeather);
    s.body.limb(m(b.shin), m(b.foot), 0.15F, 0.12F, 1.15F);
    s.body.box({-0.14F, -0.1F, -0.14F}, {0.14F, 0.06F, 0.28F}, 0.05F, at(m(b.foot)));
  });
}

void sculptCultist(Sculptor& s, const Build& b) {
  constexpr Color kRobe{0.36F, 0.14F, 0.62F}, kGold{0.9F, 0.62F, 0.22F}, kDark{0.004F, 0.004F, 0.006F};
  const Warp pleated = [](Vec3 p) {
    const float swell = 1 + 0.09F * std::cos(8 * yawOf(p));
    return Vec3{p.x * swell, p.y, 0.85F * p.z * swell};
  };
  s.use(kHips, kRobe);
  s.body.lathe({{0, 0.12F}, {0.38F, 0.1F}, {0.38F, 0.1F}, {0.28F, 0.55F}, {0.16F, 1.12F}}, pleated, 32);
  s.use(kHips, kGold);
  s.metal.lathe({{0.385F, 0.11F}, {0.37F, 0.18F}}, pleated, 32);
  s.metal.lathe({{0.19F, 1.04F}, {0.18F, 1.11F}}, at({}, 0, {1, 1, 0.88F}));
  s.use(kChest, kRobe);
  s.body.lathe({{0.15F, 1.05F}, {0.21F, 1.4F}}, at({}, 0, {1, 1, 0.8F}));
  s.body.paint = kRobe * 0.55F;
  s.body.lathe({{0, 1.33F}, {0.31F, 1.3F}, {0.31F, 1.3F}, {0.26F, 1.49F}, {0.08F, 1.6F}}, pleated, 32);
  s.use(kHead, kRobe);
  s.body.lathe({{0.12F, 1.54F}, {0.16F, 1.66F}, {0.15F, 1.77F}, {0.1F, 1.85F}, {0, 1.89F}}, [](Vec3 p) {
    return p - Vec3{0, 0, 0.7F * (p.y - 1.6F) * (p.y - 1.6F)};
  });
  s.use(kHead, kDark);
  s.body.ball({0, 1.69F, 0.085F}, {0.1F, 0.12F, 0.085F});
  s.onBothSides([&](const Warp& m) {
    s.use(kHead, kDark);
    s.glow.ball(m({0.04F, 1.71F, 0.16F}), {0.022F, 0.011F, 0.012F}, 6);
    s.use(kHead, kGold);
    s.metal.limb(m({0.1F, 1.8F, 0.02F}), m({0.21F, 1.9F, 0}), 0.025F, 0.018F);
    s.metal.limb(m({0.21F, 1.9F, 0}), m({0.16F, 2.08F, 0}), 0.018F, 0.002F);
    s.use(kArm, kRobe);
    s.body.limb(m(b.arm), m(b.forearm), 0.07F, 0.065F);
    s.use(kForearm, kRobe);
    s.body.lathe({{0.06F, -0.03F}, {0.11F, 0.25F}, {0.11F, 0.25F}, {0, 0.18F}}, along(m(b.forearm), m(b.hand)));
    s.use(kForearm, kGold);
    if (!s.right) return s.glow.ball(b.hand, {0.05F, 0.05F, 0.05F}, 8);
    const Vec3 hand = m(b.hand);
    s.metal.limb(hand - kUp, hand + kUp * 0.6F, 0.012F, 0.02F);
    s.metal.lathe({{0.1F, -0.012F}, {0.125F, 0}, {0.1F, 0.012F}, {0.1F, -0.012F}},
                  along(hand + kUp * 0.72F, hand + Vec3{0, 0.72F, 1}));
    s.glow.ball(hand + kUp * 0.72F, {0.05F, 0.075F, 0.05F}, 4);
  });
}

}  // namespace

Figure makeEnemy(Kind kind) {
  const auto index = static_cast<std::size_t>(kind);
  const Build build = std::array{kSkeletonBuild, kBruteBuild, kCultistBuild}[index];
  const Color glow = std::array{Color{0.2F, 0.7F, 1}, Color{1, 0.6F, 0.05F}, kCultistGlow}[index];
  Sculptor sculptor;
  std::array{sculptSkeleton, sculptBrute, sculptCultist}[index](sculptor, build);

  // A cultist keeps its staff upright, and throws with the free hand.
  return makeHumanoid(build, sculptor, glow, std::array{Strike::kRight, Strike::kBoth, Strike::kLeft}[index]);
}

}  // namespace demo
