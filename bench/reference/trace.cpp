// Ray-traces a .glb: the picture that a perfect renderer would draw. One ray goes through each pixel's centre, so there
// is no anti-aliasing. Direct light has no noise; bounces and fog do. Not read: textures, skins, morphs, transmission,
// and any interpolation but LINEAR. The file is trusted.

#include <cstdio>
#include <fstream>
#include <map>
#include <thread>

#include "paths.hpp"

namespace trace {
namespace {

using glm::vec3;

constexpr const char* kUsage = R"(usage: sconce-trace SCENE.glb OUT.pfm WIDTHxHEIGHT SECONDS [options]
  --no-shadows
  --camera NAME    default: the first
  --bounces N      default 0. Above 0, emissive surfaces and the sky light the scene too
  --sky NITS       the same from all directions; the background stays black
  --fog DENSITY    white and even; extinction per metre
  --anisotropy G   of the fog; default 0
  --samples N      paths for each pixel; default 256
)";

struct Job {
  int width = 0, height = 0;
  float seconds = 0;
  bool shadows = true;
  std::map<std::string, std::string> options{{"--camera", ""}, {"--bounces", "0"},    {"--sky", "0"},
                                             {"--fog", "0"},   {"--anisotropy", "0"}, {"--samples", "256"}};
};

std::optional<Job> jobOf(std::span<char*> words) {
  Job job;
  if (words.size() < 5 || std::sscanf(words[3], "%dx%d", &job.width, &job.height) != 2 || job.width < 1 ||
      job.height < 1 || std::sscanf(words[4], "%f", &job.seconds) != 1)
    return std::nullopt;
  for (std::size_t i = 5; i < words.size(); ++i) {
    const auto option = job.options.find(words[i]);
    if (std::string_view(words[i]) == "--no-shadows") {
      job.shadows = false;
    } else if (option != job.options.end() && i + 1 < words.size()) {
      option->second = words[++i];
    } else {
      return std::nullopt;
    }
  }
  return job;
}

/// Rows from the bottom, as PFM has them.
std::vector<vec3> draw(const World& world, const Job& job) {
  const int bounces = std::stoi(job.options.at("--bounces"));
  const int samples = std::stoi(job.options.at("--samples"));
  const Fog fog{std::stof(job.options.at("--fog")), std::stof(job.options.at("--anisotropy"))};
  const Paths paths(world, bounces, std::stof(job.options.at("--sky")));
  const Camera& camera = world.camera();
  const auto radianceAlong = [&](vec3 direction, Random& random) {
    const vec3 eye = camera.toWorld[3];
    const std::optional<Surface> surface = world.firstSurface(eye, direction);
    const float metres = surface ? glm::distance(eye, surface->position) : kFar,
                share = 1.F / static_cast<float>(samples);
    vec3 radiance(0), scattered(0);
    if (surface) radiance = surface->emissive + directLight(world, *surface, -direction, job.shadows);
    for (int i = 0; surface && bounces > 0 && i < samples; ++i)
      radiance += paths.indirectLight(*surface, -direction, random) * share;
    for (int i = 0; fog.density > 0 && i < samples; ++i)
      scattered += paths.scatteredLight(fog, eye, direction, metres,
                                        (static_cast<float>(i) + 0.999F * random()) * share, random) *
                   share;
    return radiance * std::exp(-fog.density * metres) + scattered;
  };

  std::vector<vec3> pixels(static_cast<std::size_t>(job.width) * job.height);
  const int workers = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  const float scale = std::tan(camera.verticalFov / 2) / job.height;
  const auto drawRows = [&](int first) {
    for (int y = first; y < job.height; y += workers) {
      Random random(y);
      for (int x = 0; x < job.width; ++x) {
        const vec3 onFilm((2 * x + 1 - job.width) * scale, (2 * y + 1 - job.height) * scale, -1);
        pixels[static_cast<std::size_t>(y) * job.width + x] =
            radianceAlong(glm::normalize(glm::mat3(camera.toWorld) * onFilm), random);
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

int main(int count, char** arguments) try {
  const std::optional<trace::Job> job = trace::jobOf({arguments, static_cast<std::size_t>(count)});
  if (!job) {
    std::fputs(trace::kUsage, stderr);
    return 2;
  }
  const trace::World world(arguments[1], job->seconds, job->options.at("--camera"));
  trace::savePfm(arguments[2], job->width, job->height, trace::draw(world, *job));
} catch (const std::exception& error) {
  std::fprintf(stderr, "sconce-trace: %s: %s\n", arguments[1], error.what());
  return 1;
}
