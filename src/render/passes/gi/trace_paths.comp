#version 460
// samples textures
// The slow twin: one whole path from each pixel, with no cache and no filter. It leaves out the pixel's own direct
// light.
#include "render/common/directions.glsl"
#include "render/common/radiance_image.glsl"
#include "render/common/sobol.glsl"
#include "render/gi/hit_surface.glsl"
#include "render/lights/light_sample.glsl"
#include "render/lights/lights_by_place.glsl"
#include "render/lights/outline.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/gbuffer/read_layers.glsl"
#include "render/passes/gi/gi_pass_types.h"
#include "render/passes/gi/ray_start.glsl"
#include "render/shading/ambient_light.glsl"
#include "render/shading/light_ray.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(PathPush);
layout(binding = kBindingPathSums, rgba32f) uniform restrict image2D sums;
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;

const uint kMaxBounces = 32;

uint seed;
float random() { return unitOf(seed = hashOf(seed)); }

float lobeDensity(Lobe lobe, vec3 view, vec3 direction) {
  float alphaSquared = square(square(lobe.roughness)), cosine = max(dot(lobe.normal, view), 1e-4);
  float spread = mix(alphaSquared, 1.0, sineSquared(lobe.normal, safeNormalize(view + direction)));
  return alphaSquared / (2.0 * kPi * square(spread) * (cosine + sqrt(mix(square(cosine), 1.0, alphaSquared))));
}

// Chooses among the cosine lobe, the base's and the coat's. Returns the path's weight, and sets `diffuse` if it chose
// the cosine lobe.
vec3 scatterPath(Brdf brdf, SurfacePoint surface, vec2 point, out vec3 direction, out bool diffuse) {
  AmbientResponse response = ambientResponse(brdf, surface, 1.0);
  vec3 chances = vec3(largest(response.diffuse), largest(response.base), response.coat) + vec3(1e-3, 0, 0);
  chances /= dot(chances, vec3(1));
  Lobe base = Lobe(brdf.normal, sqrt(sqrt(brdf.alphaSquared))), coat = chances.z > 0.0 ? coatLobe(brdf) : base;
  diffuse = point.x < chances.x;
  bool onBase = point.x < chances.x + chances.y;
  point.x = saturate(diffuse ? point.x / chances.x : onBase ? (point.x - chances.x) / chances.y : (1.0 - point.x) / max(chances.z, 1e-9));
  Lobe lobe = onBase ? base : coat;
  direction = diffuse ? cosineDirection(brdf.normal, point) : reflect(-brdf.view, visibleNormal(lobe.normal, brdf.view, square(lobe.roughness), point));
  float density = dot(chances, vec3(saturate(dot(brdf.normal, direction)) / kPi, lobeDensity(base, brdf.view, direction), lobeDensity(coat, brdf.view, direction)));
  return evaluateBrdf(brdf, direction) / max(density, 1e-20);
}

// Of one lamp and one sun, each chosen by its light.
vec3 directLightAt(HitSurface hit, Brdf brdf, float margin) {
  vec3 sum = vec3(0);
  for (uint suns = 0; suns < 2; ++suns) {
    LightWalk walk = lightsAt(hit.position);
    vec2 part = vec2(random(), random());
    ViewLight chosen;
    vec3 radiance = vec3(0);
    float total = 0.0;
    for (uint i = 0;; ++i) {
      uint index = suns == 0 ? nextLight(walk) : i < frame.sunCount ? i : kNone;
      if (index == kNone) break;
      ViewLight light = suns == 0 ? partOf(sceneLight(index), part) : viewLightAt(index);
      LightSample incident = suns == 0 ? sampleLight(light, hit.position) : sampleSun(light, hit.position);
      bool counts = (light.flags & kLightShining) != 0 && dot(incident.towards, hit.faceNormal) > 0.0;
      vec3 offered = counts ? light.intensity * incident.factor * evaluateBrdf(brdf, incident.towards) : vec3(0);
      total += dot(offered, vec3(1));
      if (random() * total < dot(offered, vec3(1))) {
        chosen = light;
        radiance = offered;
      }
    }
    if (radiance != vec3(0)) sum += shareOfLight(chosen, airBefore(hit, 0.0), margin, 0.0, suns != 0) * radiance * (total / dot(radiance, vec3(1)));
  }
  return sum;
}

vec3 pathFrom(ivec2 pixel, Receiver receiver) {
  const float kRoughnessAfterDiffuse = 0.4;  // It blurs caustics, which would only sparkle.
  TracedRay ray;
  if (!findRayStart(pixel, receiver, ray)) return vec3(0);
  SurfacePoint surface = surfaceAt(pixel);
  Brdf brdf = brdfAt(pixel, receiver, surface);
  vec3 radiance = vec3(0), weight = vec3(surface.occlusion), faceNormal = receiver.faceNormal;
  float minRoughness = 0.0;
  for (uint bounce = 0; bounce < kMaxBounces; ++bounce) {
    bool diffuse;
    weight *= scatterPath(brdf, surface, bounce == 0 ? sobolPoint(pixel, push.pathCount) : vec2(random(), random()), ray.direction, diffuse);
    float survival = bounce < 3 ? 1.0 : min(largest(weight), 1.0);
    if (dot(ray.direction, faceNormal) <= 0.0 || weight == vec3(0) || random() >= survival) break;
    weight /= survival;
    if (diffuse) minRoughness = kRoughnessAfterDiffuse;
    TracedHit traced = traceRay(ray, kHitOpaque);
    weight *= traceTint(TracedRay(ray.origin, traced.distance, ray.direction, ray.margin), 0.0);
    if (traced.instance == kNone) {
      radiance += weight * ambientRadiance(ray.direction, 0.5 * minRoughness);
      break;
    }
    HitSurface hit = surfaceHit(ray, traced, 0.0);
    surface = hit.surface;
    surface.roughness = max(surface.roughness, minRoughness);
    brdf = brdfOf(surface, hit.normal, hit.back);
    radiance += weight * (surface.emissive + directLightAt(hit, brdf, ray.margin));
    ray.origin = airBefore(hit, 0.0);
    faceNormal = hit.faceNormal;
  }
  return radiance;
}

void main() {
  if (inOtherSlice()) return;
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  seed = hashOf(pixel, push.pathCount);
  float depth = depthAt(pixel);
  vec4 radiance = loadRadiance(radianceImage, pixel), sum = push.pathCount > 0 ? imageLoad(sums, pixel) : vec4(0);
  if (depth == 0.0) radiance.rgb += push.skyScale * skyRadiance(-towardsEye(relativePosition(vec2(pixel) + 0.5, 1.0)));
  if (depth > 0.0 && radiance.a == 0.0) {
    sum += vec4(min(pathFrom(pixel, receiverAt(pixel, depth)), 1e25), 1);
    radiance.rgb += sum.rgb / sum.w;
  }
  imageStore(sums, pixel, sum);
  if (push.adds != 0) storeRadiance(radianceImage, pixel, radiance);
}
