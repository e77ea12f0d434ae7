#include "art/kit.hpp"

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

void addTexel(Image& image, Vec3 value) {
  for (const float part : {value.x, value.y, value.z, 1.0F})
    image.rgba.push_back(static_cast<std::uint8_t>(255 * std::clamp(part, 0.0F, 1.0F)));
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

}  // namespace demo
