// What marking and lighting must agree on.
#ifndef SCONCE_POINT_AND_LIGHT_GLSL
#define SCONCE_POINT_AND_LIGHT_GLSL

#include "render/lights/light_sample.glsl"
#include "render/shading/shading_point.glsl"
#include "render/shadows/page_address.glsl"

LightSample sampleAt(ViewLight light, ShadingPoint point, bool sun) {
  return sun ? sampleSun(light, point.position) : sampleLight(light, point.position);
}

// With shadows left aside.
bool reaches(LightSample incident, ShadingPoint point) {
  precise float cosine = dot(incident.towards, point.normal);
  return incident.factor > 0.0 && (cosine > 0.0 || !point.onSurface);
}

bool castsShadow(ViewLight light) { return shadowDetailOf(light) > 0.0; }

// A triangle that faces away from a light is in its own shadow, and needs no page to know it.
bool mayLight(ViewLight light, LightSample incident, ShadingPoint point) {
  precise float cosine = dot(incident.towards, point.faceNormal);
  return reaches(incident, point) && (cosine > 0.0 || !point.onSurface || !castsShadow(light));
}

#endif
