#version 460
// The first level of bloom: the mean exposed light over each texel's exact area, so every pixel counts the same
// wherever it lies.
#include "render/passes/post/exposed.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = kBindingSource) uniform sampler2D radianceImage;
layout(binding = kBindingTarget, rgba16f) uniform writeonly image2D level;

// Times white. A glint that covers a pixel in one frame only would otherwise flash over the picture.
const float kMaxScattered = 256.0;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = textureSize(radianceImage, 0);
  if (any(greaterThanEqual(texel, imageSize(level)))) return;
  vec2 span = vec2(size) / vec2(imageSize(level)), start = texel * span, end = start + span;
  ivec2 first = ivec2(start), last = min(ivec2(ceil(end)), size) - 1;
  vec3 sum = vec3(0);
  // In blocks, so that the fetches' latencies overlap.
  for (int y = first.y; y <= last.y; y += 2) {
    for (int x = first.x; x <= last.x; x += 5) {
      [[unroll]] for (int i = 0; i < 10; ++i) {
        ivec2 pixel = ivec2(x + i % 5, y + i / 5);
        vec2 overlap = max(min(end, vec2(pixel) + 1.0) - max(start, vec2(pixel)), 0.0);
        vec4 light = exposed(texelFetch(radianceImage, min(pixel, last), 0));
        sum += light.rgb * (overlap.x * overlap.y * (1.0 - light.a) * kMaxScattered / max(largest(light.rgb), kMaxScattered));
      }
    }
  }
  imageStore(level, texel, vec4(sum / (span.x * span.y), 0));
}
