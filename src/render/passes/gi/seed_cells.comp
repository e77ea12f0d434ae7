#version 460
// samples textures
// Claims the cells that a first frame's rays will need.
#include "render/common/directions.glsl"
#include "render/common/sobol.glsl"
#include "render/gi/emitters.glsl"
#include "render/passes/gi/gather_texel.glsl"
#include "render/passes/gi/ray_start.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(GatherPush);

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy), pixel = texel << push.shift;
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  Receiver receiver = receiverAt(pixel, depth);
  TracedRay ray;
  if (!findRayStart(pixel, receiver, ray)) return;
  SurfacePoint surface = surfaceAt(pixel);
  bool mirrors = (surface.roughness < 0.3 || materials[surface.material].layers != kNone) && (texel.x + texel.y + push.round) % 2 == 0;
  ray.direction = mirrors ? keptAbove(receiver.faceNormal, reflect(-towardsEye(receiver.position), receiver.normal))
                          : cosineDirection(receiver.faceNormal, sobolPoint(texel, push.round));
  TracedHit traced = traceRay(ray, kHitOpaque);
  if (traced.instance == kNone) return;
  HitSurface hit = surfaceHit(ray, traced, 0.1 * traced.distance);
  bidForEmitter(hit);
  findCell(hit, kCellLife);
}
