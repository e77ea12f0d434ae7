#include <cstddef>
#include <future>

#include "support/c_api.hpp"
#include "support/fixtures.hpp"
#include "support/gltf_file.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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
  const auto path = folder.write("a.glb", slidingTriangle()).string();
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
  ASSERT_OK(sconce_model_load(scene, folder.write("a.glb", slidingTriangle()).string().c_str(), nullptr, &model));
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

TEST_F(CApi, LoadsAChosenSceneFromTheHostsOwnFiles) {
  GltfFile file;
  file.set("/nodes/1", "{'name':'spawn','extras':{'hp':3}}").set("/scenes", "[{'nodes':[0]},{'nodes':[0,1]}]");
  file.set("/materials", "[{'name':'new'},{'name':'worn'}]").setInPrimitive("material", 0);
  file.set("/extensions/KHR_materials_variants/variants", "[{'name':'old'}]");
  file.setInPrimitive("extensions/KHR_materials_variants/mappings", "[{'material':1,'variants':[0]}]");
  file.setInPrimitive("targets", "[{'POSITION':0}]").set("/meshes/0/extras/targetNames", "['grow']");
  struct Archive {
    std::string bytes;
    float progress = 0;
  } archive{file.glb()};
  sconce_source source;
  SCONCE_DEFAULTS(source, &source);
  source.user = &archive;
  source.scene = 1;
  source.progress = [](void* user, float share) { static_cast<Archive*>(user)->progress = share; };
  source.read = [](void* user, const char* path, sconce_file* wanted) {
    const std::string& bytes = static_cast<Archive*>(user)->bytes;
    if (std::string_view(path) == "missing.glb") return 0;
    sconce_file_append(wanted, std::string_view(path) == "faulty.glb" ? nullptr : bytes.data(), bytes.size());
    return 1;
  };
  sconce_handle model = 0;
  EXPECT_EQ(sconce_model_load_from(scene, "missing.glb", nullptr, &source, &model), SCONCE_BAD_FILE);
  EXPECT_NE(sconce_model_load_from(scene, "faulty.glb", nullptr, &source, &model), SCONCE_OK);
  EXPECT_THAT(sconce_last_error(), HasSubstr("bytes is null"));
  model = get(sconce_model_load_from, "a.glb", nullptr, &source);
  EXPECT_EQ(archive.progress, 1);
  EXPECT_EQ(get<const char*>(sconce_model_warning, model, 0), nullptr);

  const sconce_handle placed = get(sconce_model_place, model, nullptr);
  const std::vector<sconce_handle> nodes = list(sconce_list_nodes, placed);
  EXPECT_STREQ(get<const char*>(sconce_get_extras, nodes.at(1)), R"({"hp":3})");
  ASSERT_OK(sconce_placement_set_variant(scene, placed, get<const char*>(sconce_model_variant, model, 0)));
  EXPECT_EQ(get(sconce_instance_get_material, list(sconce_list_instances, nodes[0]).at(0)),
            list(sconce_list_materials, model).at(1));
  EXPECT_STREQ(get<const char*>(sconce_node_morph, nodes[0], 0), "grow");
  ASSERT_OK(sconce_node_set_morph_weights(scene, nodes[0], std::array{0.5F}.data(), 1));
  EXPECT_THAT(list<float>(sconce_node_get_morph_weights, nodes[0]), ElementsAre(0.5F));
}

TEST_F(CApi, AnAssetIsLoadedOnAnotherThreadWithinLimitsUntilItIsCancelled) {
  const TempFolder folder;
  const auto path = folder.write("a.glb", GltfFile().setImage("{'uri': 'lost.png'}").glb()).string();
  sconce_load_options options;
  SCONCE_DEFAULTS(load_options, &options);
  options.log = [](void*, int, const char*) {};
  sconce_cancel* cancel = nullptr;
  ASSERT_OK(sconce_cancel_create(&cancel));
  sconce_load_limits limits;
  SCONCE_DEFAULTS(load_limits, &limits);
  sconce_source source;
  SCONCE_DEFAULTS(source, &source);
  source.cancel = cancel;
  source.limits = &limits;
  sconce_asset* asset = nullptr;
  ASSERT_OK(std::async(std::launch::async, sconce_asset_load, path.c_str(), &options, &source, &asset).get());
  const char* warning = nullptr;
  ASSERT_OK(sconce_asset_warning(asset, 0, &warning));
  EXPECT_THAT(warning, HasSubstr("lost.png"));
  const sconce_handle model = get(sconce_model_add, asset);
  sconce_asset_destroy(asset);
  EXPECT_EQ(list(sconce_list_instances, get(sconce_model_place, model, nullptr)).size(), 1U);

  limits.triangles = 0;
  EXPECT_EQ(sconce_asset_load(path.c_str(), &options, &source, &asset), SCONCE_BAD_FILE);
  EXPECT_THAT(sconce_last_error(), HasSubstr("triangles"));
  ASSERT_OK(sconce_cancel_request(cancel));
  EXPECT_EQ(sconce_asset_load(path.c_str(), &options, &source, &asset), SCONCE_CANCELLED);
  EXPECT_EQ(asset, nullptr);
  sconce_cancel_destroy(cancel);
}

/// A leg from code, with bones of 1 m that hang from (0, 2, 0), and a triangle on its foot. In "hop" the hip rises by
/// 1 m in a second.
struct CLeg : CApi {
  CLeg() {
    const std::array<sconce_joint_desc, 3> bones{
        {{"hip", -1, placedAt({0, 2, 0})}, {"knee", 0, placedAt({0, -1, 0})}, {"foot", 1, placedAt({0, -1, 0})}}};
    const std::array<float, 9> corners{0, 0, 0, 0, 0, 1, 1, 0, 0};
    const sconce_mesh_data mesh{sizeof(mesh), "sole", 3, corners.data()};
    const std::vector<sconce_vertex_weights> skin(3, {{2}, {1}});
    const sconce_part_desc part{&mesh, nullptr, skin.data(), -1};
    const sconce_model_desc desc{sizeof(desc), "leg", bones.size(), bones.data(), 1, &part};
    model = get(sconce_model_build, &desc);
    const std::array<float, 2> times{0, 1};
    const std::array<sconce_vec3, 2> places{{{0, 2, 0}, {0, 3, 0}}};
    const sconce_joint_keys keys{"hip", SCONCE_INTERPOLATION_LINEAR, 2, times.data(), places.data()};
    EXPECT_EQ(sconce_model_add_keyed_clip(scene, model, "hop", &keys, 1), SCONCE_OK);
    leg = get(sconce_model_place, model, nullptr);
    joints = list(sconce_list_joints, leg);
  }
  Vec3 positionOf(size_t joint) { return vec(get<sconce_vec3>(sconce_get_world_position, joints.at(joint))); }

  sconce_handle model = 0, leg = 0;
  std::vector<sconce_handle> joints;
};

TEST_F(CLeg, PlaysThroughAMaskAndNamesAStoppedPlaybackInItsEvents) {
  EXPECT_STREQ(get<const char*>(sconce_model_joint, model, 2), "foot");
  ASSERT_OK(sconce_model_add_event(scene, model, "hop", 1, "land"));
  sconce_play_options options;
  SCONCE_DEFAULTS(play_options, &options);
  options.mode = SCONCE_PLAY_ONCE_THEN_STOP;
  const sconce_mask_entry mask{"hip", 0.5F};
  const sconce_handle hop = get(sconce_play_index, leg, 0, &options, &mask, 1);
  ASSERT_OK(sconce_scene_advance(scene, 0.5));
  sconce_vec3 min{};
  EXPECT_TRUE(fixtures::near(vec(get<sconce_vec3>(sconce_get_bounds, leg, &min)), {1, 0.25F, 1}));
  ASSERT_OK(sconce_scene_advance(scene, 1));
  // Enough for the numbers of what is gone to be swept away.
  for (int i = 0; i < 200; ++i) sconce_remove(scene, get(sconce_node_add, nullptr));
  const auto events = list<sconce_clip_event>(sconce_list_events, leg);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_STREQ(events[0].name, "land");
  EXPECT_EQ(events[0].playback, hop);
  EXPECT_EQ(sconce_is_valid(scene, hop), 0);

  options.additive = 1;
  ASSERT_OK(sconce_playback_set_reference(scene, get(sconce_play, leg, "hop", &options), nullptr, 1, 0));
  EXPECT_TRUE(fixtures::near(positionOf(0), {0, 1, 0}));
}

TEST_F(CLeg, APlaybackChangesItsSpeedAndWeightAndStops) {
  const sconce_mask_entry mask{"hip", 0.5F};
  const sconce_handle hop = get(sconce_play_masked, leg, "hop", nullptr, &mask, 1);
  ASSERT_OK(sconce_playback_set_speed(scene, hop, 4));
  ASSERT_OK(sconce_playback_set_weight(scene, hop, 0.25F));
  ASSERT_OK(sconce_scene_advance(scene, 0.125));
  EXPECT_TRUE(fixtures::near(positionOf(0), {0, 2 + 0.5F * 0.25F * 4 * 0.125F, 0}));
  ASSERT_OK(sconce_stop(scene, leg, 0));
  EXPECT_EQ(sconce_playback_ended(scene, hop), 1);
}

TEST_F(CLeg, MapsAClipToAnotherJoint) {
  const std::array<sconce_joint_match, 2> map{{{"hip", "foot"}, {"knee", nullptr}}};
  EXPECT_STREQ(get<const char*>(sconce_model_add_mapped_clip, model, model, "hop", "lift", map.data(), 2), "");
  ASSERT_OK(sconce_playback_seek(scene, get(sconce_play, leg, "lift", nullptr), 1));
  EXPECT_TRUE(fixtures::near(positionOf(0), {0, 2, 0}));
  EXPECT_GT(positionOf(2).y, 0.5F);
}

TEST_F(CLeg, IsPosedReachesAndAims) {
  sconce_transform hip = placedAt({0, 3, 0});
  ASSERT_OK(sconce_set_pose(scene, leg, joints.data(), &hip, 1, SCONCE_SPACE_MODEL));
  hip.position.y = 1;
  ASSERT_OK(sconce_override_pose(scene, leg, joints.data(), &hip, 1, SCONCE_SPACE_WORLD, 0.5F));
  sconce_reach_options reach;
  SCONCE_DEFAULTS(reach_options, &reach);
  const sconce_vec3 pole{9, 1, 0};
  reach.pole = &pole;
  ASSERT_OK(sconce_reach(scene, leg, {joints[0], joints[1], joints[2]}, {0, 0.8F, 0}, &reach));
  std::array<sconce_transform, 3> pose{};
  ASSERT_OK(sconce_get_pose(scene, leg, joints.data(), pose.data(), 3, SCONCE_SPACE_MODEL));
  EXPECT_TRUE(fixtures::near(vec(pose[1].position), {0.8F, 1.4F, 0}));
  EXPECT_TRUE(fixtures::near(vec(pose[2].position), {0, 0.8F, 0}));

  ASSERT_OK(sconce_scene_advance(scene, 0));
  sconce_aim_options aim;
  SCONCE_DEFAULTS(aim_options, &aim);
  aim.axis = {0, -1, 0};
  ASSERT_OK(sconce_aim(scene, leg, joints[0], {0, 3, 9}, &aim));
  EXPECT_TRUE(fixtures::near(positionOf(2), {0, 3, 2}));
}

TEST_F(CLeg, ACrowdIsPosedThroughTheHostsJobsEvenIfTheyRunLate) {
  std::vector<sconce_job*> queue;
  const auto push = [](void* user, sconce_job* job) { static_cast<std::vector<sconce_job*>*>(user)->push_back(job); };
  ASSERT_OK(sconce_scene_set_jobs(scene, push, &queue));
  ASSERT_OK(sconce_scene_set_animation_threads(scene, 4));
  for (int i = 0; i < 64; ++i) get(sconce_play, get(sconce_model_place, model, nullptr), "hop", nullptr);
  ASSERT_OK(sconce_scene_advance(scene, 0.5));
  sconce_vec3 min{};
  EXPECT_NEAR(get<sconce_vec3>(sconce_get_bounds, 0, &min).y, 0.5, 1e-4);
  EXPECT_FALSE(queue.empty());
  std::ranges::for_each(queue, sconce_job_run);
}

}  // namespace
}  // namespace sconce::test
