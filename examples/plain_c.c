/* Draws an animated model under a lamp, from C:  sconce-example-plain-c examples/robot.gltf robot.png */
#include <sconce/sconce.h>
#include <stdio.h>
#include <stdlib.h>

static void check(sconce_status status) {
  if (status == SCONCE_OK) return;
  fprintf(stderr, "%s\n", sconce_last_error());
  exit(1);
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("give a model to read and a .png to write\n", stderr);
    return 2;
  }
  sconce_scene* scene;
  sconce_handle model, placement, lamp, camera;
  check(sconce_scene_create(&scene));
  check(sconce_model_load(scene, argv[1], NULL, &model));
  check(sconce_model_place(scene, model, NULL, &placement));
  check(sconce_play(scene, placement, NULL, NULL, NULL));

  sconce_light_desc light;
  SCONCE_DEFAULTS(light_desc, &light);
  light.transform.position = (sconce_vec3){-2, 3, 2};
  light.intensity = 100;
  check(sconce_light_add(scene, &light, &lamp));

  sconce_transform eye;
  check(sconce_look_at((sconce_vec3){1.5F, 1.5F, 2}, (sconce_vec3){0, 0.9F, 0}, &eye));
  check(sconce_camera_add(scene, &eye, NULL, &camera));

  sconce_renderer* renderer;
  sconce_view* view;
  check(sconce_renderer_create(scene, NULL, &renderer));
  check(sconce_view_create(renderer, 640, 360, &view));
  check(sconce_scene_advance(scene, 0.25));
  check(sconce_view_draw(view, camera));
  check(sconce_view_save(view, argv[2]));

  sconce_view_destroy(view);
  sconce_renderer_destroy(renderer);
  sconce_scene_destroy(scene);
  return 0;
}
