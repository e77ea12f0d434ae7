// Times the tracing service and Embree on the same rays, one for each pixel of a level's view.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <thread>

#include <sconce/sconce.hpp>

#include "core/convert.hpp"
#include "core/parallel_for.hpp"
#include "rays/embree_twin.hpp"
#include "render/ray_batch.hpp"
#include "render/view_state.hpp"

namespace {

using namespace sconce;
using render::RayBatch;

constexpr float kFar = 1e30F, kShadowRayLength = 1, kLift = 1e-3F;

/// In blocks of 8 x 4 pixels, as a pass would order them.
RayBatch cameraRays(const Camera& camera, Size size) {
  RayBatch batch{toGlm(camera.worldPosition())};
  for (int top = 0; top < size.height; top += 4) {
    for (int i = 0; i < 4 * size.width; ++i) {
      const glm::vec2 point = glm::vec2(glm::ivec2(i / 32 * 8 + i % 8, top + i / 8 % 4)) + 0.5F;
      batch.rays.push_back({glm::vec3(0), kFar, toGlm(camera.rayThrough({point.x, point.y}, size).direction)});
    }
  }
  return batch;
}

/// From where the camera's rays end, in directions spread by the cosine.
RayBatch bounceRays(const RayBatch& primary, const trace::EmbreeTwin& embree) {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp)
  std::normal_distribution<float> normal;
  RayBatch batch{primary.eye};
  for (const render::TracedRay& ray : primary.rays) {
    const auto hit = embree.nearestHit(primary.eye, ray.direction);
    if (!hit) continue;
    const glm::vec3 onSphere = glm::normalize(glm::vec3{normal(random), normal(random), normal(random)});
    batch.rays.push_back(
        {ray.direction * hit->distance + hit->normal * kLift, kFar, glm::normalize(hit->normal * 1.001F + onSphere)});
  }
  return batch;
}

double embreeMilliseconds(const trace::EmbreeTwin& embree, const RayBatch& batch, std::vector<std::uint8_t>& hit) {
  constexpr std::size_t kChunk = 4096;
  const auto start = std::chrono::steady_clock::now();
  parallelFor((hit.size() + kChunk - 1) / kChunk, [&](std::size_t chunk) {
    for (std::size_t i = chunk * kChunk; i < std::min(hit.size(), (chunk + 1) * kChunk); ++i) {
      const render::TracedRay& ray = batch.rays[i];
      const glm::vec3 origin = batch.eye + ray.origin;
      hit[i] = static_cast<std::uint8_t>(batch.visibilityAlone ? embree.blocked(origin, ray.direction, ray.reach)
                                                               : embree.nearestHit(origin, ray.direction).has_value());
    }
  });
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void report(const char* name, render::RenderCore& core, const trace::EmbreeTwin& embree, RayBatch batch) {
  constexpr double kWarmingMilliseconds = 400;
  batch.repeats = 1 + static_cast<int>(kWarmingMilliseconds / render::traceBatch(core, batch).milliseconds);
  const render::TracedBatch ours = render::traceBatch(core, batch);
  std::vector<std::uint8_t> theirs(batch.rays.size());
  const double theirTime =
      std::min(embreeMilliseconds(embree, batch, theirs), embreeMilliseconds(embree, batch, theirs));
  std::size_t agreed = 0;
  for (std::size_t i = 0; i < theirs.size(); ++i)
    agreed += (ours.hits[i].instance != kNone) == (theirs[i] != 0) ? 1 : 0;
  const double thousands = static_cast<double>(theirs.size()) / 1e3;
  std::printf("%-13s %8.2f M rays/s; Embree on %u threads %6.1f; %.3f%% agree\n", name, thousands / ours.milliseconds,
              std::thread::hardware_concurrency(), thousands / theirTime,
              100.0 * static_cast<double>(agreed) / static_cast<double>(theirs.size()));
}

void run(const char* level, Size size) {
  Scene scene;
  scene.load(level).place();
  const Camera camera = scene.cameras().at(0);
  Renderer renderer(scene);
  View view(renderer, size);
  view.draw(camera);
  render::RenderCore& core = *render::RendererAccess::core(renderer);
  const trace::EmbreeTwin embree(core.reader.data());

  const RayBatch primary = cameraRays(camera, size);
  RayBatch bounces = bounceRays(primary, embree);
  report("coherent", core, embree, primary);
  report("diffuse", core, embree, bounces);
  bounces.visibilityAlone = true;
  for (render::TracedRay& ray : bounces.rays) ray.reach = kShadowRayLength;
  report("short shadow", core, embree, bounces);
}

}  // namespace

int main(int count, char** arguments) {
  Size size{1920, 1080};
  if (count < 2 || count > 3 || (count == 3 && std::sscanf(arguments[2], "%dx%d", &size.width, &size.height) != 2)) {
    std::fputs("usage: sconce-bench-rays LEVEL [WIDTHxHEIGHT]\n", stderr);
    return 2;
  }
  try {
    run(arguments[1], size);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
