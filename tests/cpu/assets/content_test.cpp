// Nodes, lights, cameras, clips, materials and images.

#include <gmock/gmock.h>
#include <webp/encode.h>

#include "assets/json.hpp"
#include "assets/texture_source.hpp"
#include "support/gltf_file.hpp"
#include "support/jpeg_file.hpp"

namespace sconce::test {
namespace {

using glm::vec3, glm::vec4;
using testing::Each, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

std::vector<std::string> nodeNames(const ModelData& model) {
  std::vector<std::string> names(model.nodes.size());
  std::ranges::transform(model.nodes, names.begin(), &NodeData::name);
  return names;
}

std::vector<std::uint8_t> pixelsIn(const ModelData& model, TextureSlot slot) {
  return model.images.at(model.materials.at(0).textures[static_cast<std::size_t>(slot)].image).image->image().rgba;
}

std::vector<std::uint8_t> decoded(const std::string& image) {
  const ModelData model = load(GltfFile().embedImage(image));
  EXPECT_THAT(model.warnings, IsEmpty());
  return pixelsIn(model, TextureSlot::kBaseColor);
}

TEST(GltfNodes, TheChosenSceneLoadsDepthFirst) {
  GltfFile file;
  file.set("/nodes", "[{'name': 'c'}, {'name': 'a', 'children': [3, 0]}, {'name': 'other'}, {'name': 'b'}]");
  file.set("/scenes", "[{'nodes': [2]}, {'nodes': [1]}]").set("/scene", 1);
  const ModelData model = load(file);
  EXPECT_THAT(nodeNames(model), ElementsAre("a", "b", "c"));
  EXPECT_EQ(model.nodes[2].parent, 0U);
  EXPECT_THAT(nodeNames(load(file.glb(), {.scene = 0})), ElementsAre("other"));
  EXPECT_THAT(refusalOf([&] { load(file.glb(), {.scene = 2}); }), HasSubstr("there is no scene 2"));
  EXPECT_THAT(nodeNames(load(file.set("/scenes", "null"))), ElementsAre("a", "b", "c", "other"));
}

TEST(GltfNodes, AMatrixIsKeptOnlyIfItShears) {
  GltfFile file;
  const NodeData mirrored = load(file.set("/nodes/0/matrix", "[-2,0,0,0, 0,3,0,0, 0,0,4,0, 5,6,7,1]")).nodes.at(0);
  EXPECT_EQ(mirrored.transform, (Transform{{5, 6, 7}, {}, {-2, 3, 4}}));
  EXPECT_EQ(mirrored.details, kNone);
  const ModelData sheared = load(file.set("/nodes/0/matrix", "[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]"));
  EXPECT_EQ(sheared.nodeDetails.at(0).matrix.value_or(Affine(0)) * vec4(0, 1, 0, 1), vec3(1, 1, 0));
}

TEST(GltfNodes, InstancedCopiesScaleThenRotateThenMove) {
  GltfFile file;
  const std::string place = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/";
  file.set(place + "TRANSLATION", file.addAccessor({10, 0, 0}, 3)).set(place + "SCALE", file.addAccessor({2, 1, 1}, 3));
  file.set(place + "ROTATION", file.addAccessor<std::int8_t>({0, 90, 0, 90}, 4, true));
  EXPECT_LT(glm::distance(load(file).nodeDetails.at(0).copies.at(0) * vec4(1, 0, 0, 1), vec3(10, 0, -2)), 1e-5F);
  file.set(place + "SCALE", 0);
  EXPECT_THAT(refusalOf([&] { load(file); }), HasSubstr("the same count"));
}

TEST(GltfNodes, LightsCamerasAndExtras) {
  GltfFile file;
  file.set("/extensions/KHR_lights_punctual/lights", R"([{'type': 'point'},
      {'type': 'spot', 'intensity': 10870, 'range': 4, 'spot': {'innerConeAngle': 0.25, 'outerConeAngle': 0.25}}])");
  file.set("/cameras", R"([{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 2}},
      {'type': 'orthographic', 'orthographic': {'xmag': 9, 'ymag': 3, 'znear': 0, 'zfar': 8}}])");
  file.set("/nodes/0", "{'camera': 1, 'extras': {'door': true}, 'extensions': {'KHR_lights_punctual': {'light': 1}}}");
  const ModelData model = load(file);
  EXPECT_THAT(model.warnings, IsEmpty());
  const LightDesc &point = model.lights.at(0), &spot = model.lights.at(model.nodes.at(0).light);
  EXPECT_EQ(std::tuple(point.type, point.intensity, point.range), std::tuple(LightType::kPoint, 1, 0));
  EXPECT_EQ(std::tuple(spot.intensity, spot.range, spot.innerCone, spot.outerCone), std::tuple(10870, 4, 0.25, 0.25));
  EXPECT_EQ(model.cameras.at(0).lens, (Lens{.verticalFov = 0.5F, .nearPlane = 2}));
  EXPECT_EQ(model.cameras.at(model.nodes[0].camera).lens,
            (Lens{.projection = Projection::kOrthographic, .height = 6, .nearPlane = 0, .farPlane = 8}));
  EXPECT_EQ(model.nodeDetails.at(0).extras, R"({"door":true})");
}

TEST(GltfClips, ChannelsKeepTheirKeys) {
  GltfFile file;
  file.setInPrimitive("targets", "[{'POSITION': 0}]").set("/meshes/0/extras/targetNames", "['smile']");
  file.addAccessor({0.5F, 2}, 1);
  file.addAccessor<std::int16_t>({0, 0, 0, 32767, -32768, 0, 0, 0}, 4, true);
  file.addAccessor({0, 1, 2, 3, 4, 5}, 1);
  file.set("/animations", R"([{'name': 'wave', 'samplers': [{'input': 1, 'output': 2, 'interpolation': 'STEP'},
                                                            {'input': 1, 'output': 3, 'interpolation': 'CUBICSPLINE'}],
      'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'rotation'}},
                   {'sampler': 1, 'target': {'node': 0, 'path': 'weights'}}]}])");
  const ModelData model = load(file);
  const ClipData& clip = model.clips.at(0);
  EXPECT_EQ(std::tuple(clip.name, clip.duration), std::tuple("wave", 2));
  EXPECT_EQ(clip.channels.at(0).interpolation, Interpolation::kStep);
  EXPECT_THAT(clip.channels[0].values, ElementsAre(0, 0, 0, 1, -1, 0, 0, 0));
  EXPECT_EQ(clip.channels.at(1).interpolation, Interpolation::kCubic);
  EXPECT_THAT(clip.channels[1].values, ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(model.meshes.at(0).morphNames, ElementsAre("smile"));
}

TEST(GltfMaterials, FactorsAndExtensions) {
  GltfFile file;
  file.set("/materials/0", R"({'pbrMetallicRoughness': {'baseColorFactor': [1, 0.5, 0, 0.25], 'metallicFactor': 0},
      'emissiveFactor': [1, 0.5, 0], 'alphaMode': 'MASK', 'alphaCutoff': 0.75, 'doubleSided': true, 'extensions': {
      'KHR_materials_emissive_strength': {'emissiveStrength': 8}, 'KHR_materials_unlit': {},
      'KHR_materials_ior': {'ior': 2}, 'KHR_materials_transmission': {'transmissionFactor': 1},
      'KHR_materials_volume': {'thicknessFactor': 3, 'attenuationDistance': 0},
      'KHR_materials_clearcoat': {'clearcoatFactor': 0.5}, 'KHR_materials_sheen': {'sheenColorFactor': [0, 1, 0]}}})");
  const ModelData model = load(file);
  EXPECT_EQ(model.materials.at(0).surface, (Surface{.baseColor = {1, 0.5F, 0},
                                                    .alpha = 0.25F,
                                                    .roughness = 1,
                                                    .emissive = {8, 4, 0},
                                                    .alphaMode = AlphaMode::kMask,
                                                    .alphaCutoff = 0.75F,
                                                    .doubleSided = true,
                                                    .unlit = true,
                                                    .ior = 2,
                                                    .transmission = 1,
                                                    .thickness = 3,
                                                    .clearcoat = 0.5F,
                                                    .sheenColor = {0, 1, 0}}));
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("absorbs nothing")));
}

TEST(GltfMaterials, SpecularGlossinessBecomesMetalOrNot) {
  const auto convert = [](const std::string& fields) {
    GltfFile file;
    return load(file.set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness", fields)).materials[0].surface;
  };
  const Surface gold =
      convert("{'diffuseFactor': [0,0,0,1], 'specularFactor': [1,0.75,0.25], 'glossinessFactor': 0.75}");
  EXPECT_NEAR(gold.metallic, 1, 1e-4);
  EXPECT_NEAR(gold.baseColor.g, 0.75, 1e-4);
  EXPECT_EQ(gold.roughness, 0.25F);
  const Surface paint = convert("{'diffuseFactor': [0.5,0,0,1], 'specularFactor': [0.04,0.04,0.04]}");
  EXPECT_NEAR(paint.metallic, 0, 1e-4);
  EXPECT_NEAR(paint.baseColor.r, 0.5, 1e-4);
}

TEST(GltfMaterials, GrainFilmAndDiffuseTransmission) {
  GltfFile file;
  file.set("/extensionsRequired",
           "['KHR_materials_anisotropy', 'KHR_materials_iridescence', 'KHR_materials_diffuse_transmission']");
  file.set("/materials/0/extensions", R"({
      'KHR_materials_anisotropy': {'anisotropyStrength': 2, 'anisotropyRotation': -4},
      'KHR_materials_iridescence': {'iridescenceFactor': 0.5, 'iridescenceIor': 0.5, 'iridescenceThicknessMinimum': 700,
                                    'iridescenceThicknessMaximum': 50},
      'KHR_materials_diffuse_transmission': {'diffuseTransmissionFactor': 0.25,
                                             'diffuseTransmissionColorFactor': [1, 0.5, 0]}})");
  EXPECT_EQ(load(file).materials.at(0).surface, (Surface{.metallic = 1,
                                                         .roughness = 1,
                                                         .anisotropy = 1,
                                                         .anisotropyRotation = -4,
                                                         .iridescence = 0.5F,
                                                         .iridescenceIor = 1,
                                                         .iridescenceThicknessMin = 700,
                                                         .iridescenceThicknessMax = 50,
                                                         .diffuseTransmission = 0.25F,
                                                         .diffuseTransmissionColor = {1, 0.5F, 0}}));
}

TEST(GltfMaterials, EachMapOfALayerHasItsSlotAndABrokenOneIsLeftOut) {
  auto slot = static_cast<std::size_t>(TextureSlot::kSpecular);
  for (const std::string map :
       {"specular/specular", "specular/specularColor", "clearcoat/clearcoat", "clearcoat/clearcoatRoughness",
        "clearcoat/clearcoatNormal", "sheen/sheenColor", "sheen/sheenRoughness", "anisotropy/anisotropy",
        "iridescence/iridescence", "iridescence/iridescenceThickness", "diffuse_transmission/diffuseTransmission",
        "diffuse_transmission/diffuseTransmissionColor"}) {
    GltfFile file;
    file.embedImage(encodePng({1, 1}, 0, 8, "a"));
    const std::string place = "/materials/0/extensions/KHR_materials_" + map + "Texture";
    const ModelData model = load(file.set(place, "{'index': 0, 'texCoord': 1, 'scale': 3}"));
    const MaterialData& material = model.materials.at(0);
    EXPECT_NE(material.textures.at(slot).image, kNone) << map;
    EXPECT_EQ(material.textures.at(slot++).sampling.uvSet, 1) << map;
    EXPECT_EQ(material.surface.clearcoatNormalScale, map.ends_with("Normal") ? 3 : 1);
    EXPECT_THAT(load(file.set(place, "{'index': 9}")).warnings, testing::Contains(HasSubstr("Texture' is left out")))
        << map;
  }
  EXPECT_EQ(slot, kTextureSlotCount);
}

TEST(GltfMaterials, Variants) {
  GltfFile file;
  file.set("/materials", "[{}, {}]").setInPrimitive("material", 0);
  file.set("/extensions/KHR_materials_variants/variants", "[{'name': 'new'}, {'name': 'worn'}]");
  file.setInPrimitive("extensions/KHR_materials_variants/mappings", "[{'material': 1, 'variants': [1]}]");
  const ModelData model = load(file);
  EXPECT_THAT(model.variants, ElementsAre("new", "worn"));
  EXPECT_THAT(model.meshes.at(0).primitives.at(0).variantMaterials, ElementsAre(0, 1));
}

TEST(GltfMaterials, SamplersAndTransforms) {
  GltfFile file;
  file.embedImage(encodePng({1, 1}, 0, 8, "a")).set("/textures/0/sampler", 0);
  file.set("/samplers/0", "{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728, 'minFilter': 9729}");
  file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
           "{'offset': [1, 2], 'rotation': 3, 'scale': [4, 5], 'texCoord': 1}");
  EXPECT_EQ(load(file).materials.at(0).textures[0].sampling,
            (Sampling{Wrap::kClamp, Wrap::kMirror, Filter::kNearest, Filter::kLinear, false, 1, {1, 2}, 3, {4, 5}}));
}

TEST(GltfMaterials, EachMinifyingFilterIsAsNamed) {
  GltfFile file;
  file.embedImage(encodePng({1, 1}, 0, 8, "a")).set("/textures/0/sampler", 0);
  // NEAREST_MIPMAP_NEAREST, LINEAR_MIPMAP_NEAREST, NEAREST_MIPMAP_LINEAR and LINEAR_MIPMAP_LINEAR.
  for (int i = 0; i < 4; ++i) {
    const Sampling sampling = load(file.set("/samplers/0/minFilter", 9984 + i)).materials.at(0).textures[0].sampling;
    EXPECT_EQ(sampling.minify, i % 2 == 0 ? Filter::kNearest : Filter::kLinear) << i;
    EXPECT_EQ(sampling.mipFilter.value_or(sampling.minify), i < 2 ? Filter::kNearest : Filter::kLinear) << i;
  }
}

TEST(GltfMaterials, OfAKeyGivenTwiceTheLastCounts) {
  std::string text = GltfFile().set("/materials/0", "{'name': 'here'}").gltf();
  text.insert(text.find('"', text.find("here")) + 1, R"(, "doubleSided": false, "alphaCutoff": 0.1, "name": "last",
      "doubleSided": true, "alphaCutoff": null)");
  const MaterialData material = load(text).materials.at(0);
  EXPECT_EQ(material.name, "last");
  EXPECT_EQ(material.surface, (Surface{.metallic = 1, .roughness = 1, .doubleSided = true}));

  const JsonDocument document(R"({"a": 1, "b": 2, "a": 3, "b": null})");
  const auto members = document.root().members();
  ASSERT_EQ(members.size(), 1U);
  EXPECT_EQ(members[0].second.number(), 3);
}

TEST(GltfMaterials, AMorphOfColoursOrCoordinatesIsLeftOutWithAWarning) {
  GltfFile file;
  file.setInPrimitive("targets/0/COLOR_0", 0).setInPrimitive("targets/0/TEXCOORD_0", 0);
  EXPECT_THAT(load(file).warnings, ElementsAre(HasSubstr("morph of 'COLOR_0'"), HasSubstr("morph of 'TEXCOORD_0'")));
}

TEST(GltfImages, GreyImagesAreGreyAndColourTagsAreIgnored) {
  // Its MIME type says PNG.
  EXPECT_THAT(decoded(encodeJpeg({1, 1}, {128})), ElementsAre(128, 128, 128, 255));
  EXPECT_THAT(decoded(encodePng({1, 1}, 0, 16, bytesOf<std::uint16_t>({32896}))), ElementsAre(128, 128, 128, 255));
  EXPECT_THAT(decoded(encodePng({1, 1}, 2, 8, "\x80\x80\xFF", true)), ElementsAre(128, 128, 255, 255));
}

TEST(GltfImages, Webp) {
  const std::vector<std::uint8_t> pixel{10, 20, 30, 40};
  std::uint8_t* bytes = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(pixel.data(), 1, 1, 4, &bytes);
  GltfFile file;
  file.embedImage({bytes, bytes + size}).set("/textures/0", "{'extensions': {'EXT_texture_webp': {'source': 0}}}");
  WebPFree(bytes);
  EXPECT_EQ(pixelsIn(load(file), TextureSlot::kBaseColor), pixel);
}

TEST(GltfImages, EqualImagesAreStoredOnce) {
  const std::string png = encodePng({1, 1}, 0, 8, "a");
  GltfFile file;
  file.embedImage(png).set("/images/1/bufferView", file.addView(png)).set("/textures/1/source", 1);
  const ModelData model = load(file.set("/materials/0/emissiveTexture/index", 1));
  ASSERT_EQ(model.images.size(), 1U);
  EXPECT_EQ(load(GltfFile().embedImage(encodePng({1, 1}, 2, 8, "aaa"))).images.at(0).hash, model.images[0].hash);
  EXPECT_NE(load(GltfFile().embedImage(encodePng({1, 1}, 0, 8, "b"))).images.at(0).hash, model.images[0].hash);
}

TEST(GltfImages, ADamagedImageGetsAPlaceholder) {
  const std::string png = encodePng({2, 2}, 0, 8, "abcd");
  for (const std::string& image :
       {png.substr(0, 12), png.substr(0, 45), std::string("\xFF\xD8 no"), std::string("?")}) {
    const ModelData model = load(GltfFile().embedImage(image));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("a placeholder is used")));
    EXPECT_THAT(pixelsIn(model, TextureSlot::kBaseColor), Each(testing::Gt(100)));
  }
}

TEST(GltfImages, JpegsOfAnySamplingLoad) {
  for (const Size sampling : {Size{1, 4}, Size{4, 2}, Size{3, 1}}) {
    const std::vector<std::uint8_t> pixels = decoded(encodeJpeg({37, 35}, {200, 100, 50}, sampling));
    ASSERT_EQ(pixels.size(), 4U * 37 * 35);
    for (std::size_t i = 0; i < pixels.size(); ++i) ASSERT_NEAR(pixels[i], i % 4 == 3 ? 255 : 200 >> (i % 4), 2);
  }
}

TEST(GltfImages, StrayBytesInAJpegAreHarmlessButHideNoDamage) {
  std::string jpeg = encodeJpeg({16, 16}, {77});
  jpeg.insert(jpeg.find("\xFF\xDB"), "stray");
  EXPECT_EQ(decoded(jpeg).at(0), 77);
  std::string badTable = jpeg;
  badTable.replace(jpeg.find("\xFF\xC4") + 5, 3, "\x03\x01\x02");  // Three codes of one bit.
  for (const std::string& damaged : {badTable, jpeg.substr(0, jpeg.size() - 4)}) {
    EXPECT_THAT(load(GltfFile().embedImage(damaged)).warnings, ElementsAre(HasSubstr("a placeholder is used")));
  }
}

}  // namespace
}  // namespace sconce::test
