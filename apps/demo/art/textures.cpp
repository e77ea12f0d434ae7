#include "art/textures.hpp"

namespace demo {
namespace {

constexpr int kGrainSide = 512;

/// Adds smooth noise that repeats after so many cells.
void addOctave(std::vector<float>& heights, int cells, float strength, Random& random) {
  std::vector<float> lattice(static_cast<std::size_t>(cells) * cells);
  for (float& value : lattice) value = random.between(-strength, strength);
  const int span = kGrainSide / cells;
  const auto blend = [span](float a, float b, int texel) {
    const float t = static_cast<float>(texel % span) / static_cast<float>(span);
    return a + (b - a) * t * t * (3 - 2 * t);
  };
  for (int y = 0; y < kGrainSide; ++y) {
    const float *above = &lattice[y / span * cells], *below = &lattice[(y / span + 1) % cells * cells];
    for (int x = 0; x < kGrainSide; ++x) {
      const int left = x / span, right = (left + 1) % cells;
      heights[y * kGrainSide + x] += blend(blend(above[left], above[right], x), blend(below[left], below[right], x), y);
    }
  }
}

void addTexel(Image& image, Vec3 value, float alpha = 1) {
  for (const float part : {value.x, value.y, value.z, alpha})
    image.rgba.push_back(static_cast<std::uint8_t>(255 * std::clamp(part, 0.0F, 1.0F)));
}

/// `shade` takes a distance from the middle, which is 1 at the edges, and an angle. It gives a grey and an alpha.
template <class Shader>
Image paintRound(const Shader& shade) {
  constexpr int kSide = 256;
  Image image{{kSide, kSide}};
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const float x = static_cast<float>(2 * column + 1) / kSide - 1, y = static_cast<float>(2 * row + 1) / kSide - 1;
      const auto [grey, alpha] = shade(std::hypot(x, y), std::atan2(x, y));
      addTexel(image, {grey, grey, grey}, alpha);
    }
  }
  return image;
}

}  // namespace

Grain makeGrain() {
  Random random(1);
  std::vector<float> heights(static_cast<std::size_t>(kGrainSide) * kGrainSide);
  for (int cells = 4; cells <= 256; cells *= 2)
    addOctave(heights, cells, 2 / std::pow(static_cast<float>(cells), 0.7F), random);
  // Terraces look like flakes that have split off.
  const auto heightAt = [&](int x, int y) {
    const float height = heights[y % kGrainSide * kGrainSide + x % kGrainSide];
    return height + 0.045F * std::sin(16 * height);
  };

  Grain grain{{{kGrainSide, kGrainSide}}, {{kGrainSide, kGrainSide}}};
  for (int y = 0; y < kGrainSide; ++y) {
    for (int x = 0; x < kGrainSide; ++x) {
      const float height = heightAt(x, y), shade = 0.87F + 0.12F * height;
      const Vec3 normal = unit({height - heightAt(x + 1, y), heightAt(x, y + 1) - height, 0.3F});
      addTexel(grain.color, {shade, shade, shade});
      addTexel(grain.normal, normal * 0.5F + Vec3{0.5F, 0.5F, 0.5F});
    }
  }
  return grain;
}

Image makeRose() {
  // Few panes and wide bars, since a line of sight averages all the shafts that it crosses.
  constexpr float kPetals = 6, kSharpness = 50;
  return paintRound([](float radius, float angle) {
    const float offAxis = std::remainder(angle, 2 * kPi / kPetals);
    const float along = radius * std::cos(offAxis), across = radius * std::sin(offAxis);
    // A petal is a drop: a circle, and a tail that narrows towards the middle.
    const float nearest = std::clamp(along, 0.42F, 0.8F);
    const float petal = 0.32F * (nearest - 0.36F) - std::hypot(along - nearest, across), eye = 0.13F - radius;
    return Vec2{0.5F + kSharpness * std::max(petal, eye), 1};
  });
}

Image makeSoot() {
  return paintRound([](float radius, float angle) {
    const float rays = 0.5F * std::sin(7 * angle) + 0.3F * std::sin(12 * angle + 1) + 0.2F * std::sin(29 * angle);
    return Vec2{1, 2.2F * (1 - radius / (0.8F + 0.18F * rays))};
  });
}

Image makeEmbers() {
  return paintRound([](float radius, float angle) {
    const float x = 30 * radius * std::cos(angle), y = 30 * radius * std::sin(angle);
    const float specks = std::sin(x + 2 * std::sin(0.7F * y)) * std::sin(y + 2 * std::sin(0.9F * x));
    return Vec2{1 - 3.5F * radius + 0.4F * specks * std::max(1 - 2 * radius, 0.0F), 1};
  });
}

}  // namespace demo
