#include "art/figures.hpp"

namespace demo {

Figure makeWeapon() {
  constexpr Vec3 kGrip{0.19F, -0.23F, -0.2F}, kBulb{0.15F, -0.082F, -0.31F};
  const Warp shaft = along(kBulb, kBulb + kBulb - kGrip);
  Shape wood, brass, glass, filament;

  wood.paint = {0.12F, 0.05F, 0.025F};
  wood.lathe({{0.011F, -0.3F}, {0.0095F, -0.08F}}, shaft, 20);
  brass.paint = {1, 0.72F, 0.36F};
  brass.lathe({{0.009F, -0.095F},
               {0.014F, -0.09F},
               {0.01F, -0.082F},
               {0.011F, -0.07F},
               {0.018F, -0.062F},
               {0.015F, -0.058F},
               {0.018F, -0.054F},
               {0.015F, -0.05F},
               {0.019F, -0.045F},
               {0.019F, -0.04F},
               {0, -0.04F}},
              shaft, 24);
  for (const float y : {-0.115F, -0.15F})
    brass.lathe({{0.009F, y - 0.004F}, {0.013F, y}, {0.009F, y + 0.004F}}, shaft, 20);

  std::vector<Vec2> pear{{0.013F, -0.042F}, {0.015F, -0.033F}};
  for (int i = 3; i <= 14; ++i) {
    const float angle = kPi * static_cast<float>(i) / 14;
    pear.push_back({0.031F * std::abs(std::sin(angle)), -0.031F * std::cos(angle)});
  }
  glass.lathe(pear, shaft, 32);
  for (int claw = 0; claw < 3; ++claw) {
    const auto point = [&](float radius, float y) {
      return shaft(turned({radius, y, 0}, 1 + 2.1F * static_cast<float>(claw)));
    };
    brass.limb(point(0.016F, -0.056F), point(0.036F, -0.022F), 0.003F, 0.0026F);
    brass.limb(point(0.036F, -0.022F), point(0.037F, 0.012F), 0.0026F, 0.0006F);
  }
  const auto coil = [&](int step) {
    const auto turn = static_cast<float>(step);
    return shaft(turned({0.008F, -0.016F + 0.0008F * turn, 0}, 0.7F * turn));
  };
  for (int step = 0; step < 36; ++step) filament.limb(coil(step), coil(step + 1), 0.0007F, 0.0007F);
  brass.limb(shaft({0, -0.04F, 0}), coil(0), 0.002F, 0.0008F);

  Figure::Track sway{0, {}, true};
  for (int key = 0; key <= 16; ++key) {
    const float angle = kPi * static_cast<float>(key) / 8;
    sway.keys.push_back({0.007F * std::sin(angle), 0.004F * std::sin(2 * angle), 0});
  }
  const Figure::Track kick{0, {{}, {0.004F, 0.002F, 0.03F}, {0.002F, 0, 0.018F}, {0, 0, 0.006F}, {}}, true};
  const Figure::Track tilt{0, {{}, {0.16F}, {0.1F}, {0.03F}, {}}};
  Figure figure{{{"grip", -1, kGrip}, {"bulb", 0, kBulb}}, {{"Walk", 0.8F, {sway}}, {"Recoil", 0.24F, {kick, tilt}}}};
  figure.add(filament, {.baseColor = {0, 0, 0}, .emissive = kSparkGlow * 22});
  figure.add(wood, {.roughness = 0.4F});
  figure.add(brass, {.metallic = 0.8F, .roughness = 0.28F});
  figure.add(glass, {.baseColor = {0.6F, 0.8F, 0.95F},
                     .roughness = 0.06F,
                     .emissive = kSparkGlow * 0.04F,
                     .ior = 1.7F,
                     .transmission = 1,
                     .thickness = 0.014F});
  return figure;
}

}  // namespace demo
