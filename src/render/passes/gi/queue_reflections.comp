#version 460
// samples textures
// A thread for each listed pixel that is no mirror: queues its ray, for collect_reflections.comp to fetch.
#include "render/passes/gi/reflection_turn.glsl"

#include "render/passes/gi/reflected_ray.glsl"

void main() {
  ivec2 pixel;
  bool sharp;
  if (!findQueuedPixel(pixel, sharp)) return;
  Receiver receiver = receiverAt(pixel, depthAt(pixel));
  Lobe lobe = tracedLobeAt(pixel, receiver).lobe;
  uvec2 waiting = uvec2(kNone, floatBitsToUint(receiver.distance));
  ReflectedRay reflected;
  if (findReflectedRay(pixel, receiver, lobe, sharp, push.round, reflected)) waiting.x = queueRay(reflected.ray, reflected.width, reflected.spread, reflected.random);
  if (sharp) {
    sharpSamples[sharpPlace(pixel)] = waiting;
  } else {
    glossySamples[glossyPlace(pixel / 2)] = uvec4(waiting, floatBitsToUint(receiver.distance), packDirection24(lobe.normal) | packTopByte(lobe.roughness));
  }
}
