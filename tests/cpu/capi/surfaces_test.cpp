#include "support/c_api.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using testing::HasSubstr;

TEST_F(CApi, TextureDataNeedsWholeLevels) {
  const std::array<std::uint8_t, 32> bytes{};
  // Four blocks of 8 bytes, and then three levels of one.
  std::vector<sconce_texture_level> levels(5, {bytes.data(), 8});
  levels[0].byte_count = 32;
  sconce_texture_data data;
  SCONCE_DEFAULTS(texture_data, &data);
  data.width = 8;
  data.height = 5;
  data.format = SCONCE_FORMAT_BC1;
  data.levels = levels.data();
  sconce_handle texture = 0;
  for (data.level_count = 0; data.level_count <= levels.size(); ++data.level_count) {
    EXPECT_EQ(sconce_texture_add_data(scene, &data, &texture),
              data.level_count % 5 != 0 ? SCONCE_OK : SCONCE_INVALID_ARGUMENT)
        << data.level_count;
  }
  data.level_count = 2;
  levels[1].byte_count = 16;
  EXPECT_EQ(sconce_texture_add_data(scene, &data, &texture), SCONCE_INVALID_ARGUMENT);
  EXPECT_THAT(sconce_last_error(), HasSubstr("level 1 of the texture needs 8 bytes"));
  data.format = 8;
  EXPECT_EQ(sconce_texture_add_data(scene, &data, &texture), SCONCE_INVALID_ARGUMENT);
  EXPECT_THAT(sconce_last_error(), HasSubstr("format"));
}

TEST_F(CApi, LayersAndSurfaceLeaveEachOtherAlone) {
  sconce_handle material = 0, texture = 0;
  ASSERT_OK(sconce_material_add(scene, nullptr, &material));
  sconce_layers layers{sizeof(layers), 0.1F, {1, 2, 3}, 0.2F, 0.3F, 4, {0.4F, 0, 0}, 0.5F, 0.6F, 5, 0.7F, 6, 7, 8, 0.8F,
                       {0, 0.9F, 0},   9,    10,        0.25F};
  ASSERT_OK(sconce_material_set_layers(scene, material, &layers));
  ASSERT_OK(sconce_material_set(scene, material, nullptr));
  const auto handle = fromC<Material>(scene, material);
  EXPECT_EQ(handle.surface(), (Surface{.normalScale = 10,
                                       .occlusionStrength = 0.25F,
                                       .specular = 0.1F,
                                       .specularColor = {1, 2, 3},
                                       .dispersion = 9,
                                       .clearcoat = 0.2F,
                                       .clearcoatRoughness = 0.3F,
                                       .sheenColor = {0.4F, 0, 0},
                                       .sheenRoughness = 0.5F,
                                       .clearcoatNormalScale = 4,
                                       .anisotropy = 0.6F,
                                       .anisotropyRotation = 5,
                                       .iridescence = 0.7F,
                                       .iridescenceIor = 6,
                                       .iridescenceThicknessMin = 7,
                                       .iridescenceThicknessMax = 8,
                                       .diffuseTransmission = 0.8F,
                                       .diffuseTransmissionColor = {0, 0.9F, 0}}));
  layers.iridescence_ior = 0.5F;
  EXPECT_EQ(sconce_material_set_layers(scene, material, &layers), SCONCE_INVALID_ARGUMENT);
  EXPECT_THAT(sconce_last_error(), HasSubstr("iridescenceIor"));
  ASSERT_OK(sconce_material_set_layers(scene, material, nullptr));
  EXPECT_EQ(handle.surface(), Surface());

  ASSERT_OK(sconce_texture_add(scene, 1, 1, std::array<std::uint8_t, 4>{}.data(), &texture));
  ASSERT_OK(sconce_material_set_texture(scene, material, SCONCE_TEXTURE_DIFFUSE_TRANSMISSION_COLOR, texture));
  EXPECT_TRUE(handle.texture(TextureSlot::kDiffuseTransmissionColor).valid());
  EXPECT_EQ(sconce_material_set_texture(scene, material, SCONCE_TEXTURE_DIFFUSE_TRANSMISSION_COLOR + 1, texture),
            SCONCE_INVALID_ARGUMENT);
}

TEST_F(CApi, AMaterialCanBeCopiedThroughItsGetters) {
  const Surface surface{{0.1F, 0.2F, 0.3F},
                        0.4F,
                        0.5F,
                        0.6F,
                        {7, 8, 9},
                        10,
                        0.11F,
                        AlphaMode::kMask,
                        0.12F,
                        true,
                        true,
                        13,
                        0.14F,
                        {15, 16, 17},
                        0.18F,
                        19,
                        {20, 21, 22},
                        23,
                        24,
                        25,
                        0.26F,
                        0.27F,
                        {28, 29, 30},
                        0.31F,
                        32,
                        0.33F,
                        34,
                        0.35F,
                        36,
                        37,
                        38,
                        0.39F,
                        {40, 41, 42}};
  const Sampling sampling{Wrap::kClamp, Wrap::kMirror,   Filter::kNearest, Filter::kLinear, false, 1, {2, 3}, 4,
                          {5, 6},       Filter::kNearest};
  const Material original = fromC(scene).addMaterial(surface);
  original.setTexture(TextureSlot::kNormal, fromC(scene).addTexture({{2, 1}, std::vector<uint8_t>(8)}), sampling);

  sconce_surface numbers{sizeof(numbers)};
  sconce_layers layers{sizeof(layers)};
  sconce_sampling how{sizeof(how)};
  ASSERT_OK(sconce_material_get(scene, toC(original), &numbers));
  ASSERT_OK(sconce_material_get_layers(scene, toC(original), &layers));
  ASSERT_OK(sconce_material_get_sampling(scene, toC(original), SCONCE_TEXTURE_NORMAL, &how));
  const sconce_handle texture = get(sconce_material_get_texture, toC(original), SCONCE_TEXTURE_NORMAL);
  int32_t width = 0;
  EXPECT_EQ(get<int32_t>(sconce_texture_get_size, texture, &width), 1);
  EXPECT_EQ(width, 2);

  const sconce_handle copy = get(sconce_material_add, &numbers);
  ASSERT_OK(sconce_material_set_layers(scene, copy, &layers));
  EXPECT_REFUSED(sconce_material_set_sampling(scene, copy, SCONCE_TEXTURE_NORMAL, &how), "no texture in slot 2");
  ASSERT_OK(sconce_material_set_texture(scene, copy, SCONCE_TEXTURE_NORMAL, texture));
  ASSERT_OK(sconce_material_set_sampling(scene, copy, SCONCE_TEXTURE_NORMAL, &how));
  EXPECT_EQ(fromC<Material>(scene, copy).surface(), surface);
  EXPECT_EQ(fromC<Material>(scene, copy).sampling(TextureSlot::kNormal), sampling);
  ASSERT_OK(sconce_material_set_sampling(scene, copy, SCONCE_TEXTURE_NORMAL, nullptr));
  EXPECT_EQ(fromC<Material>(scene, copy).sampling(TextureSlot::kNormal), Sampling());
}

TEST_F(CApi, MeshDataHasANameAndATopology) {
  const std::array<float, 6> ends{0, 0, 0, 1, 2, 3};
  sconce_mesh_data data{sizeof(data), "wire", 2, ends.data()};
  sconce_handle mesh = 0;
  EXPECT_REFUSED(sconce_mesh_add_data(scene, &data, &mesh), "mesh 'wire': 2 positions are not a multiple of 3");
  data.topology = 3;
  EXPECT_REFUSED(sconce_mesh_add_data(scene, &data, &mesh), "topology");
  data.topology = SCONCE_TOPOLOGY_LINES;
  mesh = get(sconce_mesh_add_data, &data);
  EXPECT_STREQ(get<const char*>(sconce_get_name, mesh), "wire");
  EXPECT_EQ(get<size_t>(sconce_mesh_get_triangle_count, mesh), 0U);
  sconce_vec3 min{};
  EXPECT_EQ(vec(get<sconce_vec3>(sconce_get_bounds, mesh, &min)), (Vec3{1, 2, 3}));

  const sconce_handle material = get(sconce_material_add, nullptr);
  const sconce_handle instance = get(sconce_instance_add, mesh, material, nullptr);
  EXPECT_EQ(get(sconce_instance_get_mesh, instance), mesh);
  EXPECT_EQ(get(sconce_instance_get_material, instance), material);
}

TEST_F(CApi, AnEffectIsCompiledAndThenLoadedFromMemory) {
  const TempFolder folder;
  const auto source = folder.write(
      "e.glsl", "uniform float glow;\nuniform sampler2D map;\nvoid changeSurface(inout Surface s) { s.alpha = glow; }");
  ASSERT_OK(sconce_effect_compile(source.string().c_str(), (folder.path() / "e.sfx").string().c_str()));
  std::string bytes = folder.read("e.sfx");
  sconce_effect_options options;
  SCONCE_DEFAULTS(effect_options, &options);
  options.user = &bytes;
  options.read = [](void* user, const char*, sconce_file* file) {
    const std::string& whole = *static_cast<std::string*>(user);
    sconce_file_append(file, whole.data(), 5);
    sconce_file_append(file, whole.data() + 5, whole.size() - 5);
    return 1;
  };
  const sconce_handle effect = get(sconce_effect_load_from, "in the archive", &options);
  EXPECT_EQ(sconce_kind_of(scene, effect), SCONCE_KIND_EFFECT);
  EXPECT_EQ(toC(fromC<Effect>(scene, effect)), effect);
  EXPECT_STREQ(get<const char*>(sconce_effect_parameter, effect, 0), "glow");
  EXPECT_EQ(get<const char*>(sconce_effect_parameter, effect, 2), nullptr);
  const sconce_handle texture = get(sconce_texture_add, 1, 1, std::array<uint8_t, 4>{}.data());
  ASSERT_OK(sconce_set_texture_parameter(scene, effect, "map", texture));
  EXPECT_REFUSED(sconce_remove(scene, texture), "in use");
  ASSERT_OK(sconce_set_texture_parameter(scene, effect, "map", 0));
  ASSERT_OK(sconce_remove(scene, texture));
  EXPECT_STREQ(get<const char*>(sconce_effect_get_error, effect), "");
}

TEST_F(CApi, AnUpdatableMeshMovesAndItsInstanceTakesATint) {
  std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
  sconce_mesh_data data{sizeof(data), "flag", 3, corners.data()};
  EXPECT_REFUSED(sconce_mesh_update(scene, get(sconce_mesh_add_data, &data), corners.data(), nullptr, 3), "updatable");
  data.updatable = 1;
  const sconce_handle mesh = get(sconce_mesh_add_data, &data);
  const sconce_handle flag = get(sconce_instance_add, mesh, get(sconce_material_add, nullptr), nullptr);
  corners[8] = 4;
  ASSERT_OK(sconce_mesh_update(scene, mesh, corners.data(), nullptr, 3));
  sconce_vec3 min{};
  EXPECT_EQ(vec(get<sconce_vec3>(sconce_get_bounds, flag, &min)), (Vec3{1, 1, 4}));
  ASSERT_OK(sconce_set_tint(scene, flag, {1, 0.5F, 0}));
  EXPECT_EQ(get<sconce_color>(sconce_instance_get_tint, flag).g, 0.5F);
}

}  // namespace
}  // namespace sconce::test
