// A level as it was tuned in the viewer: its look brings the lights, the materials and the settings.
// sconce-example-look level.glb out.png
#include <iostream>

#include <sconce/sconce.hpp>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give a level and a .png to write");
  sconce::Scene scene;
  scene.load(argv[1]).place().animator().playAll();
  sconce::Renderer renderer(scene);
  sconce::View view(renderer, {640, 360});
  view.draw(scene.cameras().at(0));
  sconce::saveImage(view.picture(), argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
