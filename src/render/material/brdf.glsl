// glTF's metallic-roughness model (specification, appendix B), with KHR_materials_specular, clearcoat and sheen.
#ifndef SCONCE_BRDF_GLSL
#define SCONCE_BRDF_GLSL

#include "render/common/features.glsl"
#include "render/material/surface.glsl"

// All of a point's reflection that does not depend on the light.
struct Brdf {
  vec3 normal, view;
  float viewCosine;
  float alphaSquared;
  vec3 diffuse;             // Before what the dielectric's coat reflects is taken away.
  vec2 dielectric;          // The largest channel of its f0, and its f90.
  vec3 f0;              // Of dielectric and metal together.
  float f90;
  vec3 sheenColor;
  float sheenAlpha, clearcoat, clearcoatAlphaSquared;
};

float fifthPower(float x) { return square(square(x)) * x; }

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
  brdf.f90 = mix(brdf.dielectric.y, 1.0, surface.metallic);
  if (kHasCoats) {
    brdf.sheenColor = materials[m].sheenColor;
    brdf.sheenAlpha = square(max(materials[m].sheenRoughness, 0.1));
    brdf.clearcoat = materials[m].clearcoat;
    brdf.clearcoatAlphaSquared = square(square(max(materials[m].clearcoatRoughness, kMinRoughness)));
  }
  return brdf;
}

// GGX times the height-correlated Smith visibility. `halfSineSquared` is of the angle between normal and half vector.
float ggx(float alphaSquared, float halfSineSquared, float lightCosine, float viewCosine) {
  float spread = mix(alphaSquared, 1.0, halfSineSquared);
  float masking = lightCosine * sqrt(mix(square(viewCosine), 1.0, alphaSquared)) +
                  viewCosine * sqrt(mix(square(lightCosine), 1.0, alphaSquared));
  return alphaSquared / (2.0 * kPi * square(spread) * masking);
}

// The lux that the diffuse lobe gets of one from a direction. Times `diffuse`, it is that lobe's part of `evaluateBrdf`.
float diffuseShare(Brdf brdf, vec3 towardsLight) {
  float fresnel = fifthPower(1.0 - saturate(dot(brdf.view, safeNormalize(towardsLight + brdf.view))));
  float share = saturate(dot(brdf.normal, towardsLight)) * (1.0 - mix(brdf.dielectric.x, brdf.dielectric.y, fresnel));
  if (kHasCoats) share *= (1.0 - 0.157 * largest(brdf.sheenColor)) * (1.0 - brdf.clearcoat * mix(0.04, 1.0, fifthPower(1.0 - brdf.viewCosine)));
  return share;
}

// The radiance that one lux from a direction gives.
vec3 evaluateBrdf(Brdf brdf, vec3 towardsLight) {
  vec3 halfway = safeNormalize(towardsLight + brdf.view);
  float lightCosine = saturate(dot(brdf.normal, towardsLight));
  // The cross product keeps its precision in a narrow highlight, where one less the cosine does not.
  vec3 tilt = cross(brdf.normal, halfway);
  float halfSineSquared = min(dot(tilt, tilt), 1.0);
  float fresnel = fifthPower(1.0 - saturate(dot(brdf.view, halfway)));
  vec3 result = brdf.diffuse * (1.0 - mix(brdf.dielectric.x, brdf.dielectric.y, fresnel)) +
                mix(brdf.f0, vec3(brdf.f90), fresnel) * ggx(brdf.alphaSquared, halfSineSquared, lightCosine, brdf.viewCosine);
  if (kHasCoats) {
    // The "Charlie" distribution (Estevez and Kulla) with Neubelt's visibility, which reflects about 0.157.
    float exponent = 1.0 / brdf.sheenAlpha;
    float fibres = (2.0 + exponent) * pow(max(halfSineSquared, 1e-8), 0.5 * exponent) / (2.0 * kPi);
    float visibility = 0.25 / (lightCosine + brdf.viewCosine - lightCosine * brdf.viewCosine);
    result = result * (1.0 - 0.157 * largest(brdf.sheenColor)) + brdf.sheenColor * fibres * visibility;
    float coat = brdf.clearcoat * mix(0.04, 1.0, fifthPower(1.0 - brdf.viewCosine));
    result = result * (1.0 - coat) + coat * ggx(brdf.clearcoatAlphaSquared, halfSineSquared, lightCosine, brdf.viewCosine);
  }
  return result * lightCosine;
}

#endif
