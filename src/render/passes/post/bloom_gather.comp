#version 460
// The first level of bloom: the mean exposed light over each texel's exact area, so every pixel counts the same
// wherever it lies. Four threads share a texel's columns, so that neighbours read neighbouring pixels.
#include "render/passes/post/exposed.glsl"

const uint kLanes = 4;
layout(local_size_x = 8 * kLanes, local_size_y = 8) in;
layout(binding = kBindingSource) uniform usampler2D radianceImage;
layout(binding = kBindingTarget, rgba16f) uniform writeonly image2D level;

// Times white. A glint that covers a pixel in one frame only would otherwise flash over the picture.
const float kMaxScattered = 256.0;

shared vec3 sums[8 * kLanes * 8];

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.x / kLanes, gl_GlobalInvocationID.y), size = textureSize(radianceImage, 0);
  uint lane = gl_LocalInvocationID.x % kLanes, thread = gl_LocalInvocationIndex;
  vec2 span = vec2(size) / vec2(imageSize(level)), start = texel * span, end = start + span;
  ivec2 first = ivec2(start), last = min(ivec2(ceil(end)), size) - 1;
  vec3 sum = vec3(0);
  for (int y = first.y; y <= last.y; y += 3) {
    for (int x = first.x + int(lane); x <= last.x; x += int(kLanes)) {
      [[unroll]] for (int i = 0; i < 3; ++i) {
        vec2 pixel = vec2(x, y + i), overlap = max(min(end, pixel + 1.0) - max(start, pixel), 0.0);
        vec4 light = exposed(fetchRadiance(radianceImage, ivec2(x, min(y + i, last.y))));
        sum += light.rgb * (overlap.x * overlap.y * (1.0 - light.a) * kMaxScattered / max(largest(light.rgb), kMaxScattered));
      }
    }
  }
  sums[thread] = sum;
  barrier();
  if (lane != 0 || any(greaterThanEqual(texel, imageSize(level)))) return;
  [[unroll]] for (uint i = 1; i < kLanes; ++i) sum += sums[thread + i];
  imageStore(level, texel, vec4(sum / (span.x * span.y), 0));
}
