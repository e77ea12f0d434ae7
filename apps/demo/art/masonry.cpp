#include "art/kit.hpp"

namespace demo {
namespace {

constexpr Color kMortar{0.07F, 0.07F, 0.07F}, kRubble{0.4F, 0.39F, 0.38F}, kDressed{0.56F, 0.53F, 0.47F};
constexpr float kCourse = 0.4F, kHalfBay = kBayWidth / 2, kDoorRadius = 1, kDoorSpring = 2;

Color weathered(Color color, Random& random) {
  const float warmth = random.between(-0.07F, 0.07F);
  return Color{color.r * (1 + warmth), color.g, color.b * (1 - warmth)} * random.between(0.68F, 1.12F);
}

void layCourse(Shape& shape, Vec2 min, Vec2 max, Color color, float relief, Random& random, const Warp& warp = at()) {
  for (float x = min.x; x < max.x;) {
    float end = x + (max.y - min.y) * random.between(1.1F, 2.4F);
    if (end > max.x - 0.3F) end = max.x;
    shape.paint = weathered(color, random);
    shape.stone({x, min.y}, {end, max.y}, relief * random.between(0.5F, 1.5F), random, warp);
    x = end;
  }
}

/// Wedges around half an ellipse, `thickness` deep on its outside and from `back` to `front` along Z.
void layArch(Shape& shape, Vec3 center, Vec2 radii, float thickness, float back, float front, int count,
             Random& random) {
  const float step = kPi / static_cast<float>(count);
  const Warp bend = [=](Vec3 p) {
    const float angle = p.x / 0.5F * step;
    return center + Vec3{(radii.x + p.y) * std::cos(angle), (radii.y + p.y) * std::sin(angle), p.z};
  };
  for (int i = 0; i < count; ++i) {
    const float key = i == count / 2 ? 0.07F : 0, start = 0.5F * static_cast<float>(i);
    shape.paint = weathered(kDressed, random);
    shape.box({start, -key, back - key}, {start + 0.5F, thickness + key, front + key}, 0.025F, bend);
  }
}

}  // namespace

Module makeBay(bool doorway, Random random) {
  Module bay;
  Shape& stone = bay.stone;
  const float wide = kHalfBay + kWallDepth / 10, gap = doorway ? kDoorRadius + 0.05F : 0;
  stone.paint = kMortar;
  stone.box({-wide, 0, -kWallDepth}, {-gap, kRoomHeight, 0}, 0);
  stone.box({gap, 0, -kWallDepth}, {wide, kRoomHeight, 0}, 0);
  if (doorway) stone.box({-gap, kDoorSize.y, -kWallDepth}, {gap, kRoomHeight, 0}, 0);

  for (int course = 0; course < 16; ++course) {
    const float y = kCourse * static_cast<float>(course), rise = std::max(y - kDoorSpring, 0.0F);
    const float clear = std::sqrt(std::max(gap * gap - rise * rise, 0.0F));
    const Color damp = kRubble * std::min(0.7F + 0.25F * y, 1.0F);
    layCourse(stone, {-kHalfBay, y}, {clear > 0 ? -clear : kHalfBay, y + kCourse}, damp, 0.04F, random);
    if (clear > 0) layCourse(stone, {clear, y}, {kHalfBay, y + kCourse}, damp, 0.04F, random);
  }
  for (const float side : {-1.0F, 1.0F}) {
    const Warp mirror = at({}, 0, {side, 1, 1});
    stone.paint = weathered(kDressed * 0.8F, random);
    stone.box({doorway ? 1.4F : 0, 0, 0}, {kHalfBay, 0.36F, 0.13F}, 0.03F, mirror);
    stone.box({0, 4.3F, 0}, {kHalfBay, 4.48F, 0.14F}, 0.04F, mirror);
    for (int course = 0; doorway && course < 4; ++course) {
      const float y = 0.5F * static_cast<float>(course);
      stone.paint = weathered(kDressed, random);
      stone.box({kDoorRadius, y, -0.4F}, {course % 2 == 0 ? 1.36F : 1.54F, y + 0.5F, 0.14F}, 0.025F, mirror);
    }
  }
  if (doorway) {
    layArch(stone, {0, kDoorSpring, 0}, {kDoorRadius, kDoorRadius}, 0.48F, -0.33F, 0.14F, 11, random);
    stone.box({-1.1F, -0.2F, -kWallDepth}, {1.1F, 0.045F, 0.12F}, 0.015F);
  }
  return bay;
}

Module makeFloor(Random random) {
  Module floor;
  const float wide = kHalfBay + kWallDepth;
  floor.stone.paint = kMortar;
  floor.stone.box({-wide, -0.4F, -wide}, {wide, -0.02F, wide}, 0);
  for (int row = 0; row < 7; ++row) {
    const float y = -kHalfBay + kBayWidth * static_cast<float>(row) / 7;
    layCourse(floor.stone, {-kHalfBay, y}, {kHalfBay, y + kBayWidth / 7}, kRubble * 0.9F, 0.022F, random, [](Vec3 p) {
      return Vec3{p.x, p.z - 0.02F, p.y};
    });
  }
  return floor;
}

Module makeCeiling(bool grate, Random random) {
  Module ceiling;
  const float hole = grate ? 0.9F : 0, top = kRoomHeight + 0.4F;
  for (int side = 0; side < 4; ++side) {
    ceiling.stone.paint = kRubble * 0.6F;
    ceiling.stone.box({-hole, kRoomHeight, hole}, {kHalfBay, top, kHalfBay}, 0, at({}, Room::yawOf(side)));
  }
  for (int i = -2; i <= 2; ++i) {
    const auto place = static_cast<float>(i);
    ceiling.wood.paint = weathered({0.2F, 0.13F, 0.08F}, random);
    ceiling.iron.paint = {0.1F, 0.1F, 0.1F};
    if (!grate || std::abs(i) == 2)
      ceiling.wood.box({-0.1F, -0.24F, -kHalfBay}, {0.1F, 0, kHalfBay}, 0.02F, at({0.8F * place, kRoomHeight, 0}));
    for (const float yaw : {0.0F, kPi / 2}) {
      const Vec3 bar{0.3F * place, kRoomHeight, 0};
      if (grate) ceiling.iron.box(bar - Vec3{0.025F, 0, hole}, bar + Vec3{0.025F, 0.05F, hole}, 0, at({}, yaw));
    }
  }
  return ceiling;
}

Module makePier() {
  Module pier;
  Random random(5);
  for (int course = 0; course < 8; ++course) {
    const float y = 0.5F * static_cast<float>(course), half = course == 0 ? 0.42F : course % 2 == 0 ? 0.3F : 0.33F;
    pier.stone.paint = weathered(kDressed * 0.9F, random);
    pier.stone.box({-half, y, -0.1F}, {half, y + 0.5F, half - 0.03F}, course == 0 ? 0.06F : 0.03F);
  }
  pier.stone.box({-0.42F, kSpringHeight - 0.22F, -0.1F}, {0.42F, kSpringHeight, 0.48F}, 0.06F);
  return pier;
}

Module makeArch(int bays, Random random) {
  Module arch;
  const Vec2 radii{kHalfBay * static_cast<float>(bays) - 0.38F, bays == 1 ? 1.62F : 1.95F};
  layArch(arch.stone, kUp * kSpringHeight, radii, 0.38F, -0.28F, 0.28F, 6 * bays + 7, random);
  // The wall that the arch carries.
  for (int course = 1; course < 6; ++course) {
    const float y = kCourse * static_cast<float>(course), rise = std::min(y / (radii.y + 0.05F), 1.0F);
    const float inner = (radii.x + 0.05F) * std::sqrt(1 - rise * rise), outer = radii.x + 0.38F;
    for (const float yaw : {0.0F, kPi}) {
      for (const float side : {-1.0F, 1.0F}) {
        const Warp warp = at(kUp * kSpringHeight + heading(yaw) * 0.18F, yaw, {side, 1, 1});
        layCourse(arch.stone, {inner, y}, {outer, y + kCourse}, kRubble, 0.035F, random, warp);
      }
      arch.stone.paint = kMortar;
      arch.stone.box({inner, y, -0.18F}, {outer, y + kCourse, 0.18F}, 0, at(kUp * kSpringHeight, yaw));
    }
  }
  return arch;
}

}  // namespace demo
