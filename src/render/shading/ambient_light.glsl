// Light from all around: ambientRadiance along a direction, and ambientLight off a surface. Both are in nits, and 0
// with ambient=0. They need the AmbientLight.
#ifndef SCONCE_AMBIENT_LIGHT_GLSL
#define SCONCE_AMBIENT_LIGHT_GLSL

#include "render/shading/ambient_types.h"
#include "render/material/brdf.glsl"

// A software driver pays for samples that no pixel takes. An includer may define this as a specialisation constant.
#ifndef MAY_HAVE_ENVIRONMENT
#define MAY_HAVE_ENVIRONMENT true
#endif

layout(std140, binding = kBindingAmbient) uniform AmbientBlock { AmbientData ambient; };
layout(binding = kBindingDfgTable) uniform sampler2D dfgTable;
layout(binding = kBindingSky) uniform sampler2D skyImage;
layout(binding = kBindingPrefilteredEnvironment) uniform sampler3D prefilteredEnvironmentImage;

bool hasEnvironment() { return MAY_HAVE_ENVIRONMENT && ambient.environment > 0.0; }

// Proportional to the total ambient light.
float ambientLevel() { return ambient.constant + ambient.environment + luminance(ambient.studio); }

vec2 panoramaPoint(vec3 direction) {
  vec2 level = vec2(dot(direction.xz, vec2(ambient.turn.x, -ambient.turn.y)), dot(direction.xz, ambient.turn.yx));
  float around = level == vec2(0) ? 0.0 : atan(level.y, level.x);
  return vec2(0.5 + around / (2.0 * kPi), atan(length(level), direction.y) / kPi);
}

// `angle` is the width to average over, in radians.
vec3 sharpEnvironment(vec2 point, float angle) {
  return textureLod(skyImage, point, log2(max(angle * textureSize(skyImage, 0).y / kPi, 1.0))).rgb;
}

vec3 prefilteredEnvironment(vec2 point, float alpha) {
  float layer = log2(max(alpha / kMinPrefilteredAlpha, 1.0));
  return textureLod(prefilteredEnvironmentImage, vec3(point, (layer + 0.5) / kPrefilteredLevels), 0).rgb;
}

// A round lamp whose mean over the sphere is 1 however it is blurred. `width` is about its radius squared.
float studioLamp(vec3 direction, vec3 towardsLamp, float width) {
  float falloff = max(1.0 - (1.0 - dot(direction, towardsLamp)) / width, 0.0);
  return 6.0 * square(falloff) / width;
}

// A bright sky over a dark floor, with a horizon for metals to reflect.
vec3 studioDome(vec3 direction, float alpha) {
  float above = clamp(direction.y / (0.02 + alpha), -1.0, 1.0), height = (1.0 - alpha) * (0.5 - abs(direction.y));
  vec3 hue = 1.0 + ambient.daylight * (above + 0.6 * direction.y) * vec3(-0.2, -0.02, 0.3);
  return hue * (1.0 + 0.5 * above) * (1.0 + 0.6 * height * above);
}

vec3 studioRadiance(vec3 direction, float alpha) {
  float blur = min(4.0 * square(alpha) + 0.3 * alpha, 1.8);
  float lamps = 0.12 * studioLamp(direction, vec3(-0.6, 0.64, 0.48), 0.1 + blur) +
                0.08 * studioLamp(direction, vec3(0.8, 0.36, -0.48), 0.14 + blur);
  return ambient.studio * (0.8 * studioDome(direction, alpha) + lamps);
}

// What a white surface of this roughness reflects from around a unit direction. With a roughness of 1 that is the
// irradiance over pi.
vec3 ambientRadiance(vec3 direction, float roughness) {
  float alpha = square(roughness);
  if (!hasEnvironment()) return ambient.constant + studioRadiance(direction, alpha);
  vec2 point = panoramaPoint(direction);
  vec3 texel = prefilteredEnvironment(point, alpha);
  if (alpha < kMinPrefilteredAlpha) {
    texel = mix(sharpEnvironment(point, 3.0 * alpha), texel, square(alpha / kMinPrefilteredAlpha));
  }
  return ambient.constant + ambient.environment * texel;
}

// What is seen where nothing was drawn.
vec3 skyRadiance(vec3 direction) {
  if (hasEnvironment()) {
    vec3 sun = distance(direction, ambient.towardsSun) < ambient.sunRadius ? ambient.sunRadiance : vec3(0);
    return ambient.environment * sharpEnvironment(panoramaPoint(direction), 0.0) + sun;
  }
  // The visible sky is more saturated than the light that it casts.
  vec3 clear = mix(vec3(2.6, 3.2, 4.0), vec3(0.7, 1.6, 4.2), sqrt(saturate(1.6 * direction.y)));
  return ambient.daylight * luminance(ambient.studio) *
         mix(vec3(0.9, 0.95, 1.0), clear, smoothstep(-0.25, 0.0, direction.y));
}

// As dfg_table.hpp describes.
vec3 dfgTerms(float viewCosine, float roughness) {
  vec2 texel = vec2(viewCosine, roughness) * (kDfgTableSize - 1) + 0.5;
  return textureLod(dfgTable, texel / kDfgTableSize, 0).xyz;
}

// What leaves after two or more bounces between microfacets: Fdez-Aguera, "A Multiple-Scattering Microfacet Model for
// Real-Time Image-based Lighting".
vec3 multipleScattering(vec3 f0, float f90, vec2 once) {
  vec3 kept = max(1.0 - once.x - once.y, 0.0) * mix(f0, vec3(f90), 1.0 / 21.0);
  return (f0 * once.x + f90 * once.y) * kept / (1.0 - kept);
}

struct Lobe {
  vec3 normal;
  float roughness;
};

// A rough lobe leans from the mirror direction towards the normal.
vec3 middleOf(Lobe lobe, vec3 view) { return safeNormalize(mix(reflect(-view, lobe.normal), lobe.normal, square(square(lobe.roughness)))); }

// An anisotropic lobe takes one sample, along a normal that is bent towards the eye (McAuley, "Rendering the World of
// Far Cry 4"), at the roughness of an isotropic lobe of the same area.
Lobe baseLobe(Brdf brdf, float roughness) {
  if (!isLayered(brdf) || brdf.grainAlpha == 0.0) return Lobe(brdf.normal, roughness);
  float alpha = square(roughness);
  vec3 across = cross(brdf.normal, brdf.grain), rolled = safeNormalize(brdf.view - across * dot(across, brdf.view));
  return Lobe(safeNormalize(mix(brdf.normal, rolled, sqrt(saturate(brdf.grainAlpha - alpha)))), sqrt(sqrt(alpha * brdf.grainAlpha)));
}

Lobe coatLobe(Brdf brdf) { return Lobe(brdf.coatNormal, sqrt(sqrt(brdf.coatAlphaSquared))); }

// The shares that a surface sends to the eye, of the mean radiance before it, behind it, and in each lobe.
struct AmbientResponse {
  vec3 diffuse, behind, base;
  float coat;
};

// `ao` is 1 in the open; the material's own occlusion is applied here.
AmbientResponse ambientResponse(Brdf brdf, SurfacePoint surface, float ao) {
  float open = min(ao, surface.occlusion);
  // Specular occlusion: a smooth surface that faces the eye reflects out of a crevice, and is occluded less.
  float specularOcclusion = mix(open, saturate(open * (1.0 + brdf.viewCosine * open)), 1.0 - surface.roughness);
  vec2 once = dfgTerms(brdf.viewCosine, surface.roughness).xy;
  float dielectricMore = multipleScattering(vec3(brdf.dielectric.x), brdf.dielectric.y, once).x;
  vec3 more = mix(vec3(dielectricMore), multipleScattering(surface.color, 1.0, once), surface.metallic);
  float entering = kPi * max(1.0 - dot(brdf.dielectric, once) - dielectricMore, 0.0);
  AmbientResponse response = AmbientResponse((brdf.diffuse * entering + more) * open, vec3(0), (brdf.f0 * once.x + brdf.f90 * once.y) * specularOcclusion, 0.0);
  if (!isLayered(brdf)) return response;
  vec3 sheen = brdf.sheenColor * dfgTerms(brdf.viewCosine, sqrt(brdf.sheenAlpha)).z;
  float under = (1.0 - largest(sheen)) * (1.0 - brdf.coat);
  return AmbientResponse(response.diffuse * under + sheen * (open * (1.0 - brdf.coat)), brdf.transmitted * (entering * open * under),
                         response.base * under, brdf.coat * specularOcclusion);
}

vec3 ambientIn(Lobe lobe, vec3 view) { return ambientRadiance(middleOf(lobe, view), lobe.roughness); }

vec3 ambientLight(Brdf brdf, SurfacePoint surface, float ao) {
  AmbientResponse response = ambientResponse(brdf, surface, ao);
  vec3 radiance = response.diffuse * ambientRadiance(brdf.normal, 1.0) + response.base * ambientIn(baseLobe(brdf, surface.roughness), brdf.view);
  if (response.behind != vec3(0)) radiance += response.behind * ambientRadiance(-brdf.normal, 1.0);
  if (response.coat > 0.0) radiance += response.coat * ambientIn(coatLobe(brdf), brdf.view);
  return radiance;
}

#endif
