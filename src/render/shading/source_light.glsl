// What a surface reflects of a light that has a size. The diffuse part is Lambert's formula for a polygon. So is each
// GGX lobe: its normals are a cosine lobe that is stretched by the roughness, so the outline is carried to half vectors
// and stretched back. It is a linearly transformed cosine (Heitz et al.) that needs no fitted table, and is exact for a
// small light.
#ifndef SCONCE_SOURCE_LIGHT_GLSL
#define SCONCE_SOURCE_LIGHT_GLSL

#include "render/lights/outline.glsl"
#include "render/material/brdf.glsl"

// Where the corners of a polygon go: `axes` times the half vector, or with no view just to their directions.
struct LobeSpace {
  vec3 view;
  mat3 axes;
};

vec3 inSpace(LobeSpace space, vec3 corner) { return safeNormalize((safeNormalize(corner) + space.view) * space.axes); }

vec3 edgeIntegral(vec3 from, vec3 to) {
  vec3 normal = cross(from, to - from);
  float sine = length(normal), cosine = dot(from, to);
  return normal * (sine < 0.1 && cosine > 0.0 ? 1.0 + square(sine) / 6.0 : atan(sine, cosine) / max(sine, 1e-9));
}

// Where a direction meets the outline's plane, along its axes.
vec2 placeOn(Outline outline, vec3 direction) {
  vec3 normal = cross(outline.axes[0], outline.axes[1]);
  float height = dot(outline.center, normal), climb = max(dot(direction, normal) * sign(height), 0.01 * length(normal));
  return (direction * (abs(height) / climb) - outline.center) * outline.axes / vec2(dot(outline.axes[0], outline.axes[0]), dot(outline.axes[1], outline.axes[1]));
}

// Straight edges become curves in half-vector space. So the eight corners gather around `focus`, the lobe's peak, where
// the edge matters most. An ellipse becomes an octagon of equal area.
vec3 cornerOf(Outline outline, vec2 focus, uint number) {
  const float kLong = 0.9737, kShort = 0.4033;
  uint side = number / 2 % 4;
  vec2 outwards = side == 0 ? vec2(1, 0) : side == 1 ? vec2(0, 1) : side == 2 ? vec2(-1, 0) : vec2(0, -1);
  if (outline.round) outwards = mat2(focus, -focus.y, focus.x) * outwards;
  vec2 along = vec2(-outwards.y, outwards.x);
  vec2 place = outline.round ? kLong * outwards + (number % 2 == 0 ? -kShort : kShort) * along : outwards + (number % 2 == 0 ? -1.0 : dot(focus, along)) * along;
  return outline.center + outline.axes * place;
}

// The integral of the direction over what is above a horizon, in a lobe's space.
vec3 vectorIntegral(Outline outline, vec3 peak, vec3 up, LobeSpace space) {
  vec2 focus = placeOn(outline, peak);
  focus = outline.round ? normalize(focus + vec2(1e-9, 0)) : clamp(focus, -1.0, 1.0);
  vec3 sum = vec3(0), sinks = vec3(0), rises = vec3(0), from = cornerOf(outline, focus, 0), last = inSpace(space, from);
  uint number = 1;
  do {
    vec3 to = cornerOf(outline, focus, number);
    float before = dot(from, up), after = dot(to, up);
    bool crosses = (before > 0.0) != (after > 0.0);
    vec3 next = inSpace(space, to), crossing = crosses ? inSpace(space, mix(from, to, before / (before - after))) : next;
    if (before > 0.0 || after > 0.0) sum += edgeIntegral(before > 0.0 ? last : crossing, after > 0.0 ? next : crossing);
    if (crosses && before > 0.0) sinks = crossing;
    if (crosses && after > 0.0) rises = crossing;
    from = to;
    last = next;
  } while (++number <= 8);
  if (sinks != vec3(0)) sum += edgeIntegral(sinks, rises);
  return sum * (dot(outline.center, cross(outline.axes[0], outline.axes[1])) < 0.0 ? -0.5 : 0.5);
}

// A GGX lobe, with its roughness along the first two axes.
struct GgxLobe {
  mat3 axes;
  vec3 stretch;
};

GgxLobe baseGgx(Brdf brdf) {
  float alpha = sqrt(brdf.alphaSquared);
  if (isLayered(brdf) && brdf.grainAlpha > 0.0) return GgxLobe(mat3(brdf.grain, cross(brdf.normal, brdf.grain), brdf.normal), vec3(brdf.grainAlpha, alpha, 1));
  return GgxLobe(basisAround(brdf.normal), vec3(alpha, alpha, 1));
}

GgxLobe coatGgx(Brdf brdf) { return GgxLobe(basisAround(brdf.coatNormal), vec3(vec2(sqrt(brdf.coatAlphaSquared)), 1)); }

// From the integral in the lobe's space: its reflectance without the Fresnel term, and Schlick's weight. All that
// varies slowly is taken at the mean half vector.
vec2 reflectedByLobe(GgxLobe lobe, vec3 view, vec3 integral) {
  vec3 halfway = safeNormalize(integral * lobe.stretch), toEye = view * lobe.axes, toLight = reflect(-toEye, halfway);
  float lightCosine = max(toLight.z, 1e-4), halfCosine = saturate(dot(toEye, halfway));
  float masking = lightCosine * length(toEye * lobe.stretch) + max(abs(toEye.z), 1e-5) * length(toLight * lobe.stretch);
  return vec2(max(integral.z, 0.0) / kPi * min(2.0 * halfCosine * lightCosine / (max(halfway.z, 1e-3) * masking), 32.0), fifthPower(1.0 - halfCosine));
}

// Nits for one candela, with neither cone nor window.
vec3 reflectedOfOutline(Brdf brdf, Outline outline) {
  // The integrals share one loop, and so one copy of the code.
  const uint kFront = 0, kBase = 1, kBack = 2, kCoat = 3;
  uint parts = 3u | (isLayered(brdf) && brdf.transmitted != vec3(0) ? 1u << kBack : 0) | (isLayered(brdf) && brdf.coat > 0.0 ? 1u << kCoat : 0);
  vec3 radiance = vec3(0);
  do {
    uint part = findLSB(parts);
    GgxLobe lobe = kHasLayers && part == kCoat ? coatGgx(brdf) : baseGgx(brdf);
    bool broad = part == kFront || part == kBack;
    LobeSpace space = LobeSpace(broad ? vec3(0) : brdf.view, broad ? mat3(1) : mat3(lobe.axes[0] / lobe.stretch.x, lobe.axes[1] / lobe.stretch.y, lobe.axes[2]));
    vec3 integral = vectorIntegral(outline, reflect(-brdf.view, lobe.axes[2]), part == kBack ? -brdf.normal : lobe.axes[2], space);
    if (integral == vec3(0)) continue;
    if (broad) {
      radiance += length(integral) * evaluateBroadLobes(brdf, safeNormalize(integral));
    } else {
      vec2 reflected = reflectedByLobe(lobe, brdf.view, integral);
      radiance += reflected.x * (kHasLayers && part == kCoat ? vec3(brdf.coat) : mix(brdf.f0, brdf.f90, reflected.y) * shareOfBase(brdf));
    }
  } while ((parts &= parts - 1) != 0);
  return radiance * outline.nitsPerCandela;
}

// About the angle over which a lobe changes, around a direction.
float lobeWidthAt(vec3 normal, float alphaSquared, vec3 view, vec3 towardsLight) {
  vec3 halfway = safeNormalize(view + towardsLight);
  return min(sqrt(alphaSquared + sineSquared(normal, halfway)) * dot(view, halfway), 2.0 * abs(dot(normal, towardsLight)));
}

// The attenuation by the range's window and by a spot's cone.
float dimmingOf(ViewLight light, LightSample incident) {
  if (isSun(light)) return 1.0;
  return windowOf(light, dot(incident.fromLight, incident.fromLight)) * (isSpread(light) ? 1.0 : profileOf(light, -dot(incident.towards, light.cone)));
}

// Nits for one unit of the light's intensity. One that is small for every lobe counts as a point, and so does any
// as `detail` falls from 1 to 0.
vec3 reflectedOfSource(Brdf brdf, ViewLight light, LightSample incident, vec3 position, float detail) {
  float width = lobeWidthAt(brdf.normal, brdf.alphaSquared, brdf.view, incident.towards);
  if (isLayered(brdf) && brdf.coat > 0.0) width = min(width, lobeWidthAt(brdf.coatNormal, brdf.coatAlphaSquared, brdf.view, incident.towards));
  float wide = detail * saturate(16.0 * angularRadius(light, incident) / max(width, 1e-9) - 3.0);
  vec3 radiance = incident.factor * evaluateBrdf(brdf, incident.towards);
  return wide == 0.0 ? radiance : mix(radiance, dimmingOf(light, incident) * reflectedOfOutline(brdf, outlineOf(light, position)), wide);
}

#endif
