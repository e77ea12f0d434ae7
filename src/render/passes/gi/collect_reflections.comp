#version 460
// A thread for each pixel whose ray was queued: replaces that ray's place in the queue with what it has brought.
#include "render/passes/gi/reflection_turn.glsl"

uvec2 collected(uvec2 waiting) {
  if (waiting.x == kNone) return uvec2(packRadiance(vec3(0)), waiting.y);
  IncomingLight light = lightOfQueuedRay(waiting.x);
  return packBrought(light.radiance, light.distance);
}

void main() {
  ivec2 pixel;
  bool sharp;
  if (!findQueuedPixel(pixel, sharp)) return;
  if (sharp) {
    sharpSamples[sharpPlace(pixel)] = collected(sharpSamples[sharpPlace(pixel)]);
  } else {
    glossySamples[glossyPlace(pixel / 2)].xy = collected(glossySamples[glossyPlace(pixel / 2)].xy);
  }
}
