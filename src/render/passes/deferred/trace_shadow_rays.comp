#version 460
// samples textures
// A thread for each queued shadow ray: zeroes its radiance if it is blocked, or else tints it.
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/queues.glsl"
#include "render/passes/gbuffer/read_layers.glsl"
#include "render/shading/pass_through.glsl"
#include "render/shadows/shadow_ray.glsl"

layout(local_size_x = kRayGroupSize) in;
READS(kBindingDeferredWork, DeferredWork queues);
WRITES(kBindingShadowRays, QueuedShadowRay shadowRays[]);

void main() {
  if (queuedPlace() >= min(queues.shadowRays.count, shadowRays.length())) return;
  QueuedShadowRay queued = shadowRays[queuedPlace()];
  ivec2 pixel = ivec2(queued.pixel & 0xFFFFu, queued.pixel >> 16);
  uvec4 texel = texelFetch(gbufferA, pixel, 0);
  Receiver receiver = unpackReceiver(pixel, depthAt(pixel), texel);
  ShadingPoint point = layeredPointOf(receiver);
  uint slot = queued.light % kMaxLights;
  bool sun = kHasSuns && slot < frame.sunCount;
  ViewLight light = viewLightAt(slot);
  float reach = unpackReach(queued.light, point.footprint);
  ShadowPath path = ShadowPath(airBefore(pixel, receiver, instanceOf(texel)), liftOf(sampleAt(light, point, sun), point), reach,
                               point.footprint);
  letRaysThrough(sampleAt(light, point, sun), point, path.start);
  // A ray of unlimited reach is the only evidence for this light, so its origin must not be behind a simplified wall.
  bool seen = seesLight(light, path, sun) && !(reach == kHuge && mayBeBuried(pixel) && isBuried(path.start, point.footprint));
  if (!seen) shadowRays[queuedPlace()].radiance = packRadiance(vec3(0));
  // A shorter ray is to a light with a witness, which nothing tints.
  if (seen && reach == kHuge && sceneTints()) shadowRays[queuedPlace()].radiance = packRadiance(unpackRadiance(queued.radiance) * tintOfLight(light, path.start + path.lift, point.footprint, sun));
}
