#version 460
// Keeps how bright the sky and each material are, for the next frame's gather.
#include "render/passes/gi/gi_pass_types.h"
#include "render/shading/ambient_light.glsl"

layout(local_size_x = 256) in;
WRITES(kBindingLastEmission, vec4 lastEmission[]);

void main() {
  uint place = gl_GlobalInvocationID.x;
  if (place <= materials.length()) lastEmission[place] = place == 0 ? vec4(ambientLevel()) : vec4(materials[place - 1].emissive, 0);
}
