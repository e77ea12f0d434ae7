// Decals: bullet holes that glow as they cool, on a wall, a pane and a turning crate; a sign that folds round a corner;
// a puddle.
// sconce-example-decals decals.png [WIDTH [FRAMES]]
#include <algorithm>
#include <cmath>
#include <iostream>

#include <sconce/sconce.hpp>

#include "cube.hpp"

namespace {

/// `paint` takes a point from -1 to 1, with y up, and gives RGBA from 0 to 1.
template <class Paint>
sconce::Texture painted(sconce::Scene& scene, Paint paint) {
  constexpr int kSide = 128;
  sconce::Image image{{kSide, kSide}, {}};
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const sconce::Vec4 texel =
          paint(static_cast<float>(2 * x + 1) / kSide - 1, 1 - static_cast<float>(2 * y + 1) / kSide);
      for (const float channel : {texel.x, texel.y, texel.z, texel.w})
        image.rgba.push_back(static_cast<std::uint8_t>(255 * std::clamp(channel, 0.F, 1.F)));
    }
  }
  return scene.addTexture(std::move(image));
}

/// Opaque in the middle, with a ragged rim.
sconce::Vec4 blot(float x, float y) {
  const float angle = std::atan2(y, x), rim = 0.8F + 0.08F * std::sin(5 * angle) + 0.06F * std::sin(8 * angle + 1);
  return {1, 1, 1, 4 * (rim - std::hypot(x, y))};
}

sconce::Material bulletHole(sconce::Scene& scene) {
  sconce::Material hole = scene.addMaterial({.baseColor = {0.04F, 0.035F, 0.03F},
                                             .roughness = 0.6F,
                                             .emissive = {30, 6, 0.5F},
                                             .alphaMode = sconce::AlphaMode::kBlend});
  hole.setTexture(sconce::TextureSlot::kBaseColor, painted(scene, blot));
  hole.setTexture(sconce::TextureSlot::kNormal, painted(scene, [](float x, float y) {
                    return sconce::Vec4{0.5F - 0.4F * x, 0.5F - 0.4F * y, 0.9F, 1};
                  }));
  hole.setTexture(sconce::TextureSlot::kEmissive, painted(scene, [](float x, float y) {
                    const float heat = 1 - 3 * std::hypot(x, y);
                    return sconce::Vec4{heat, heat, heat, 1};
                  }));
  return hole;
}

/// The decal follows what the ray hits, and goes with it.
void shoot(sconce::Scene& scene, const sconce::Material& hole, sconce::Vec3 from, sconce::Vec3 at) {
  const std::optional<sconce::RayHit> hit = scene.raycast({from, at - from});
  if (!hit) return;
  sconce::Transform place = sconce::lookAt(hit->position, hit->position - hit->normal);
  place.scale = {0.09F, 0.09F, 0.03F};
  scene.addDecal(hole, place, {.order = 1, .lifetime = 30}).attachInPlace(hit->instance);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("give a .png to write");
  const int width = argc > 2 ? std::stoi(argv[2]) : 960, frames = argc > 3 ? std::max(std::stoi(argv[3]), 1) : 30;
  sconce::Scene scene;
  const sconce::Mesh box = scene.addMesh(cube());
  const sconce::Material concrete = scene.addMaterial({.baseColor = {0.45F, 0.44F, 0.42F}, .roughness = 0.9F});
  scene.addInstance(box, concrete, {.position = {0, -1, 0}, .scale = {20, 1, 20}});
  scene.addInstance(box, concrete, {.position = {0, 2, -1.1F}, .scale = {6, 2, 0.1F}});
  scene.addInstance(box, concrete, {.position = {-1.6F, 2, -0.6F}, .scale = {0.4F, 2, 0.4F}});
  scene.addInstance(box, scene.addMaterial({.baseColor = {0.8F, 0.95F, 1}, .roughness = 0, .transmission = 1}),
                    {.position = {1.7F, 0.8F, 0}, .scale = {0.5F, 0.8F, 0.01F}});
  const sconce::Instance crate = scene.addInstance(box, scene.addMaterial({.baseColor = {0.4F, 0.22F, 0.08F}}),
                                                   {.position = {0.2F, 0.35F, -0.3F}, .scale = {0.35F, 0.35F, 0.35F}});
  scene.addLight({.transform = {.position = {0.8F, 2.6F, 1.2F}}, .intensity = 60});
  const sconce::Camera camera = scene.addCamera(sconce::lookAt({0.5F, 1.5F, 3}, {0, 0.7F, 0}));

  const sconce::Material stripes = scene.addMaterial({.baseColor = {0.9F, 0.6F, 0.02F}, .roughness = 0.4F});
  stripes.setTexture(sconce::TextureSlot::kBaseColor, painted(scene, [](float x, float y) {
                       const float lit = 0.5F + 4 * std::sin(24 * x + 6 * y);
                       return sconce::Vec4{lit, lit, lit, 1};
                     }));
  scene.addDecal(stripes, {.position = {-1.3F, 1.1F, -0.2F}, .scale = {0.7F, 0.17F, 0.8F}});
  const sconce::Material water =
      scene.addMaterial({.baseColor = {0.05F, 0.05F, 0.05F}, .roughness = 0, .alphaMode = sconce::AlphaMode::kBlend});
  water.setTexture(sconce::TextureSlot::kBaseColor, painted(scene, blot));
  scene.addDecal(water, {{-0.3F, 0, 0.6F}, sconce::rotationAbout({1, 0, 0}, -1.5708F), {1, 0.6F, 0.02F}},
                 {.color = 0.7F});
  const sconce::Material hole = bulletHole(scene);
  for (int shot = 0; shot < 14; ++shot) {
    const auto step = static_cast<float>(shot);
    shoot(scene, hole, camera.worldPosition(), {0.21F * step - 0.7F, 0.9F + 0.55F * std::sin(2.4F * step), 0});
  }

  sconce::Renderer renderer(scene);
  sconce::View view(renderer, {width, width * 9 / 16});
  for (int frame = 0; frame < frames; ++frame) {
    scene.advance(1.0 / 60);
    crate.setRotation(sconce::rotationAbout({0, 1, 0}, static_cast<float>(scene.time())));
    view.draw(camera);
  }
  sconce::saveImage(view.picture(), argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
