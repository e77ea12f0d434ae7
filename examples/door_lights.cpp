// Two rooms and a door, whose light is red while an enemy lives and green after:
// sconce-example-door-lights red.png green.png
#include <iostream>

#include <sconce/sconce.hpp>

namespace {

/// A square of 2 m that faces +Z.
const sconce::MeshDesc kSquare{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                               .indices = {0, 1, 2, 0, 2, 3}};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give two .png files to write");
  sconce::Scene scene;
  const sconce::Mesh square = scene.addMesh(kSquare);
  const sconce::Material stone = scene.addMaterial({.baseColor = {0.5F, 0.5F, 0.5F}});
  scene.addInstance(square, stone, {{0, 0, 0}, sconce::rotationAbout({-1, 0, 0}, 1.5708F), {6, 6, 1}});
  for (const float x : {-3.5F, 3.5F}) scene.addInstance(square, stone, {{x, 2, 0}, {}, {2.5F, 2, 1}});
  scene.addInstance(square, stone, {{0, 3.25F, 0}, {}, {1, 0.75F, 1}});
  const sconce::Instance leaf = scene.addInstance(square, scene.addMaterial(), {{0, 1.25F, 0}, {}, {1, 1.25F, 1}});

  sconce::Level level(scene,
                      {.rooms = {{"guard room", {{{-6, 0, 0}, {6, 4, 6}}}, 1}, {"vault", {{{-6, 0, -6}, {6, 4, 0}}}}},
                       .doors = {{.name = "gate", .from = "guard room", .to = "vault", .leaf = leaf.node()}}});
  const sconce::Sphere player{{0, 1.6F, 5}, 0.4F};
  const sconce::Camera camera = scene.addCamera(sconce::lookAt(player.center, {0, 1.2F, 0}));
  sconce::Renderer renderer(scene);
  sconce::View view(renderer, {640, 360});

  for (const int enemies : {1, 0}) {
    level.setEnemies(0, enemies);
    level.update(player, 1);
    scene.advance(1);
    view.cut();
    view.draw(camera);
    sconce::saveImage(view.picture(), argv[2 - enemies]);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
