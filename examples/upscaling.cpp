// Dynamic resolution: turns round a model while the scale follows a target of half the time that it first took.
// sconce-example-upscaling model.glb last.png [WIDTH [FRAMES]]
#include <algorithm>
#include <cmath>
#include <iostream>

#include <sconce/sconce.hpp>

int main(int argc, char** argv) try {
  if (argc < 3) throw std::invalid_argument("give a model and a .png to write");
  const int width = argc > 3 ? std::stoi(argv[3]) : 1280, frames = argc > 4 ? std::max(std::stoi(argv[4]), 2) : 60;
  sconce::Scene scene;
  const sconce::Box bounds = scene.load(argv[1]).place().bounds();
  const sconce::Vec3 middle = (bounds.min + bounds.max) * 0.5F;
  const float reach = 1.3F * (bounds.max.y - bounds.min.y);
  const sconce::Camera camera = scene.addCamera();
  sconce::Renderer renderer(scene);
  sconce::View view(renderer, {width, width * 9 / 16});

  for (int frame = 0; frame < frames; ++frame) {
    const float angle = 0.01F * static_cast<float>(frame);
    camera.setTransform(sconce::lookAt(middle + sconce::Vec3{std::sin(angle), 0.2F, std::cos(angle)} * reach, middle));
    view.draw(camera);
    view.wait();
    const sconce::Statistics& statistics = view.statistics();
    std::cout << "scale " << statistics.renderScale << ": " << statistics.gpuMs << " ms\n";
    if (frame != frames / 3) continue;
    // A game would give its display's period, once.
    sconce::Settings settings = renderer.settings();
    settings.targetFrameMs = static_cast<float>(statistics.gpuMs / 2);
    renderer.setSettings(settings);
  }
  sconce::saveImage(view.picture(), argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
