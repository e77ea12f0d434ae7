#version 460
// Lights each pixel with what was gathered around it, draws the sky, and queues the rays of smooth surfaces.
#include "render/common/queue.glsl"
#include "render/common/radiance_image.glsl"
#include "render/passes/gi/gather_texel.glsl"
#include "render/passes/gi/reflection_sample.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(ApplyPush);
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;
layout(binding = kBindingGatherSurfaces) uniform usampler2D surfaces;
layout(binding = kBindingGatheredLight) uniform usampler2D gathered;
WRITES(kBindingReflectionWork, ReflectionWork work);
WRITES(kBindingReflectionQueue, uint queued[]);

shared uint glossyQuads[kTileSize * kTileSize / 4], rayCounts[2], firstRays[2];

// Bilateral upsampling. A wall may lie between a pixel's texels, so those that are far brighter than the darkest are
// rejected.
GatheredLight gatheredAt(ivec2 pixel, Receiver receiver) {
  if (push.shift == 0) return unpackGatheredLight(texelFetch(gathered, pixel, 0));
  float footprint = pixelFootprint(receiver.distance), darkest = kHuge;
  GatheredLight lights[4];
  vec4 weights;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    ivec2 texel = min((pixel >> 1) + ivec2(i % 2, i / 2), gatherSize(1) - 1);
    GatherSurface surface = unpackGatherSurface(texelFetch(surfaces, texel, 0).xy);
    lights[i] = unpackGatheredLight(texelFetch(gathered, texel, 0));
    vec3 offset = (positionOfTexel(texel, 1, surface.distance) - receiver.position) / footprint;
    vec2 shares = 1.0 - 0.5 * abs(vec2(2 * texel - pixel));
    float alike = saturate(1.5 - abs(dot(offset, receiver.faceNormal))) * saturate(3.0 * dot(surface.normal, receiver.faceNormal) - 1.8);
    weights[i] = surface.distance > 0.0 ? shares.x * shares.y * (alike + 0.01 / (1.0 + dot(offset, offset))) + 0.01 * alike + 1e-8 : 0.0;
    if (alike > 0.5 && shares.x * shares.y > 0.0 && surface.distance > 0.0) darkest = min(darkest, largest(lights[i].radiance));
  }
  GatheredLight sum = GatheredLight(vec3(0), vec3(0));
  float total = 1e-20;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    float weight = largest(lights[i].radiance) / 32.0 <= darkest ? weights[i] : 0.0;
    sum = GatheredLight(sum.radiance + weight * lights[i].radiance, sum.tilt + weight * lights[i].tilt);
    total += weight;
  }
  return GatheredLight(sum.radiance / total, sum.tilt / total);
}

// Returns the roughness of the lobe that is left for a ray, or 1.
float addGathered(ivec2 pixel, float depth, inout vec3 radiance, inout bool mirror) {
  Receiver receiver = receiverAt(pixel, depth);
  SurfacePoint surface = surfaceAt(pixel);
  Brdf brdf = brdfAt(pixel, receiver, surface);
  GatheredLight light = gatheredAt(pixel, receiver);
  AmbientResponse response = ambientResponse(brdf, surface, 1.0);
  TracedLobe traced = tracedLobeOf(brdf, surface, response);
  vec3 diffuse = radianceAround(light, brdf.normal);
  vec3 reflected = response.base * (1.0 - traced.shares.x) * radianceAround(light, middleOf(baseLobe(brdf, surface.roughness), brdf.view));
  if (response.coat > 0.0) reflected += response.coat * (1.0 - traced.shares.y) * radianceAround(light, middleOf(coatLobe(brdf), brdf.view));
  // No ray starts behind a translucent surface, where a wall may be, so the light before it stands in.
  radiance = push.shown == kShowIndirectLight ? diffuse
             : push.shown == kShowReflections ? reflected
                                              : radiance + (response.diffuse + response.behind) * diffuse + reflected;
  mirror = traced.mirror;
  return traced.weight != vec3(0) && push.shown != kShowIndirectLight ? traced.lobe.roughness : 1.0;
}

void main() {
  uint thread = gl_LocalInvocationIndex;
  if (thread < glossyQuads.length()) glossyQuads[thread] = 0;
  if (thread < 2) rayCounts[thread] = 0;
  barrier();
  uvec2 inTile = compactOrder(thread);
  ivec2 pixel = ivec2(gl_WorkGroupID.xy * kTileSize + inTile);
  float roughness = 1.0;
  bool mirror = false;
  if (all(lessThan(uvec2(pixel), frame.size))) {
    float depth = depthAt(pixel);
    vec4 radiance = loadRadiance(radianceImage, pixel);
    if (depth == 0.0) radiance.rgb += push.skyScale * skyRadiance(-towardsEye(relativePosition(vec2(pixel) + 0.5, 1.0)));
    if (depth > 0.0 && radiance.a == 0.0) roughness = addGathered(pixel, depth, radiance.rgb, mirror);
    storeRadiance(radianceImage, pixel, radiance);
  }

  // The glossy pixels of each 2 x 2 take turns.
  uint quad = inTile.y / 2 * (kTileSize / 2) + inTile.x / 2, turn = 1 + (inTile.x % 2 * 2 + (inTile.x + inTile.y) % 2 + push.round) % 4;
  bool sharp = roughness < kSharpRoughness, glossy = !sharp && roughness < 1.0;
  if (glossy) atomicMax(glossyQuads[quad], turn);
  barrier();
  bool traces = sharp || (glossy && glossyQuads[quad] == turn);
  bool queues = glossy || (!mirror && push.queuesSharp != 0);
  uint place = traces ? atomicAdd(rayCounts[uint(queues)], 1) : 0;
  barrier();
  if (thread < 2 && rayCounts[thread] > 0) {
    firstRays[thread] = atomicAdd(work.pixels[thread].count, rayCounts[thread]);
    atomicMax(work.pixels[thread].groups[1], (firstRays[thread] + rayCounts[thread] - 1) / (kRayGroupSize * kQueueColumns) + 1);
  }
  if (thread == 0 && rayCounts[0] + rayCounts[1] > 0) {
    uint tile;
    ENQUEUE(work.tiles, 1, tile);
    queued[tile] = gl_WorkGroupID.x | (gl_WorkGroupID.y << 16);
  }
  barrier();
  if (traces) queued[placeOfQueuedPixel(firstRays[uint(queues)] + place, queues)] = packReflectingPixel(pixel, sharp);
}
