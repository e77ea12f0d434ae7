#include "gpu/support/random_level.hpp"

namespace sconce::test {

RandomLevelTest::RandomLevelTest()
    : materials{addMaterial(), addMaterial({.baseColor = {0.9F, 0.4F, 0.2F}}),
                addMaterial({.metallic = 1, .roughness = 0.4F}),
                addMaterial({.alphaMode = AlphaMode::kMask, .doubleSided = true})},
      shapes_{addMesh(boxMesh({-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F})), addMesh(sphereMesh(0.5F, 6)),
              addMesh(quadMesh({}, {1, 0, 0}, {0, 1, 0}))},
      floor_(addFloor(12)) {
  materials.back().setTexture(TextureSlot::kBaseColor, addTexture(checkerImage()));
}

void RandomLevelTest::buildLevel(unsigned seed, int instanceCount, int lightCount) {
  random_.seed(seed);
  for (const Instance& instance : std::exchange(instances, {})) instance.remove();
  for (const Light& light : std::exchange(lights, {})) light.remove();
  floor_.setPosition(origin);
  for (int i = 0; i < instanceCount; ++i) addRandomInstance();
  for (int i = 0; i < lightCount; ++i) addRandomLight();
  lookAtRandom();
}

Instance RandomLevelTest::addRandomInstance() {
  const Transform transform{origin + randomPlace(),
                            randomRotation(),
                            {between(0.2F, 1.5F), between(0.2F, 1.5F), below(5) == 0 ? -0.7F : 0.7F}};
  const Mesh& mesh = anyOf(shapes_);
  return instances.emplace_back(scene.addInstance(mesh, anyOf(materials), transform));
}

Light RandomLevelTest::addRandomLight() {
  const float cone = between(10, 89) * kDegree;
  return lights.emplace_back(scene.addLight({.type = below(2) == 0 ? LightType::kPoint : LightType::kSpot,
                                             .transform = {origin + randomPlace(), randomRotation()},
                                             .color = {between(0.2F, 1), between(0.2F, 1), between(0.2F, 1)},
                                             .intensity = between(5, 40),
                                             .range = between(2, 9),
                                             .innerCone = between(0, cone),
                                             .outerCone = cone}));
}

void RandomLevelTest::lookAtRandom() {
  const float bearing = between(0, 360) * kDegree, distance = between(4, 8);
  look(origin + Vec3{distance * std::sin(bearing), between(1, 5), distance * std::cos(bearing)}, origin);
}

Image checkerImage() {
  constexpr int kSide = 64;
  Image image{{kSide, kSide}, std::vector<std::uint8_t>(4 * kSide * kSide, 255)};
  for (int i = 0; i < kSide * kSide; ++i) image.rgba[4 * i + 3] = (i % kSide / 8 + i / kSide / 8) % 2 == 0 ? 255 : 0;
  return image;
}

}  // namespace sconce::test
