#version 460
// samples textures
// Finds the light that has bounced onto each fragment, in the cache, and traces what it mirrors. Nothing filters these,
// so a rough fragment blends the two.
#include "render/common/directions.glsl"
#include "render/gi/incoming_light.glsl"
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
READS(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentHeads, uint heads[]);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);
WRITES(kBindingFragmentSurroundings, uvec2 surroundings[]);

#include "render/passes/transparency/fragment_lists.glsl"

uvec2 surroundingsOf(ivec2 pixel, TransparentFragment fragment) {
  SurfacePoint surface = unpackSurface(fragment.first, fragment.second.x);
  if (surface.unlit) return uvec2(packRadiance(vec3(0)));
  Receiver receiver = unpackReceiver(pixel, fragment.depth, fragment.first);
  vec3 air = airBefore(pixel, receiver, receiver.instance);
  bool coated = materials[surface.material].layers != kNone && materialLayers[materials[surface.material].layers].clearcoat > 0.0;
  float mirrored = 1.0 - smoothstep(0.05, 0.45, coated ? materialLayers[materials[surface.material].layers].clearcoatRoughness : surface.roughness);
  bool clear = materials[surface.material].transmission * unpackUnorm4x8(fragment.second.y).z == 1.0 && surface.metallic == 0.0;
  if (clear && !coated && materials[surface.material].f90 == 0.0) return uvec2(packRadiance(vec3(0)));

  FoundCell found = FoundCell(0, 0, false);
  vec3 diffuse = vec3(0), reflected = vec3(0);
  if (!clear || mirrored < 1.0) diffuse = indirectLightAt(seenSurface(receiver.position, receiver.normal, receiver.faceNormal, air), kNearestCells, 0.0, found) / kPi;
  // Until it has a cell, a ray along its normal stands in.
  float footprint = pixelFootprint(receiver.distance);
  for (uint i = found.slot == kNone ? 0 : 1; i < (mirrored > 0.0 ? 2 : 1); ++i) {
    vec3 direction = keptAbove(receiver.faceNormal, i == 0 ? receiver.normal : reflect(-towardsEye(receiver.position), receiver.normal));
    float spread = i == 0 ? 1.0 : frame.pixelSize * (1.0 - frame.orthographic) + 2.0 * square(surface.roughness);
    reflected = incomingLight(TracedRay(air, kHuge, direction, footprint / 256.0), footprint, spread, unitOf(hashOf(pixel, cache.update)), i != 0,
                              i != 0 && surface.metallic > 0.0 ? kScatteredCells : kOwnCell).radiance;
    if (i == 0) diffuse = reflected;
  }
  return uvec2(packRadiance(diffuse), packRadiance(mix(diffuse, reflected, mirrored)));
}

void main() {
  uvec2 tile;
  if (!findTile(tile)) return;
  ivec2 pixel = pixelIn(tile);
  for (uint link = heads[headIndex(pixel)]; link != 0; link = fragments[link - 1].next) surroundings[link - 1] = surroundingsOf(pixel, fragments[link - 1]);
}
