#version 460
// samples textures
// A thread for each pixel of a mirror: traces its ray and shades the hit, with highlights and more shadow rays than the
// RayQueue gives.
#include "render/gi/incoming_light.glsl"
#include "render/passes/gi/reflection_sample.glsl"

#include "render/passes/gi/reflected_ray.glsl"

layout(local_size_x = kRayGroupSize) in;
PUSH(ReflectionPush);
READS(kBindingReflectionWork, ReflectionWork work);
READS(kBindingReflectionQueue, uint queued[]);
WRITES(kBindingSharpSamples, uvec2 sharpSamples[]);

void main() {
  if (queuedPlace() == 0) cacheWork.counts.rays += work.pixels[0].count;
  if (queuedPlace() >= work.pixels[0].count) return;
  ivec2 pixel = pixelOfWord(queued[placeOfQueuedPixel(queuedPlace(), false)]);
  Receiver receiver = receiverAt(pixel, depthAt(pixel));
  uvec2 brought = uvec2(packRadiance(vec3(0)), floatBitsToUint(receiver.distance));
  ReflectedRay reflected;
  if (findReflectedRay(pixel, receiver, tracedLobeAt(pixel, receiver).lobe, true, push.round, reflected)) {
    IncomingLight light = incomingLight(reflected.ray, reflected.width, reflected.spread, reflected.random, true, kScatteredCells);
    brought = packBrought(light.radiance, light.distance);
  }
  sharpSamples[sharpPlace(pixel)] = brought;
}
