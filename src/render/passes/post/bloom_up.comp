#version 460
// Mixes a level of bloom with all the wider ones, which the next smaller level holds by now.
#include "render/passes/post/post_types.h"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(BloomUpPush);
layout(binding = kBindingSource) uniform sampler2D smaller;
layout(binding = kBindingTarget, rgba16f) uniform restrict image2D level;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(texel, imageSize(level)))) return;
  vec4 sum = vec4(0);
  [[unroll]] for (int i = 0; i < 4; ++i) {
    sum += textureLod(smaller, (texel - 0.5 + 2.0 * vec2(i % 2, i / 2)) / imageSize(level), 0);
  }
  imageStore(level, texel, mix(0.25 * sum, imageLoad(level, texel), push.ownShare));
}
