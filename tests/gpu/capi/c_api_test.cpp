#include <gmock/gmock.h>
#include <sconce/sconce.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "capi/objects.hpp"
#include "support/gltf_file.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using testing::HasSubstr;

#define ASSERT_OK(call) ASSERT_EQ(call, SCONCE_OK) << sconce_last_error()

class CApi : public testing::Test {
 protected:
  CApi() { sconce_scene_create(&scene); }
  ~CApi() override { sconce_scene_destroy(scene); }

  sconce_scene* scene = nullptr;
};

TEST_F(CApi, HandlesAreCheckedAndNeverReused) {
  sconce_light_desc desc;
  SCONCE_DEFAULTS(light_desc, &desc);
  desc.name = "lamp";
  sconce_handle first = 0, found = 0, second = 0;
  ASSERT_OK(sconce_light_add(scene, &desc, &first));
  ASSERT_OK(sconce_find_light(scene, "lamp", &found));
  EXPECT_EQ(found, first);
  EXPECT_EQ(sconce_camera_set_lens(scene, first, nullptr), SCONCE_STALE_HANDLE);

  ASSERT_OK(sconce_remove(scene, first));
  for (int i = 0; i < 200; ++i) {
    ASSERT_OK(sconce_light_add(scene, nullptr, &second));
    EXPECT_EQ(sconce_is_valid(scene, first), 0);
    if (i % 2 == 0) sconce_remove(scene, second);
  }
  EXPECT_EQ(sconce_light_set_intensity(scene, first, 1), SCONCE_STALE_HANDLE);
  ASSERT_OK(sconce_light_set_intensity(scene, second, 1));

  sconce_scene* other = nullptr;
  ASSERT_OK(sconce_scene_create(&other));
  EXPECT_EQ(sconce_remove(other, second), SCONCE_STALE_HANDLE);
  sconce_scene_destroy(other);
}

TEST_F(CApi, FaultsComeAsStatusesWithMessages) {
  sconce_handle handle = 7;
  EXPECT_EQ(sconce_model_load(scene, "missing.glb", nullptr, &handle), SCONCE_BAD_FILE);
  EXPECT_THAT(sconce_last_error(), HasSubstr("missing.glb"));
  EXPECT_EQ(handle, 0U);
  EXPECT_EQ(sconce_model_load(scene, nullptr, nullptr, &handle), SCONCE_INVALID_ARGUMENT);
  EXPECT_EQ(sconce_node_add(nullptr, nullptr, &handle), SCONCE_INVALID_ARGUMENT);
  EXPECT_EQ(sconce_node_add(scene, nullptr, nullptr), SCONCE_INVALID_ARGUMENT);
  EXPECT_EQ(sconce_view_draw(nullptr, 0), SCONCE_INVALID_ARGUMENT);

  sconce_light_desc desc{};
  EXPECT_EQ(sconce_light_add(scene, &desc, &handle), SCONCE_INVALID_ARGUMENT);
  EXPECT_THAT(sconce_last_error(), HasSubstr("SCONCE_DEFAULTS"));
  SCONCE_DEFAULTS(light_desc, &desc);
  desc.intensity = NAN;
  EXPECT_EQ(sconce_light_add(scene, &desc, &handle), SCONCE_INVALID_ARGUMENT);
  EXPECT_THAT(sconce_last_error(), HasSubstr("intensity"));

  desc.size = 0xCDCDCDCD;
  EXPECT_EQ(sconce_light_add(scene, &desc, &handle), SCONCE_INVALID_ARGUMENT);
  EXPECT_THAT(sconce_last_error(), HasSubstr("SCONCE_DEFAULTS"));

  // As a program would pass it that was built before the field was there.
  desc.size = offsetof(sconce_light_desc, intensity);
  ASSERT_OK(sconce_light_add(scene, &desc, &handle));
}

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

TEST_F(CApi, DefaultsFillAStructOfAnyVersionAndNoMore) {
  struct {
    sconce_lens lens;
    std::int32_t ofALaterVersion = 7;
  } later;
  sconce_lens_defaults(&later.lens, offsetof(sconce_lens, far_plane) + sizeof(float));
  EXPECT_EQ(later.ofALaterVersion, 7);
  sconce_lens_defaults(&later.lens, sizeof(later));
  EXPECT_EQ(later.ofALaterVersion, 0);
}

TEST_F(CApi, LayersAndSurfaceLeaveEachOtherAlone) {
  sconce_handle material = 0, texture = 0;
  ASSERT_OK(sconce_material_add(scene, nullptr, &material));
  sconce_layers layers{sizeof(layers), 0.1F, {1, 2, 3}, 0.2F, 0.3F, 4, {0.4F, 0, 0}, 0.5F,
                       0.6F,           5,    0.7F,      6,    7,    8, 0.8F,         {0, 0.9F, 0}};
  ASSERT_OK(sconce_material_set_layers(scene, material, &layers));
  ASSERT_OK(sconce_material_set(scene, material, nullptr));
  const auto handle = scene->objects->get<Material>(material);
  EXPECT_EQ(handle.surface(), (Surface{.specular = 0.1F,
                                       .specularColor = {1, 2, 3},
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

/// A triangle from the origin to 1 along X and Y. The clip "slide" moves it 4 along X in 2 seconds.
std::string slidingTriangle() {
  GltfFile file;
  const int times = file.addAccessor({0, 2}, 1), places = file.addAccessor({0, 0, 0, 4, 0, 0}, 3);
  file.set("/nodes/0/name", "'body'");
  file.add("/animations", "{'name':'slide','samplers':[{'input':" + std::to_string(times) +
                              ",'output':" + std::to_string(places) +
                              "}],'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}");
  return file.glb();
}

TEST_F(CApi, MendsAModelAsItLoads) {
  const TempFolder folder;
  const auto path = folder.write("a.glb", slidingTriangle());
  sconce_load_options options;
  SCONCE_DEFAULTS(load_options, &options);
  options.forward = SCONCE_AXIS_MINUS_Z;
  options.height = 3;
  sconce_handle model = 0, placement = 0;
  ASSERT_OK(sconce_model_load(scene, path.c_str(), &options, &model));
  ASSERT_OK(sconce_model_place(scene, model, nullptr, &placement));
  sconce_vec3 min{}, max{};
  ASSERT_OK(sconce_get_bounds(scene, placement, &min, &max));
  EXPECT_NEAR(min.x, -3, 1e-4);
  EXPECT_NEAR(max.y, 3, 1e-4);

  options.up = 7;
  EXPECT_EQ(sconce_model_load(scene, path.c_str(), &options, &model), SCONCE_INVALID_ARGUMENT);
  options.size = offsetof(sconce_load_options, up);
  ASSERT_OK(sconce_model_load(scene, path.c_str(), &options, &model));
  ASSERT_OK(sconce_model_place(scene, model, nullptr, &placement));
  ASSERT_OK(sconce_get_bounds(scene, 0, &min, &max));
  EXPECT_NEAR(max.x, 1, 1e-4);
}

TEST_F(CApi, ListsCopiesAndPlaysClips) {
  const TempFolder folder;
  sconce_handle model = 0, placement = 0, body = 0, playback = 0;
  ASSERT_OK(sconce_model_load(scene, folder.write("a.glb", slidingTriangle()).c_str(), nullptr, &model));
  ASSERT_OK(sconce_model_add_clip(scene, model, model, "slide", "copy"));
  const char* name = nullptr;
  float duration = 0;
  ASSERT_OK(sconce_model_clip(scene, model, 1, &name, &duration));
  EXPECT_STREQ(name, "copy");
  EXPECT_EQ(duration, 2);
  ASSERT_OK(sconce_model_clip(scene, model, 2, &name, nullptr));
  EXPECT_EQ(name, nullptr);

  ASSERT_OK(sconce_model_place(scene, model, nullptr, &placement));
  ASSERT_OK(sconce_placement_node(scene, placement, "body", &body));
  sconce_play_options options;
  SCONCE_DEFAULTS(play_options, &options);
  options.root_motion = SCONCE_ROOT_MOTION_EXTRACT;
  ASSERT_OK(sconce_play(scene, placement, "slide", &options, &playback));
  ASSERT_OK(sconce_scene_advance(scene, 0.5));
  double time = 0;
  sconce_vec3 travel{};
  ASSERT_OK(sconce_playback_get_time(scene, playback, &time));
  ASSERT_OK(sconce_take_root_motion(scene, placement, &travel));
  EXPECT_EQ(time, 0.5);
  EXPECT_NEAR(travel.x, 1, 1e-4);

  // At its start the clip is 3 short of where it is after 1.5 seconds.
  SCONCE_DEFAULTS(play_options, &options);
  options.additive = 1;
  options.reference_clip = "slide";
  options.reference_time = 1.5;
  ASSERT_OK(sconce_play(scene, placement, "slide", &options, nullptr));
  sconce_transform transform{};
  ASSERT_OK(sconce_get_transform(scene, body, &transform));
  EXPECT_NEAR(transform.position.x, -3, 1e-4);
}

TEST_F(CApi, DrawsALitQuadWithAnEffectAndALine) {
  constexpr std::array<float, 9> kPositions{-9, -9, -2, 9, -9, -2, 0, 9, -2};
  sconce_mesh_desc desc;
  SCONCE_DEFAULTS(mesh_desc, &desc);
  desc.vertex_count = 3;
  desc.positions = kPositions.data();
  sconce_surface surface;
  SCONCE_DEFAULTS(surface, &surface);
  surface.ior = 1;
  sconce_handle mesh = 0, material = 0, replaced = 0, instance = 0, light = 0, camera = 0, effect = 0, hit = 0;
  ASSERT_OK(sconce_mesh_add(scene, &desc, &mesh));
  ASSERT_OK(sconce_material_add(scene, &surface, &material));
  ASSERT_OK(sconce_material_add(scene, nullptr, &replaced));
  ASSERT_OK(sconce_instance_add(scene, mesh, replaced, nullptr, &instance));
  ASSERT_OK(sconce_instance_set_material(scene, instance, material));
  ASSERT_OK(sconce_light_add(scene, nullptr, &light));
  ASSERT_OK(sconce_light_set_intensity(scene, light, 4 * std::numbers::pi_v<float>));
  ASSERT_OK(sconce_camera_add(scene, nullptr, nullptr, &camera));
  float distance = 0;
  ASSERT_OK(sconce_raycast(scene, {0, 0, 0}, {0, 0, -1}, 10, &hit, &distance));
  EXPECT_EQ(hit, instance);
  EXPECT_FLOAT_EQ(distance, 2);

  const TempFolder folder;
  const auto path =
      folder.write("e.glsl", "uniform vec3 glow;\nvoid changeSurface(inout Surface s) { s.emissive = glow; }");
  ASSERT_OK(sconce_effect_load(scene, path.c_str(), nullptr, nullptr, &effect));
  ASSERT_OK(sconce_set_effect(scene, material, effect));
  ASSERT_OK(sconce_set_parameter(scene, instance, "glow", std::array<float, 3>{0, 0, 2}.data(), 3));

  sconce_renderer_options options;
  SCONCE_DEFAULTS(renderer_options, &options);
  options.validate = std::getenv("SCONCE_TEST_NO_VALIDATION") == nullptr ? 1 : 0;
  options.log = [](void*, int, const char* line) { ADD_FAILURE() << line; };
  sconce_renderer* renderer = nullptr;
  sconce_view* view = nullptr;
  ASSERT_OK(sconce_renderer_create(scene, &options, &renderer));
  ASSERT_OK(sconce_renderer_set(renderer, "ambient", "0"));
  ASSERT_OK(sconce_renderer_set(renderer, "aa", "none"));
  EXPECT_EQ(sconce_renderer_set(renderer, "aa", "lots"), SCONCE_INVALID_ARGUMENT);
  const char* value = nullptr;
  ASSERT_OK(sconce_renderer_get(renderer, sconce_setting_key(0), &value));
  EXPECT_STREQ(value, "tiled");
  EXPECT_EQ(sconce_renderer_set_fixed_lights(renderer, &camera, 1), SCONCE_STALE_HANDLE);
  ASSERT_OK(sconce_renderer_set_fixed_lights(renderer, &light, 1));
  ASSERT_OK(sconce_view_create(renderer, 9, 9, &view));
  sconce_renderer_destroy(renderer);

  ASSERT_OK(sconce_debug_line(view, {-1, 0, -1}, {1, 0, -1}, 0x10E020FF, nullptr));
  ASSERT_OK(sconce_view_draw(view, camera));
  constexpr std::size_t kPixels = 81, kMiddle = 40;
  std::array<float, 3 * kPixels> radiance{};
  std::array<std::uint8_t, 4 * kPixels> picture{};
  EXPECT_EQ(sconce_view_read_radiance(view, radiance.data(), radiance.size() - 1), SCONCE_INVALID_ARGUMENT);
  ASSERT_OK(sconce_view_read_radiance(view, radiance.data(), radiance.size()));
  ASSERT_OK(sconce_view_read_picture(view, picture.data(), picture.size()));
  EXPECT_NEAR(radiance[3 * kMiddle], 1, 0.01);
  EXPECT_NEAR(radiance[3 * kMiddle + 2], 3, 0.02);
  EXPECT_THAT(std::vector(&picture[4 * kMiddle], &picture[4 * kMiddle + 3]), testing::ElementsAre(0x10, 0xE0, 0x20));

  EXPECT_EQ(sconce_view_save(view, "picture.jpg"), SCONCE_INVALID_ARGUMENT);
  EXPECT_THAT(sconce_last_error(), HasSubstr(".png, .exr or .pfm"));

  sconce_statistics statistics;
  SCONCE_DEFAULTS(statistics, &statistics);
  ASSERT_OK(sconce_view_statistics(view, &statistics));
  EXPECT_EQ(statistics.lights_shadowed, 1U);
  EXPECT_EQ(statistics.triangles_drawn, 1U);
  sconce_view_destroy(view);
}

#undef ASSERT_OK

}  // namespace
}  // namespace sconce::test
