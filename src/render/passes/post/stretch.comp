#version 460
// Upscales bilinearly, for frames that have no history to do better with.
#include "render/common/radiance_image.glsl"
#include "render/passes/post/post_types.h"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(StretchPush);
layout(binding = kBindingSource) uniform usampler2D radianceImage;
layout(binding = kBindingTarget, rg32ui) uniform writeonly uimage2D stretched;

void main() {
  if (any(greaterThanEqual(gl_GlobalInvocationID.xy, push.to))) return;
  vec2 point = (vec2(gl_GlobalInvocationID.xy) + 0.5) * vec2(push.from) / vec2(push.to) - 0.5;
  vec4 sum = vec4(0);
  [[unroll]] for (int i = 0; i < 4; ++i) {
    vec2 corner = floor(point) + vec2(i % 2, i / 2), shares = 1.0 - abs(point - corner);
    sum += shares.x * shares.y * fetchRadiance(radianceImage, clamp(ivec2(corner), ivec2(0), ivec2(push.from) - 1));
  }
  storeRadiance(stretched, ivec2(gl_GlobalInvocationID.xy), sum);
}
