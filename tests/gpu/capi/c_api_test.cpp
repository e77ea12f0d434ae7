#include <sconce/c/vulkan.h>

#include <cmath>
#include <numbers>

#include <sconce/renderer.hpp>

#include "host_engine.hpp"
#include "support/c_api.hpp"
#include "support/gltf_file.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

sconce_renderer_options validatedInC() {
  sconce_renderer_options options;
  SCONCE_DEFAULTS(renderer_options, &options);
  options.validate = std::getenv("SCONCE_TEST_NO_VALIDATION") == nullptr ? 1 : 0;
  options.log = [](void*, int, const char* line) { ADD_FAILURE() << line; };
  return options;
}

TEST_F(CApi, ARendererTakesTheSettingsOfLooks) {
  const TempFolder folder;
  folder.write("a.sconce.json", R"({"format": 1, "settings": {"bloom": 0.5, "vignette": 0.5}})");
  const sconce_handle model = get(sconce_model_load, folder.write("a.glb", GltfFile().glb()).c_str(), nullptr);
  EXPECT_EQ(Renderer(fromC(scene), {.settings = {.bloom = 0}}).settings(), (Settings{.bloom = 0, .vignette = 0.5F}));

  const sconce_renderer_options options = validatedInC();
  sconce_host host;
  SCONCE_DEFAULTS(host, &host);
  for (const char* bloom : {"0.5", "0.06"}) {
    sconce_renderer* renderer = nullptr;
    const char* value = nullptr;
    ASSERT_OK(sconce_renderer_create_hosted(scene, &options, &host, &renderer));
    ASSERT_OK(sconce_renderer_get(renderer, "bloom", &value));
    EXPECT_STREQ(value, bloom);
    ASSERT_OK(sconce_renderer_take_look(renderer, model));
    ASSERT_OK(sconce_renderer_get(renderer, "bloom", &value));
    EXPECT_STREQ(value, "0.5");
    sconce_renderer_destroy(renderer);
    host.look = 0;
  }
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

  const sconce_renderer_options options = validatedInC();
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

MATCHER(WithinOne, "") { return std::abs(std::get<0>(arg) - std::get<1>(arg)) <= 1; }

TEST_F(CApi, DrawsTheSameOverlayAndDebugShapesAsCppIntoTheHostsImage) {
  constexpr Size kSize{48, 32};
  constexpr Rgba kColor{0x10, 0xE0, 0x20, 0xFF};
  constexpr uint32_t kPacked = 0x10E020FF;
  const Camera camera = fromC(scene).addCamera({{0, 1, 6}});
  const Image image{{2, 1}, {255, 0, 0, 255, 0, 0, 255, 255}};
  const std::array<uint32_t, 3> corners{0, 1, 2};
  const Mat4 world{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1}};

  HostEngine engine;
  const HostDevice host = engine.forSconce();
  Renderer twin(fromC(scene), {.settings = {.antiAliasing = AntiAliasing::kOff, .ambient = 0}, .hostDevice = &host});
  View twinView(twin, kSize);
  Overlay twinOverlay;
  twinOverlay.rectangle({{1, 2}, {5, 4}}, kColor);
  twinOverlay.text({48, 0}, "Hi", {kColor, 12, {1, 0}});
  const std::array<OverlayVertex, 3> twinVertices{
      {{{0, 20}, {0, 0}}, {{0, 32}, {0, 1}, {1, 2, 3, 200}}, {{12, 32}, {1, 1}}}};
  twinOverlay.triangles(twinVertices, corners, std::make_shared<Image>(image), Rect{{0, 0}, {9, 30}});
  const DebugDrawer& debug = twinView.debug();
  debug.lines(std::array<Vec3, 2>{{{-3, 3, 0}, {0, 2, 0}}}, kColor);
  debug.arrow({-3, 0, 0}, {-3, 2, 0}, kColor);
  debug.cone({0, 3, 0}, {0, 1, 0}, 0.5F, kColor);
  debug.grid({0, -1, 0}, 2, 1.5F, kColor);
  debug.box({{0, 0, 0}, {1, 2, 1}}, world, kColor);
  debug.frustum(world, {}, 2, kColor);
  debug.axes(world, 1.5F);
  twinView.draw(camera, twinOverlay);

  const char* text = nullptr;
  ASSERT_OK(sconce_missing_capabilities(host.physicalDevice, &text));
  EXPECT_STREQ(text, "");
  EXPECT_EQ(sconce_required_device_extension(0), requiredDeviceExtensions().at(0));
  EXPECT_EQ(sconce_required_device_extension(requiredDeviceExtensions().size()), nullptr);
  VkPhysicalDeviceFeatures core{};
  VkPhysicalDeviceVulkan12Features vulkan12{};
  VkPhysicalDeviceVulkan13Features vulkan13{};
  sconce_host_device device{sizeof(device), host.instance, host.physicalDevice,
                            host.device,    host.queue,    host.queueFamily};
  ASSERT_OK(sconce_enable_required_features(&core, &vulkan12, &vulkan13));
  ASSERT_OK(sconce_enable_optional_features(host.physicalDevice, &core, &vulkan12, &vulkan13, &device.features));
  EXPECT_TRUE(vulkan13.synchronization2);
  EXPECT_EQ((device.features & SCONCE_FEATURE_BLOCK_COMPRESSION) != 0, host.features.blockCompression);

  std::array<int, 2> locksAndUnlocks{};
  device.lock_queue = [](void* user) { ++static_cast<int*>(user)[0]; };
  device.unlock_queue = [](void* user) { ++static_cast<int*>(user)[1]; };
  device.user = locksAndUnlocks.data();
  const sconce_host services{.size = sizeof(services), .host_device = &device};
  auto* renderer = get<sconce_renderer*>(sconce_renderer_create_hosted, nullptr, &services);
  ASSERT_OK(sconce_renderer_get_device_name(renderer, &text));
  EXPECT_EQ(text, twin.deviceName());
  ASSERT_OK(sconce_renderer_set(renderer, "aa", "none"));
  ASSERT_OK(sconce_renderer_set(renderer, "ambient", "0"));
  sconce_view* view = nullptr;
  sconce_overlay* overlay = nullptr;
  sconce_overlay_image* picture = nullptr;
  ASSERT_OK(sconce_view_create(renderer, kSize.width, kSize.height, &view));
  ASSERT_OK(sconce_overlay_create(&overlay));
  ASSERT_OK(sconce_overlay_rectangle(overlay, {{0, 0}, {99, 99}}, kPacked));
  ASSERT_OK(sconce_overlay_clear(overlay));
  ASSERT_OK(sconce_overlay_rectangle(overlay, {{1, 2}, {5, 4}}, kPacked));
  const sconce_text_style style{sizeof(style), kPacked, 12, {1, 0}};
  ASSERT_OK(sconce_overlay_text(overlay, {48, 0}, "Hi", &style));
  ASSERT_OK(sconce_overlay_image_create(2, 1, image.rgba.data(), &picture));
  const auto vertices = std::bit_cast<std::array<sconce_overlay_vertex, 3>>(twinVertices);
  const sconce_rect clip{{0, 0}, {9, 30}};
  ASSERT_OK(sconce_overlay_triangles(overlay, vertices.data(), 3, corners.data(), 3, picture, &clip));
  sconce_overlay_image_destroy(picture);
  ASSERT_OK(sconce_debug_sphere(view, {0, 0, 0}, 2, kPacked, nullptr));
  ASSERT_OK(sconce_debug_clear(view));
  ASSERT_OK(sconce_debug_lines(view, std::array<sconce_vec3, 2>{{{-3, 3, 0}, {0, 2, 0}}}.data(), 2, kPacked, nullptr));
  ASSERT_OK(sconce_debug_arrow(view, {-3, 0, 0}, {-3, 2, 0}, kPacked, nullptr));
  ASSERT_OK(sconce_debug_cone(view, {0, 3, 0}, {0, 1, 0}, 0.5F, kPacked, nullptr));
  ASSERT_OK(sconce_debug_grid(view, {0, -1, 0}, 2, 1.5F, kPacked, nullptr));
  ASSERT_OK(sconce_debug_oriented_box(view, {{0, 0, 0}, {1, 2, 1}}, world.elements.data(), kPacked, nullptr));
  ASSERT_OK(sconce_debug_frustum(view, world.elements.data(), nullptr, 2, kPacked, nullptr));
  ASSERT_OK(sconce_debug_axes(view, world.elements.data(), 1.5F, nullptr));
  sconce_host_frame seen{};
  const auto pass = [](void* user, const sconce_host_frame* frame) { *static_cast<sconce_host_frame*>(user) = *frame; };
  ASSERT_OK(sconce_view_keep_motion(view, 1));
  ASSERT_OK(sconce_view_set_host_pass(view, pass, &seen));
  ASSERT_OK(sconce_view_draw_with_overlay(view, toC(camera), overlay));
  sconce_overlay_destroy(overlay);
  EXPECT_EQ(seen.extent.height, 32U);
  // By which rasteriser ran.
  EXPECT_TRUE(seen.depth.format == VK_FORMAT_D32_SFLOAT || seen.depth.format == VK_FORMAT_R32_SFLOAT);
  EXPECT_NE(seen.motion.view, VK_NULL_HANDLE);

  const HostEngine::Image color = engine.addImage(VK_FORMAT_R8G8B8A8_UNORM, {kSize.width, kSize.height});
  sconce_host_target target;
  SCONCE_DEFAULTS(host_target, &target);
  target.color = {color.image, color.format, color.extent, target.color.before, target.color.after};
  const HostEngine::Image exposure = engine.addImage(VK_FORMAT_R32_SFLOAT, {1, 1});
  const HostEngine::Image twinExposure = engine.addImage(VK_FORMAT_R32_SFLOAT, {1, 1});
  target.exposure = {exposure.image, exposure.format, exposure.extent, target.color.before, target.color.after};
  ASSERT_OK(sconce_view_copy_to_host(view, &target));
  copyToHost(twinView, {.exposure = {twinExposure.image, twinExposure.format, twinExposure.extent}});
  EXPECT_EQ(engine.read(exposure), engine.read(twinExposure));
  EXPECT_GT(locksAndUnlocks[0], 0);
  EXPECT_EQ(locksAndUnlocks[0], locksAndUnlocks[1]);
  EXPECT_THAT(engine.read(color), testing::Pointwise(WithinOne(), twinView.picture().rgba));
  Mat4 projection;
  ASSERT_OK(sconce_camera_clip_from_world(scene, toC(camera), kSize.width, kSize.height, projection.elements.data()));
  EXPECT_EQ(projection, clipFromWorld(camera, kSize));

  double value = 0;
  ASSERT_OK(sconce_view_wait(view));
  ASSERT_OK(sconce_view_statistic(view, "debug_lines", &value));
  EXPECT_EQ(value, twinView.statistics().debugLines);
  EXPECT_REFUSED(sconce_view_statistic(view, "lines", &value), "there are: cpu_ms, gpu_ms");
  ASSERT_OK(sconce_view_pass_time(view, 0, &text, &value));
  EXPECT_EQ(text, twinView.statistics().passes.at(0).name);
  sconce_view_destroy(view);
  sconce_renderer_destroy(renderer);
}

TEST_F(CApi, AViewWithALookOfItsOwnFillsATextureThatAnotherShows) {
  // A table that turns every colour green, from the host's own files.
  sconce_host host;
  SCONCE_DEFAULTS(host, &host);
  host.read = [](void*, const char*, sconce_file* file) {
    sconce_file_append(file, "LUT_3D_SIZE 2\n", 14);
    for (int corner = 0; corner < 8; ++corner) sconce_file_append(file, "0 1 0\n", 6);
    return 1;
  };
  host.jobs = [](void*, sconce_job* job) { sconce_job_run(job); };
  const sconce_renderer_options options = validatedInC();
  auto* renderer = get<sconce_renderer*>(sconce_renderer_create_hosted, &options, &host);
  for (const auto& [key, value] : {std::pair("ambient", "0"), {"aa", "none"}, {"tonemap", "none"}, {"dither", "off"}})
    ASSERT_OK(sconce_renderer_set(renderer, key, value));

  std::array<uint8_t, 4> texel{255, 0, 0, 255};
  const sconce_handle texture = get(sconce_texture_add, 1, 1, texel.data());
  const Material screen = fromC(scene).addMaterial({.unlit = true});
  ASSERT_OK(sconce_material_set_texture(scene, toC(screen), SCONCE_TEXTURE_BASE_COLOR, texture));
  fromC(scene).addInstance(
      fromC(scene).addMesh({.positions = {{-9, -9, -2}, {9, -9, -2}, {0, 9, -2}}, .uv0 = {3, Vec2{}}}), screen);
  const sconce_handle camera = get(sconce_camera_add, nullptr, nullptr);
  sconce_view *player = nullptr, *security = nullptr;
  for (sconce_view** view : {&player, &security}) ASSERT_OK(sconce_view_create(renderer, 1, 1, view));
  const auto shown = [&](sconce_view* view) {
    EXPECT_EQ(sconce_view_draw(view, camera), SCONCE_OK);
    EXPECT_EQ(sconce_view_read_picture(view, texel.data(), texel.size()), SCONCE_OK);
    return std::array{texel[0] > 128, texel[1] > 128, texel[2] > 128};
  };
  int ready = 1;
  ASSERT_OK(sconce_renderer_is_ready(renderer, toC(screen), &ready));
  EXPECT_EQ(ready, 0);
  EXPECT_THAT(shown(player), ElementsAre(true, false, false));
  ASSERT_OK(sconce_renderer_is_ready(renderer, toC(screen), &ready));
  EXPECT_EQ(ready, 1);
  ASSERT_OK(sconce_texture_update(scene, texture, 1, 1, std::array<uint8_t, 4>{0, 0, 255, 255}.data()));
  ASSERT_OK(sconce_view_set(security, "lut", "green.cube"));
  EXPECT_THAT(shown(player), ElementsAre(false, false, true));
  EXPECT_THAT(shown(security), ElementsAre(false, true, false));
  ASSERT_OK(sconce_view_copy_to_texture(security, texture));
  EXPECT_THAT(shown(player), ElementsAre(false, true, false));

  const char* value = nullptr;
  ASSERT_OK(sconce_view_get(security, "lut", &value));
  EXPECT_STREQ(value, "green.cube");
  ASSERT_OK(sconce_view_clear_settings(security));
  ASSERT_OK(sconce_view_get(security, "lut", &value));
  EXPECT_STREQ(value, "");
  sconce_vec2 jitter{1, 1};
  ASSERT_OK(sconce_view_get_jitter(player, &jitter));
  EXPECT_EQ(std::pair(jitter.x, jitter.y), std::pair(0.0F, 0.0F));
  for (sconce_view* view : {player, security}) sconce_view_destroy(view);
  sconce_renderer_destroy(renderer);
}

TEST_F(CApi, ARendererNamesItsDriverAndChoosesAQuality) {
  const sconce_renderer_options options = validatedInC();
  sconce_renderer* renderer = nullptr;
  ASSERT_OK(sconce_renderer_create(scene, &options, &renderer));
  sconce_device_info info;
  SCONCE_DEFAULTS(device_info, &info);
  ASSERT_OK(sconce_renderer_get_device_info(renderer, &info));
  EXPECT_THAT(info.vulkan_version, testing::StartsWith("1."));
  EXPECT_GT(info.memory_mb, 100);

  const sconce_handle camera = get(sconce_camera_add, nullptr, nullptr);
  const char* value = nullptr;
  ASSERT_OK(sconce_renderer_set(renderer, "gi", "off"));
  EXPECT_EQ(sconce_renderer_choose_quality(renderer, camera, 8, 8, -1), SCONCE_INVALID_ARGUMENT);
  ASSERT_OK(sconce_renderer_choose_quality(renderer, camera, 8, 8, 1e-6F));
  ASSERT_OK(sconce_renderer_get(renderer, "quality", &value));
  EXPECT_STREQ(value, "low");
  sconce_renderer_destroy(renderer);
}

}  // namespace
}  // namespace sconce::test
