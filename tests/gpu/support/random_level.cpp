#include "gpu/support/random_level.hpp"

#include "support/fixtures.hpp"
#include "support/painting.hpp"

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
  return paint({64, 64}, [](int x, int y) { return glm::ivec4(255, 255, 255, (x / 8 + y / 8) % 2 == 0 ? 255 : 0); });
}

ModelData bendyBall(int rings) {
  MeshDesc ball = sphereMesh(1, rings);
  MeshExtras extras{.morphTargets = std::vector<MorphTarget>(2)};
  for (const Vec3 p : ball.positions) {
    const float up = (p.y + 1) / 2, right = (p.x + 1) / 4;
    extras.influences.push_back({{0, 1, 2, 0}, {(1 - up) * (1 - right), up * (1 - right), right, 0}});
    extras.morphTargets[0].positions.emplace_back(0.4F * p.x * p.y, 0, 0);
    extras.morphTargets[0].normals.emplace_back(0, -0.3F * p.x * p.x, 0);
    extras.morphTargets[1].positions.emplace_back(0, 0.3F * p.z * p.z, 0);
  }
  ModelData model = fixtures::emptyModel();
  for (const char* name : {"low", "high", "side"}) fixtures::addNode(model, {name});
  fixtures::addNode(model, {.name = "ball", .mesh = fixtures::addMesh(model, ball, extras), .skin = 0, .details = 0});
  model.meshes[0].morphNames = {"lean", "bulge"};
  model.nodeDetails.push_back({.morphWeights = {0, 0}});
  model.skins.push_back({{0, 1, 2}, std::vector(3, Affine(1))});
  return model;
}

}  // namespace sconce::test
