// glTF's metallic-roughness model (specification, appendix B), with the extensions of layers.glsl.
#ifndef SCONCE_BRDF_GLSL
#define SCONCE_BRDF_GLSL

#include "render/common/features.glsl"
#include "render/material/layers.glsl"
#include "render/material/surface.glsl"
#include "render/material/thin_film.glsl"

// All of a point's reflection that does not depend on the light.
struct Brdf {
  vec3 normal, view;
  float viewCosine;
  float alphaSquared;
  vec3 diffuse;     // Before the dielectric's Fresnel reflection is taken away.
  vec2 dielectric;  // The largest channel of its f0, and of its f90.
  vec3 f0, f90;     // Of dielectric and metal together.

  bool layered;      // Otherwise the rest is not set.
  vec3 grain;        // The anisotropy's direction, perpendicular to the normal.
  float grainAlpha;  // GGX alpha along it; 0 if isotropic.
  vec3 transmitted;  // As `diffuse`, for light from behind.
  float opacity;     // The share of the base's diffuse light that `diffuse` has kept.
  vec3 sheenColor;
  float sheenAlpha;
  vec3 coatNormal;
  float coatViewCosine, coatAlphaSquared;
  float coat;  // The share of the light that it reflects.
};

bool isLayered(Brdf brdf) { return kHasLayers && brdf.layered; }

// With no layers.
Brdf brdfOf(SurfacePoint surface, vec3 normal, vec3 view) {
  uint m = surface.material;
  Brdf brdf;
  brdf.normal = normal;
  brdf.view = view;
  brdf.viewCosine = max(abs(dot(normal, view)), 1e-5);
  brdf.alphaSquared = square(square(surface.roughness));
  brdf.diffuse = surface.color * (1.0 - surface.metallic) / kPi;
  brdf.dielectric = vec2(largest(materials[m].f0), materials[m].f90);
  brdf.f0 = mix(materials[m].f0, surface.color, surface.metallic);
  brdf.f90 = vec3(mix(brdf.dielectric.y, 1.0, surface.metallic));
  brdf.layered = false;
  return brdf;
}

// Iridescence is evaluated once, at the view's angle. It replaces f0 and f90, and so costs nothing for each light.
void setReflectance(inout Brdf brdf, SurfacePoint surface, uint layers, LayerSample sampled) {
  float strength = materials[surface.material].f90 * sampled.specular.a;
  vec3 f0 = min(materialLayers[layers].tintedF0 * sampled.specular.rgb, 1.0) * strength, f90 = vec3(strength);
  vec3 metalF0 = surface.color, metalF90 = vec3(1);
  float thickness = mix(materialLayers[layers].filmThickness.x, materialLayers[layers].filmThickness.y, sampled.filmThickness);
  float covered = materialLayers[layers].iridescence * sampled.iridescence * saturate(thickness);
  if (covered > 0.0) {
    ThinFilm film = thinFilm(materialLayers[layers].filmIor, thickness, min(brdf.viewCosine, 1.0));
    vec3 onDielectric = filmReflectance(film, f0), onMetal = filmReflectance(film, metalF0);
    f0 = mix(f0, onDielectric, covered);
    f90 = mix(f90, onDielectric, covered);
    metalF0 = mix(metalF0, onMetal, covered);
    metalF90 = mix(metalF90, onMetal, covered);
  }
  brdf.dielectric = vec2(largest(f0), largest(f90));
  brdf.f0 = mix(f0, metalF0, surface.metallic);
  brdf.f90 = mix(f90, metalF90, surface.metallic);
}

bool hasLayers(SurfacePoint surface) { return kHasLayers && materials[surface.material].layers != kNone; }

void addLayers(inout Brdf brdf, SurfacePoint surface, LayerSample sampled) {
  uint layers = materials[surface.material].layers;
  brdf.layered = true;
  setReflectance(brdf, surface, layers, sampled);

  float anisotropy = materialLayers[layers].anisotropy * sampled.anisotropy;
  brdf.grain = safeNormalize(cross(cross(brdf.normal, sampled.grain), brdf.normal));
  brdf.grainAlpha = anisotropy > 0.0 && brdf.grain != vec3(0) ? mix(square(surface.roughness), 1.0, square(anisotropy)) : 0.0;

  brdf.opacity = 1.0 - materialLayers[layers].diffuseTransmission * sampled.transmission.a;
  brdf.diffuse *= brdf.opacity;
  brdf.transmitted = materialLayers[layers].diffuseTransmissionColor * sampled.transmission.rgb * ((1.0 - brdf.opacity) * (1.0 - surface.metallic) / kPi) *
                     exp(-materials[surface.material].absorption * wallThickness(surface.instance));

  brdf.sheenColor = materialLayers[layers].sheenColor * sampled.sheen.rgb;
  brdf.sheenAlpha = square(max(materialLayers[layers].sheenRoughness * sampled.sheen.a, 0.1));

  brdf.coatNormal = sampled.coatNormal;
  brdf.coatViewCosine = clamp(abs(dot(sampled.coatNormal, brdf.view)), 1e-5, 1.0);
  brdf.coatAlphaSquared = square(square(max(layersVary(surface.material) ? sampled.clearcoatRoughness : materialLayers[layers].clearcoatRoughness, kMinRoughness)));
  brdf.coat = materialLayers[layers].clearcoat * sampled.clearcoat * mix(0.04, 1.0, fifthPower(1.0 - brdf.coatViewCosine));
}

// The share of the base's light, emission included, that gets out through its coat.
float shareThroughCoat(Brdf brdf) { return isLayered(brdf) ? 1.0 - brdf.coat : 1.0; }

// The cross product keeps its precision in a narrow highlight, where one less the cosine does not.
float sineSquared(vec3 a, vec3 b) {
  vec3 tilt = cross(a, b);
  return min(dot(tilt, tilt), 1.0);
}

// GGX times the height-correlated Smith visibility. `halfSineSquared` is of the angle between normal and half vector.
float ggx(float alphaSquared, float halfSineSquared, float lightCosine, float viewCosine) {
  float spread = mix(alphaSquared, 1.0, halfSineSquared);
  float masking = lightCosine * sqrt(mix(square(viewCosine), 1.0, alphaSquared)) +
                  viewCosine * sqrt(mix(square(lightCosine), 1.0, alphaSquared));
  return alphaSquared / (2.0 * kPi * square(spread) * masking);
}

// The same with two roughnesses: a round lobe in a space that is stretched by them (Heitz, "Understanding the
// Masking-Shadowing Function").
float anisotropicGgx(Brdf brdf, vec3 halfway, vec3 towardsLight, float lightCosine) {
  mat3 axes = mat3(brdf.grain, cross(brdf.normal, brdf.grain), brdf.normal);
  vec3 stretch = vec3(brdf.grainAlpha, sqrt(brdf.alphaSquared), 1), slope = halfway * axes / stretch;
  float masking = lightCosine * length(brdf.view * axes * stretch) + brdf.viewCosine * length(towardsLight * axes * stretch);
  return 1.0 / max(2.0 * kPi * stretch.x * stretch.y * square(dot(slope, slope)) * masking, 1e-20);
}

// The energy that sheen leaves for the base. 0.157 approximates its directional albedo.
float shareUnderSheen(Brdf brdf) { return 1.0 - 0.157 * largest(brdf.sheenColor); }

// The share of the illuminance from a direction that reaches the diffuse lobe. Times the base's diffuse colour over pi,
// it is that lobe's part of `evaluateBrdf`.
float diffuseShare(Brdf brdf, vec3 towardsLight) {
  float fresnel = fifthPower(1.0 - saturate(dot(brdf.view, safeNormalize(towardsLight + brdf.view))));
  float share = saturate(dot(brdf.normal, towardsLight)) * (1.0 - mix(brdf.dielectric.x, brdf.dielectric.y, fresnel));
  return isLayered(brdf) ? share * brdf.opacity * shareUnderSheen(brdf) * (1.0 - brdf.coat) : share;
}

// What sheen and a coat leave of the base's reflection.
float shareOfBase(Brdf brdf) { return isLayered(brdf) ? shareUnderSheen(brdf) * (1.0 - brdf.coat) : 1.0; }

vec3 evaluateLayered(Brdf brdf, vec3 towardsLight, bool withGgx) {
  // Light from behind takes the Fresnel term of its mirror image in the surface.
  float cosine = dot(brdf.normal, towardsLight), lightCosine = min(abs(cosine), 1.0);
  vec3 halfway = safeNormalize(towardsLight + brdf.view - 2.0 * min(cosine, 0.0) * brdf.normal);
  float fresnel = fifthPower(1.0 - saturate(dot(brdf.view, halfway)));
  vec3 base = (cosine > 0.0 ? brdf.diffuse : brdf.transmitted) * (1.0 - mix(brdf.dielectric.x, brdf.dielectric.y, fresnel));
  vec3 sheen = vec3(0);
  if (cosine > 0.0) {
    float halfSineSquared = sineSquared(brdf.normal, halfway);
    if (withGgx) base += mix(brdf.f0, brdf.f90, fresnel) * (brdf.grainAlpha > 0.0 ? anisotropicGgx(brdf, halfway, towardsLight, lightCosine)
                                                                                  : ggx(brdf.alphaSquared, halfSineSquared, lightCosine, brdf.viewCosine));
    // The "Charlie" distribution (Estevez and Kulla) with Neubelt's visibility.
    float exponent = 1.0 / brdf.sheenAlpha;
    float fibres = (2.0 + exponent) * pow(max(halfSineSquared, 1e-8), 0.5 * exponent) / (2.0 * kPi);
    sheen = brdf.sheenColor * fibres * 0.25 / (lightCosine + brdf.viewCosine - lightCosine * brdf.viewCosine);
  }
  float coatCosine = saturate(dot(brdf.coatNormal, towardsLight));
  float coat = ggx(brdf.coatAlphaSquared, sineSquared(brdf.coatNormal, safeNormalize(towardsLight + brdf.view)), coatCosine, brdf.coatViewCosine);
  return (base * shareUnderSheen(brdf) + sheen) * (lightCosine * (1.0 - brdf.coat)) + (withGgx ? brdf.coat * coat * coatCosine : 0.0);
}

// The radiance that one lux from a direction gives.
vec3 evaluateBrdf(Brdf brdf, vec3 towardsLight) {
  if (isLayered(brdf)) return evaluateLayered(brdf, towardsLight, true);
  vec3 halfway = safeNormalize(towardsLight + brdf.view);
  float lightCosine = saturate(dot(brdf.normal, towardsLight));
  float fresnel = fifthPower(1.0 - saturate(dot(brdf.view, halfway)));
  vec3 result = brdf.diffuse * (1.0 - mix(brdf.dielectric.x, brdf.dielectric.y, fresnel)) +
                mix(brdf.f0, brdf.f90, fresnel) * ggx(brdf.alphaSquared, sineSquared(brdf.normal, halfway), lightCosine, brdf.viewCosine);
  return result * lightCosine;
}

// The same without the GGX lobes.
vec3 evaluateBroadLobes(Brdf brdf, vec3 towardsLight) {
  return isLayered(brdf) ? evaluateLayered(brdf, towardsLight, false) : brdf.diffuse * diffuseShare(brdf, towardsLight);
}

#endif
