#pragma once

#include <random>
#include <unordered_map>

#include "shading.hpp"

namespace trace {

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  /// From 0 up to 1.
  float operator()() { return static_cast<float>(engine_() >> 8) / (1 << 24); }
  std::size_t below(std::size_t count) { return engine_() % count; }

 private:
  std::mt19937 engine_;
};

/// Finds the lights that may reach a point.
class LightGrid {
 public:
  explicit LightGrid(const std::vector<Light>& lights);
  [[nodiscard]] const std::vector<const Light*>& near(glm::vec3 point) const;

 private:
  std::unordered_map<std::int64_t, std::vector<const Light*>> cells_;
  std::vector<const Light*> everywhere_;
};

/// White and even. It dims the way to the eye, and scatters the light of lamps and suns once.
struct Fog {
  float density = 0, anisotropy = 0;
};

/// Monte Carlo estimates of what `directLight` leaves out: bounces, emissive surfaces, an even sky and fog.
class Paths {
 public:
  Paths(const World& world, int bounces, float skyNits)
      : world_(world), grid_(world.lights()), bounces_(bounces), skyNits_(skyNits) {}

  /// Of one path.
  glm::vec3 indirectLight(Surface surface, glm::vec3 toEye, Random& random) const;
  /// From the point that has that `share` of the opacity of a ray's first `metres`.
  glm::vec3 scatteredLight(const Fog& fog, glm::vec3 eye, glm::vec3 direction, float metres, float share,
                           Random& random) const;

 private:
  glm::vec3 sampleLights(const Surface& surface, glm::vec3 toEye, Random& random) const;
  /// The diffuse lobe's share alone: specular rays find emitters by hitting them.
  glm::vec3 sampleEmitters(const Surface& surface, glm::vec3 toEye, Random& random) const;

  const World& world_;
  LightGrid grid_;
  int bounces_;
  float skyNits_;
};

}  // namespace trace
