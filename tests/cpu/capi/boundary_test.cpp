#include <cmath>
#include <cstddef>

#include "support/c_api.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

TEST_F(CApi, AListFillsTheRoomThatThereIsAndCountsTheRest) {
  const sconce_handle first = get(sconce_light_add, nullptr), second = get(sconce_light_add, nullptr);
  std::array<sconce_handle, 2> lights{0, 7};
  EXPECT_EQ(get<size_t>(sconce_list_lights, 0, lights.data(), 1), 2U);
  EXPECT_THAT(lights, ElementsAre(first, 7));
  EXPECT_THAT(list(sconce_list_lights, 0), ElementsAre(first, second));
  size_t count = 0;
  EXPECT_REFUSED(sconce_list_lights(scene, 0, nullptr, 1, &count), "the array is null");
  EXPECT_REFUSED(sconce_list_lights(scene, 0, lights.data(), 1, nullptr), "count");
  EXPECT_EQ(sconce_list_lights(scene, first, lights.data(), 1, &count), SCONCE_STALE_HANDLE);
}

TEST_F(CApi, AStructThatACallFillsNeedsItsSizeAndGetsNoMore) {
  get(sconce_light_add, nullptr);
  sconce_scene_counts counts{};
  EXPECT_REFUSED(sconce_scene_get_counts(scene, &counts), "SCONCE_DEFAULTS");
  counts.size = offsetof(sconce_scene_counts, lights);
  ASSERT_OK(sconce_scene_get_counts(scene, &counts));
  EXPECT_EQ(std::pair(counts.nodes, counts.lights), (std::pair<size_t, size_t>(1, 0)));
}

TEST_F(CApi, HandlesOfEveryKindCrossBothWaysWithTheirUserData) {
  Scene& own = fromC(scene);
  ModelData data = fixtures::figure();
  fixtures::addClip(data, "nod", {fixtures::turns(fixtures::kSpine, {{}, {}})});
  const Model model = addModel(own, data);
  const Placement placed = model.place();
  const auto cross = [&]<class Kind>(const Kind& handle, int32_t kind) {
    const sconce_handle number = toC(handle);
    EXPECT_EQ(sconce_kind_of(scene, number), kind);
    EXPECT_EQ(fromC<Kind>(scene, number), handle);
    EXPECT_EQ(sconce_set_user_data(scene, number, ~number), SCONCE_OK);
    EXPECT_EQ(handle.userData(), ~number);
    EXPECT_EQ(get<uint64_t>(sconce_get_user_data, number), ~number);
  };
  cross(placed.node(), SCONCE_KIND_NODE);
  cross(placed.instances()[0], SCONCE_KIND_INSTANCE);
  cross(own.addLight({}), SCONCE_KIND_LIGHT);
  cross(own.addCamera(), SCONCE_KIND_CAMERA);
  cross(placed, SCONCE_KIND_PLACEMENT);
  cross(model, SCONCE_KIND_MODEL);
  cross(placed.instances()[0].mesh(), SCONCE_KIND_MESH);
  cross(own.addMaterial(), SCONCE_KIND_MATERIAL);
  cross(own.addTexture({{1, 1}, {0, 0, 0, 0}}), SCONCE_KIND_TEXTURE);
  cross(own.addFogVolume({}), SCONCE_KIND_FOG_VOLUME);

  EXPECT_EQ(toC(placed.animator()), toC(placed));
  const sconce_handle playback = get(sconce_play, toC(placed), "nod", nullptr);
  EXPECT_EQ(sconce_kind_of(scene, playback), SCONCE_KIND_PLAYBACK);
  EXPECT_EQ(toC(fromC<Playback>(scene, playback)), playback);
  EXPECT_EQ(toC(Light()), 0U);
  EXPECT_EQ(fromC<Light>(scene, 0), Light());
  EXPECT_TRUE(fixtures::fails([&] { (void)fromC<Light>(scene, playback); }, "another kind", ErrorCode::kStaleHandle));
}

TEST(SharedScene, FollowsItsCppOwnerAndIsNotDestroyedByC) {
  Scene first;
  const Light lamp = first.addLight({.name = "lamp"});
  sconce_scene* shared = toC(first);
  Scene second = std::move(first), third;
  EXPECT_EQ(&fromC(shared), &second);
  third = std::move(second);
  EXPECT_EQ(toC(third), shared);
  sconce_scene_destroy(shared);

  sconce_handle found = 0;
  ASSERT_OK(sconce_find_light(shared, "lamp", &found));
  EXPECT_EQ(found, toC(lamp));
  ASSERT_OK(sconce_light_set_intensity(shared, found, 5));
  EXPECT_EQ(lamp.intensity(), 5);
  third = Scene();
  EXPECT_EQ(toC(lamp), 0U);
}

}  // namespace
}  // namespace sconce::test
