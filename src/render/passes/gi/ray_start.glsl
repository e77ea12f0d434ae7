// Where a pixel's rays start. It needs the scene, the SceneBvh and the GBuffer.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/shadows/shadow_ray.glsl"

// Returns false for a pixel that shows what a simplified wall should hide, whose rays would start behind that wall.
bool findRayStart(ivec2 pixel, Receiver receiver, out TracedRay ray) {
  float footprint = pixelFootprint(receiver.distance);
  ray = TracedRay(airBefore(pixel, receiver, receiver.instance), kHuge, receiver.faceNormal, footprint / 256.0);
  return !(mayBeBuried(pixel) && isBuried(ray.origin, footprint));
}
