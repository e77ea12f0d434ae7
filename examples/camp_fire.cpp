// Particles: a fire with its smoke in a sunbeam, bouncing sparks, and a ribbon that follows a moving emitter.
// sconce-example-camp-fire fire.png [WIDTH [FRAMES [KEY=VALUE...]]]
#include <algorithm>
#include <cmath>
#include <iostream>

#include <sconce/sconce.hpp>

#include "cube.hpp"

namespace {

/// A closed hut with a slatted window, through which the sun falls.
void buildHut(sconce::Scene& scene) {
  const sconce::Mesh box = scene.addMesh(cube());
  const sconce::Material stone = scene.addMaterial({.baseColor = {0.3F, 0.28F, 0.26F}, .roughness = 0.8F});
  const auto block = [&](sconce::Vec3 middle, sconce::Vec3 halfSize) {
    scene.addInstance(box, stone, {.position = middle, .scale = halfSize});
  };
  for (const float side : {-1.F, 1.F}) {
    block({0, 2 + 2.1F * side, 0}, {3, 0.1F, 4});
    block({0, 2, 4 * side}, {3, 2, 0.1F});
    block({-3, 2, 2.4F * side}, {0.1F, 2, 1.6F});
  }
  block({3, 2, 0}, {0.1F, 2, 4});
  block({-3, 1.2F, 0}, {0.1F, 1.2F, 1});
  for (const float height : {2.85F, 3.35F, 3.85F}) block({-3, height, 0}, {0.1F, 0.14F, 1});
  block({1.7F, 0.4F, -0.6F}, {0.35F, 0.4F, 0.25F});
  scene.addLight({.type = sconce::LightType::kDirectional,
                  .transform = sconce::lookAt({-3, 1.1F, 0}, {}),
                  .color = {0.8F, 0.9F, 1},
                  .intensity = 70});
}

void lightFire(sconce::Scene& scene, sconce::Vec3 place) {
  scene.addEmitter(sconce::emitterPreset(sconce::EmitterPreset::kFire), {.position = place});
  scene.addEmitter(sconce::emitterPreset(sconce::EmitterPreset::kSmoke),
                   {.position = place + sconce::Vec3{0, 0.6F, 0}});
  // Particles light nothing, so a lamp stands in for the flames.
  scene
      .addLight(
          {.transform = {.position = place + sconce::Vec3{0, 0.4F, 0}}, .color = {1, 0.5F, 0.18F}, .intensity = 12})
      .setFlicker({.depth = 0.3F});
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("give a .png to write");
  const int width = argc > 2 ? std::stoi(argv[2]) : 960, frames = argc > 3 ? std::max(std::stoi(argv[3]), 1) : 30;
  sconce::Settings settings{.exposure = 2.5F};
  for (int i = 4; i < argc; ++i) {
    const std::string_view setting = argv[i];
    settings.set(setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1));
  }
  sconce::Scene scene;
  buildHut(scene);
  lightFire(scene, {-0.6F, 0.08F, 0});
  scene.addEmitter(sconce::emitterPreset(sconce::EmitterPreset::kDust), {.position = {-1.8F, 2.4F, 0}});
  scene.addEmitter(sconce::emitterPreset(sconce::EmitterPreset::kSparks),
                   {{1.6F, 0.82F, -0.6F}, sconce::rotationAbout({0, 0, 1}, 0.5F)});
  const sconce::Emitter wisp =
      scene.addEmitter({.rate = 60,
                        .motion = {.speed = 0.1F},
                        .look = {.form = sconce::ParticleForm::kRibbon,
                                 .keys = {{.size = 0.07F, .emissive = {2, 8, 20}},
                                          {.age = 1, .size = 0.01F, .alpha = 0, .emissive = {0, 1, 8}}},
                                 .additive = true}});
  const sconce::Camera camera = scene.addCamera(sconce::lookAt({0.4F, 1.5F, 3.8F}, {0, 1.5F, 0}));

  sconce::Renderer renderer(scene, {.settings = settings});
  sconce::View view(renderer, {width, width * 9 / 16});
  for (int frame = 0; frame < frames; ++frame) {
    const auto time = static_cast<float>(scene.time());
    wisp.setPosition({1.5F + 0.5F * std::cos(9 * time), 2.3F + 0.3F * std::sin(13 * time), 0.5F * std::sin(9 * time)});
    view.draw(camera);
    scene.advance(1.0 / 60);
  }
  view.wait();
  std::cout << view.statistics().particlesDrawn << " particles\n";
  sconce::saveImage(view.picture(), argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
