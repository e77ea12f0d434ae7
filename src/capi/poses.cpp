#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

std::vector<Transform> transformsOf(const sconce_transform* transforms, size_t count) {
  return copiedArray<Transform>(transforms, count, "the array of transforms");
}

}  // namespace

sconce_status sconce_list_joints(sconce_scene* scene, sconce_handle placement, sconce_handle* joints, size_t capacity,
                                 size_t* count) {
  return withObject(scene, placement,
                    [&](const Placement& p) { scene->objects->list(p.joints(), joints, capacity, count); });
}

sconce_status sconce_get_pose(sconce_scene* scene, sconce_handle placement, const sconce_handle* joints,
                              sconce_transform* transforms, size_t count, int32_t space) {
  return withObject(scene, placement, [&](const Placement& p) {
    const std::vector<Transform> pose =
        p.animator().pose(scene->objects->getAll<Node>(joints, count), PoseSpace{space});
    std::ranges::transform(pose, arrayOf(transforms, count, "the array of transforms").begin(),
                           [](const Transform& transform) { return toC(transform); });
  });
}

sconce_status sconce_set_pose(sconce_scene* scene, sconce_handle placement, const sconce_handle* joints,
                              const sconce_transform* transforms, size_t count, int32_t space) {
  return withObject(scene, placement, [&](const Placement& p) {
    p.animator().setPose(scene->objects->getAll<Node>(joints, count), transformsOf(transforms, count),
                         PoseSpace{space});
  });
}

sconce_status sconce_node_morph(sconce_scene* scene, sconce_handle node, size_t index, const char** name) {
  return withObject(scene, node, [&](const Node& n) { out(name) = scene->keep(n.morphNames(), index); });
}

sconce_status sconce_node_get_morph_weights(sconce_scene* scene, sconce_handle node, float* weights, size_t capacity,
                                            size_t* count) {
  return withObject(scene, node,
                    [&](const Node& n) { writeList(n.morphWeights(), weights, capacity, count, std::identity()); });
}

sconce_status sconce_node_set_morph_weights(sconce_scene* scene, sconce_handle node, const float* weights,
                                            size_t count) {
  return withObject(scene, node,
                    [&](const Node& n) { n.setMorphWeights(arrayOf(weights, count, "the array of weights")); });
}

sconce_status sconce_override_pose(sconce_scene* scene, sconce_handle placement, const sconce_handle* joints,
                                   const sconce_transform* transforms, size_t count, int32_t space, float weight) {
  return withObject(scene, placement, [&](const Placement& p) {
    p.animator().overridePose(scene->objects->getAll<Node>(joints, count), transformsOf(transforms, count),
                              PoseSpace{space}, weight);
  });
}

void sconce_reach_options_defaults(sconce_reach_options* options, size_t size) {
  writeSized(options, size, {.weight = ReachOptions().weight});
}

sconce_status sconce_reach(sconce_scene* scene, sconce_handle placement, sconce_limb limb, sconce_vec3 target,
                           const sconce_reach_options* options) {
  return withObject(scene, placement, [&](const Placement& p) {
    const sconce_reach_options o = readSized(options, sconce_reach_options_defaults);
    ReachOptions how{.weight = o.weight};
    if (o.pole != nullptr) how.pole = fromC(*o.pole);
    if (o.rotation != nullptr) how.rotation = fromC(*o.rotation);
    const auto node = [&](sconce_handle joint) { return scene->objects->get<Node>(joint); };
    p.animator().reach({node(limb.upper), node(limb.middle), node(limb.end)}, fromC(target), how);
  });
}

void sconce_aim_options_defaults(sconce_aim_options* options, size_t size) {
  const AimOptions o;
  writeSized(options, size, {0, toC(o.axis), o.maxAngle, o.weight});
}

sconce_status sconce_aim(sconce_scene* scene, sconce_handle placement, sconce_handle joint, sconce_vec3 target,
                         const sconce_aim_options* options) {
  return withObject(scene, placement, [&](const Placement& p) {
    const sconce_aim_options o = readSized(options, sconce_aim_options_defaults);
    p.animator().aim(scene->objects->get<Node>(joint), fromC(target), {fromC(o.axis), o.max_angle, o.weight});
  });
}
