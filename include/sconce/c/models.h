/* Models, from files and from code, and their placed copies. */
#ifndef SCONCE_C_MODELS_H
#define SCONCE_C_MODELS_H

#include <sconce/c/surfaces.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Loading */

enum {
  SCONCE_AXIS_USUAL = 0,
  SCONCE_AXIS_PLUS_X = 1,
  SCONCE_AXIS_MINUS_X = 2,
  SCONCE_AXIS_PLUS_Y = 3,
  SCONCE_AXIS_MINUS_Y = 4,
  SCONCE_AXIS_PLUS_Z = 5,
  SCONCE_AXIS_MINUS_Z = 6
};

typedef struct sconce_load_options {
  size_t size;
  const char* confine_to; /* If not null, no file outside this folder is read. */
  sconce_log_function log;
  void* log_user;
  int32_t up, forward; /* Where the model's top and front point in the file. They become +Y and +Z. */
  float scale;         /* 0.01 for a file in centimetres. */
  float height;        /* Metres, in place of a scale, unless it is 0. */
  int32_t ground;      /* Puts its lowest point at y = 0. */
  int32_t center;      /* Puts its middle at x = z = 0. */
} sconce_load_options;
void sconce_load_options_defaults(sconce_load_options* options, size_t size);

/* The most that a model may hold, for files that you do not trust. These can be lowered, and not raised. */
typedef struct sconce_load_limits {
  size_t size;
  uint64_t file_bytes;    /* The model with all the files that it names. */
  uint64_t decoded_bytes; /* Its meshes, keys and instances. */
  uint64_t image_bytes;   /* All its images, as 8-bit RGBA. */
  uint64_t image_side;    /* Texels. */
  uint64_t instances, triangles, lights;
} sconce_load_limits;
void sconce_load_limits_defaults(sconce_load_limits* limits, size_t size);

/* Stops the loads that it is given to. It must outlive them. */
typedef struct sconce_cancel sconce_cancel;

sconce_status sconce_cancel_create(sconce_cancel** cancel);
void sconce_cancel_destroy(sconce_cancel* cancel);
/* From any thread. Those loads, and any later ones, soon return SCONCE_CANCELLED. */
sconce_status sconce_cancel_request(sconce_cancel* cancel);

/* Where a model's files come from, which part of them is wanted, and how the work is run. Each pointer may be null. */
typedef struct sconce_source {
  size_t size;
  sconce_read_function read; /* Null: the file system. */
  /* Hears how much is done, up to 1, on any thread but never twice at once. */
  void (*progress)(void* user, float share);
  sconce_job_function jobs; /* Null: the scene's, if it has any. */
  void* user;               /* For those three. */
  const sconce_cancel* cancel;
  const sconce_load_limits* limits;
  int32_t scene; /* The index of a glTF scene, or -1 for the file's default. */
  /* Whether to apply the look beside the model: 1, 0, or -1 for yes unless there is a `read`. */
  int32_t look;
  const char* const* hide; /* Shell patterns for the names of nodes and meshes to hide. */
  size_t hide_count;
} sconce_source;
void sconce_source_defaults(sconce_source* source, size_t size);

/* Reads a .gltf or .glb file. `options` may be null. */
sconce_status sconce_model_load(sconce_scene* scene, const char* path, const sconce_load_options* options,
                                sconce_handle* model);
sconce_status sconce_model_load_from(sconce_scene* scene, const char* path, const sconce_load_options* options,
                                     const sconce_source* source, sconce_handle* model);

/* The program that wrote the file. */
sconce_status sconce_model_get_generator(sconce_scene* scene, sconce_handle model, const char** name);

/* Looks: see docs/look.md. A new renderer takes their settings. */

/* It is empty if the model has none. */
sconce_status sconce_model_get_look(sconce_scene* scene, sconce_handle model, const char** text);
/* On all placed copies too. `options` and `source`, which may be null, say how to read the images that it names. */
sconce_status sconce_model_set_look(sconce_scene* scene, sconce_handle model, const char* text,
                                    const sconce_load_options* options, const sconce_source* source);
/* What a look calls a material, or the node of any other object. */
sconce_status sconce_get_look_name(sconce_scene* scene, sconce_handle object, const char** name);

/* Streaming */

/* A file that is decoded and prepared, and belongs to no scene. It never changes, so any threads may share it. */
typedef struct sconce_asset sconce_asset;

/* Does all that is slow. Any number of threads may call it at once. */
sconce_status sconce_asset_load(const char* path, const sconce_load_options* options, const sconce_source* source,
                                sconce_asset** asset);
/* Models that were made of it stay. */
void sconce_asset_destroy(sconce_asset* asset);
/* Lists what the loader repaired or left out. The lines hold as long as the asset. */
sconce_status sconce_asset_warning(const sconce_asset* asset, size_t index, const char** line);
/* It is quick, and one asset may serve any number of scenes. */
sconce_status sconce_model_add(sconce_scene* scene, const sconce_asset* asset, sconce_handle* model);

/* Models from code */

typedef struct sconce_joint_desc {
  const char* name;
  int32_t parent;             /* The index of an earlier joint, or -1. */
  sconce_transform transform; /* At rest, relative to the parent. */
  /* A matrix from the space of the skinned meshes to the joint's. Null: they are in the model's space, at rest. */
  const float* inverse_bind;
} sconce_joint_desc;

/* The joints that move a vertex, by their indices. */
typedef struct sconce_vertex_weights {
  uint16_t joints[4];
  float weights[4];
} sconce_vertex_weights;

/* A mesh of a model, with a material of its own. */
typedef struct sconce_part_desc {
  const sconce_mesh_data* mesh;
  const sconce_surface* surface;     /* May be null. */
  const sconce_vertex_weights* skin; /* One for each vertex, or null for a rigid mesh. */
  int32_t joint;                     /* The joint in whose space a rigid mesh is; otherwise -1. */
} sconce_part_desc;

typedef struct sconce_model_desc {
  size_t size;
  const char* name; /* For messages. */
  size_t joint_count;
  const sconce_joint_desc* joints;
  size_t part_count;
  const sconce_part_desc* parts;
} sconce_model_desc;
void sconce_model_desc_defaults(sconce_model_desc* desc, size_t size);

sconce_status sconce_model_build(sconce_scene* scene, const sconce_model_desc* desc, sconce_handle* model);

/* Any model */

/* These list what the loader repaired or left out, the joints of its skins, and its material variants. */
sconce_status sconce_model_warning(sconce_scene* scene, sconce_handle model, size_t index, const char** line);
sconce_status sconce_model_joint(sconce_scene* scene, sconce_handle model, size_t index, const char** name);
sconce_status sconce_model_variant(sconce_scene* scene, sconce_handle model, size_t index, const char** name);
/* An edit of one shows on every placed copy. */
sconce_status sconce_list_materials(sconce_scene* scene, sconce_handle model, sconce_handle* materials, size_t capacity,
                                    size_t* count);

/* Shows a copy of it. */
sconce_status sconce_model_place(sconce_scene* scene, sconce_handle model, const sconce_transform* transform,
                                 sconce_handle* placement);
/* A node or joint of that copy, by name. */
sconce_status sconce_placement_node(sconce_scene* scene, sconce_handle placement, const char* name,
                                    sconce_handle* node);
/* A null name gives the file's own materials back. */
sconce_status sconce_placement_set_variant(sconce_scene* scene, sconce_handle placement, const char* name);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
