#include "scene/light_behaviour.hpp"

#include <cmath>
#include <numbers>

namespace sconce {
namespace {

/// From 0 to 1, by the finaliser of SplitMix64.
double hashToUnit(std::uint32_t seed, std::uint32_t step) {
  std::uint64_t bits = ((std::uint64_t{seed} << 32) | step) + 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

double valueNoise(std::uint32_t seed, double x) {
  // Each seed has its own phase, or all lights would reach their extremes at the same moments.
  x = std::fmod(x + hashToUnit(~seed, 0), 0x1p32);
  const auto step = static_cast<std::uint32_t>(x);
  const double t = x - step;
  return std::lerp(hashToUnit(seed, step), hashToUnit(seed, step + 1), t * t * (3 - 2 * t));
}

}  // namespace

Color fadedColor(const Fade& fade, Color to, double time) {
  if (time >= fade.end) return to;
  const auto t = static_cast<float>((time - fade.start) / (fade.end - fade.start));
  return {std::lerp(fade.from.r, to.r, t), std::lerp(fade.from.g, to.g, t), std::lerp(fade.from.b, to.b, t)};
}

float pulseFactor(const Pulse& pulse, double time) {
  if (pulse.depth == 0) return 1;
  const double angle = 2 * std::numbers::pi * (time * pulse.frequency + pulse.phase);
  return static_cast<float>(1 - pulse.depth * (1 - std::cos(angle)) / 2);
}

float flickerFactor(const Flicker& flicker, double time) {
  if (flicker.depth == 0) return 1;
  const double x = time * flicker.frequency;
  const double noise = 0.7 * valueNoise(flicker.seed, x) + 0.3 * valueNoise(flicker.seed ^ 0x5BD1E995, x * 2.3);
  return static_cast<float>(1 - flicker.depth * noise);
}

}  // namespace sconce
