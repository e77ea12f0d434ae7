#version 460
// samples textures
// Traces the rays that shade_sources.comp has picked, and corrects each pixel's sample by them.
#include "render/lights/outline.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/faint_regions.glsl"
#include "render/passes/deferred/source_sample.glsl"
#include "render/shading/trace_part.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 1) const uint kRayCount = 1;
READS(kBindingLightsReached, uint lightsReached[]);
READS(kBindingSourceRays, uvec2 sourceRays[]);
layout(binding = kBindingSourceSamples, rgba32ui) uniform restrict uimage2D samples;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  float depth = depthAt(pixel);
  if (depth == 0.0 || unpackSourceSample(imageLoad(samples, pixel)).unshadowed == vec3(0)) return;
  ShadingPoint point = tracedPointAt(pixel, receiverAt(pixel, depth));
  vec3 seen = vec3(0), tried = vec3(0);
  uint i = 0;
  do {
    SourceRay ray = unpackSourceRay(sourceRays[placeOfSourceRay(pixel, i)]);
    if (ray.worth == vec3(0)) continue;
    ViewLight light = viewLightAt(ray.slot);
    Outline outline = outlineOf(light, point.position);
    vec3 toSource = outline.center + outline.axes * ray.place;
    seen += ray.worth * (tracePart(light, toSource, point, kHuge, kHasSuns && ray.slot < frame.sunCount) - (ray.guessedLit ? 1.0 : 0.0));
    if (!ray.guessedLit && !ray.guessedDark) tried += ray.worth * standingOf(lightsReached[ray.slot]);
  } while (++i < kRayCount);

  SourceSample own = unpackSourceSample(imageLoad(samples, pixel));
  own.seen += seen;
  own.tried += tried;
  if (own.seen != vec3(0) && point.mayBeBuried && isBuried(point.air, point.footprint)) own.seen = own.tried = vec3(0);
  imageStore(samples, pixel, packSourceSample(own, 0.0));
}
