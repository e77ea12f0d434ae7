// Which of a surface's reflections gets a ray. Rougher ones make do with the gather.
#ifndef SCONCE_TRACED_LOBE_GLSL
#define SCONCE_TRACED_LOBE_GLSL

#include "render/shading/ambient_light.glsl"

const float kMirrorF0 = 0.2;

float tracedShareAt(float roughness) { return 1.0 - smoothstep(0.3, 0.4, roughness); }

struct TracedLobe {
  Lobe lobe;    // The coat's, if that is smooth enough. Its ray serves the base too.
  vec2 shares;  // Of the base's reflection, and of the coat's.
  vec3 weight;  // The share of the ray's radiance that the eye gets; 0 if there is no ray.
  bool mirror;  // It is sharp and strong, so that the noise of a queued ray would show.
};

TracedLobe tracedLobeOf(Brdf brdf, SurfacePoint surface, AmbientResponse response) {
  Lobe base = baseLobe(brdf, surface.roughness);
  vec2 shares = vec2(tracedShareAt(base.roughness), response.coat > 0.0 ? tracedShareAt(coatLobe(brdf).roughness) : 0.0);
  vec3 weight = response.base * shares.x + response.coat * shares.y;
  if (largest(weight) < 1e-3) return TracedLobe(base, vec2(0), vec3(0), false);
  Lobe lobe = shares.y > 0.0 ? coatLobe(brdf) : base;
  return TracedLobe(lobe, shares, weight, lobe.roughness < kSharpRoughness && shares.x > 0.0 && largest(brdf.f0) > kMirrorF0);
}

#endif
