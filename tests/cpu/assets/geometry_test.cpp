#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include <set>

#include "support/gltf_file.hpp"

namespace sconce::test {
namespace {

using glm::vec2, glm::vec3, glm::vec4;
using testing::ElementsAre, testing::HasSubstr;
using Corners = std::multiset<std::vector<int>>;

const std::vector<float> kSquare{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
const std::vector<std::uint8_t> kSquareIndices{0, 1, 2, 2, 1, 3};
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

/// The mesh's triangles, lines or points, with each corner as x + 2y: on kSquare, the file's own index. Triangles
/// start at their lowest corner, and keep their winding.
Corners cornersOf(const MeshGeometry& mesh) {
  const std::size_t count = mesh.topology == Topology::kTriangles ? 3 : mesh.topology == Topology::kLines ? 2 : 1;
  Corners all;
  for (std::size_t first = 0; first < mesh.drawnIndexCount; first += count) {
    std::vector<int> corners;
    for (std::size_t k = 0; k < count; ++k) {
      const vec3 position = mesh.positions[mesh.indices[first + k]];
      corners.push_back(static_cast<int>(std::lround(position.x + 2 * position.y)));
    }
    std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
    all.insert(corners);
  }
  return all;
}

const Corners kSquareCorners{{0, 1, 2}, {1, 3, 2}};

std::size_t vertexAt(const MeshGeometry& mesh, vec3 position) {
  return std::ranges::find(mesh.positions, position) - mesh.positions.begin();
}

TEST(GltfGeometry, PositionsAloneGetFlatNormalsAndTheDefaultMaterial) {
  std::vector<float> cube;
  for (int i = 0; i < 3 * 2 * 6; ++i) {
    const int axis = i / 12, side = i / 6 % 2, corner = kSquareIndices[side ? i % 6 : 5 - i % 6];
    vec3 position;
    position[axis] = side ? 1 : -1;
    position[(axis + 1) % 3] = corner % 2 ? 1 : -1;
    position[(axis + 2) % 3] = corner / 2 ? 1 : -1;
    cube.insert(cube.end(), {position.x, position.y, position.z});
  }
  const ModelData model = load(GltfFile(cube));
  const MeshGeometry& mesh = firstGeometry(model);
  ASSERT_EQ(mesh.drawnIndexCount, 36U);
  for (std::size_t i = 0; i < 36; ++i) {
    const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i - i % 3 + k]]; };
    EXPECT_EQ(mesh.normals[mesh.indices[i]], glm::trunc((corner(0) + corner(1) + corner(2)) / 3.0F));
  }
  EXPECT_TRUE(mesh.solid);
  EXPECT_EQ(model.materials.at(model.meshes[0].primitives[0].material).surface,
            (Surface{.metallic = 1, .roughness = 1}));
}

TEST(Loading, TellsItsProgressInOrderAndToTheEnd) {
  constexpr int kSide = 60;
  std::vector<float> hills;
  for (int i = 0; i < 6 * kSide * kSide; ++i) {
    const int x = i / 6 % kSide + kSquareIndices[i % 6] % 2, y = i / 6 / kSide + kSquareIndices[i % 6] / 2;
    const vec2 place(x, y);
    hills.insert(hills.end(), {place.x, place.y, std::sin(place.x / 9) * std::sin(place.y / 7)});
  }
  std::vector<float> shares;
  load(GltfFile(hills).glb(), {.progress = [&](float share) { shares.push_back(share); }});
  ASSERT_GT(shares.size(), 3U);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_LT(shares.front(), 0.5F);
  EXPECT_EQ(shares.back(), 1);
}

TEST(GltfGeometry, TangentsWithoutNormalsAreIgnored) {
  GltfFile file;
  file.setAttribute("TANGENT", repeated({0, 1, 0, -1}, 3), 4).setAttribute("TEXCOORD_0", {0, 1, 1, 1, 0, 0}, 2);
  EXPECT_THAT(firstGeometry(load(file)).tangents, testing::Each(vec4(1, 0, 0, 1)));
}

TEST(GltfGeometry, MirroredHalvesGetMirroredTangentsFromTheNormalMapsSet) {
  GltfFile file({-1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 1, 0, 0, 1, 0, 1, 1, 0});
  file.setInPrimitive("indices", file.addAccessor<std::uint16_t>({0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4}, 1));
  file.setAttribute("NORMAL", repeated({0, 0, 1}, 6), 3);
  file.setAttribute("TEXCOORD_0", {0, 0, 0, 1, 0, 2, 1, 0, 1, 1, 1, 2}, 2);
  file.setAttribute("TEXCOORD_1", {1, 1, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0}, 2);
  file.embedImage(encodePng({1, 1}, 2, 8, "\x80\x80\xFF"));
  file.set("/materials/0/normalTexture", "{'index': 0, 'texCoord': 1}");

  const MeshGeometry mesh = firstGeometry(load(file));
  for (std::size_t i = 0; i < 12; ++i) {
    const auto x = [&](std::size_t k) { return mesh.positions[mesh.indices[i - i % 3 + k]].x; };
    // u grows away from the seam, and on both halves the bitangent, normal x tangent * w, is +Y.
    const float side = glm::sign(x(0) + x(1) + x(2));
    EXPECT_EQ(mesh.tangents[mesh.indices[i]], vec4(side, 0, 0, side));
  }
}

TEST(GltfGeometry, BadVectorsAreRepaired) {
  for (const bool withTangents : {false, true}) {
    GltfFile file;
    file.setAttribute("NORMAL", {0, 0, 0, 0, 0, 5, kNan, 0, 1}, 3).setAttribute("TEXCOORD_0", repeated({1, 1}, 3), 2);
    if (withTangents) file.setAttribute("TANGENT", {0, 0, 0, 0, kNan, 0, 0, 1, 0, 0, 1, 1}, 4);
    const MeshGeometry mesh = firstGeometry(load(file));
    EXPECT_THAT(mesh.normals, testing::Each(vec3(0, 0, 1)));
    ASSERT_EQ(mesh.tangents.size(), 3U);
    for (const vec4 tangent : mesh.tangents) {
      EXPECT_NEAR(glm::length(vec2(tangent)), 1, 1e-6);
      EXPECT_EQ(std::abs(tangent.w), 1);
    }
  }
}

TEST(GltfGeometry, WeightsAreRenormalisedAndTheHeaviestFourKept) {
  GltfFile file;
  for (int joint = 0; joint < 8; ++joint) file.add("/skins/0/joints", std::to_string(file.add("/nodes", "{}")));
  file.set("/nodes/0/skin", 0);
  file.setAttribute<std::uint8_t>("JOINTS_0", {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3}, 4);
  file.setAttribute<std::uint8_t>("JOINTS_1", {4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7}, 4);
  file.setAttribute("WEIGHTS_0", {0.49F, 0.49F, 0, 0, 0, 0, 0, 0, 0.05F, 0.2F, 0.05F, 0.1F}, 4);
  file.setAttribute("WEIGHTS_1", {0, 0, 0, 0, 0, 0, 0, 0, 0.05F, 0.05F, 0.4F, 0.1F}, 4);

  const ModelData model = load(file);
  const auto expectWeights = [&](vec3 position, const std::vector<float>& expected) {
    const JointInfluence& influence = firstGeometry(model).influences.at(vertexAt(firstGeometry(model), position));
    std::vector<float> weights(8);
    for (int k = 0; k < 4; ++k) weights.at(influence.joints[k]) += influence.weights[k];
    EXPECT_THAT(weights, testing::Pointwise(testing::FloatNear(1e-6F), expected));
  };
  expectWeights({0, 0, 0}, {0.5F, 0.5F, 0, 0, 0, 0, 0, 0});
  expectWeights({1, 0, 0}, {0, 0, 0, 0, 0, 0, 0, 0});
  expectWeights({0, 1, 0}, {0, 0.25F, 0, 0.125F, 0, 0, 0.5F, 0.125F});
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("4 heaviest")));
  EXPECT_EQ(model.skins.at(0).joints.size(), 8U);
}

TEST(GltfGeometry, SparseAccessorsByteIndicesAndNormalisedCoordinates) {
  GltfFile file(kSquare);
  const int sparse = file.add("/accessors", "{'componentType': 5126, 'count': 4, 'type': 'VEC3'}");
  file.set("/accessors/1/sparse", "{'count': 1, 'indices': {'componentType': 5121}}");
  file.set("/accessors/1/sparse/indices/bufferView", file.addView("\x02"));
  file.set("/accessors/1/sparse/values/bufferView", file.addView(bytesOf<float>({0, 1, 0})));
  file.setInPrimitive("targets/0/POSITION", sparse).setInPrimitive("indices", file.addAccessor(kSquareIndices, 1));
  file.setAttribute("TEXCOORD_0", std::vector<std::uint16_t>(8, 6554), 2, true);

  const MeshGeometry mesh = firstGeometry(load(file));
  EXPECT_EQ(cornersOf(mesh), kSquareCorners);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    EXPECT_EQ(mesh.morphTargets.at(0).positions[i], vec3(0, mesh.positions[i] == vec3(0, 1, 0) ? 1 : 0, 0));
    EXPECT_NEAR(mesh.uv0.at(i).x, 0.1, 1e-4);
  }
}

TEST(GltfGeometry, EveryModeBecomesAList) {
  const std::vector<Corners> expected{{{0}, {1}, {2}, {3}},     {{0, 1}, {2, 3}}, {{0, 1}, {1, 2}, {2, 3}, {0, 3}},
                                      {{0, 1}, {1, 2}, {2, 3}}, {{0, 1, 2}},      kSquareCorners,
                                      {{0, 1, 2}, {0, 2, 3}}};
  for (int mode = 0; mode < 7; ++mode) {
    EXPECT_EQ(cornersOf(firstGeometry(load(GltfFile(kSquare).setInPrimitive("mode", mode)))), expected[mode]) << mode;
  }
}

TEST(GltfGeometry, InterleavedQuantisedAttributes) {
  GltfFile file;
  // Three 16-bit coordinates and padding, then a colour of three bytes and padding.
  const int view = file.addView(bytesOf<std::int16_t>({0, 0, -7, 0, 255, 0, 1, 0, -7, 0, 255, 0, 0, 1, -7, 0, 255, 0}));
  file.set("/bufferViews/1/byteStride", 12).set("/extensionsRequired", "['KHR_mesh_quantization']");
  file.set("/accessors/0/componentType", 5122).set("/accessors/0/bufferView", view);
  file.setInPrimitive("attributes/COLOR_0", file.add("/accessors", R"({'bufferView': 1, 'byteOffset': 8, 'count': 3,
                                                        'componentType': 5121, 'normalized': true, 'type': 'VEC3'})"));
  const MeshGeometry mesh = firstGeometry(load(file));
  EXPECT_THAT(mesh.positions, testing::UnorderedElementsAre(vec3(0, 0, -7), vec3(1, 0, -7), vec3(0, 1, -7)));
  EXPECT_THAT(mesh.colors, testing::AllOf(testing::SizeIs(3), testing::Each(vec4(1, 0, 0, 1))));
}

TEST(GltfGeometry, MeshoptCompression) {
  const std::vector<unsigned> indices(kSquareIndices.begin(), kSquareIndices.end());
  std::vector<unsigned char> vertexBytes(1024), indexBytes(1024);
  vertexBytes.resize(meshopt_encodeVertexBuffer(vertexBytes.data(), vertexBytes.size(), kSquare.data(), 4, 12));
  indexBytes.resize(meshopt_encodeIndexBuffer(indexBytes.data(), indexBytes.size(), indices.data(), 6));

  GltfFile file(std::vector<float>(12));
  file.setInPrimitive("indices", file.addAccessor(std::vector<std::uint32_t>(6), 1));
  const auto compress = [&](int view, const std::vector<unsigned char>& bytes, const std::string& fields) {
    const std::string place = "/bufferViews/" + std::to_string(view) + "/extensions/EXT_meshopt_compression";
    file.set(place, fields).set(place + "/byteOffset", static_cast<int>(file.buffer().size()));
    file.set(place + "/byteLength", static_cast<int>(bytes.size())).addView(bytesOf(bytes));
  };
  compress(0, vertexBytes, "{'buffer': 0, 'mode': 'ATTRIBUTES', 'byteStride': 12, 'count': 4}");
  compress(1, indexBytes, "{'buffer': 0, 'mode': 'TRIANGLES', 'byteStride': 4, 'count': 6}");
  EXPECT_EQ(cornersOf(firstGeometry(load(file))), kSquareCorners);

  file.set("/bufferViews/0/extensions/EXT_meshopt_compression/byteLength", 9);
  EXPECT_THAT(refusalOf([&] { load(file); }), HasSubstr("the compressed data is damaged"));
}

TEST(GltfGeometry, DracoCompression) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int attribute = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (int face = 0; face < 2; ++face) {
    const auto corner = [&](int k) { return &kSquare[3 * kSquareIndices[3 * face + k]]; };
    builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(face), corner(0), corner(1), corner(2));
  }
  draco::EncoderBuffer encoded;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());

  GltfFile file(std::vector<float>(12));
  file.setInPrimitive("indices", file.add("/accessors", "{'componentType': 5123, 'count': 6, 'type': 'SCALAR'}"));
  file.setInPrimitive("extensions/KHR_draco_mesh_compression", "{'bufferView': 1, 'attributes': {'POSITION': 0}}");
  file.addView({encoded.data(), encoded.size()});
  EXPECT_EQ(cornersOf(firstGeometry(load(file))), kSquareCorners);

  file.set("/bufferViews/1/byteLength", 20);
  EXPECT_THAT(refusalOf([&] { load(file); }), HasSubstr("the Draco data is damaged"));
}

TEST(GltfGeometry, PrimitivesThatDifferInMaterialAloneShareTheirGeometry) {
  GltfFile file;
  file.set("/materials", "[{}]").add("/meshes/0/primitives", "{'attributes': {'POSITION': 0}, 'material': 0}");
  const std::vector<PrimitiveData> primitives = load(file).meshes.at(0).primitives;
  EXPECT_EQ(primitives.at(0).geometry, primitives.at(1).geometry);
  EXPECT_NE(primitives[0].material, primitives[1].material);
}

}  // namespace
}  // namespace sconce::test
