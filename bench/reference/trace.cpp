// Ray-traces the direct light of a .glb from its first camera: the picture that a rasteriser with perfect shadows
// would draw. One ray goes through each pixel's centre, so there is no noise and no anti-aliasing. Shading follows
// glTF 2.0 appendix B and KHR_lights_punctual. Not read: textures, skins, morphs, transmission, and any
// interpolation but LINEAR. The file is trusted.

#include <cstdio>
#include <fstream>
#include <numbers>
#include <thread>

#include "world.hpp"

namespace trace {
namespace {

using glm::vec3;

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kShadowRayOffset = 1e-3F;  ///< Metres along the face's normal.

vec3 brdf(const Surface& s, vec3 toEye, vec3 toLight) {
  const vec3 half = glm::normalize(toEye + toLight);
  const float nl = glm::dot(s.normal, toLight), nv = std::abs(glm::dot(s.normal, toEye)), nh = glm::dot(s.normal, half);
  const float a2 = std::pow(std::max(s.roughness, 0.03F), 4.0F), d = nh * nh * (a2 - 1) + 1;
  const float visibility = 0.5F / (nl * std::sqrt(nv * nv * (1 - a2) + a2) + nv * std::sqrt(nl * nl * (1 - a2) + a2));
  const float specular = visibility * a2 / (kPi * d * d);
  const float schlick = std::pow(1 - std::abs(glm::dot(toEye, half)), 5.0F);
  const vec3 dielectric = glm::mix(s.color / kPi, vec3(specular), 0.04F + 0.96F * schlick);
  return glm::mix(dielectric, specular * glm::mix(s.color, vec3(1), schlick), s.metallic);
}

vec3 shade(const World& world, const Surface& s, vec3 toEye, bool shadows) {
  const vec3 shadowOrigin = s.position + s.faceNormal * kShadowRayOffset;
  vec3 radiance = s.emissive;
  for (const Light& light : world.lights()) {
    const vec3 offset = light.directional ? -light.direction : light.position - s.position;
    const float d2 = glm::dot(offset, offset), r2 = light.range * light.range;
    if (d2 >= r2 || glm::dot(s.normal, offset) <= 0) continue;
    const vec3 toLight = offset / std::sqrt(d2);
    const float cone = glm::clamp(-glm::dot(toLight, light.direction) * light.coneScale + light.coneOffset, 0.0F, 1.0F);
    if (cone == 0) continue;
    if (shadows && world.caster().blocked(shadowOrigin, toLight, light.directional ? kFar : std::sqrt(d2))) continue;
    radiance += light.intensity * cone * cone * (1 - (d2 / r2) * (d2 / r2)) / d2 * glm::dot(s.normal, toLight) *
                brdf(s, toEye, toLight);
  }
  return radiance;
}

/// Rows from the bottom, as PFM has them.
std::vector<vec3> draw(const World& world, int width, int height, bool shadows) {
  std::vector<vec3> pixels(static_cast<std::size_t>(width) * height, vec3(0));
  const Camera& camera = world.camera();
  const int workers = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  const float scale = std::tan(camera.verticalFov / 2) / height;
  const auto drawRows = [&](int first) {
    for (int y = first; y < height; y += workers) {
      for (int x = 0; x < width; ++x) {
        const vec3 onFilm((2 * x + 1 - width) * scale, (2 * y + 1 - height) * scale, -1);
        const vec3 direction = glm::normalize(glm::mat3(camera.toWorld) * onFilm);
        const std::optional<Surface> surface = world.firstSurface(camera.toWorld[3], direction);
        if (surface) pixels[static_cast<std::size_t>(y) * width + x] = shade(world, *surface, -direction, shadows);
      }
    }
  };
  std::vector<std::jthread> threads(workers);
  for (int i = 0; i < workers; ++i) threads[i] = std::jthread(drawRows, i);
  threads.clear();
  return pixels;
}

void savePfm(const std::string& path, int width, int height, const std::vector<vec3>& pixels) {
  std::ofstream file(path, std::ios::binary);
  file << "PF\n" << width << ' ' << height << "\n-1.0\n";
  file.write(reinterpret_cast<const char*>(pixels.data()), static_cast<std::streamsize>(pixels.size() * sizeof(vec3)));
  if (!file.flush()) throw std::runtime_error(path + " cannot be written");
}

}  // namespace
}  // namespace trace

int main(int count, char** arguments) {
  int width = 0, height = 0;
  float seconds = 0;
  const bool shadows = count != 6 || std::string_view(arguments[5]) != "--no-shadows";
  if (count != (shadows ? 5 : 6) || std::sscanf(arguments[3], "%dx%d", &width, &height) != 2 || width < 1 ||
      height < 1 || std::sscanf(arguments[4], "%f", &seconds) != 1) {
    std::fputs("usage: sconce-trace SCENE.glb OUT.pfm WIDTHxHEIGHT SECONDS [--no-shadows]\n", stderr);
    return 2;
  }
  try {
    const trace::World world(arguments[1], seconds);
    trace::savePfm(arguments[2], width, height, trace::draw(world, width, height, shadows));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sconce-trace: %s: %s\n", arguments[1], error.what());
    return 1;
  }
}
