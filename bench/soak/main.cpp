// Edits a scene, its views and their settings at random for many frames, with every feature. Ten times it takes all its
// additions out again, checks that none is left, and prints the memory in use. At the end it compares its pictures with
// a new renderer's.
//
//     sconce-soak FRAMES LEVEL MODEL... [--seed N] [--size WxH] [--set KEY=VALUE]... [--validate]

#include <unistd.h>

#include <atomic>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <numeric>

#include "view_edits.hpp"

namespace sconce::soak {
namespace {

struct Options {
  int frames = 0;
  std::filesystem::path level;
  std::vector<std::filesystem::path> models;
  unsigned seed = 1;
  Size size{1280, 720};
  RendererOptions renderer;
};

Options parseOptions(const std::vector<std::string>& words) {
  Options options;
  std::vector<std::string> plain;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const std::string value = word != "--validate" && word.starts_with("--") && i + 1 < words.size() ? words[++i] : "";
    if (word == "--validate") {
      options.renderer.validate = true;
    } else if (word == "--seed") {
      options.seed = std::stoul(value);
    } else if (word == "--size") {
      options.size = {std::stoi(value), std::stoi(value.substr(value.find('x') + 1))};
    } else if (word == "--set") {
      options.renderer.settings.set(value.substr(0, value.find('=')), value.substr(value.find('=') + 1));
    } else if (word.starts_with("--")) {
      throw std::invalid_argument("there is no option " + word);
    } else {
      plain.push_back(word);
    }
  }
  if (plain.size() < 3) {
    throw std::invalid_argument(
        "usage: sconce-soak FRAMES LEVEL MODEL... [--seed N] [--size WxH] [--set KEY=VALUE]... [--validate]");
  }
  options.frames = std::stoi(plain[0]);
  options.level = plain[1];
  options.models.assign(plain.begin() + 2, plain.end());
  return options;
}

double residentMb() {
  double total = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

std::array<std::size_t, 9> censusOf(const Scene& scene) {
  const SceneCounts counts = scene.counts();
  return {counts.meshes, counts.materials,          counts.textures,         counts.nodes,         counts.instances,
          counts.lights, scene.fogVolumes().size(), scene.emitters().size(), scene.decals().size()};
}

void drawStill(View& view, const Camera& camera) {
  constexpr int kFrames = 4;
  view.cut();
  for (int frame = 0; frame < kFrames; ++frame) view.draw(camera);
}

double meanRadiance(View& view) {
  const std::vector<float> rgb = view.radiance().rgb;
  return std::accumulate(rgb.begin(), rgb.end(), 0.0) / static_cast<double>(rgb.size());
}

/// Bounce light has noise of its own in each renderer, so only its mean is compared. Direct light must be the same.
bool agreesWithANewRenderer(const Scene& scene, const Camera& camera, View& soaked, const RendererOptions& options) {
  constexpr double kMeanTolerance = 0.05;
  Renderer renderer(scene, options);
  View fresh(renderer, soaked.size());
  for (View* view : {&soaked, &fresh}) drawStill(*view, camera);
  const double mean = meanRadiance(soaked), expectedMean = meanRadiance(fresh);

  for (View* view : {&soaked, &fresh}) {
    Settings direct = view->settings();
    direct.ambient = 0;
    direct.gi = Gi::kAuto;
    direct.antiAliasing = AntiAliasing::kOff;
    view->setSettings(direct);
    drawStill(*view, camera);
  }
  const Image picture = soaked.picture(), expected = fresh.picture();
  int differing = 0;
  for (std::size_t i = 0; i < picture.rgba.size(); ++i)
    differing += std::abs(picture.rgba[i] - expected.rgba[i]) > 1 ? 1 : 0;

  std::printf("%s: the mean is %.4g nits, and a new renderer's %.4g. In direct light %d values differ by over 1/255\n",
              renderer.deviceName().c_str(), mean, expectedMean, differing);
  if (differing > 0) {
    saveImage(picture, "soaked.png");
    saveImage(expected, "fresh.png");
    std::puts("The two are soaked.png and fresh.png");
  }
  return differing == 0 && std::abs(mean - expectedMean) <= kMeanTolerance * expectedMean;
}

bool run(const Options& options) {
  Scene scene;
  const Model level = scene.load(options.level);
  level.place().animator().playAll();
  if (scene.cameras().empty()) throw std::invalid_argument("the level has no camera");
  const Camera camera = scene.cameras().front();
  Renderer renderer(scene, options.renderer);
  View view(renderer, options.size);
  Dice dice(options.seed);
  SceneEdits sceneEdits(scene, level, options.models, dice);
  ViewEdits viewEdits(scene, renderer, view, dice);
  const auto census = censusOf(scene);

  const int lap = std::max(options.frames / 10, 1);
  for (int frame = 1; frame <= options.frames; ++frame) {
    scene.advance(1.0 / 60);
    sceneEdits.step(camera.worldPosition());
    viewEdits.step(camera.worldPosition(), sceneEdits.screen());
    view.draw(camera);
    if (frame % lap != 0 || frame == options.frames) continue;
    sceneEdits.tidy();
    viewEdits.tidy();
    if (censusOf(scene) != census) throw std::runtime_error("the scene does not hold what it began with");
    drawStill(view, camera);
    std::printf("frame %d: CPU %.0f MB, GPU %.0f MB\n", frame, residentMb(), view.statistics().gpuMemoryMb);
    std::fflush(stdout);
  }

  // The last lap's additions stay for the comparison, but for what only the old renderer knows.
  viewEdits.tidy();
  sceneEdits.dropRendererState();
  return agreesWithANewRenderer(scene, camera, view, options.renderer);
}

}  // namespace
}  // namespace sconce::soak

int main(int count, char** words) try {
  sconce::soak::Options options = sconce::soak::parseOptions({words + 1, words + count});
  std::atomic<int> errors = 0;
  options.renderer.log = [&](sconce::LogLevel level, std::string_view line) {
    if (level == sconce::LogLevel::kError) ++errors;
    std::fprintf(stderr, "%s\n", std::string(line).c_str());
  };
  return sconce::soak::run(options) && errors == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
