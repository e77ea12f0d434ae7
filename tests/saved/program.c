/* A program of version 0.1.0, which is built against that version's header:  program examples/robot.gltf out.png */
#include <math.h>
#include <sconce/sconce.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(int holds, const char* claim) {
  if (holds) return;
  fprintf(stderr, "not so: %s; the last error: %s\n", claim, sconce_last_error());
  exit(1);
}
#define EXPECT(claim) expect(claim, #claim)
#define CALL(call) expect((call) == SCONCE_OK, #call)

/* A struct with its defaults, and behind it bytes that the library must neither read as fields nor write. */
#define GUARDED(type, name)            \
  struct {                             \
    sconce_##type is;                  \
    unsigned char guard[256];          \
  } name;                              \
  memset(&(name), 0xA5, sizeof(name)); \
  SCONCE_DEFAULTS(type, &(name).is);   \
  EXPECT((name).guard[0] == 0xA5)

static int near(double value, double expected) { return fabs(value - expected) < 0.01; }

/* Behind the camera at the origin, where it shows in nothing but the saved picture. */
static sconce_handle addRobot(sconce_scene* scene, const char* path) {
  const sconce_transform place = {{0, 0, 10}, {0, 0, 0, 1}, {1, 1, 1}};
  sconce_handle model, robot, muzzle, run;
  GUARDED(load_options, loading);
  loading.is.scale = 2;
  CALL(sconce_model_load(scene, path, &loading.is, &model));
  CALL(sconce_model_place(scene, model, &place, &robot));
  CALL(sconce_placement_node(scene, robot, "muzzle", &muzzle));
  float matrix[16];
  CALL(sconce_get_world_matrix(scene, muzzle, matrix));
  EXPECT(near(matrix[13], 2 * (0.8 + 0.05 + 0.5 - 0.75)) && near(matrix[14], 10));

  const char* clip;
  CALL(sconce_model_clip(scene, model, 0, &clip, NULL));
  EXPECT(strcmp(clip, "Run") == 0);
  GUARDED(play_options, playing);
  playing.is.speed = 2;
  playing.is.mask_joint = "spine";
  CALL(sconce_play(scene, robot, clip, &playing.is, &run));
  CALL(sconce_scene_advance(scene, 0.25));
  double time;
  CALL(sconce_playback_get_time(scene, run, &time));
  EXPECT(near(time, 0.5) && !sconce_playback_ended(scene, run));
  EXPECT(sconce_play(scene, robot, "Fly", NULL, NULL) == SCONCE_INVALID_ARGUMENT);
  EXPECT(sconce_set_visible(scene, run, 0) == SCONCE_STALE_HANDLE);
  return robot;
}

/* White and matte, 2 m from a lamp of 4 pi candela, so that its middle has 1 nit. */
static void addLitWall(sconce_scene* scene) {
  const float corners[] = {-9, -9, -2, 9, -9, -2, 0, 9, -2};
  sconce_handle mesh, material, wall, lamp, hit;
  GUARDED(mesh_desc, shape);
  shape.is.vertex_count = 3;
  shape.is.positions = corners;
  CALL(sconce_mesh_add(scene, &shape.is, &mesh));
  GUARDED(surface, surface);
  surface.is.ior = 1;
  CALL(sconce_material_add(scene, &surface.is, &material));
  CALL(sconce_instance_add(scene, mesh, material, NULL, &wall));
  GUARDED(light_desc, light);
  light.is.intensity = 4 * 3.14159F;
  CALL(sconce_light_add(scene, &light.is, &lamp));
  float distance;
  CALL(sconce_raycast(scene, (sconce_vec3){0, 0, 0}, (sconce_vec3){0, 0, -1}, 10, &hit, &distance));
  EXPECT(hit == wall && near(distance, 2));
  EXPECT(sconce_remove(scene, mesh) == SCONCE_INVALID_ARGUMENT);
}

int main(int argc, char** argv) {
  EXPECT(argc == 3);
  sconce_scene* scene;
  CALL(sconce_scene_create(&scene));
  const sconce_handle robot = addRobot(scene, argv[1]);
  addLitWall(scene);
  sconce_handle camera;
  GUARDED(lens, lens);
  CALL(sconce_camera_add(scene, NULL, &lens.is, &camera));

  sconce_renderer* renderer;
  sconce_view* view;
  GUARDED(renderer_options, options);
  CALL(sconce_renderer_create(scene, &options.is, &renderer));
  CALL(sconce_renderer_set(renderer, "ambient", "0"));
  CALL(sconce_renderer_set(renderer, "aa", "none"));
  CALL(sconce_view_create(renderer, 9, 9, &view));
  CALL(sconce_view_draw(view, camera));
  float radiance[9][9][3];
  CALL(sconce_view_read_radiance(view, &radiance[0][0][0], sizeof(radiance) / sizeof(float)));
  EXPECT(near(radiance[4][4][1], 1));
  GUARDED(statistics, statistics);
  CALL(sconce_view_statistics(view, &statistics.is));
  EXPECT(statistics.is.triangles_drawn == 1 && statistics.is.lights_visible == 1 && statistics.guard[0] == 0xA5);

  sconce_vec3 min, max;
  sconce_transform eye;
  GUARDED(debug_style, style);
  CALL(sconce_get_bounds(scene, robot, &min, &max));
  CALL(sconce_debug_box(view, min, max, 0xFF8000FF, &style.is));
  CALL(sconce_look_at((sconce_vec3){2, 2, 5}, (sconce_vec3){0, 1.8F, 10}, &eye));
  CALL(sconce_set_transform(scene, camera, &eye));
  CALL(sconce_view_resize(view, 480, 270));
  CALL(sconce_view_draw(view, camera));
  CALL(sconce_view_save(view, argv[2]));

  sconce_scene_destroy(scene);
  sconce_renderer_destroy(renderer);
  sconce_view_destroy(view);
  return 0;
}
