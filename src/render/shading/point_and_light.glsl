// What marking and lighting must agree on.
#ifndef SCONCE_POINT_AND_LIGHT_GLSL
#define SCONCE_POINT_AND_LIGHT_GLSL

#include "render/lights/light_sample.glsl"
#include "render/shading/shading_point.glsl"
#include "render/shadows/page_address.glsl"
#include "render/shadows/reach_map.glsl"

LightSample sampleAt(ViewLight light, ShadingPoint point, bool sun) {
  return sun ? sampleSun(light, point.position) : sampleLight(light, point.position);
}

float faceCosine(LightSample incident, ShadingPoint point) {
  precise float cosine = dot(incident.towards, point.faceNormal);
  return point.onSurface ? cosine : 1.0;
}

bool isInFront(LightSample incident, ShadingPoint point) {
  precise float cosine = dot(incident.towards, point.normal);
  return cosine > 0.0 || !point.onSurface;
}

bool isTranslucent(ShadingPoint point) { return kHasLayers && point.translucent != kNone; }

// Whether the light has to cross the point's own surface, and can.
bool comesThrough(LightSample incident, ShadingPoint point) {
  return isTranslucent(point) && !isInFront(incident, point) && faceCosine(incident, point) <= 0.0;
}

// Ignoring shadows.
bool reaches(ViewLight light, LightSample incident, ShadingPoint point) {
  bool rimInFront = hasSize(light) && dot(incident.towards, point.normal) > -angularRadius(light, incident);
  return incident.factor > 0.0 && (isInFront(incident, point) || rimInFront || isTranslucent(point) || (kHasLayers && point.coated && faceCosine(incident, point) > 0.0));
}

bool castsShadow(ViewLight light) { return shadowDetailOf(light) > 0.0; }

// A triangle that faces away from a light is in its own shadow, and needs no page to know it; unless it is a facet of a
// smooth surface, and turned away by under 30 degrees.
bool faces(ViewLight light, LightSample incident, ShadingPoint point) {
  float least = (point.bulge > 0.0 ? -0.5 : 0.0) - angularRadius(light, incident);
  return reaches(light, incident, point) && (faceCosine(incident, point) > least || !castsShadow(light) || comesThrough(incident, point));
}

// At normal incidence, in its brightest channel.
float luxOf(ViewLight light, LightSample incident) {
  precise float lux = largest(light.intensity) * incident.factor;
  return lux;
}

// How much of a light is shaded exactly. It fades in from half of `faintBelow` on, so that nothing pops.
float exactShare(ViewLight light, LightSample incident, ShadingPoint point) {
  if (!kHasCrowds || point.faintBelow == 0.0 || (light.flags & kLightDirectional) != 0) return 1.0;
  precise float share = saturate(5.0 * luxOf(light, incident) / point.faintBelow - 2.5);
  return share;
}

// A relative sphere outside which it has no exact share.
vec4 exactBounds(ViewLight light, float faintBelow) {
  float radius = kHasCrowds && faintBelow > 0.0 ? sqrt(2.0 * largest(light.intensity) / faintBelow) : kHuge;
  return radius < light.bounds.w ? vec4(light.position, radius) : light.bounds;
}

bool mayLight(ViewLight light, LightSample incident, ShadingPoint point) {
  return faces(light, incident, point) && exactShare(light, incident, point) > 0.0 && withinReach(light, incident.fromLight);
}

// A facet that faces away from the light takes its shadow from the smooth surface above it (Hanika, "Hacking the Shadow
// Terminator").
bool isLifted(LightSample incident, ShadingPoint point) { return faceCosine(incident, point) <= 0.0 && !comesThrough(incident, point); }

vec3 liftOf(LightSample incident, ShadingPoint point) { return point.faceNormal * (isLifted(incident, point) ? point.bulge : 0.0); }

// Where the shadow is looked up. For light through a translucent surface, that is the far side of its thickness.
vec3 shadowedFromLight(LightSample incident, ShadingPoint point, bool sun) {
  precise vec3 fromLight = incident.fromLight + liftOf(incident, point);
  if (comesThrough(incident, point)) {
    // It stops short of a lamp that is inside the wall.
    fromLight += incident.towards * min(point.thickness / max(-faceCosine(incident, point), 0.01), sun ? kHuge : 0.9 * length(fromLight));
  }
  return fromLight;
}

vec3 shadowedNormal(LightSample incident, ShadingPoint point) {
  if (comesThrough(incident, point)) return -point.faceNormal;
  return point.onSurface && !isLifted(incident, point) ? point.faceNormal : incident.towards;
}

#endif
