#include "art/kit.hpp"

namespace demo {
namespace {

constexpr Color kOak{0.36F, 0.22F, 0.11F}, kWroughtIron{0.16F, 0.16F, 0.17F}, kCarved{0.56F, 0.54F, 0.5F};
constexpr float kRoseRadius = 0.5F;
/// Of the mirror's glass, which has a round top.
constexpr float kMirrorHalfWidth = 1, kMirrorSill = 0.42F, kMirrorSpring = 2.5F, kMirrorFront = 0.12F;

void addPillar(Shape& stone) {
  stone.paint = kCarved * 0.85F;
  stone.box({-0.46F, 0, -0.46F}, {0.46F, 0.34F, 0.46F}, 0.04F);
  stone.box({-0.46F, kSpringHeight - 0.22F, -0.46F}, {0.46F, kSpringHeight, 0.46F}, 0.04F);
  stone.box({-0.26F, kSpringHeight, -0.26F}, {0.26F, kRoomHeight, 0.26F}, 0);
  stone.lathe({{0.4F, 0.34F}, {0.44F, 0.42F}, {0.38F, 0.5F}, {0.31F, 0.58F}}, at(), 20);
  stone.lathe({{0.3F, 3.32F}, {0.36F, 3.37F}, {0.31F, 3.43F}, {0.35F, 3.62F}, {0.45F, 3.79F}}, at(), 20);
  for (int drum = 0; drum < 5; ++drum) {
    stone.paint = kCarved * (0.75F + 0.08F * static_cast<float>(drum * 3 % 4));
    stone.lathe({{0.29F, 0}, {0.32F, 0.02F}, {0.32F, 0.02F}, {0.32F, 0.54F}, {0.32F, 0.54F}, {0.29F, 0.56F}},
                at(kUp * (0.55F + 0.56F * static_cast<float>(drum))), 20);
  }
}

void addBrazier(Module& brazier) {
  brazier.stone.paint = kCarved * 0.8F;
  brazier.stone.box({-0.6F, 0, -0.6F}, {0.6F, 0.16F, 0.6F}, 0.04F);
  brazier.stone.lathe({{0.42F, 0.16F}, {0.24F, 0.32F}, {0.2F, 0.55F}, {0.32F, 0.68F}});
  brazier.wood.paint = {0.012F, 0.005F, 0.003F};
  for (int coal = 0; coal < 24; ++coal) {
    const auto turn = static_cast<float>(coal);
    brazier.wood.ball(heading(2.4F * turn) * (0.085F * std::sqrt(turn)) + kUp * 0.9F, {0.1F, 0.06F, 0.1F}, 6);
  }
  brazier.iron.lathe({{0.2F, 0.66F}, {0.44F, 0.78F}, {0.52F, 0.92F}, {0.46F, 0.92F}, {0, 0.86F}}, at(), 20);
  for (int bar = 0; bar < 12; ++bar) {
    const Vec3 out = heading(kPi * static_cast<float>(bar) / 6);
    brazier.iron.limb(out * 0.48F + kUp * 0.88F, out * 0.56F + kUp * 1.3F, 0.022F, 0.008F);
  }
}

void addTomb(Shape& stone) {
  stone.paint = kCarved * 0.75F;
  stone.box({-0.72F, 0, -1.27F}, {0.72F, 0.18F, 1.27F}, 0.04F);
  stone.box({-0.5F, 0.18F, -1.05F}, {0.5F, 0.76F, 1.05F}, 0.02F);
  stone.paint = kCarved;
  for (const float x : {-0.53F, 0.53F}) {
    for (const float z : {-1.05F, -0.35F, 0.35F, 1.05F}) stone.limb({x, 0.2F, z}, {x, 0.74F, z}, 0.07F, 0.06F);
  }
  const Warp lid = at({0.02F, 0.76F, 0}, 0.07F);
  stone.box({-0.64F, 0, -1.2F}, {0.64F, 0.18F, 1.2F}, 0.06F, lid);
  stone.box({-0.07F, 0.15F, -0.9F}, {0.07F, 0.25F, 0.9F}, 0.035F, lid);
  stone.box({-0.36F, 0.15F, 0.36F}, {0.36F, 0.245F, 0.5F}, 0.035F, lid);
}

void addBarrel(Module& module, const Warp& place) {
  constexpr int kStaves = 14;
  const auto radiusAt = [](float y) { return 0.36F - 0.3F * (y - 0.48F) * (y - 0.48F); };
  for (int stave = 0; stave < kStaves; ++stave) {
    module.wood.paint = kOak * (0.7F + 0.1F * static_cast<float>(stave * 3 % 5));
    const Warp bend = [&](Vec3 p) {
      const float angle = (static_cast<float>(stave) + p.x / 0.16F) * 2 * kPi / kStaves;
      return place(heading(angle) * (radiusAt(p.y) + p.z) + kUp * p.y);
    };
    for (const float y : {0.0F, 0.32F, 0.64F}) module.wood.box({0.004F, y, -0.04F}, {0.156F, y + 0.32F, 0}, 0, bend);
  }
  module.wood.lathe({{0.25F, 0}, {0.28F, 0.91F}, {0.28F, 0.91F}, {0, 0.91F}}, place);
  for (const float y : {0.08F, 0.29F, 0.62F, 0.83F})
    module.iron.lathe({{radiusAt(y) + 0.006F, y}, {radiusAt(y + 0.05F) + 0.006F, y + 0.05F}}, place, kStaves);
}

void addCrate(Shape& wood, Vec3 position, float yaw, float size) {
  for (int side = 0; side < 4; ++side) {
    const Warp face = at(position, yaw + Room::yawOf(side), {size, size, size});
    for (int plank = 0; plank < 4; ++plank) {
      const float start = 0.24F * static_cast<float>(plank);
      wood.paint = kOak * (0.8F + 0.12F * static_cast<float>((plank * 3 + side) % 4));
      wood.box({-0.46F, start + 0.02F, 0.4F}, {0.46F, start + 0.26F, 0.46F}, 0.012F, face);
      if (side == 0) wood.box({start - 0.48F, 0.9F, -0.46F}, {start - 0.24F, 0.97F, 0.46F}, 0.012F, face);
    }
    wood.paint = kOak * 0.65F;
    wood.box({0.38F, 0, 0.38F}, {0.505F, 1.005F, 0.505F}, 0.012F, face);
    for (const float y : {0.0F, 0.88F}) wood.box({-0.4F, y, 0.4F}, {0.4F, y + 0.12F, 0.5F}, 0.012F, face);
    wood.box({-0.08F, 0.1F, 0.42F}, {0.08F, 0.9F, 0.49F}, 0.012F, [&](Vec3 p) {
      return face({p.x + 0.8F * (p.y - 0.5F), p.y, p.z});
    });
  }
}

Module emptyModule() {
  Module module;
  module.iron.paint = kWroughtIron;
  return module;
}

}  // namespace

Module makeProp(Prop prop) {
  Module module = emptyModule();
  if (prop == Prop::kPillar) addPillar(module.stone);
  if (prop == Prop::kBrazier) addBrazier(module);
  if (prop == Prop::kTomb) addTomb(module.stone);
  if (prop == Prop::kBarrels) {
    addBarrel(module, at({-0.33F, 0, -0.28F}, 0, {1.05F, 1.15F, 1.05F}));
    addBarrel(module, at({0.36F, 0, 0.05F}));
    addBarrel(module, at({-0.25F, 0, 0.42F}, 0, {0.7F, 0.62F, 0.7F}));
  }
  if (prop == Prop::kCrates) {
    addCrate(module.wood, {-0.12F, 0, -0.12F}, 0.12F, 0.95F);
    addCrate(module.wood, {-0.1F, 0.95F, -0.15F}, 0.7F, 0.55F);
    addCrate(module.wood, {0.5F, 0, 0.52F}, -0.3F, 0.36F);
  }
  return module;
}

Module makeLeaf(bool boardedUp) {
  // Grey wood, so that red and green light show alike.
  const Color wood = boardedUp ? kOak * 0.3F : Color{0.42F, 0.4F, 0.36F};
  Module leaf = emptyModule();
  leaf.iron.box({-1.1F, 0, -0.04F}, {1.1F, kDoorSize.y, 0.04F}, 0);
  for (int plank = 0; plank < 8; ++plank) {
    const float x = -1.1F + 0.275F * static_cast<float>(plank);
    leaf.wood.paint = wood * (0.75F + 0.1F * static_cast<float>(plank * 3 % 4));
    leaf.wood.box({x, 0, -0.08F}, {x + 0.275F, kDoorSize.y, 0.08F}, 0.02F);
    for (const float y : {0.45F, 1.3F, 2.15F}) {
      if (plank == 0) leaf.iron.box({-1.1F, y - 0.07F, -0.095F}, {1.1F, y + 0.07F, 0.095F}, 0.008F);
      leaf.iron.box({x + 0.11F, y - 0.028F, -0.125F}, {x + 0.166F, y + 0.028F, 0.125F}, 0.018F);
    }
  }
  leaf.wood.paint = kOak * 0.7F;
  for (const Vec2 board : {Vec2{0.8F, 0.2F}, Vec2{1.4F, -0.28F}, Vec2{1.95F, 0.14F}}) {
    const Warp slant = [&](Vec3 p) { return p + kUp * (board.x + board.y * p.x); };
    if (boardedUp) leaf.wood.box({-1.1F, -0.1F, 0.12F}, {1.1F, 0.1F, 0.17F}, 0.01F, slant);
  }
  return leaf;
}

Module makeSconce() {
  Module sconce = emptyModule();
  const Vec3 cup = kTorchFlame - kUp * 0.12F, butt{0, 1.95F, 0.42F};
  sconce.iron.box({-0.07F, 1.85F, 0.26F}, {0.07F, 2.45F, 0.33F}, 0.015F);
  sconce.iron.limb({0, 2.36F, 0.3F}, mix(butt, cup, 0.75F), 0.014F, 0.014F);
  sconce.iron.limb({0, 1.92F, 0.3F}, butt, 0.014F, 0.025F);
  sconce.iron.lathe({{0.03F, -0.06F}, {0.065F, 0.02F}, {0.07F, 0.07F}, {0, 0.05F}}, at(cup));
  for (int prong = 0; prong < 5; ++prong) {
    const Vec3 out = heading(2 * kPi * static_cast<float>(prong) / 5);
    sconce.iron.limb(cup + out * 0.06F + kUp * 0.04F, cup + out * 0.1F + kUp * 0.18F, 0.008F, 0.004F);
  }
  sconce.wood.paint = kOak * 0.6F;
  sconce.wood.limb(butt, cup, 0.02F, 0.034F);
  return sconce;
}

Module makeLantern() {
  Module lantern = emptyModule();
  lantern.iron.limb({0, 0.42F, -0.8F}, {0, 0.42F, 0.08F}, 0.022F, 0.018F);
  lantern.iron.limb({0, 0.05F, -0.8F}, {0, 0.42F, -0.25F}, 0.016F, 0.016F);
  lantern.iron.lathe({{0, 0.14F}, {0.2F, 0.12F}, {0.2F, 0.12F}, {0.05F, 0.28F}, {0.012F, 0.3F}, {0.012F, 0.42F}}, at(),
                     6);
  for (int bar = 0; bar < 6; ++bar) {
    const Vec3 out = heading(kPi * static_cast<float>(bar) / 3);
    lantern.iron.limb(out * 0.16F + kUp * 0.13F, out * 0.1F - kUp * 0.15F, 0.011F, 0.011F);
  }
  return lantern;
}

Shape makeLanternPane() {
  Shape pane;
  pane.lathe({{0, -0.2F}, {0.09F, -0.14F}, {0.09F, -0.14F}, {0.15F, 0.13F}}, at(), 6);
  return pane;
}

Module makeRoseFrame() {
  Module frame;
  frame.stone.paint = kCarved;
  const float r = kRoseRadius;
  frame.stone.lathe(
      {{r + 0.2F, -0.16F}, {r + 0.18F, 0}, {r + 0.18F, 0}, {r + 0.06F, 0.02F}, {r + 0.06F, 0.02F}, {r, -0.08F}},
      along({}, {0, 0, 1}), 24);
  return frame;
}

Shape makeRosePane() {
  Shape pane;
  pane.lathe({{kRoseRadius, -0.07F}, {0, -0.07F}}, along({}, {0, 0, 1}), 24);
  for (std::size_t i = 0; i < pane.mesh.uv0.size(); ++i) {
    const Vec3 place = pane.mesh.positions[i] * (0.5F / kRoseRadius);
    pane.mesh.uv0[i] = {0.5F + place.x, 0.5F - place.y};
  }
  return pane;
}

Module makeMirrorFrame() {
  Module frame;
  Shape& gilt = frame.iron;
  gilt.paint = {0.9F, 0.62F, 0.25F};
  const auto onArch = [](int step) {
    const float angle = kPi * static_cast<float>(step) / 12;
    return Vec3{kMirrorHalfWidth * std::cos(angle), kMirrorSpring + kMirrorHalfWidth * std::sin(angle), kMirrorFront};
  };
  for (int step = 0; step < 12; ++step) gilt.limb(onArch(step), onArch(step + 1), 0.05F, 0.05F, 1.4F);
  for (const float x : {-kMirrorHalfWidth, kMirrorHalfWidth}) {
    gilt.box({x - 0.06F, kMirrorSill, 0}, {x + 0.06F, kMirrorSpring, kMirrorFront + 0.05F}, 0.025F);
    gilt.ball({x, kMirrorSpring, kMirrorFront}, {0.11F, 0.11F, 0.07F});
  }
  gilt.box({-kMirrorHalfWidth - 0.14F, kMirrorSill - 0.08F, 0}, {kMirrorHalfWidth + 0.14F, kMirrorSill + 0.04F, 0.19F},
           0.03F);
  gilt.lathe({{0, -0.14F}, {0.16F, 0.08F}, {0.16F, 0.08F}, {0, 0.42F}}, at(onArch(6), 0, {1, 1, 0.5F}), 4);
  return frame;
}

Shape makeMirrorGlass() {
  Shape glass;
  glass.paint = {0.92F, 0.94F, 0.95F};
  // Upright strips, each as high as the arch above it.
  const Warp underArch = [](Vec3 p) {
    const float top = kMirrorSpring + kMirrorHalfWidth * std::sin(p.x);
    return Vec3{kMirrorHalfWidth * std::cos(p.x), kMirrorSill + p.y * (top - kMirrorSill), p.z};
  };
  for (int strip = 0; strip < 12; ++strip) {
    const float start = kPi * static_cast<float>(strip) / 12, end = kPi * static_cast<float>(strip + 1) / 12;
    glass.face({{start, 0, kMirrorFront}, {end, 0, kMirrorFront}, {end, 1, kMirrorFront}, {start, 1, kMirrorFront}},
               {start, 0, 0}, underArch);
  }
  return glass;
}

Shape makeBanner() {
  Shape cloth;
  const Warp hang = [](Vec3 p) {
    const float drop = 4.2F - p.y;
    return Vec3{p.x, p.y + 0.3F * drop * std::abs(p.x), p.z + 0.2F + 0.018F * drop * std::sin(14 * p.x)};
  };
  for (int strip = -8; strip < 8; ++strip) {
    const float x = 0.07F * static_cast<float>(strip);
    cloth.paint = strip == -7 || strip == 6 ? Color{0.6F, 0.42F, 0.14F} : Color{0.05F, 0.09F, 0.24F};
    cloth.box({x, 1.7F, 0}, {x + 0.07F, 4.2F, 0.01F}, 0, hang);
  }
  cloth.paint = {0.6F, 0.42F, 0.14F};
  cloth.limb({-0.7F, 4.2F, 0.2F}, {0.7F, 4.2F, 0.2F}, 0.03F, 0.03F);
  cloth.lathe({{0, -0.36F}, {0.22F, -0.08F}, {0.22F, -0.08F}, {0, 0.42F}}, at({0, 3.2F, 0.23F}, 0, {1, 1, 0.1F}), 4);
  return cloth;
}

Shape makeFlame() {
  Shape flame;
  for (int tongue = 0; tongue < 3; ++tongue) {
    const auto turn = static_cast<float>(tongue);
    const Warp curl = [&](Vec3 p) {
      const Vec3 lean{0.022F + 0.09F * p.y * std::sin(22 * p.y + 2 * turn), 0, 0};
      return turned(Vec3{p.x, p.y * (1 - 0.22F * turn), p.z} + lean, 2.1F * turn);
    };
    std::vector<Vec2> outline;
    for (int ring = 0; ring <= 14; ++ring) {
      const float rise = static_cast<float>(ring) / 14;
      outline.push_back({0.17F * std::sqrt(rise) * (1 - rise) * (1 - rise), 0.38F * rise - 0.05F});
    }
    flame.lathe(outline, curl, 8);
  }
  return flame;
}

}  // namespace demo
