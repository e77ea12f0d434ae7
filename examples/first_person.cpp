// A weapon, a body that shows only in a mirror and by its shadow, and a minimap, all with layers.
// sconce-example-first-person examples/robot.gltf eye.png map.png [WIDTH [FRAMES]]
#include <iostream>

#include <sconce/sconce.hpp>

#include "cube.hpp"

namespace {

using sconce::kWorldLayer, sconce::lookAt, sconce::Vec3;

constexpr sconce::LayerMask kBody = 2, kWeapon = 4, kRoof = 8, kMarker = 16;

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 4) throw std::invalid_argument("give a model to read and two .png files to write");
  const int width = argc > 4 ? std::stoi(argv[4]) : 960, frames = argc > 5 ? std::stoi(argv[5]) : 16;
  sconce::Scene scene;
  const sconce::Mesh box = scene.addMesh(cube());
  const auto addBox = [&](Vec3 center, Vec3 halfSize, const sconce::Surface& surface) {
    return scene.addInstance(box, scene.addMaterial(surface), {.position = center, .scale = halfSize});
  };
  const sconce::Surface plaster{.baseColor = {0.6F, 0.55F, 0.5F}, .roughness = 0.9F};
  addBox({0, -0.1F, 0}, {4, 0.1F, 4}, plaster);
  addBox({0, 3.1F, 0}, {4, 0.1F, 4}, plaster).setLayers(kRoof);
  for (const float side : {-4.F, 4.F}) {
    addBox({side, 1.5F, 0}, {0.1F, 1.5F, 4}, plaster)
        .setTint(side < 0 ? sconce::Color{1, 0.4F, 0.3F} : sconce::Color{0.4F, 0.6F, 1});
    addBox({0, 1.5F, side}, {4, 1.5F, 0.1F}, plaster);
  }
  addBox({0, 1.2F, -3.9F}, {1.2F, 1.1F, 0.02F}, {.metallic = 1, .roughness = 0});
  scene.addLight({.transform = {.position = {2, 2.6F, 1.5F}}, .intensity = 60});
  scene.addLight({.transform = {.position = {-2.5F, 2.5F, -3}}, .intensity = 15});

  const sconce::Node player = scene.addNode({.position = {0.3F, 0, -1}});
  const sconce::Placement body = scene.load(argv[1]).place(lookAt({}, {0, 0, 1}));
  body.attachTo(player);
  body.setLayers(kBody);
  const sconce::Camera eye = scene.addCamera(lookAt({0, 1.6F, 0}, {0, 1.3F, -2}), {.verticalFov = 1.2F});
  eye.attachTo(player);
  eye.setLayers({.seen = kWorldLayer | kRoof | kWeapon, .reflected = kWorldLayer | kRoof | kBody});

  const sconce::Instance weapon = addBox({0.16F, -0.14F, -0.5F}, {0.025F, 0.035F, 0.22F},
                                         {.baseColor = {0.3F, 0.3F, 0.35F}, .metallic = 1, .roughness = 0.4F});
  weapon.attachTo(eye.setForeground({.verticalFov = 0.9F, .ignored = kBody}));
  weapon.setLayers(kWeapon);
  weapon.setCastsShadow(false);

  const sconce::Instance marker = addBox({0, 4, 0}, {0.2F, 0.01F, 0.2F}, {.baseColor = {1, 0.8F, 0}, .unlit = true});
  marker.attachTo(player);
  marker.setLayers(kMarker);
  marker.setCastsShadow(false);
  const sconce::Camera above =
      scene.addCamera(lookAt({0, 10, 0}, {}, {0, 0, -1}),
                      {.projection = sconce::Projection::kOrthographic, .height = 8.4F, .farPlane = 20});
  above.setLayers({.seen = kWorldLayer | kMarker});

  sconce::Renderer renderer(scene);
  sconce::View view(renderer, {width, width * 9 / 16}), minimap(renderer, {width / 4, width / 4});
  sconce::Settings flat = renderer.settings();
  flat.shadows = false;
  flat.gi = sconce::Gi::kOff;
  flat.bloom = 0;
  minimap.setSettings(flat);
  for (int frame = 0; frame < frames; ++frame) {
    scene.advance(1.0 / 60);
    view.draw(eye);
    minimap.draw(above);
  }
  sconce::saveImage(view.picture(), argv[2]);
  sconce::saveImage(minimap.picture(), argv[3]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
