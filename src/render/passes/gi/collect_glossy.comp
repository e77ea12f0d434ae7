#version 460
// A thread for each queued glossy pixel: puts what its ray has brought in the stead of that ray's place.
#include "render/gi/ray_queue.glsl"
#include "render/passes/gi/reflection_sample.glsl"

layout(local_size_x = kRayGroupSize) in;
READS(kBindingReflectionWork, ReflectionWork work);
READS(kBindingReflectionQueue, uint queued[]);
WRITES(kBindingGlossySamples, uvec4 glossySamples[]);

void main() {
  if (queuedPlace() >= work.pixels[1].count) return;
  uint word = queued[placeOfQueuedPixel(queuedPlace(), true)], place = glossyPlace(ivec2(word & 0xFFFFu, word >> 16) / 2), ray = glossySamples[place].x;
  if (ray == kNone) {
    glossySamples[place].x = packRadiance(vec3(0));
  } else {
    IncomingLight light = lightOfQueuedRay(ray);
    glossySamples[place].xy = packBrought(light.radiance, light.distance);
  }
}
