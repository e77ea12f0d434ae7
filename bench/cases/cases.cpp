// Times a level's clip at 1920x1080 with something added that a glTF file alone cannot put there.

#include <cmath>
#include <cstdio>
#include <map>
#include <numbers>

#include "time_clip.hpp"

namespace {

using namespace sconce;

constexpr const char* kUsage = R"(usage: sconce-cases LEVEL plain                 the level alone
       sconce-cases LEVEL glass ROUGHNESS       a thick glass ball over a quarter of the view
       sconce-cases LEVEL unseen-glass          the same ball, behind the camera
       sconce-cases LEVEL crowd MODEL CLIP      100 animated copies along the camera's path
       sconce-cases LEVEL unseen-materials      the level alone, then with 20,000 textured materials out of view
)";

MeshDesc unitBall() {
  constexpr std::uint32_t kSteps = 32;
  MeshDesc mesh;
  for (std::uint32_t i = 0; i < (kSteps + 1) * kSteps; ++i) {
    const std::uint32_t ring = i / kSteps, next = ring * kSteps + (i + 1) % kSteps;
    const float up = std::numbers::pi_v<float> * static_cast<float>(ring) / kSteps;
    const float around = 2 * std::numbers::pi_v<float> * static_cast<float>(i % kSteps) / kSteps;
    mesh.positions.push_back({std::sin(up) * std::sin(around), -std::cos(up), std::sin(up) * std::cos(around)});
    if (ring > 0) mesh.indices.insert(mesh.indices.end(), {i - kSteps, next - kSteps, next, i - kSteps, next, i});
  }
  mesh.normals = mesh.positions;
  return mesh;
}

/// `z` is in the camera's space.
void addGlass(Scene& scene, const Camera& camera, float z, float roughness) {
  const float height = 2 * std::tan(camera.lens().verticalFov / 2),
              area = height * height * kTimedSize.width / kTimedSize.height;
  const float radius = std::abs(z) * std::sin(std::atan(std::sqrt(area / 4 / std::numbers::pi_v<float>)));
  const Material glass = scene.addMaterial({.roughness = roughness, .transmission = 1, .thickness = 0.5F});
  scene.addInstance(scene.addMesh(unitBall()), glass, {{0, 0, z}, {}, {radius, radius, radius}}).attachTo(camera);
}

/// In two files, 1.2 m to either side of a path that runs along +X.
void addCrowd(const Camera& camera, const Model& model, const std::string& clip) {
  for (int i = 0; i < 100; ++i) {
    const int rank = i / 2;
    const Vec3 place{camera.worldPosition().x + 2 + 0.9F * static_cast<float>(rank), 0,
                     camera.worldPosition().z + (i % 2 == 0 ? 1.2F : -1.2F)};
    const Placement figure = model.place();
    const float scale = 1.6F / figure.bounds().max.y;
    figure.setTransform({place, rotationAbout({0, 1, 0}, static_cast<float>(i)), {scale, scale, scale}});
    figure.animator().play(clip, {.time = 0.01 * i});
  }
}

/// Each has a texture and an instance of its own, far below the level.
void addUnseenMaterials(Scene& scene) {
  constexpr int kColumns = 200, kRows = 100, kTexels = 16;
  const Mesh mesh = scene.addMesh({.positions = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}, .uv0 = {{0, 0}, {0, 1}, {1, 0}}});
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const Material material = scene.addMaterial();
      const std::vector texels(4 * kTexels * kTexels, static_cast<std::uint8_t>(column));
      material.setTexture(TextureSlot::kBaseColor, scene.addTexture(Image{{kTexels, kTexels}, texels}));
      scene.addInstance(mesh, material, {.position = {static_cast<float>(column), -1000, static_cast<float>(row)}});
    }
  }
}

}  // namespace

int main(int count, char** words) try {
  const std::map<std::string_view, int> wordCounts{
      {"plain", 3}, {"glass", 4}, {"unseen-glass", 3}, {"crowd", 5}, {"unseen-materials", 3}};
  const std::string_view name = count > 2 ? words[2] : "";
  if (!wordCounts.contains(name) || wordCounts.at(name) != count) {
    std::fputs(kUsage, stderr);
    return 2;
  }
  Scene scene;
  const Animator animator = scene.load(words[1]).place().animator();
  animator.play(std::size_t{0});
  const Camera camera = scene.cameras().at(0);
  const auto time = [&] {
    Renderer renderer(scene, {.settings = {.gi = Gi::kOff}});
    timeClip(scene, renderer, camera);
  };
  if (name == "glass") addGlass(scene, camera, -0.6F, std::stof(words[3]));
  if (name == "unseen-glass") addGlass(scene, camera, 0.6F, 0);
  if (name == "crowd") addCrowd(camera, scene.load(words[3]), words[4]);
  if (name == "unseen-materials") {
    time();
    addUnseenMaterials(scene);
    animator.play(std::size_t{0});
  }
  time();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
