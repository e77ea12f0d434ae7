/* Meshes, textures, materials and instances. */
#ifndef SCONCE_C_SURFACES_H
#define SCONCE_C_SURFACES_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Triangles, anticlockwise from the front. The arrays are copied, and all but `positions` may be null. */
typedef struct sconce_mesh_desc {
  size_t size;
  size_t vertex_count;
  const float* positions; /* 3 to a vertex. */
  const float* normals;   /* 3 to a vertex. */
  const float* uvs;       /* 2 to a vertex. */
  const float* colors;    /* 4 to a vertex, linear. */
  size_t index_count;
  const uint32_t* indices;
} sconce_mesh_desc;
void sconce_mesh_desc_defaults(sconce_mesh_desc* desc, size_t size);

enum { SCONCE_TOPOLOGY_TRIANGLES = 0, SCONCE_TOPOLOGY_LINES = 1, SCONCE_TOPOLOGY_POINTS = 2 };

/* As sconce_mesh_desc, with all else that a mesh can have. */
typedef struct sconce_mesh_data {
  size_t size;
  const char* name;
  size_t vertex_count;
  const float* positions;
  const float* normals;
  const float* tangents; /* 4 to a vertex: the last is the bitangent's sign. */
  const float* uv0;
  const float* uv1;
  const float* colors;
  size_t index_count;
  const uint32_t* indices;
  int32_t topology;  /* A SCONCE_TOPOLOGY_ value. */
  int32_t updatable; /* Allows sconce_mesh_update. */
} sconce_mesh_data;
void sconce_mesh_data_defaults(sconce_mesh_data* data, size_t size);

enum { SCONCE_ALPHA_OPAQUE = 0, SCONCE_ALPHA_MASK = 1, SCONCE_ALPHA_BLEND = 2, SCONCE_ALPHA_ADDITIVE = 3 };

/* glTF's metallic-roughness material. */
typedef struct sconce_surface {
  size_t size;
  sconce_color base_color;
  float alpha, metallic, roughness; /* From 0 to 1. */
  sconce_color emissive;            /* Nits. */
  int32_t alpha_mode;               /* A SCONCE_ALPHA_ value. */
  float alpha_cutoff;
  int32_t double_sided, unlit;
  float ior;
  float transmission; /* Above 0 it is glass. */
  float thickness;    /* In the mesh's units. */
  float refraction_strength;
  sconce_color attenuation_color;
  float attenuation_distance; /* Metres. */
} sconce_surface;
void sconce_surface_defaults(sconce_surface* surface, size_t size);

/* What glTF's extensions and maps add to a surface. Each is from 0 to 1, unless it has a unit or says otherwise. */
typedef struct sconce_layers {
  size_t size;
  float specular;
  sconce_color specular_color;
  float clearcoat, clearcoat_roughness;
  float clearcoat_normal_scale; /* Any number. */
  sconce_color sheen_color;
  float sheen_roughness;
  float anisotropy;
  float anisotropy_rotation; /* Radians. */
  float iridescence;
  float iridescence_ior;                                      /* At least 1. */
  float iridescence_thickness_min, iridescence_thickness_max; /* Nanometres. */
  float diffuse_transmission;
  sconce_color diffuse_transmission_color;
  float dispersion;   /* 20 divided by the Abbe number; may pass 1. */
  float normal_scale; /* Of the normal map's slopes; any number. */
  float occlusion_strength;
} sconce_layers;
void sconce_layers_defaults(sconce_layers* layers, size_t size);

enum {
  SCONCE_TEXTURE_BASE_COLOR = 0,
  SCONCE_TEXTURE_METALLIC_ROUGHNESS = 1,
  SCONCE_TEXTURE_NORMAL = 2,
  SCONCE_TEXTURE_OCCLUSION = 3,
  SCONCE_TEXTURE_EMISSIVE = 4,
  SCONCE_TEXTURE_TRANSMISSION = 5,
  SCONCE_TEXTURE_THICKNESS = 6,
  SCONCE_TEXTURE_SPECULAR = 7,
  SCONCE_TEXTURE_SPECULAR_COLOR = 8,
  SCONCE_TEXTURE_CLEARCOAT = 9,
  SCONCE_TEXTURE_CLEARCOAT_ROUGHNESS = 10,
  SCONCE_TEXTURE_CLEARCOAT_NORMAL = 11,
  SCONCE_TEXTURE_SHEEN_COLOR = 12,
  SCONCE_TEXTURE_SHEEN_ROUGHNESS = 13,
  SCONCE_TEXTURE_ANISOTROPY = 14,
  SCONCE_TEXTURE_IRIDESCENCE = 15,
  SCONCE_TEXTURE_IRIDESCENCE_THICKNESS = 16,
  SCONCE_TEXTURE_DIFFUSE_TRANSMISSION = 17,
  SCONCE_TEXTURE_DIFFUSE_TRANSMISSION_COLOR = 18
};

/* A channel that a format lacks is 0, but alpha is 1. Whether values are sRGB follows from the slot. */
enum {
  SCONCE_FORMAT_RGBA8 = 0,
  SCONCE_FORMAT_BC1 = 1,
  SCONCE_FORMAT_BC1_ALPHA = 2,
  SCONCE_FORMAT_BC2 = 3,
  SCONCE_FORMAT_BC3 = 4,
  SCONCE_FORMAT_BC4 = 5,
  SCONCE_FORMAT_BC5 = 6,
  SCONCE_FORMAT_BC7 = 7
};

/* Rows of texels or of blocks, from the top, with no padding. */
typedef struct sconce_texture_level {
  const uint8_t* bytes;
  size_t byte_count;
} sconce_texture_level;

typedef struct sconce_texture_data {
  size_t size;
  int32_t width, height;
  int32_t format;   /* SCONCE_FORMAT_RGBA8 by default. */
  int32_t compress; /* Not 0 lets a renderer compress RGBA8, as it does the images of files. */
  /* From the largest. Those that are left off the end are made. */
  const sconce_texture_level* levels;
  size_t level_count;
} sconce_texture_data;
void sconce_texture_data_defaults(sconce_texture_data* data, size_t size);

enum { SCONCE_WRAP_REPEAT = 0, SCONCE_WRAP_CLAMP = 1, SCONCE_WRAP_MIRROR = 2 };
enum { SCONCE_FILTER_AS_MINIFY = -1, SCONCE_FILTER_LINEAR = 0, SCONCE_FILTER_NEAREST = 1 };

/* How a material reads one of its textures. */
typedef struct sconce_sampling {
  size_t size;
  int32_t wrap_u, wrap_v;  /* SCONCE_WRAP_ values. */
  int32_t magnify, minify; /* SCONCE_FILTER_LINEAR or SCONCE_FILTER_NEAREST. */
  int32_t mip_filter;      /* Any SCONCE_FILTER_ value. */
  int32_t mipmaps;
  int32_t uv_set;     /* 0 or 1. */
  sconce_vec2 offset; /* Coordinates are scaled, rotated, then offset. */
  float rotation;     /* Radians. */
  sconce_vec2 scale;
} sconce_sampling;
void sconce_sampling_defaults(sconce_sampling* sampling, size_t size);

sconce_status sconce_mesh_add(sconce_scene* scene, const sconce_mesh_desc* desc, sconce_handle* mesh);
sconce_status sconce_mesh_add_data(sconce_scene* scene, const sconce_mesh_data* data, sconce_handle* mesh);
/* Moves every vertex of an updatable mesh. With null normals, smooth ones are worked out. */
sconce_status sconce_mesh_update(sconce_scene* scene, sconce_handle mesh, const float* positions, const float* normals,
                                 size_t vertex_count);
sconce_status sconce_mesh_get_triangle_count(sconce_scene* scene, sconce_handle mesh, size_t* count);

/* 8-bit RGBA, rows from the top. */
sconce_status sconce_texture_add(sconce_scene* scene, int32_t width, int32_t height, const uint8_t* rgba,
                                 sconce_handle* texture);
sconce_status sconce_texture_add_data(sconce_scene* scene, const sconce_texture_data* data, sconce_handle* texture);
/* Replaces the texels of one that was added as RGBA, at the same size. It is cheap enough for every frame. */
sconce_status sconce_texture_update(sconce_scene* scene, sconce_handle texture, int32_t width, int32_t height,
                                    const uint8_t* rgba);
sconce_status sconce_texture_get_size(sconce_scene* scene, sconce_handle texture, int32_t* width, int32_t* height);

sconce_status sconce_material_add(sconce_scene* scene, const sconce_surface* surface, sconce_handle* material);
/* Leaves alone what sconce_surface has no field for. */
sconce_status sconce_material_set(sconce_scene* scene, sconce_handle material, const sconce_surface* surface);
/* Likewise for sconce_layers. */
sconce_status sconce_material_set_layers(sconce_scene* scene, sconce_handle material, const sconce_layers* layers);
sconce_status sconce_material_get(sconce_scene* scene, sconce_handle material, sconce_surface* surface);
sconce_status sconce_material_get_layers(sconce_scene* scene, sconce_handle material, sconce_layers* layers);
/* A texture of 0 empties the slot. */
sconce_status sconce_material_set_texture(sconce_scene* scene, sconce_handle material, int32_t slot,
                                          sconce_handle texture);
sconce_status sconce_material_get_texture(sconce_scene* scene, sconce_handle material, int32_t slot,
                                          sconce_handle* texture);
/* For a slot that has a texture, until that is set again. */
sconce_status sconce_material_set_sampling(sconce_scene* scene, sconce_handle material, int32_t slot,
                                           const sconce_sampling* sampling);
sconce_status sconce_material_get_sampling(sconce_scene* scene, sconce_handle material, int32_t slot,
                                           sconce_sampling* sampling);

sconce_status sconce_instance_add(sconce_scene* scene, sconce_handle mesh, sconce_handle material,
                                  const sconce_transform* transform, sconce_handle* instance);
sconce_status sconce_instance_set_material(sconce_scene* scene, sconce_handle instance, sconce_handle material);
sconce_status sconce_instance_get_material(sconce_scene* scene, sconce_handle instance, sconce_handle* material);
sconce_status sconce_instance_get_mesh(sconce_scene* scene, sconce_handle instance, sconce_handle* mesh);
/* Multiplies the base colour of an instance, or of all a placement's. */
sconce_status sconce_set_tint(sconce_scene* scene, sconce_handle object, sconce_color tint);
sconce_status sconce_instance_get_tint(sconce_scene* scene, sconce_handle instance, sconce_color* tint);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
