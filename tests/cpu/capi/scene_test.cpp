#include <cmath>
#include <numbers>

#include <sconce/settings.hpp>

#include "support/c_api.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre;

TEST_F(CApi, ARayTellsWhichEnemyItHit) {
  const sconce_handle model = toC(addModel(fromC(scene), fixtures::figure()));
  for (const uint64_t id : {1, 2, 3}) {
    const sconce_transform place = placedAt({static_cast<float>(id), 0, 0});
    ASSERT_OK(sconce_set_user_data(scene, get(sconce_model_place, model, &place), id));
  }
  sconce_ray_hit hit;
  SCONCE_DEFAULTS(ray_hit, &hit);
  ASSERT_OK(sconce_raycast_hit(scene, {{2, 1, 5}, {0, 0, -1}}, INFINITY, &hit));
  EXPECT_EQ(get<uint64_t>(sconce_get_user_data, hit.placement), 2U);
  EXPECT_THAT(list(sconce_list_instances, hit.placement), ElementsAre(hit.instance));
  EXPECT_NEAR(hit.distance, 4.9, 1e-4);
  EXPECT_TRUE(fixtures::near(vec(hit.position), {2, 1, 0.1F}));
  EXPECT_TRUE(fixtures::near(vec(hit.normal), {0, 0, 1}));
  ASSERT_OK(sconce_raycast_hit(scene, {{2, 1, 5}, {0, 0, -1}}, 4, &hit));
  EXPECT_EQ(hit.instance | hit.placement, 0U);
}

TEST_F(CApi, EachQueryFindsInstancesAndThenLights) {
  Scene& own = fromC(scene);
  const Mesh mesh = own.addMesh(fixtures::boxMesh());
  const sconce_handle box = toC(own.addInstance(mesh, own.addMaterial(), {{0, 0, -5}}));
  own.addInstance(mesh, own.addMaterial(), {{0, 0, 50}});
  const auto both = ElementsAre(box, toC(own.addLight({.transform = {{0, 0, -7}}, .range = 2})));
  EXPECT_THAT(list(sconce_query_box, sconce_box{{-1, -1, -6}, {1, 1, 0}}), both);
  EXPECT_THAT(list(sconce_query_sphere, sconce_sphere{{0, 0, 0}, 6}), both);
  EXPECT_THAT(list(sconce_query_ray, sconce_ray{{0, 0, 0}, {0, 0, -1}}, 6.0F), both);
  EXPECT_THAT(list(sconce_query_ray, sconce_ray{{0, 0, 0}, {0, 0, -1}}, 4.75F), ElementsAre(box));
  EXPECT_THAT(list(sconce_query_camera, get(sconce_camera_add, nullptr, nullptr), 1.0F), both);
  EXPECT_THAT(list(sconce_query_planes, std::array<float, 4>{0, 0, -1, 0}.data(), 1), both);
}

TEST_F(CApi, WalksAndEditsTheHierarchy) {
  const sconce_handle arm = get(sconce_node_add, nullptr), lamp = get(sconce_light_add, nullptr);
  sconce_quat quarter{};
  ASSERT_OK(sconce_rotation_about({0, 1, 0}, std::numbers::pi_v<float> / 2, &quarter));
  ASSERT_OK(sconce_set_rotation(scene, arm, quarter));
  ASSERT_OK(sconce_set_position(scene, lamp, {2, 0, 0}));
  ASSERT_OK(sconce_attach(scene, lamp, arm));
  EXPECT_TRUE(fixtures::near(vec(get<sconce_vec3>(sconce_get_world_position, lamp)), {0, 0, -2}));

  const sconce_handle socket = get(sconce_get_node, lamp);
  EXPECT_EQ(get(sconce_get_parent, lamp), arm);
  EXPECT_EQ(get(sconce_get_parent, arm), 0U);
  EXPECT_EQ(get(sconce_get_placement, lamp), 0U);
  EXPECT_THAT(list(sconce_list_nodes, arm), ElementsAre(socket));
  EXPECT_THAT(list(sconce_list_lights, socket), ElementsAre(lamp));
  EXPECT_THAT(list(sconce_list_lights, arm), ElementsAre());

  ASSERT_OK(sconce_set_name(scene, arm, "arm"));
  EXPECT_STREQ(get<const char*>(sconce_get_name, arm), "arm");
  EXPECT_EQ(get(sconce_find_node, "arm"), arm);
  Mat4 sheared, world;
  sheared.elements[4] = 0.5F;
  ASSERT_OK(sconce_set_matrix(scene, arm, sheared.elements.data()));
  ASSERT_OK(sconce_get_world_matrix(scene, arm, world.elements.data()));
  EXPECT_EQ(world, sheared);
  ASSERT_OK(sconce_set_visible(scene, arm, 0));
  ASSERT_OK(sconce_set_casts_shadow(scene, lamp, 0));
  EXPECT_EQ(get<int>(sconce_get_visible, arm), 0);
  EXPECT_EQ(get<int>(sconce_get_visible, lamp), 1);
  EXPECT_EQ(get<int>(sconce_get_casts_shadow, lamp), 0);
}

TEST_F(CApi, ACameraGivesItsLensAndItsRays) {
  sconce_transform down{};
  ASSERT_OK(sconce_look_at_with_up({0, 9, 0}, {0, 0, 0}, {1, 0, 0}, &down));
  const sconce_lens lens{sizeof(lens), 1, 1, 4, 1, 20};
  const sconce_handle camera = get(sconce_camera_add, &down, &lens);
  EXPECT_THAT(list(sconce_list_cameras, 0), ElementsAre(camera));
  sconce_lens read{sizeof(read)};
  ASSERT_OK(sconce_camera_get_lens(scene, camera, &read));
  EXPECT_EQ(std::tuple(read.orthographic, read.height, read.near_plane, read.far_plane), std::tuple(1, 4, 1, 20));
  const auto top = get<sconce_ray>(sconce_camera_ray_through, camera, sconce_vec2{50, 0}, 100, 100);
  EXPECT_NEAR(top.origin.x, 2, 1e-4);
  EXPECT_TRUE(fixtures::near(vec(top.direction), {0, -1, 0}));
}

TEST_F(CApi, ALightTellsAllThatWasSet) {
  sconce_light_desc desc;
  SCONCE_DEFAULTS(light_desc, &desc);
  desc.name = "torch";
  desc.intensity = 100;
  const sconce_handle light = get(sconce_light_add, &desc);
  ASSERT_OK(sconce_scene_set_light_cutoff(scene, 4));
  ASSERT_OK(sconce_light_set_shadow_priority(scene, light, 2));
  ASSERT_OK(sconce_light_set_source_radius(scene, light, 0.25F));
  ASSERT_OK(sconce_light_set_fog_scale(scene, light, 3));
  ASSERT_OK(sconce_light_set_flicker(scene, light, 0, 6, 7));
  ASSERT_OK(sconce_light_set_pulse(scene, light, 0.5F, 2));
  ASSERT_OK(sconce_light_set_pulse_phase(scene, light, 0.25F));
  ASSERT_OK(sconce_scene_advance(scene, 0.125));
  EXPECT_EQ(get<double>(sconce_scene_get_time), 0.125);
  EXPECT_EQ(get<float>(sconce_scene_get_light_cutoff), 4);

  SCONCE_DEFAULTS(light_desc, &desc);
  ASSERT_OK(sconce_light_get(scene, light, &desc));
  EXPECT_STREQ(desc.name, "torch");
  EXPECT_EQ(std::tuple(desc.intensity, desc.range, desc.shadow_priority, desc.source_radius),
            std::tuple(100, 0, 2, 0.25));
  sconce_light_state s;
  SCONCE_DEFAULTS(light_state, &s);
  ASSERT_OK(sconce_light_get_state(scene, light, &s));
  EXPECT_NEAR(s.current_intensity, 50, 1e-3);
  EXPECT_NEAR(s.current_range, std::sqrt(100 / 4), 1e-3);
  EXPECT_EQ(
      std::tuple(s.fog_scale, s.pulse_depth, s.pulse_frequency, s.pulse_phase, s.flicker_frequency, s.flicker_seed),
      std::tuple(3, 0.5, 2, 0.25, 6, 7U));
}

TEST_F(CApi, AreaLightsHaveASizeAndOnlySpotsAndPointsAPattern) {
  const sconce_handle texture = get(sconce_texture_add, 1, 1, std::array<uint8_t, 4>{}.data());
  sconce_light_desc desc;
  SCONCE_DEFAULTS(light_desc, &desc);
  for (const auto& [constant, type] : {std::pair(SCONCE_LIGHT_RECTANGLE, LightType::kRectangle),
                                       {SCONCE_LIGHT_DISC, LightType::kDisc},
                                       {SCONCE_LIGHT_TUBE, LightType::kTube},
                                       {SCONCE_LIGHT_SPHERE, LightType::kSphere}}) {
    desc.type = constant;
    const sconce_handle light = get(sconce_light_add, &desc);
    ASSERT_OK(sconce_light_set_size(scene, light, 2, 0.5F));
    EXPECT_REFUSED(sconce_light_set_size(scene, light, 0, 1), "size");
    EXPECT_REFUSED(sconce_light_set_pattern(scene, light, texture), "only a point or spot");
    EXPECT_EQ(fromC<Light>(scene, light).type(), type);
    EXPECT_EQ(fromC<Light>(scene, light).desc().size, (Vec2{2, 0.5F}));
  }

  desc.type = SCONCE_LIGHT_SPOT;
  const sconce_handle spot = get(sconce_light_add, &desc);
  ASSERT_OK(sconce_light_set_pattern(scene, spot, texture));
  sconce_light_state state{sizeof(state)};
  ASSERT_OK(sconce_light_get_state(scene, spot, &state));
  EXPECT_EQ(state.pattern, texture);
  EXPECT_REFUSED(sconce_remove(scene, texture), "in use");
  ASSERT_OK(sconce_light_set_pattern(scene, spot, 0));
  ASSERT_OK(sconce_remove(scene, texture));
}

TEST_F(CApi, FogVolumesAreAddedFoundAndChanged) {
  const sconce_transform place = placedAt({1, 2, 3});
  const sconce_handle volume = get(sconce_fog_volume_add, nullptr, &place);
  const auto handle = fromC<FogVolume>(scene, volume);
  EXPECT_EQ(handle.fog(), Fog());
  EXPECT_EQ(handle.worldPosition(), (Vec3{1, 2, 3}));
  ASSERT_OK(sconce_set_name(scene, volume, "mist"));
  EXPECT_EQ(get(sconce_find_fog_volume, "mist"), volume);
  EXPECT_THAT(list(sconce_list_fog_volumes), ElementsAre(volume));

  sconce_fog fog{sizeof(fog), SCONCE_FOG_SPHERE, 2, {0.1F, 0.2F, 0.3F}, 0.4F, 0.6F, 7, {8, 9, 10}}, read{sizeof(read)};
  const Fog expected{FogShape::kSphere, 2, {0.1F, 0.2F, 0.3F}, 0.4F, 0.6F, 7, {8, 9, 10}};
  ASSERT_OK(sconce_fog_volume_set(scene, volume, &fog));
  fog.density = -1;
  EXPECT_REFUSED(sconce_fog_volume_set(scene, volume, &fog), "density");
  EXPECT_EQ(handle.fog(), expected);
  ASSERT_OK(sconce_fog_volume_get(scene, volume, &read));
  EXPECT_EQ(fromC<FogVolume>(scene, get(sconce_fog_volume_add, &read, nullptr)).fog(), expected);
}

TEST(CSettings, AreDescribedForMenus) {
  sconce_setting_info info;
  SCONCE_DEFAULTS(setting_info, &info);
  ASSERT_OK(sconce_setting_get_info(0, &info));
  EXPECT_STREQ(info.words, "tiled fixed16 reference");
  for (size_t index = 0; index < settingsTable().size(); ++index) {
    ASSERT_OK(sconce_setting_get_info(index, &info));
    const SettingInfo& expected = settingsTable()[index];
    EXPECT_EQ(std::tuple(info.key, info.help, SettingInfo::Value{info.value}, info.min, info.max),
              std::tie(expected.key, expected.help, expected.value, expected.min, expected.max));
  }
  EXPECT_REFUSED(sconce_setting_get_info(settingsTable().size(), &info), "no setting");
}

TEST_F(CApi, LayersGoOnModelsLightsAndCameras) {
  const sconce_handle body = toC(addModel(fromC(scene), fixtures::figure()).place());
  const sconce_handle lamp = get(sconce_light_add, nullptr), camera = get(sconce_camera_add, nullptr, nullptr);
  EXPECT_EQ(get<uint32_t>(sconce_get_layer_mask, lamp), SCONCE_ALL_LAYERS);
  ASSERT_OK(sconce_set_layer_mask(scene, body, 2));
  ASSERT_OK(sconce_set_layer_mask(scene, lamp, 6));
  ASSERT_OK(sconce_camera_set_layers(scene, camera, {SCONCE_WORLD_LAYER, 3}));
  EXPECT_EQ(get<uint32_t>(sconce_get_layer_mask, list(sconce_list_instances, body).at(0)), 2U);
  EXPECT_EQ(fromC<Light>(scene, lamp).layers(), 6U);
  EXPECT_EQ(fromC<Camera>(scene, camera).layers(), (CameraLayers{1, 3}));
  EXPECT_EQ(get<sconce_camera_layers>(sconce_camera_get_layers, camera).reflected, 3U);

  EXPECT_EQ(get(sconce_camera_get_foreground_node, camera), 0U);
  sconce_foreground foreground{sizeof(foreground), 0.75F, 0.5F, 2}, read{sizeof(read)};
  const sconce_handle hands = get(sconce_camera_set_foreground, camera, &foreground);
  EXPECT_EQ(get(sconce_camera_get_foreground_node, camera), hands);
  EXPECT_EQ(get(sconce_get_parent, hands), get(sconce_get_node, camera));
  EXPECT_EQ(fromC<Camera>(scene, camera).foreground(), (Foreground{0.75F, 0.5F, 2}));
  ASSERT_OK(sconce_camera_get_foreground(scene, camera, &read));
  EXPECT_EQ(std::tuple(read.vertical_fov, read.scale, read.ignored), std::tuple(0.75, 0.5, 2U));
}

}  // namespace
}  // namespace sconce::test
