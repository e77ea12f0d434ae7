#version 460
// Chooses the light of ambient=auto where bounce light is traced, and only the sky is to be made up.
#include "render/passes/ambient/automatic_light.glsl"

layout(local_size_x = 1) in;

void main() {
  float sun = sunlitWhite();
  setAutomaticLight(vec3(kSkyShare * sun), sun);
}
