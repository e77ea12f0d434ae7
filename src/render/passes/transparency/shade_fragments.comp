#version 460
// samples textures
// Lights each fragment with the same lights and shadows as an opaque surface, works out how it bends and tints what
// is behind it (KHR_materials_transmission, volume and dispersion), and sorts each pixel's list from near to far.
#include "render/passes/transparency/transparency_types.h"
#include "render/passes/gbuffer/read_layers.glsl"
#include "render/shading/source_light.glsl"

Brdf brdf;
#define SCATTER_SOURCE(light, incident, point) reflectedOfSource(brdf, light, incident, point.position, 1.0)
#include "render/shading/direct_light.glsl"
#include "render/shading/trace_shadow.glsl"
#include "render/common/clip_position.glsl"

layout(constant_id = 1) const uint kLighting = 0;
layout(constant_id = 2) const bool kMayHaveEnvironment = true;
#define MAY_HAVE_ENVIRONMENT kMayHaveEnvironment
#include "render/shading/ambient_light.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(ShadeFragmentsPush);
WRITES(kBindingFragments, TransparentFragment fragments[]);
WRITES(kBindingFragmentHeads, uint heads[]);
WRITES(kBindingTransparencyWork, TransparencyWork transparencyWork);
READS(kBindingFragmentLayers, PackedLayers fragmentLayers[]);
READS(kBindingFragmentSurroundings, uvec2 surroundings[]);
READS(kBindingComposed, vec4 mergedShares[]);
READS(kBindingLightsReached, uint lightsReached[]);

#include "render/passes/transparency/fragment_lists.glsl"

// The blur of fully rough glass, as a share of the picture's height.
const float kWidestBlur = 0.11;

vec3 scatter(vec3 towardsLight) { return evaluateBrdf(brdf, towardsLight); }

// Fragments trace no witness rays. That of any opaque tile counts.
bool hasWitness(uint slot, uint place, bool sun) { return (lightsReached[slot] & kLightWitnessed) != 0; }

vec3 settle(uint slot, ViewLight light, LightSample incident, ShadingPoint point, ShadowVerdict verdict, vec3 radiance, bool sun) {
  return radiance * traceShadow(light, incident, point, verdict, sun);
}

vec2 onScreen(vec3 position) {
  vec4 clip = clipPosition(position);
  return clip.xy / max(clip.w, 1e-6) * 0.5 * vec2(frame.size);
}

// Fills in all but `own`. `thickness` is in the mesh's units.
void transmit(inout ShadedFragment layer, SurfacePoint surface, Receiver receiver, float share, float thickness) {
  uint m = surface.material;
  float ior = max(materials[m].ior, 1.0);
  vec3 normal = dot(receiver.normal, brdf.view) < 0.0 ? reflect(receiver.normal, brdf.view) : receiver.normal;
  vec3 bent = refract(-brdf.view, normal, 1.0 / ior);
  // A unit of the mesh, along the ray, in metres.
  thickness *= inversesqrt(dot(square(bent * inverse(mat3(rowsRelativeTo(instances[layer.instance].rows, frame.eye)))), vec3(1)));

  float reflectance = mix(brdf.dielectric.x, brdf.dielectric.y, fifthPower(1.0 - min(brdf.viewCosine, 1.0)));
  layer.through = surface.color * (share * (1.0 - surface.metallic) * (1.0 - reflectance) * shareThroughCoat(brdf)) * exp(-materials[m].absorption * thickness);
  if (thickness > 0.0) {
    layer.shift = (onScreen(receiver.position + bent * thickness) - onScreen(receiver.position)) * materials[m].refractionStrength;
    // The shift grows about as 1 - 1 / ior, and the index spreads by (ior - 1) * dispersion / 40 either way.
    layer.spread = 0.025 * materials[m].dispersion / ior;
  }
  float alpha = square(surface.roughness) - square(kMinRoughness);
  layer.blur = kWidestBlur * float(frame.size.y) * alpha * saturate(2.0 * ior - 2.0);
}

vec3 indirectLight(SurfacePoint surface, uint number) {
  if (push.gathered == 0) return ambientLight(brdf, surface, 1.0);
  AmbientResponse response = ambientResponse(brdf, surface, 1.0);
  return (response.diffuse + response.behind) * unpackRadiance(surroundings[number].x) + (response.base + response.coat) * unpackRadiance(surroundings[number].y);
}

ShadedFragment shadeFragment(uvec2 tile, ivec2 pixel, TransparentFragment fragment, uint number) {
  Receiver receiver = unpackReceiver(pixel, fragment.depth, fragment.first);
  SurfacePoint surface = unpackSurface(fragment.first, fragment.second.x);
  float alpha = unpackUnorm2x16(fragment.second.y).x;
  vec2 maps = unpackUnorm4x8(fragment.second.y).zw;
  float transmission = surface.unlit ? 0.0 : materials[surface.material].transmission * maps.x;
  bool additive = (materials[surface.material].flags & kMaterialAdditive) != 0;

  ShadedFragment layer = ShadedFragment(surface.color, vec3(0), vec2(0), 0.0, 0.0, alpha, instanceOf(fragment.first));
  if (!surface.unlit) {
    brdf = brdfOf(surface, receiver.normal, towardsEye(receiver.position));
    if (hasLayers(surface) && !isMerged(number)) {
      addLayers(brdf, surface, layersVary(surface.material) ? unpackLayers(fragmentLayers[number]) : evenLayers(receiver.normal));
      brdf.transmitted *= 1.0 - transmission;
    }
    brdf.diffuse *= 1.0 - transmission;
    useLayersOf(layer.instance);
    ShadingPoint point = layeredPointOf(receiver);
    point.air = airBefore(pixel, receiver, layer.instance);
    layer.own = surface.emissive * (isMerged(number) ? vec3(0) : vec3(shareThroughCoat(brdf))) + directLight(point, tile, kLighting) + indirectLight(surface, number);
    layer.unlit = 0.0;
    if (transmission > 0.0) transmit(layer, surface, receiver, transmission, materials[surface.material].thickness * maps.y);
  }
  if (isMerged(number)) {
    vec4 shares = mergedShares[number];
    layer.own = surface.emissive + (surface.unlit ? vec3(0) : shares.a * layer.own);
    layer.through = shares.rgb;
    layer.unlit = alpha;
    return layer;
  }
  layer.own *= alpha;
  layer.through = additive ? vec3(1) : mix(vec3(1), layer.through, alpha);
  layer.shift *= alpha;
  layer.blur *= alpha;
  return layer;
}

// Ties go by instance, so that the result does not depend on the order of drawing.
bool inFront(uint link, float depth, uint instance) {
  float other = fragments[link - 1].depth;
  return other > depth || (other == depth && shadedInstance(fragments[link - 1].first) > instance);
}

void main() {
  if (inOtherSlice()) return;
  uvec2 tile;
  if (!findTile(tile)) return;
  ivec2 pixel = pixelIn(tile);
  uint sorted = 0, link = heads[headIndex(pixel)];
  if (link == 0) return;
  do {
    TransparentFragment fragment = fragments[link - 1];
    uint unsorted = fragment.next, before = 0;
    ShadedFragment layer = shadeFragment(tile, pixel, fragment, link - 1);
    packShaded(layer, fragment.first, fragment.second);
    if (layer.blur > 1.0) transparencyWork.transmissionMipGroups[0] = frame.regions.x;

    for (fragment.next = sorted; fragment.next != 0 && inFront(fragment.next, fragment.depth, layer.instance);) {
      before = fragment.next;
      fragment.next = fragments[before - 1].next;
    }
    fragments[link - 1] = fragment;
    if (before == 0) {
      sorted = link;
    } else {
      fragments[before - 1].next = link;
    }
    link = unsorted;
  } while (link != 0);
  heads[headIndex(pixel)] = sorted;
}
