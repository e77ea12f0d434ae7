#include "gpu/support/gpu_test.hpp"
#include "gpu/support/ray_tracing.hpp"
#include "support/gltf_file.hpp"

namespace sconce::test {
namespace {

/// Three for each corner of each triangle.
std::vector<float> cornersOf(const MeshDesc& mesh) {
  std::vector<float> numbers;
  for (const std::uint32_t index : mesh.indices) {
    numbers.insert(numbers.end(), {mesh.positions[index].x, mesh.positions[index].y, mesh.positions[index].z});
  }
  return numbers;
}

class GltfPictures : public GpuTest {
 protected:
  void addSunFrom(Vec3 direction) {
    scene.addLight({.type = LightType::kDirectional, .transform = lookAt(direction, {}), .intensity = 10});
  }

  static constexpr const char* kMatteJson = "{'KHR_materials_specular': {'specularFactor': 0}}";
};

TEST_F(GltfPictures, PositionsAloneGiveFlatWhiteMetal) {
  addPointLight({2, 3, 4}, 100, 20);
  look({2, 2, 3}, {});
  GltfFile file(cornersOf(boxMesh({-1, -1, -1}, {1, 1, 1})));
  for (int pass = 0; pass < 2; ++pass) {
    const Model model = addModel(load(file));
    const Surface surface = model.place().instances().at(0).material().surface();
    EXPECT_EQ(surface, (Surface{.metallic = 1, .roughness = 1}));
    EXPECT_TRUE(sameButForEdges(draw(), traceRays(scene, camera, size), 1));
    model.unload();
    file.setAttribute("TANGENT", repeated({0, 1, 0, -1}, 36), 4);
  }
}

TEST_F(GltfPictures, BumpsFaceTheSameWayOnMirroredHalves) {
  MeshDesc halves = quadMesh({-0.5F, 0, -2}, {0.5F, 0, 0}, {0, 0.5F, 0});
  append(halves, quadMesh({0.5F, 0, -2}, {0.5F, 0, 0}, {0, 0.5F, 0}));
  for (int i = 4; i < 8; ++i) halves.uv0[i].x = 1 - halves.uv0[i].x;
  append(halves, quadMesh({0, 0.75F, -2}, {0.5F, 0, 0}, {0, 0.2F, 0}));
  std::fill(halves.uv0.begin() + 8, halves.uv0.end(), Vec2{0.5F, 0.5F});
  halves.normals[8] = {};
  // The map leans towards +U and up: (0.48, 0.6, 0.64).
  add(halves).material().setTexture(TextureSlot::kNormal, addTexture({{1, 1}, {189, 204, 209, 255}}));
  addSunFrom({1, 2, 2});
  const HdrImage image = draw();
  EXPECT_TRUE(allFinite(image));
  EXPECT_NEAR(luxAt(image, {-0.5F, 0, -2}), 10 * (0.48 + 1.2 + 1.28) / 3, 0.1);
  EXPECT_NEAR(luxAt(image, {0.5F, 0, -2}), 10 * (-0.48 + 1.2 + 1.28) / 3, 0.1);
  EXPECT_GT(luxAt(image, {0, 0.75F, -2}), 0);
}

TEST_F(GltfPictures, BadTangentsMakeNoBadPixel) {
  GltfFile file;
  file.setAttribute("NORMAL", repeated({0, 0, 1}, 3), 3).setAttribute<float>("TEXCOORD_0", {0, 1, 1, 1, 0, 0}, 2);
  file.setAttribute<float>("TANGENT", {0, 0, 0, 1, NAN, 0, 0, 1, 1, 0, 0, 1}, 4);
  file.embedImage(encodePng({1, 1}, 2, 8, "\x80\x80\xFF", true));
  file.set("/materials/0", "{'normalTexture': {'index': 0}, 'pbrMetallicRoughness': {'metallicFactor': 0}}");
  file.set("/materials/0/extensions", kMatteJson);
  addModel(load(file)).place({{0, 0, -2}});
  addSunFrom({3, 0, 4});
  const HdrImage image = draw();
  EXPECT_TRUE(allFinite(image));
  // The map is flat, unless its sRGB tag is heeded.
  EXPECT_NEAR(luxAt(image, {0.3F, 0.3F, -2}), 8, 0.1);
}

TEST_F(GltfPictures, WeightsAreRepaired) {
  GltfFile file({-1, -1, 0, 1, -1, 0, 0, 1, 0});
  file.set("/nodes", "[{'mesh': 0, 'skin': 0}, {}, {'translation': [0, 0.5, 0]}]").set("/scenes/0/nodes", "[0, 1, 2]");
  file.set("/skins/0", "{'joints': [1, 2]}");
  file.setAttribute("JOINTS_0", std::vector<std::uint8_t>(12), 4);
  file.setAttribute<std::uint8_t>("JOINTS_1", {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1}, 4);
  file.setAttribute<float>("WEIGHTS_0", {0.98F, 0, 0, 0, 0, 0, 0, 0, 1e-4F, 1e-4F, 1e-4F, 1e-4F}, 4);
  file.setAttribute<float>("WEIGHTS_1", {0, 0, 0, 0, 0, 0, 0, 0, 0.4F, 0.3F, 0.2F, 0.1F}, 4);
  addSunFrom({0, 0, 1});
  look({100, 0, 4}, {100, 0, 0});
  const Placement figure = addModel(load(file)).place({{100, 0, 0}});
  const HdrImage image = draw();
  figure.remove();
  add({.positions = {{99, -1, 0}, {101, -1, 0}, {100, 1.5F, 0}}}, {.metallic = 1, .roughness = 1});
  EXPECT_GT(meanOf(image), 0);
  EXPECT_TRUE(samePicture(image, draw(), 2));
}

TEST_F(GltfPictures, ACentimetreRigStandsUpright) {
  GltfFile file(cornersOf(boxMesh({-20, -10, -180}, {20, 10, 0})));
  file.set("/nodes",
           "[{'scale': [0.01, 0.01, 0.01], 'rotation': [0.70710678, 0, 0, 0.70710678], 'children': [1, 2]},"
           " {'mesh': 0, 'skin': 0}, {'translation': [0, 0, -100]}]");
  file.set("/skins/0", "{'joints': [2]}");
  file.set("/skins/0/inverseBindMatrices",
           file.addAccessor<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 100, 1}, 16));
  file.setAttribute("JOINTS_0", std::vector<std::uint8_t>(4 * 36), 4);
  file.setAttribute("WEIGHTS_0", repeated({1, 0, 0, 0}, 36), 4);
  addFloor(8);
  addPointLight({2, 3, 2}, 100, 20);
  look({1, 2.2F, 3}, {0, 0.9F, 0});
  const Placement figure = addModel(load(file)).place();
  const HdrImage image = draw();
  figure.remove();
  addBox({-0.2F, 0, -0.1F}, {0.2F, 1.8F, 0.1F}, {.metallic = 1, .roughness = 1});
  EXPECT_TRUE(samePicture(image, draw(), 2));
}

TEST_F(GltfPictures, AGreyImageIsNeutral) {
  GltfFile file;
  file.setAttribute<float>("TEXCOORD_0", {0, 1, 1, 1, 0, 0}, 2);
  file.embedImage(encodePng({1, 1}, 0, 16, bytesOf<std::uint16_t>({32896})));
  file.set("/materials/0/pbrMetallicRoughness/metallicFactor", 0).set("/materials/0/extensions", kMatteJson);
  addModel(load(file)).place({{0, 0, -2}});
  addSunFrom({0, 0, 1});
  EXPECT_TRUE(sameColor(radianceAt(draw(), {0.3F, 0.3F, -2}), glm::vec3(2.16F / kPi)));
}

TEST_F(GltfPictures, LinesAndPointsWithNoNormalsShowBaseColourPlusEmission) {
  for (const int mode : {0, 1}) {
    GltfFile file({0, 0, -2, mode == 0 ? 1.F : -1.F, 0, -2});
    file.setInPrimitive("mode", mode).setInPrimitive("material", 0);
    file.set("/materials/0", "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}");
    const Model model = addModel(load(file.set("/materials/0/emissiveFactor", "[0, 0.5, 0]")));
    model.place();
    EXPECT_TRUE(sameColor(radianceAt(draw(), {mode == 0 ? 0 : -0.5F, 0, -2}), {1, 0.5F, 0})) << mode;
    model.unload();
  }
}

TEST_F(GltfPictures, EachVariantReadsItsOwnSetOfCoordinates) {
  GltfFile file({-1, -1, -2, 1, -1, -2, 0, 1, -2});
  const std::string greys{"\x00\x55\xAA\xFF", 4};
  file.embedImage(encodePng({4, 1}, 0, 8, greys));
  for (int set = 0; set < 4; ++set) {
    const std::string number = std::to_string(set);
    file.setAttribute("TEXCOORD_" + number, repeated({(set + 0.5F) / 4, 0.5F}, 3), 2);
    file.set("/materials/" + number + "/extensions/KHR_materials_unlit", "{}");
    file.set("/materials/" + number + "/pbrMetallicRoughness/baseColorTexture",
             "{'index': 0, 'texCoord': " + number + "}");
    file.set("/extensions/KHR_materials_variants/variants/" + number + "/name", "'" + number + "'");
    const std::string mapping = "extensions/KHR_materials_variants/mappings/" + number;
    file.setInPrimitive(mapping + "/material", set).setInPrimitive(mapping + "/variants/0", set);
  }
  const Placement placed = addModel(load(file.setInPrimitive("material", 2))).place();
  for (const auto& [name, set] : {std::pair{"0", 0}, {"1", 1}, {"3", 3}, {"", 2}}) {
    placed.setVariant(name);
    const float linear = set == 0 ? 0 : std::pow((set / 3.F + 0.055F) / 1.055F, 2.4F);
    EXPECT_NEAR(radianceAt(draw(), {0, 0, -2}).g, linear, 0.01) << set;
  }
}

}  // namespace
}  // namespace sconce::test
