// Times debug lines at 1920x1080, half of them behind a wall: sconce-bench-lines [FRAMES]
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <random>

#include <sconce/sconce.hpp>

namespace {

using namespace sconce;

constexpr std::size_t kLines = 100'000;

/// In view at about 10 m, where a metre is 100 pixels.
std::vector<Vec3> randomEnds(float metres) {
  std::mt19937 random;
  std::uniform_real_distribution<float> any(-1, 1);
  std::vector<Vec3> ends;
  while (ends.size() < 2 * kLines) {
    const Vec3 from{8 * any(random), 4.5F * any(random), any(random) - 10};
    const float angle = 3.1416F * any(random);
    ends.insert(ends.end(), {from, from + Vec3{std::cos(angle), std::sin(angle), 0} * metres});
  }
  return ends;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void measure(const char* name, View& view, const Camera& camera, int frames, const std::function<void()>& addLines) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> adding, drawing, pass;
  for (int frame = 0; frame < frames; ++frame) {
    const Clock::time_point start = Clock::now();
    addLines();
    adding.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    view.draw(camera);
    view.wait();
    const Statistics& statistics = view.statistics();
    const auto lines = std::ranges::find(statistics.passes, "debug lines", &PassTime::name);
    drawing.push_back(statistics.cpuMs);
    pass.push_back(lines == statistics.passes.end() ? 0 : lines->milliseconds);
  }
  std::printf("%-38s %10.3f %12.3f %10.3f\n", name, median(adding), median(drawing), median(pass));
}

}  // namespace

int main(int argumentCount, char** arguments) try {
  const int frames = std::max(argumentCount > 1 ? std::stoi(arguments[1]) : 200, 1);
  Scene scene;
  const Mesh wall = scene.addMesh({.positions = {{-99, -99, -10}, {99, -99, -10}, {0, 99, -10}}});
  scene.addInstance(wall, scene.addMaterial());
  const Camera camera = scene.addCamera();
  Renderer renderer(scene);
  View view(renderer, {1920, 1080});
  const DebugDrawer& drawer = view.debug();
  const std::vector<Vec3> ends = randomEnds(0.5F), longEnds = randomEnds(3);

  std::printf("%s, median ms\n%-38s %10s %12s %10s\n", renderer.deviceName().c_str(), "", "CPU, calls", "CPU, frame",
              "GPU, lines");
  measure("no lines", view, camera, frames, [] {});
  measure("100,000 of 50 px, a call each", view, camera, frames, [&] {
    for (std::size_t i = 0; i < ends.size(); i += 2) drawer.line(ends[i], ends[i + 1], {255, 200, 0});
  });
  measure("100,000 of 50 px, one call", view, camera, frames, [&] { drawer.lines(ends, {255, 200, 0}); });
  measure("100,000 of 300 px, one call, on top", view, camera, frames, [&] {
    drawer.lines(longEnds, {255, 200, 0}, {.onTop = true});
  });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
