// A banner of 8,192 triangles that the game moves in every frame, with what that costs the CPU.
// sconce-example-cloth cloth.png [WIDTH [FRAMES]]
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>

#include <sconce/sconce.hpp>

#include "cube.hpp"

namespace {

constexpr std::uint32_t kSide = 65;  // Vertices.

/// Stands in for the game's own simulation.
void wave(std::vector<sconce::Vec3>& positions, float seconds) {
  for (std::uint32_t i = 0; i < positions.size(); ++i) {
    const std::uint32_t row = i / kSide;
    const float u = static_cast<float>(i % kSide) / (kSide - 1), v = static_cast<float>(row) / (kSide - 1);
    positions[i] = {2 * u - 1, 0.8F + 1.3F * v - 0.2F * u * u, 0.22F * u * std::sin(13 * u + 4 * v - 6 * seconds)};
  }
}

sconce::MeshDesc banner() {
  sconce::MeshDesc desc{.positions = std::vector<sconce::Vec3>(std::size_t{kSide} * kSide), .updatable = true};
  wave(desc.positions, 0);
  for (std::uint32_t i = 0; i < kSide * (kSide - 1); ++i) {
    if (i % kSide + 1 < kSide)
      desc.indices.insert(desc.indices.end(), {i, i + 1, i + kSide + 1, i, i + kSide + 1, i + kSide});
  }
  return desc;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("give a .png to write");
  const int width = argc > 2 ? std::stoi(argv[2]) : 960, frames = argc > 3 ? std::max(std::stoi(argv[3]), 1) : 30;
  sconce::Scene scene;
  const sconce::Mesh box = scene.addMesh(cube());
  const sconce::Material stone = scene.addMaterial({.baseColor = {0.4F, 0.4F, 0.4F}, .roughness = 0.9F});
  scene.addInstance(box, stone, {.position = {0, -1, 0}, .scale = {20, 1, 20}});
  scene.addInstance(box, stone, {.position = {-1.02F, 1.1F, 0}, .scale = {0.02F, 1.1F, 0.02F}});
  scene.addLight({.transform = {.position = {-2.5F, 4, 1.5F}}, .intensity = 200});
  const sconce::Camera camera = scene.addCamera(sconce::lookAt({1, 2.2F, 3}, {0.3F, 1, 0}));

  sconce::MeshDesc desc = banner();
  const sconce::Mesh cloth = scene.addMesh(desc);
  scene.addInstance(cloth,
                    scene.addMaterial({.baseColor = {0.6F, 0.05F, 0.04F}, .roughness = 0.7F, .doubleSided = true}));

  sconce::Renderer renderer(scene);
  sconce::View view(renderer, {width, width * 9 / 16});
  const auto median = [](std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
  };
  for (const bool waves : {false, true}) {
    std::vector<double> updates, draws;
    for (int frame = 0; frame < frames; ++frame) {
      scene.advance(1.0 / 60);
      wave(desc.positions, static_cast<float>(scene.time()));
      const auto start = std::chrono::steady_clock::now();
      if (waves) cloth.update(desc.positions);
      updates.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
      view.draw(camera);
      view.wait();
      draws.push_back(view.statistics().cpuMs);
    }
    std::cout << (waves ? "waving" : "still") << ", median ms: update " << median(updates) << ", draw " << median(draws)
              << '\n';
  }
  sconce::saveImage(view.picture(), argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
