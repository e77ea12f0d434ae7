/* Whole poses, morph weights, and the stage after the clips. */
#ifndef SCONCE_C_POSES_H
#define SCONCE_C_POSES_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* The nodes of a placement that sconce_model_joint names. */
sconce_status sconce_list_joints(sconce_scene* scene, sconce_handle placement, sconce_handle* joints, size_t capacity,
                                 size_t* count);

/* What a joint's transform is relative to: its parent, the placement or the world. */
enum { SCONCE_SPACE_LOCAL = 0, SCONCE_SPACE_MODEL = 1, SCONCE_SPACE_WORLD = 2 };

/* Both arrays have `count` elements, and `space` is a SCONCE_SPACE_ value. */
sconce_status sconce_get_pose(sconce_scene* scene, sconce_handle placement, const sconce_handle* joints,
                              sconce_transform* transforms, size_t count, int32_t space);
/* As with sconce_set_transform it stays, and a playing clip overrides the parts that it animates. */
sconce_status sconce_set_pose(sconce_scene* scene, sconce_handle placement, const sconce_handle* joints,
                              const sconce_transform* transforms, size_t count, int32_t space);

/* The morph targets of the mesh on a node. */
sconce_status sconce_node_morph(sconce_scene* scene, sconce_handle node, size_t index, const char** name);
sconce_status sconce_node_get_morph_weights(sconce_scene* scene, sconce_handle node, float* weights, size_t capacity,
                                            size_t* count);
sconce_status sconce_node_set_morph_weights(sconce_scene* scene, sconce_handle node, const float* weights,
                                            size_t count);

/* After the clips. Each call changes the current pose at once, and the next sconce_scene_advance undoes them all.
 * Weights are from 0, which changes nothing, to 1. */

sconce_status sconce_override_pose(sconce_scene* scene, sconce_handle placement, const sconce_handle* joints,
                                   const sconce_transform* transforms, size_t count, int32_t space, float weight);

/* Three joints, each below the one before: a hip, a knee and an ankle, or their like in an arm. */
typedef struct sconce_limb {
  sconce_handle upper, middle, end;
} sconce_limb;

typedef struct sconce_reach_options {
  size_t size;
  const sconce_vec3* pole;     /* A point that the knee or elbow turns towards. Null: it bends as it does. */
  const sconce_quat* rotation; /* For the end joint. Null: it keeps the one that it has. */
  float weight;
} sconce_reach_options;
void sconce_reach_options_defaults(sconce_reach_options* options, size_t size);

/* Two-bone IK: brings the limb's end to a point, or as near as it can. All is in world space. */
sconce_status sconce_reach(sconce_scene* scene, sconce_handle placement, sconce_limb limb, sconce_vec3 target,
                           const sconce_reach_options* options);

typedef struct sconce_aim_options {
  size_t size;
  sconce_vec3 axis; /* What is to point at the target, in the joint's own space. */
  float max_angle;  /* Radians. */
  float weight;
} sconce_aim_options;
void sconce_aim_options_defaults(sconce_aim_options* options, size_t size);

/* Turns a joint by the shortest way, so that it points at a point in world space. */
sconce_status sconce_aim(sconce_scene* scene, sconce_handle placement, sconce_handle joint, sconce_vec3 target,
                         const sconce_aim_options* options);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
