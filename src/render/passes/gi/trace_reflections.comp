#version 460
// samples textures
// A thread for each queued pixel: a ray through its lobe.
#include "render/common/directions.glsl"
#include "render/common/sobol.glsl"
#include "render/gi/incoming_light.glsl"
#include "render/passes/gi/ray_start.glsl"
#include "render/passes/gi/reflection_sample.glsl"

layout(local_size_x = kRayGroupSize) in;
PUSH(ApplyPush);
READS(kBindingReflectionWork, ReflectionWork work);
READS(kBindingReflectionQueue, uint queued[]);
WRITES(kBindingSharpSamples, uvec2 sharpSamples[]);
WRITES(kBindingGlossySamples, uvec4 glossySamples[]);
WRITES(kBindingCounters, Counters counters);

void main() {
  if (queuedPlace() == 0) counters.giRays += work.rays.count;
  if (queuedPlace() >= work.rays.count) return;
  uint word = queued[frame.tiles.x * frame.tiles.y + queuedPlace()];
  ivec2 pixel = ivec2(word & 0xFFFFu, word >> 16);
  Receiver receiver = receiverAt(pixel, depthAt(pixel));
  Lobe lobe = tracedLobeAt(pixel, receiver).lobe;
  bool sharp = lobe.roughness < kSharpRoughness;
  uvec2 brought = uvec2(packRadiance(vec3(0)), floatBitsToUint(receiver.distance));
  TracedRay ray;
  if (findRayStart(pixel, receiver, ray)) {
    vec3 view = towardsEye(receiver.position);
    // The lobe's far tail would only sparkle.
    vec2 point = sobolPoint(sharp ? pixel : pixel / 2, push.round) * vec2(0.85, 1);
    float alpha = square(lobe.roughness) - square(kMinRoughness);
    vec3 normal = dot(lobe.normal, view) < 0.0 ? reflect(lobe.normal, view) : lobe.normal;
    ray.direction = keptAbove(receiver.faceNormal, reflect(-view, visibleNormal(normal, view, max(alpha, 1e-5), point)));
    IncomingLight light = incomingLight(ray, pixelFootprint(receiver.distance), frame.pixelSize * (1.0 - frame.orthographic) + alpha,
                                        fract(unitOf(hashOf(pixel, 0)) + 0.618034 * (push.round % 1024)), sharp);
    brought = uvec2(packRadiance(light.radiance), floatBitsToUint(max(light.distance, 1e-9)));
  }
  if (sharp) {
    sharpSamples[sharpPlace(pixel)] = brought;
  } else {
    glossySamples[glossyPlace(pixel / 2)] = uvec4(brought, floatBitsToUint(receiver.distance), packDirection24(lobe.normal) | packTopByte(lobe.roughness));
  }
}
