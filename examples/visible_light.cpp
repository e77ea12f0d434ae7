// Four pictures of one hall: fog, stained glass, patterns and area lights.
// sconce-example-visible-light fog|glass|pattern|area OUT.png [WIDTH [FRAMES]]
#include <array>
#include <iostream>
#include <map>

#include <sconce/sconce.hpp>

#include "cube.hpp"

namespace {

using sconce::LightType, sconce::lookAt, sconce::Scene, sconce::Vec3;

/// Diamonds of four colours, in black lead.
sconce::Image lattice() {
  constexpr int kSide = 256, kDiamond = 64, kLead = 7;
  constexpr std::array<std::array<std::uint8_t, 4>, 5> kColors{
      {{250, 70, 50, 255}, {255, 200, 70, 255}, {70, 140, 255, 255}, {110, 230, 150, 255}, {0, 0, 0, 255}}};
  sconce::Image image{{kSide, kSide}, {}};
  for (int i = 0; i < kSide * kSide; ++i) {
    const int a = i % kSide + i / kSide, b = i % kSide - i / kSide + kSide;
    const bool lead = a % kDiamond < kLead || b % kDiamond < kLead;
    const auto& color = kColors.at(lead ? 4 : a / kDiamond % 2 * 2 + b / kDiamond % 2);
    image.rgba.insert(image.rgba.end(), color.begin(), color.end());
  }
  return image;
}

class Hall {
 public:
  /// It has three tall windows on the left, and pillars on the right.
  explicit Hall(Scene& scene) : scene_(scene), cube_(scene.addMesh(cube())) {
    const sconce::Material stone = scene.addMaterial({.baseColor = {0.42F, 0.38F, 0.33F}, .roughness = 0.9F});
    addBox({-4, -1, -14}, {4, 0, 4}, scene.addMaterial({.baseColor = {0.3F, 0.28F, 0.26F}, .roughness = 0.2F}));
    addBox({-4, 6, -14}, {4, 7, 4}, stone);
    addBox({4, 0, -14}, {5, 6, 4}, stone);
    for (const float z : {-15.F, 4.F}) addBox({-4, 0, z}, {4, 6, z + 1}, stone);
    for (const float y : {0.F, 5.F}) addBox({-4.3F, y, -14}, {-4, y + 2, 4}, stone);
    addBox({-4.3F, 2, -1}, {-4, 5, 4}, stone);
    addBox({-4.3F, 2, -14}, {-4, 5, -13}, stone);
    for (const float z : kBays) {
      addBox({-4.3F, 2, z - 3}, {-4, 5, z - 0.8F}, stone);
      addBox({-4.3F, 2, z + 0.8F}, {-4, 5, z + 1}, stone);
      addBox({2.2F, 0, z - 2.3F}, {2.8F, 6, z - 1.7F}, stone);
    }
    addBox({-0.9F, 0, -7}, {0.9F, 0.9F, -6}, stone);
  }

  sconce::Instance addBox(Vec3 low, Vec3 high, const sconce::Material& material) {
    return scene_.addInstance(cube_, material, {.position = (low + high) * 0.5F, .scale = (high - low) * 0.5F});
  }

  void fog(sconce::Settings& settings) {
    settings.fogDensity = 0.03F;
    settings.fogAnisotropy = 0.4F;
    addSun();
    scene_.addFogVolume({.density = 0.5F, .softness = 0.9F, .noise = 1, .noiseSize = 1.2F, .drift = {0.2F, 0, 0}},
                        {.position = {0, 0, -6}, .scale = {9, 0.7F, 14}});
    for (const float z : kBays)
      scene_.addLight(
          {.transform = {{1.9F, 2.4F, z - 2}}, .color = {1, 0.45F, 0.15F}, .intensity = 130, .fogScale = 3});
  }

  void glass(sconce::Settings& settings) {
    settings.fogDensity = 0.03F;
    settings.fogAnisotropy = 0.4F;
    addSun();
    const sconce::Material stained = scene_.addMaterial({.roughness = 0.3F, .transmission = 1});
    stained.setTexture(sconce::TextureSlot::kBaseColor, scene_.addTexture(lattice()));
    for (const float z : kBays) addBox({-4.2F, 2, z - 0.8F}, {-4.18F, 5, z + 0.8F}, stained);
  }

  void pattern(sconce::Settings& settings) {
    settings.fogDensity = 0.04F;
    const sconce::Texture slide = scene_.addTexture(lattice());
    scene_
        .addLight({.type = LightType::kSpot,
                   .transform = lookAt({3, 5, -2}, {-2, 0, -6}),
                   .intensity = 3000,
                   .innerCone = 0.25F,
                   .outerCone = 0.3F})
        .setPattern(slide);
    scene_.addLight({.transform = {{0, 2, -10}}, .intensity = 150}).setPattern(slide);
  }

  void area(sconce::Settings& settings) {
    settings.fogDensity = 0.008F;
    addLamp({.type = LightType::kRectangle,
             .transform = lookAt({-3.9F, 1.3F, -4}, {0, 1.3F, -4}),
             .color = {1, 0.6F, 0.3F},
             .intensity = 60,
             .size = {2.4F, 1.2F}});
    addLamp({.type = LightType::kRectangle,
             .transform = lookAt({0, 2.2F, -13.9F}, {0, 2.2F, 0}),
             .color = {0.5F, 0.7F, 1},
             .intensity = 50,
             .size = {2, 3.6F}});
    for (const float z : kBays) {
      addLamp({.type = LightType::kTube,
               .transform = {{2.05F, 2, z - 2}, sconce::rotationAbout({0, 0, 1}, 1.5708F)},
               .color = {1, 0.15F, 0.4F},
               .intensity = 200,
               .size = {2.4F, 0.05F}});
    }
  }

 private:
  static constexpr std::array kBays{-2.F, -6.F, -10.F};

  void addSun() {
    scene_.addLight({.type = LightType::kDirectional,
                     .transform = lookAt({-1, 0.8F, -0.25F}, {}),
                     .color = {1, 0.93F, 0.8F},
                     .intensity = 3000});
  }

  /// An area light is not drawn, so it gets an emissive mesh. Sconce sees that the two are one.
  void addLamp(const sconce::LightDesc& desc) {
    const Vec3 halfSize{desc.size.x / 2, desc.size.y / 2, desc.type == LightType::kTube ? desc.size.y / 2 : 0.005F};
    const auto [r, g, b] = desc.color;
    const sconce::Material glow = scene_.addMaterial(
        {.baseColor = {0, 0, 0}, .emissive = {r * desc.intensity, g * desc.intensity, b * desc.intensity}});
    addBox(halfSize * -1, halfSize, glow).attachTo(scene_.addLight(desc));
  }

  Scene& scene_;
  sconce::Mesh cube_;
};

}  // namespace

int main(int argc, char** argv) try {
  const std::map<std::string, void (Hall::*)(sconce::Settings&)> looks{
      {"fog", &Hall::fog}, {"glass", &Hall::glass}, {"pattern", &Hall::pattern}, {"area", &Hall::area}};
  if (argc < 3 || !looks.contains(argv[1]))
    throw std::invalid_argument("give fog, glass, pattern or area, and a .png file");
  const int width = argc > 3 ? std::stoi(argv[3]) : 960, frames = argc > 4 ? std::stoi(argv[4]) : 24;
  Scene scene;
  sconce::Settings settings;
  Hall hall(scene);
  (hall.*looks.at(argv[1]))(settings);

  const sconce::Camera camera = scene.addCamera(lookAt({1, 1.6F, 2.5F}, {-0.6F, 1.9F, -6}));
  sconce::Renderer renderer(scene, {.settings = settings});
  sconce::View view(renderer, {width, width * 9 / 16});
  for (int i = 0; i < frames; ++i) view.draw(camera);
  sconce::saveImage(view.picture(), argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
