#version 460
// A thread for each pixel whose ray was queued: replaces that ray's place in the queue with what it has brought.
#include "render/gi/ray_queue.glsl"
#include "render/passes/gi/reflection_sample.glsl"

layout(local_size_x = kRayGroupSize) in;
PUSH(ApplyPush);
READS(kBindingReflectionWork, ReflectionWork work);
READS(kBindingReflectionQueue, uint queued[]);
WRITES(kBindingSharpSamples, uvec2 sharpSamples[]);
WRITES(kBindingGlossySamples, uvec4 glossySamples[]);

uvec2 collected(uvec2 waiting) {
  if (waiting.x == kNone) return uvec2(packRadiance(vec3(0)), waiting.y);
  IncomingLight light = lightOfQueuedRay(waiting.x);
  return packBrought(light.radiance, light.distance);
}

void main() {
  if (queuedPlace() >= work.pixels[1].count || queuedPlace() - push.firstRay >= push.rayCount) return;
  uint word = queued[placeOfQueuedPixel(queuedPlace(), true)];
  ivec2 pixel = pixelOfWord(word);
  if (isSharpWord(word)) {
    sharpSamples[sharpPlace(pixel)] = collected(sharpSamples[sharpPlace(pixel)]);
  } else {
    glossySamples[glossyPlace(pixel / 2)].xy = collected(glossySamples[glossyPlace(pixel / 2)].xy);
  }
}
