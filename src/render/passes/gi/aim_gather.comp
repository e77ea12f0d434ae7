#version 460
// samples textures
// Queues each texel's ray into the scene around it: the final gather.
#include "render/common/sobol.glsl"
#include "render/gi/ray_queue.glsl"
#include "render/passes/gi/beacons.glsl"
#include "render/passes/gi/gather_history.glsl"
#include "render/passes/gi/ray_start.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(GatherPush);
layout(binding = kBindingGatherRays, rgba32ui) uniform writeonly uimage2D rays;

const float kRaySpread = 0.1;

void main() {
  // A workgroup has the texels of one colour of a chequerboard, so that all of them skip the same rounds.
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (push.chequered != 0) texel.x = 2 * texel.x + int((texel.y + gl_WorkGroupID.z) % 2);
  ivec2 pixel = texel << push.shift;
  float depth = depthAt(pixel);
  if (any(greaterThanEqual(texel, gatherSize(push.shift)))) return;
  if (depth == 0.0 || surfaceAt(pixel).unlit) {
    imageStore(rays, texel, packAimedRay(AimedRay(vec3(0, 0, 1), 0.0, kNone, false, false)));
    return;
  }
  Receiver receiver = receiverAt(pixel, depth);
  bool rests = push.chequered != 0 && (push.round + gl_WorkGroupID.z) % 2 == 0 && oldTexelAt(pixel, depth, receiver, push).radiance != vec3(0);
  AimedRay aimed = AimedRay(receiver.faceNormal, 0.0, kNone, true, rests);
  TracedRay ray;
  aimed.starts = findRayStart(pixel, receiver, ray);
  if (aimed.starts && !rests) {
    BeaconCones cones = conesOf(beaconsOf(uvec2(texel) / kTileSize, push.shift), ray.origin, receiver.faceNormal);
    vec4 steered = steeredDirection(cones, receiver.faceNormal, sobolPoint(ivec2(gl_GlobalInvocationID.xy), (push.round >> push.chequered) + 1024 * gl_WorkGroupID.z));
    aimed.direction = ray.direction = steered.xyz;
    aimed.weight = steered.w;
    if (steered.w > 0.0) aimed.place = queueRay(ray, pixelFootprint(receiver.distance) * float(1u << push.shift), kRaySpread, unitOf(hashOf(texel, push.round)));
  }
  imageStore(rays, texel, packAimedRay(aimed));
}
