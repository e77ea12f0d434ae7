// A robot runs, and fires with its upper body. Saves a strip of frames:
//     sconce-example-animation examples/robot.gltf strip.png
#include <iostream>

#include <sconce/sconce.hpp>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give examples/robot.gltf and a .png to write");
  sconce::Scene scene;
  const sconce::Placement robot = scene.load(argv[1]).place();
  const sconce::Mesh floor = scene.addMesh({.positions = {{-30, 0, -20}, {0, 0, 30}, {30, 0, -20}}});
  scene.addInstance(floor, scene.addMaterial({.baseColor = {0.4F, 0.4F, 0.4F}, .roughness = 1}));
  scene.addLight({.transform = {.position = {-2, 4, -1}}, .intensity = 100});
  const sconce::Camera camera = scene.addCamera(sconce::lookAt({-3, 2, 1}, {0, 0.8F, 0.2F}));

  // A light on a joint moves with the pose.
  const sconce::Light flash = scene.addLight({.color = {1, 0.6F, 0.2F}, .intensity = 8, .range = 4, .enabled = false});
  flash.attachTo(robot.node("muzzle"));

  sconce::Renderer renderer(scene);
  sconce::View view(renderer, {240, 160});
  sconce::Image strip{{view.size().width, 0}};

  robot.animator().play("Run");
  sconce::Playback shot;
  for (int frame = 0; frame < 6; ++frame) {
    if (frame == 1) {
      // An additive clip adds only its difference from its own first frame, so the run goes on beneath it.
      shot = robot.animator().play("Shoot",
                                   {.mode = sconce::PlayMode::kOnceThenStop, .additive = true, .mask = {{"spine"}}});
    }
    scene.advance(0.1);
    flash.setEnabled(!shot.ended());
    view.draw(camera);

    const sconce::Image picture = view.picture();
    strip.rgba.insert(strip.rgba.end(), picture.rgba.begin(), picture.rgba.end());
    strip.size.height += picture.size.height;
  }
  sconce::saveImage(strip, argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
