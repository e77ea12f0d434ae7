#version 460
// Adds the sparks' light to the anti-aliased radiance, and leaves their sums empty.
#include "render/passes/post/exposed.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(AddSparksPush);
layout(binding = kBindingSource) uniform usampler2D resolved;
layout(binding = kBindingTarget, rg32ui) uniform writeonly uimage2D target;
WRITES(kBindingSparkSums, uint sums[]);

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(target);
  if (any(greaterThanEqual(pixel, size))) return;
  uint first = 3 * (pixel.y * size.x + pixel.x);
  uvec3 steps = uvec3(sums[first], sums[first + 1], sums[first + 2]);
  vec4 radiance = fetchRadiance(resolved, pixel);
  if (steps != uvec3(0)) {
    sums[first] = sums[first + 1] = sums[first + 2] = 0;
    radiance.rgb += vec3(steps) * (push.nitsPerStep * exposure.scale / exposureScale(radiance.a));
  }
  storeRadiance(target, pixel, radiance);
}
