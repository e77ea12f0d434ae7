#include <cmath>

#include <sconce/level.hpp>

#include "support/c_api.hpp"
#include "support/fixtures.hpp"
#include "support/gltf_file.hpp"

namespace sconce::test {
namespace {

using testing::HasSubstr;

TEST(CCollision, MeetsBoxesAndSpheres) {
  const sconce_box box{{-1, -1, -1}, {1, 1, 1}};
  const sconce_ray down{{0, 5, 0}, {0, -2, 0}};
  sconce_contact contact{};
  sconce_impact impact{};
  ASSERT_OK(sconce_contact_box({{1.25F, 0, 0}, 1}, box, &contact));
  EXPECT_EQ(std::tuple(contact.found, contact.normal.x, contact.depth), std::tuple(1, 1, 0.75));
  ASSERT_OK(sconce_contact_sphere({{3, 0, 0}, 1}, {{0, 0, 0}, 1}, &contact));
  EXPECT_EQ(contact.found, 0);
  ASSERT_OK(sconce_raycast_box(down, box, INFINITY, &impact));
  EXPECT_EQ(std::tuple(impact.found, impact.distance, impact.normal.y), std::tuple(1, 4, 1));
  ASSERT_OK(sconce_raycast_sphere(down, {{0, 0, 0}, 2}, INFINITY, &impact));
  EXPECT_EQ(impact.distance, 3);
  EXPECT_REFUSED(sconce_raycast_sphere(down, {{0, 0, 0}, -2}, INFINITY, &impact), "radius");
}

TEST(CCollision, SolidsStopASphere) {
  sconce_solids* solids = nullptr;
  ASSERT_OK(sconce_solids_create(&solids));
  sconce_solid floor{{{-9, -1, -9}, {9, 0, 9}}};
  size_t index = 7;
  ASSERT_OK(sconce_solids_add(solids, floor, &index));
  Mat4 raised;
  raised.elements[13] = 1;
  floor.to_world = raised.elements.data();
  ASSERT_OK(sconce_solids_set(solids, index, floor));

  sconce_slide_result slid{};
  sconce_impact impact{};
  sconce_contact contact{};
  ASSERT_OK(sconce_solids_slide(solids, {{0, 3, 0}, 0.5F}, {2, -4, 0}, &slid));
  EXPECT_TRUE(fixtures::near(vec(slid.center), {2, 1.5F, 0}, 0.01F));
  EXPECT_EQ(slid.normal.y, 1);
  ASSERT_OK(sconce_solids_sweep(solids, {{0, 3, 0}, 0.5F}, {0, -4, 0}, &impact));
  EXPECT_NEAR(impact.distance, 1.5, 1e-3);
  ASSERT_OK(sconce_solids_contact(solids, {{0, 1.25F, 0}, 0.5F}, &contact));
  EXPECT_NEAR(contact.depth, 0.25, 1e-4);
  ASSERT_OK(sconce_solids_set_enabled(solids, index, 0));
  ASSERT_OK(sconce_solids_raycast(solids, {{0, 3, 0}, {0, -1, 0}}, INFINITY, &impact));
  EXPECT_EQ(impact.found, 0);
  sconce_solids_destroy(solids);
}

TEST_F(CApi, ALevelLocksItsDoorUntilTheRoomIsCleared) {
  const sconce_box hall{{-5, 0, 0}, {5, 3, 10}}, crypt{{-5, 0, -10}, {5, 3, 0}};
  const std::array<sconce_room_desc, 2> rooms{{{"hall", 1, &hall, 0}, {"crypt", 1, &crypt, 2}}};
  const sconce_door_desc gate{"gate", "hall", "crypt", {0, 0, 0}, 0, {2, 2.5F, 0.2F}, get(sconce_node_add, nullptr)};
  const sconce_level_desc desc{sizeof(desc), rooms.size(), rooms.data(), 1, &gate};
  sconce_level* level = get<sconce_level*>(sconce_level_create, &desc, nullptr);
  sconce_room_desc room{};
  sconce_door_desc door{};
  ASSERT_OK(sconce_level_room(level, 1, &room));
  ASSERT_OK(sconce_level_door(level, 0, &door));
  EXPECT_EQ(std::tuple(std::string(room.name), room.volumes->min.z, door.leaf), std::tuple("crypt", -10, gate.leaf));

  std::array<sconce_level_event, 4> events{};
  size_t count = 0, where = 0;
  int32_t number = 0;
  ASSERT_OK(sconce_level_update(level, {{0, 1, -5}, 0.5F}, 1));
  ASSERT_OK(sconce_level_list_events(level, events.data(), events.size(), &count));
  ASSERT_EQ(count, 2U);
  EXPECT_EQ(std::tuple(events[0].type, events[1].type, events[1].room),
            std::tuple(SCONCE_LEVEL_ENTERED, SCONCE_LEVEL_LOCKED, 1U));
  ASSERT_OK(sconce_level_get_current_room(level, &where));
  EXPECT_EQ(where, 1U);
  ASSERT_OK(sconce_level_get_room_at(level, {99, 0, 0}, &where));
  EXPECT_EQ(where, SCONCE_NO_ROOM);
  ASSERT_OK(sconce_level_get_enemies(level, 1, &number));
  EXPECT_EQ(number, 2);
  ASSERT_OK(sconce_level_get_door_state(level, 0, &number));
  EXPECT_EQ(number, SCONCE_DOOR_LOCKED);

  sconce_solids* solids = nullptr;
  sconce_impact impact{};
  ASSERT_OK(sconce_level_get_solids(level, &solids));
  sconce_solids_destroy(solids);
  ASSERT_OK(sconce_solids_raycast(solids, {{0, 1, -5}, {0, 0, 1}}, INFINITY, &impact));
  EXPECT_NEAR(impact.distance, 4.9, 1e-3);

  sconce_door_palette palette{};
  std::array<sconce_handle, 16> lights{}, fixed{};
  sconce_color_blind_palette(&palette);
  ASSERT_OK(sconce_level_set_palette(level, &palette));
  ASSERT_OK(sconce_level_list_door_lights(level, 0, lights.data(), lights.size(), &count));
  EXPECT_EQ(fromC<Light>(scene, lights[1]).color(), kColorBlindPalette.locked);
  ASSERT_OK(sconce_level_list_fixed_lights(level, scene, 1, fixed.data(), fixed.size(), &count));
  EXPECT_THAT(fixed[0], testing::AnyOf(lights[0], lights[1]));

  float opening = 0;
  ASSERT_OK(sconce_level_set_enemies(level, 1, 0));
  ASSERT_OK(sconce_level_update(level, {{0, 1, -1.5F}, 0.5F}, 1));
  ASSERT_OK(sconce_level_get_door_opening(level, 0, &opening));
  EXPECT_EQ(opening, 1);
  sconce_level_destroy(level);
  EXPECT_EQ(sconce_is_valid(scene, lights[0]), 0);
}

TEST_F(CApi, ALevelIsReadFromAPlacedFile) {
  GltfFile file;
  file.set("/nodes/0/children", "[1, 2]").set("/nodes/1/extras", "{'sconce_room': 'hall'}");
  file.set("/nodes/2", "{'translation': [9, 0, 0], 'extras': {'sconce_room': 'attic'}}");
  sconce_level_options options;
  SCONCE_DEFAULTS(level_options, &options);
  std::string heard;
  options.log = [](void* user, int, const char* line) { *static_cast<std::string*>(user) = line; };
  options.log_user = &heard;
  auto* level = get<sconce_level*>(sconce_level_read, toC(addModel(fromC(scene), load(file)).place()), &options);
  const char* warning = nullptr;
  ASSERT_OK(sconce_level_warning(level, 0, &warning));
  EXPECT_THAT(warning, HasSubstr("'attic' cannot be reached"));
  EXPECT_THAT(heard, HasSubstr(warning));
  sconce_level_destroy(level);
}

TEST_F(CApi, PartsOfALevelComeAndGo) {
  auto* level = get<sconce_level*>(sconce_level_create, nullptr, nullptr);
  GltfFile file;
  file.set("/nodes/0/children", "[1]").set("/nodes/1/extras", "{'sconce_room': 'hall'}");
  sconce_level_part hall{}, yard{};
  ASSERT_OK(sconce_level_add_placement(level, scene, toC(addModel(fromC(scene), load(file)).place()), &hall));
  const sconce_box volume{{9, 0, 0}, {19, 3, 9}};
  const sconce_room_desc room{"yard", 1, &volume, 0};
  const sconce_solid wall{volume};
  const sconce_level_desc desc{sizeof(desc), 1, &room, 0, nullptr, 1, &wall};
  ASSERT_OK(sconce_level_add(level, scene, &desc, &yard));
  ASSERT_EQ(std::tuple(yard.room_count, yard.door_count, yard.solid_count), std::tuple(1U, 0U, 1U));
  EXPECT_EQ(yard.rooms[0], 1U);

  sconce_solids* solids = nullptr;
  ASSERT_OK(sconce_level_get_solids(level, &solids));
  EXPECT_EQ(sconce_solids_contains(solids, yard.solids[0]), 1);
  ASSERT_OK(sconce_level_remove(level, yard.id));
  EXPECT_EQ(sconce_solids_contains(solids, yard.solids[0]), 0);
  EXPECT_EQ(sconce_level_remove(level, yard.id), SCONCE_INVALID_ARGUMENT);
  size_t index = 0;
  ASSERT_OK(sconce_solids_add(solids, wall, &index));
  ASSERT_OK(sconce_solids_remove(solids, index));
  EXPECT_EQ(sconce_solids_contains(solids, index), 0);
  sconce_level_destroy(level);
}

}  // namespace
}  // namespace sconce::test
