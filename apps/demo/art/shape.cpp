#include "art/shape.hpp"

namespace demo {

Warp at(Vec3 position, float yaw, Vec3 scale) {
  return [=](Vec3 p) { return position + turned({p.x * scale.x, p.y * scale.y, p.z * scale.z}, yaw); };
}

Warp along(Vec3 from, Vec3 to) {
  const Vec3 y = unit(to - from), z = unit(cross(std::abs(y.x) < 0.9F ? Vec3{1, 0, 0} : kUp, y)), x = cross(y, z);
  return [=](Vec3 p) { return from + x * p.x + y * p.y + z * p.z; };
}

void Shape::vertex(Vec3 position, Vec3 normal, Vec3 projection) {
  const auto [x, y, z] = position * 0.5F;
  const Vec3 lean{std::abs(projection.x), std::abs(projection.y), std::abs(projection.z)};
  mesh.positions.push_back(position);
  mesh.normals.push_back(normal);
  mesh.uv0.push_back(lean.y > std::max(lean.x, lean.z) ? Vec2{x, z} : lean.x > lean.z ? Vec2{z, y} : Vec2{x, y});
  mesh.colors.push_back({std::min(paint.r, 1.0F), std::min(paint.g, 1.0F), std::min(paint.b, 1.0F), 1});
  joints.push_back(joint);
}

void Shape::face(std::vector<Vec3> corners, Vec3 inside, const Warp& warp) {
  for (Vec3& corner : corners) corner = warp(corner);
  Vec3 normal = unit(cross(corners[2] - corners[0], corners.back() - corners[1]));
  if (corners.size() == 3) normal = unit(cross(corners[1] - corners[0], corners[2] - corners[0]));
  if (normal == Vec3{}) return;
  if (dot(normal, corners[0] - warp(inside)) < 0) {
    std::ranges::reverse(corners);
    normal = normal * -1;
  }
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const Vec3 corner : corners) vertex(corner, normal, normal);
  for (std::uint32_t i = 2; i < corners.size(); ++i)
    mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
}

void Shape::box(Vec3 min, Vec3 max, float bevel, const Warp& warp) {
  const Vec3 center = mix(min, max, 0.5F), half = max - center;
  for (int axis = 0; axis < 3; ++axis) {
    // A corner of one of the six faces. Signs and faces are counted from `axis` on.
    const auto corner = [&](int onFace, float a, float b, float c) {
      const std::array signs{a, b, c};
      const auto part = [&](int world, float size) {
        const int own = (world + 3 - axis) % 3;
        return signs[own] * (own == onFace ? size : size - bevel);
      };
      return center + Vec3{part(0, half.x), part(1, half.y), part(2, half.z)};
    };
    for (const float a : {-1.0F, 1.0F}) {
      face({corner(0, a, -1, -1), corner(0, a, 1, -1), corner(0, a, 1, 1), corner(0, a, -1, 1)}, center, warp);
      if (bevel == 0) continue;
      for (const float b : {-1.0F, 1.0F}) {
        face({corner(0, a, b, -1), corner(0, a, b, 1), corner(1, a, b, 1), corner(1, a, b, -1)}, center, warp);
        if (axis > 0) continue;
        for (const float c : {-1.0F, 1.0F})
          face({corner(0, a, b, c), corner(1, a, b, c), corner(2, a, b, c)}, center, warp);
      }
    }
  }
}

void Shape::stone(Vec2 min, Vec2 max, float height, Random& random, const Warp& warp) {
  const Vec3 middle{(min.x + max.x) / 2, (min.y + max.y) / 2, -1};
  const std::array<Vec3, 4> base{{{min.x, min.y, 0}, {max.x, min.y, 0}, {max.x, max.y, 0}, {min.x, max.y, 0}}};
  std::vector<Vec3> top;
  top.reserve(base.size());
  for (const Vec3 corner : base) {
    top.push_back(corner + Vec3{std::copysign(random.between(0.015F, 0.045F), middle.x - corner.x),
                                std::copysign(random.between(0.015F, 0.04F), middle.y - corner.y),
                                height * random.between(0.8F, 1.2F)});
  }
  face(top, middle, warp);
  for (std::size_t i = 0; i < 4; ++i) face({base[i], base[(i + 1) % 4], top[(i + 1) % 4], top[i]}, middle, warp);
}

void Shape::lathe(const std::vector<Vec2>& outline, const Warp& warp, int sides) {
  const auto point = [&](std::size_t ring, float side, float minRadius = 0) {
    const Vec3 outward = heading(2 * kPi * side / static_cast<float>(sides));
    return warp(outward * std::max(outline[ring].x, minRadius) + kUp * outline[ring].y);
  };
  const auto normal = [&](std::size_t ring, float side) {
    const Vec3 rise = point(std::min(ring + 1, outline.size() - 1), side) - point(ring - (ring > 0 ? 1 : 0), side);
    return unit(cross(point(ring, side + 1, 0.001F) - point(ring, side - 1, 0.001F), rise));
  };
  for (std::size_t ring = 1; ring < outline.size(); ++ring) {
    if (outline[ring] == outline[ring - 1]) continue;
    for (int i = 0; i < sides; ++i) {
      const auto side = static_cast<float>(i);
      const auto first = static_cast<std::uint32_t>(mesh.positions.size());
      const Vec3 projection = normal(ring, side + 0.5F) + normal(ring - 1, side + 0.5F);
      for (const std::size_t r : {ring - 1, ring}) {
        for (const float s : {side, side + 1}) vertex(point(r, s), normal(r, s), projection);
      }
      mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 3, first, first + 3, first + 2});
    }
  }
}

void Shape::ball(Vec3 center, Vec3 radii, int sides) {
  std::vector<Vec2> outline;
  for (int ring = 0, rings = sides / 2; ring <= rings; ++ring) {
    const float angle = kPi * static_cast<float>(ring) / static_cast<float>(rings);
    outline.push_back({std::abs(std::sin(angle)), -std::cos(angle)});
  }
  lathe(outline, at(center, 0, radii), sides);
}

void Shape::limb(Vec3 from, Vec3 to, float startRadius, float endRadius, float bulge) {
  const float size = length(to - from);
  lathe({{0, -0.8F * startRadius},
         {startRadius, 0},
         {bulge * (2 * startRadius + endRadius) / 3, size / 3},
         {endRadius, size},
         {0, size + 0.8F * endRadius}},
        along(from, to), startRadius > 0.05F ? 16 : 8);
}

}  // namespace demo
