#version 460
// Halves a level of bloom with the weights 1 3 3 1, which keep its energy and its centre.
#include "render/passes/post/post_types.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = kBindingSource) uniform sampler2D larger;
layout(binding = kBindingTarget, rgba16f) uniform writeonly image2D level;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(texel, imageSize(level)))) return;
  vec4 sum = vec4(0);
  [[unroll]] for (int i = 0; i < 4; ++i) {
    sum += textureLod(larger, (texel + 0.125 + 0.75 * vec2(i % 2, i / 2)) / imageSize(level), 0);
  }
  imageStore(level, texel, 0.25 * sum);
}
