#version 460
// Lights each pixel with what was gathered around it, and draws the sky.
#include "render/common/radiance_image.glsl"
#include "render/passes/gi/gather_texel.glsl"
#include "render/passes/gi/reflection_sample.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(ApplyPush);
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;
layout(binding = kBindingGatherSurfaces) uniform usampler2D surfaces;
layout(binding = kBindingGatheredLight) uniform usampler2D gathered;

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

vec3 withGatheredLight(ivec2 pixel, float depth, vec3 radiance) {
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
  return push.shown == kShowIndirectLight ? diffuse
         : push.shown == kShowReflections ? reflected
                                          : radiance + (response.diffuse + response.behind) * diffuse + reflected;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  float depth = depthAt(pixel);
  vec4 radiance = loadRadiance(radianceImage, pixel);
  if (depth == 0.0) radiance.rgb += push.skyScale * skyRadiance(-towardsEye(relativePosition(vec2(pixel) + 0.5, 1.0)));
  if (depth > 0.0 && radiance.a == 0.0) radiance.rgb = withGatheredLight(pixel, depth, radiance.rgb);
  storeRadiance(radianceImage, pixel, radiance);
}
