// What the shaders share that take a thread for each pixel whose ray goes through the RayQueue.
#include "render/gi/ray_queue.glsl"
#include "render/passes/gi/reflection_sample.glsl"

layout(local_size_x = kRayGroupSize) in;
PUSH(ReflectionPush);
READS(kBindingReflectionWork, ReflectionWork work);
READS(kBindingReflectionQueue, uint queued[]);
WRITES(kBindingSharpSamples, uvec2 sharpSamples[]);
WRITES(kBindingGlossySamples, uvec4 glossySamples[]);

// False unless the thread has a pixel, and it is that pixel's turn.
bool findQueuedPixel(out ivec2 pixel, out bool sharp) {
  if (queuedPlace() >= work.pixels[1].count || work.raysAhead + queuedPlace() - push.firstRay >= push.rayCount) return false;
  uint word = queued[placeOfQueuedPixel(queuedPlace(), true)];
  pixel = pixelOfWord(word);
  sharp = isSharpWord(word);
  return true;
}
