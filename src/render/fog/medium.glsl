// How much fog there is along a line of sight. It needs the FogMedium. Even fog and fog that thins with height have
// closed forms, and volumes are summed in a grid.
#ifndef SCONCE_MEDIUM_GLSL
#define SCONCE_MEDIUM_GLSL

#include "render/fog/fog_ray.glsl"

// A software driver pays for samples that no pixel takes.
layout(constant_id = 1) const bool kMayHaveVolumes = false;
layout(binding = kBindingFogGrid) uniform sampler3D fogGrid;

bool hasVolumes() { return kMayHaveVolumes && fog.volumeCount > 0; }

float heightOn(FogRay ray, float metres) { return fog.eyeHeight + pointOn(ray, metres).y; }

// Not counting volumes.
float densityAt(float height) { return fog.density * exp(-fog.falloff * max(height, 0.0)); }

// The mean of exp(-x), from 0 to `x`.
float meanDecay(float x) { return x < 0.02 ? 1.0 - 0.5 * x : (1.0 - exp(-x)) / x; }

float meanDensity(FogRay ray, float metres) {
  if (fog.falloff == 0.0) return fog.density;
  float low = min(heightOn(ray, 0.0), heightOn(ray, metres)), high = max(heightOn(ray, 0.0), heightOn(ray, metres));
  float rise = max(high, 0.0) - max(low, 0.0), shareAbove = low >= 0.0 ? 1.0 : rise / max(high - low, 1e-20);
  return densityAt(low) * mix(1.0, meanDecay(fog.falloff * rise), shareAbove);
}

// Optical depths: of scattering, and in w of extinction.
vec4 opticalDepths(FogRay ray, float metres) {
  vec4 depths = vec4(fog.albedo, 1) * (meanDensity(ray, metres) * metres);
  if (hasVolumes()) depths += textureLod(fogGrid, vec3(ray.point * fog.gridPerPixel, (sliceAt(metres) + 0.5) / kFogSlices), 0);
  return depths;
}

float opacityOf(float opticalDepth) { return opticalDepth * meanDecay(opticalDepth); }

// The share of the incident light that the fog between two optical depths scatters to the eye.
vec3 scatteredBetween(vec4 near, vec4 far) { return max(far.rgb - near.rgb, 0.0) * (exp(-near.w) * meanDecay(max(far.w - near.w, 0.0))); }

// The same for each metre, around a point.
vec3 scatteredAt(FogRay ray, float metres) {
  if (!hasVolumes()) return fog.albedo * (densityAt(heightOn(ray, metres)) * exp(-meanDensity(ray, metres) * metres));
  float near = max(metres - 0.02 * (metres + kFogKnee), 0.0), far = metres + 0.02 * (metres + kFogKnee);
  return scatteredBetween(opticalDepths(ray, near), opticalDepths(ray, far)) / (far - near);
}

vec3 albedoAt(FogRay ray, float metres) {
  if (!hasVolumes()) return fog.albedo;
  vec4 step = opticalDepths(ray, 1.02 * metres + 0.02) - opticalDepths(ray, max(0.98 * metres - 0.02, 0.0));
  return step.w > 0.0 ? clamp(step.rgb / step.w, 0.0, 1.0) : fog.albedo;
}

// Where the ray has that opacity, if that is before `longest`.
float lengthToOpacity(FogRay ray, float opacity, float longest) {
  float depth = opacity < 0.01 ? opacity : -log(1.0 - opacity);
  if (!hasVolumes() && fog.falloff == 0.0) return min(depth / max(fog.density, 1e-30), longest);
  float share = 0.5, octaves = log2(1.0 + longest / kFogKnee), step = 0.25;
  do {
    share += opticalDepths(ray, kFogKnee * (exp2(share * octaves) - 1.0)).w < depth ? step : -step;
  } while ((step *= 0.5) > 1e-4);
  return min(kFogKnee * (exp2(share * octaves) - 1.0), longest);
}

// The Henyey-Greenstein phase function, of the scattering angle's cosine.
float phaseOf(float cosine) {
  float g = fog.anisotropy, inverse = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
  return (1.0 - g * g) / (4.0 * kPi) * inverse * inverse * inverse;
}

#endif
