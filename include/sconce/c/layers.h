/* Layers, for a first-person weapon, a body that its own camera does not see, or a minimap. A mask has a bit for
 * each of 32. */
#ifndef SCONCE_C_LAYERS_H
#define SCONCE_C_LAYERS_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Where instances are, and what cameras see, until they are told otherwise. */
#define SCONCE_WORLD_LAYER 1U
#define SCONCE_ALL_LAYERS 0xFFFFFFFFU

/* The layers that an instance or all of a placement's are on, or those that a light shines on. */
sconce_status sconce_set_layer_mask(sconce_scene* scene, sconce_handle object, uint32_t layers);
/* For an instance or a light. */
sconce_status sconce_get_layer_mask(sconce_scene* scene, sconce_handle object, uint32_t* layers);

/* Which instances a camera's picture holds. All others still cast their shadows. */
typedef struct sconce_camera_layers {
  uint32_t seen;
  uint32_t reflected; /* Shown in mirrors, and met by bounce light. */
} sconce_camera_layers;

sconce_status sconce_camera_set_layers(sconce_scene* scene, sconce_handle camera, sconce_camera_layers layers);
sconce_status sconce_camera_get_layers(sconce_scene* scene, sconce_handle camera, sconce_camera_layers* layers);

/* How a camera shows what it carries. */
typedef struct sconce_foreground {
  size_t size;
  float vertical_fov; /* Radians. 0: that of the lens. */
  float scale;        /* It is shrunk towards the eye by this much, unseen, to keep it out of walls. From 0.01 to 1. */
  uint32_t ignored;   /* Layers that neither shade it nor show in it. */
} sconce_foreground;
void sconce_foreground_defaults(sconce_foreground* foreground, size_t size);

/* `node`, which may be null, gets the node to attach a weapon to: the same one each time. */
sconce_status sconce_camera_set_foreground(sconce_scene* scene, sconce_handle camera,
                                           const sconce_foreground* foreground, sconce_handle* node);
sconce_status sconce_camera_get_foreground(sconce_scene* scene, sconce_handle camera, sconce_foreground* foreground);
/* 0 if there is none. */
sconce_status sconce_camera_get_foreground_node(sconce_scene* scene, sconce_handle camera, sconce_handle* node);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
