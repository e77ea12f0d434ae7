// A light bulb on a swinging wand, in a room with glass and the four example effects.
//
//     sconce-example-glass-and-effects examples/effects picture.png [HEIGHT]

#include <cmath>
#include <cstdio>
#include <numbers>
#include <string>

#include <sconce/sconce.hpp>

namespace {

using namespace sconce;

constexpr float kPi = std::numbers::pi_v<float>;

/// Turns an outline of (radius, height) points about the Y axis.
MeshDesc lathe(const std::vector<Vec2>& outline) {
  constexpr std::uint32_t kSteps = 48;
  MeshDesc mesh;
  for (std::uint32_t ring = 0; ring < outline.size(); ++ring) {
    const Vec2 below = outline[ring - (ring > 0 ? 1 : 0)], above = outline[ring + (ring + 1 < outline.size() ? 1 : 0)];
    for (std::uint32_t step = 0; step < kSteps; ++step) {
      const float angle = 2 * kPi * static_cast<float>(step) / kSteps;
      const Vec3 outward{std::sin(angle), 0, std::cos(angle)};
      mesh.positions.push_back(outward * outline[ring].x + Vec3{0, outline[ring].y, 0});
      mesh.normals.push_back(outward * (above.y - below.y) + Vec3{0, below.x - above.x, 0});
      const std::uint32_t a = ring * kSteps + step, b = ring * kSteps + (step + 1) % kSteps;
      if (ring > 0) mesh.indices.insert(mesh.indices.end(), {a - kSteps, b - kSteps, b, a - kSteps, b, a});
    }
  }
  return mesh;
}

/// `neck` draws the lower half out, as a bulb's is.
MeshDesc ball(float radius, float neck = 0) {
  std::vector<Vec2> outline;
  for (int i = 0; i <= 32; ++i) {
    const float angle = kPi * static_cast<float>(i) / 32, below = std::max(1 - angle / 1.3F, 0.F);
    outline.push_back({radius * std::sin(angle), -radius * (std::cos(angle) + neck * below * below)});
  }
  return lathe(outline);
}

MeshDesc rod(float radius, float bottom, float top) {
  return lathe({{0, bottom}, {radius, bottom}, {radius, bottom}, {radius, top}, {radius, top}, {0, top}});
}

Node addWand(Scene& scene) {
  Node wand = scene.addNode();
  const auto attach = [&](const MeshDesc& mesh, const Surface& surface, const Transform& transform = {}) {
    Instance part = scene.addInstance(scene.addMesh(mesh), scene.addMaterial(surface), transform);
    part.attachTo(wand);
    return part;
  };
  attach(rod(0.028F, -0.9F, -0.2F), {.baseColor = {0.2F, 0.09F, 0.04F}, .roughness = 0.4F});
  attach(rod(0.05F, -0.24F, -0.16F), {.baseColor = {0.9F, 0.65F, 0.3F}, .metallic = 1, .roughness = 0.3F});
  attach(ball(0.13F, 1.2F), {.roughness = 0.12F, .doubleSided = true, .transmission = 1});

  // The filament is the light's own body, so it must not shadow it.
  const Surface hot{.emissive = {120, 40, 6}};
  for (int i = -3; i <= 3; ++i) {
    const Transform turn{{0.013F * static_cast<float>(i), 0, 0}, rotationAbout({0, 0, 1}, i % 2 == 0 ? 0.22F : -0.22F)};
    attach(rod(0.0016F, -0.03F, 0.03F), hot, turn).setCastsShadow(false);
  }
  scene.addLight({.color = {1, 0.72F, 0.42F}, .intensity = 3, .sourceRadius = 0.03F}).attachTo(wand);
  return wand;
}

void addRoom(Scene& scene, const std::filesystem::path& effects) {
  const Material stone = scene.addMaterial({.baseColor = {0.45F, 0.43F, 0.42F}, .roughness = 0.55F});
  scene.addInstance(scene.addMesh(rod(8, -0.1F, 0)), stone);
  const Mesh post = scene.addMesh(rod(0.09F, 0, 3)), sphere = scene.addMesh(ball(0.2F));
  for (int i = -14; i <= 14; ++i)
    scene.addInstance(post, stone, {.position = {0.26F * static_cast<float>(i), 0, -1.5F}});
  scene.addLight({.transform = {.position = {-1.5F, 1.6F, -2.4F}}, .color = {0.3F, 0.5F, 1}, .intensity = 12});

  const Material paint = scene.addMaterial({.baseColor = {0.15F, 0.35F, 0.4F}, .roughness = 0.35F});
  for (const auto& [name, x] : {std::pair("dissolve.glsl", -1.25F),
                                {"hit_flash.glsl", -0.72F},
                                {"hologram.glsl", 0.72F},
                                {"outline.glsl", 1.25F}}) {
    scene.addInstance(sphere, paint, {.position = {x, 0.55F, -0.9F}}).setEffect(scene.loadEffect(effects / name));
  }
  const Surface clear{.roughness = 0, .transmission = 1, .thickness = 0.12F, .dispersion = 1};
  const Surface frosted{.baseColor = {0.6F, 0.95F, 0.8F}, .roughness = 0.35F, .transmission = 1, .thickness = 0.08F};
  scene.addInstance(sphere, scene.addMaterial(clear), {.position = {-0.47F, 0.2F, 0.1F}});
  scene.addInstance(sphere, scene.addMaterial(frosted), {.position = {0.53F, 0.2F, 0.1F}});
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) {
    std::fputs("usage: sconce-example-glass-and-effects EFFECTS_FOLDER PICTURE.png [HEIGHT]\n", stderr);
    return 2;
  }
  Scene scene;
  addRoom(scene, argv[1]);
  const Node wand = addWand(scene);
  const Camera camera = scene.addCamera(lookAt({0, 0.75F, 1.9F}, {0, 0.42F, 0}), {.verticalFov = 0.62F});

  const int height = argc > 3 ? std::stoi(argv[3]) : 360;
  Renderer renderer(scene);
  View view(renderer, {height * 16 / 9, height});
  for (int frame = 0; frame < 8; ++frame) {
    scene.advance(1.0 / 60);
    const auto swing = static_cast<float>(0.02 * std::sin(scene.time()));
    wand.setTransform({{0.05F - swing, 0.72F, 0.6F}, rotationAbout({-0.6F, 0, 1}, 0.45F + swing)});
    view.draw(camera);
  }
  saveImage(view.picture(), argv[2]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
