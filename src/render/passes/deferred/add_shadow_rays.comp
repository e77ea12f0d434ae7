#version 460
// Adds the light of the unblocked shadow rays. The thread of a pixel's last ray sums them all, so that the result does
// not depend on the queue's order.
#include "render/common/packing.glsl"
#include "render/common/radiance_image.glsl"
#include "render/passes/deferred/queues.glsl"

layout(local_size_x = kRayGroupSize) in;
READS(kBindingDeferredWork, DeferredWork queues);
READS(kBindingShadowRays, QueuedShadowRay shadowRays[]);
WRITES(kBindingCounters, Counters counters);
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;

void main() {
  uint place = queuedPlace(), count = min(queues.shadowRays.count, shadowRays.length());
  if (place == 0) counters.shadowRays = count;
  if (place >= count || (shadowRays[place].light & kLastRayOfPixel) == 0) return;
  ivec2 pixel = ivec2(shadowRays[place].pixel & 0xFFFFu, shadowRays[place].pixel >> 16);
  vec3 sum = vec3(0);
  do {
    sum += unpackRadiance(shadowRays[place].radiance);
    place = shadowRays[place].previous;
  } while (place != kNone);
  if (sum != vec3(0)) storeRadiance(radianceImage, pixel, loadRadiance(radianceImage, pixel) + vec4(sum, 0));
}
