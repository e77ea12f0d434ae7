// Draws a model under a warm lamp:  sconce-example-lit-model examples/robot.gltf robot.png
#include <iostream>

#include <sconce/sconce.hpp>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give a model to read and a .png to write");
  sconce::Scene scene;
  scene.load(argv[1]).place();
  scene.addLight({.transform = {.position = {-2, 3, 2}}, .color = {1, 0.8F, 0.6F}, .intensity = 100});
  const sconce::Camera camera = scene.addCamera(sconce::lookAt({1.5F, 1.5F, 2}, {0, 0.9F, 0}));

  sconce::Renderer renderer(scene);
  sconce::View view(renderer, {640, 360});
  view.draw(camera);
  sconce::saveImage(view.picture(), argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
