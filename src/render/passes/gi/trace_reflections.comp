#version 460
// samples textures
// A thread for each listed pixel: a ray through its lobe. A mirror's is traced and shaded here, with highlights and
// more shadow rays. The rest go to the RayQueue, and on to collect_reflections.comp.
#include "render/common/directions.glsl"
#include "render/common/sobol.glsl"
#include "render/gi/ray_queue.glsl"
#include "render/passes/gi/ray_start.glsl"
#include "render/passes/gi/reflection_sample.glsl"

layout(local_size_x = kRayGroupSize) in;
layout(constant_id = 1) const uint kQueued = 0;
PUSH(ApplyPush);
READS(kBindingReflectionWork, ReflectionWork work);
READS(kBindingReflectionQueue, uint queued[]);
WRITES(kBindingSharpSamples, uvec2 sharpSamples[]);
WRITES(kBindingGlossySamples, uvec4 glossySamples[]);

void main() {
  bool mirror = kQueued == 0;
  if (mirror && queuedPlace() == 0) cacheWork.rayCount += work.pixels[kQueued].count;
  if (queuedPlace() >= work.pixels[kQueued].count || (!mirror && queuedPlace() - push.firstRay >= push.rayCount)) return;
  uint word = queued[placeOfQueuedPixel(queuedPlace(), !mirror)];
  ivec2 pixel = pixelOfWord(word);
  bool sharp = mirror || isSharpWord(word);
  Receiver receiver = receiverAt(pixel, depthAt(pixel));
  Lobe lobe = tracedLobeAt(pixel, receiver).lobe;
  uvec2 brought = uvec2(mirror ? packRadiance(vec3(0)) : kNone, floatBitsToUint(receiver.distance));
  TracedRay ray;
  if (findRayStart(pixel, receiver, ray)) {
    vec3 view = towardsEye(receiver.position);
    // The lobe's far tail would only sparkle.
    vec2 point = sobolPoint(sharp ? pixel : pixel / 2, push.round) * vec2(0.85, 1);
    float alpha = square(lobe.roughness) - square(kMinRoughness);
    vec3 normal = dot(lobe.normal, view) < 0.0 ? reflect(lobe.normal, view) : lobe.normal;
    ray.direction = keptAbove(receiver.faceNormal, reflect(-view, visibleNormal(normal, view, max(alpha, 1e-5), point)));
    float width = pixelFootprint(receiver.distance), spread = frame.pixelSize * (1.0 - frame.orthographic) + alpha;
    float random = fract(unitOf(hashOf(pixel, 0)) + 0.618034 * (push.round % 1024));
    if (mirror) {
      IncomingLight light = incomingLight(ray, width, spread, random, true, kScatteredCells);
      brought = packBrought(light.radiance, light.distance);
    } else {
      brought.x = queueRay(ray, width, spread, random);
    }
  }
  if (sharp) {
    sharpSamples[sharpPlace(pixel)] = brought;
  } else {
    glossySamples[glossyPlace(pixel / 2)] = uvec4(brought, floatBitsToUint(receiver.distance), packDirection24(lobe.normal) | packTopByte(lobe.roughness));
  }
}
