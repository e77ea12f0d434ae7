// A monitor shows what a security camera sees:  sconce-example-security-camera examples/robot.gltf monitor.png
#include <iostream>

#include <sconce/sconce.hpp>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give a model to read and a .png to write");
  sconce::Scene scene;
  const sconce::Placement intruder = scene.load(argv[1]).place();
  scene.addLight({.transform = {.position = {-2, 3, 2}}, .intensity = 100});
  const sconce::Camera watcher = scene.addCamera(sconce::lookAt({1, 2.5F, 1.5F}, {0, 0.9F, 0}));
  const sconce::Camera player = scene.addCamera(sconce::lookAt({-0.8F, 1.3F, 3}, {-0.8F, 1, 0}));

  constexpr sconce::Size kFeedSize{160, 120};
  const sconce::Texture feed =
      scene.addTexture({kFeedSize, std::vector<std::uint8_t>(std::size_t{4} * kFeedSize.width * kFeedSize.height)});
  const sconce::Material screen = scene.addMaterial({.baseColor = {0, 0, 0}, .emissive = {3, 4, 3}});
  screen.setTexture(sconce::TextureSlot::kEmissive, feed);
  const sconce::Mesh panel =
      scene.addMesh({.positions = {{-0.8F, 0.6F, 0}, {-0.8F, -0.6F, 0}, {0.8F, -0.6F, 0}, {0.8F, 0.6F, 0}},
                     .uv0 = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
                     .indices = {0, 1, 2, 0, 2, 3}});
  scene.addInstance(panel, screen, {.position = {-1.7F, 1.2F, 0}});

  sconce::Renderer renderer(scene);
  sconce::View monitor(renderer, kFeedSize), view(renderer, {320, 180});
  for (int frame = 0; frame < 3; ++frame) {
    intruder.setPosition({0.02F * static_cast<float>(frame), 0, 0});
    scene.advance(1.0 / 60);
    monitor.draw(watcher);
    monitor.copyTo(feed);
    view.draw(player);
  }
  sconce::saveImage(view.picture(), argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
