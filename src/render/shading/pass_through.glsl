// Shadow rays for light that comes through a translucent surface. They start on the eye's side as any other does, where
// there is known to be air, and pass that surface alone: so a wall stops them however close behind it is.
#ifndef SCONCE_PASS_THROUGH_GLSL
#define SCONCE_PASS_THROUGH_GLSL

#include "render/shading/point_and_light.glsl"
#include "render/tracing/trace.glsl"

// For the rays that follow, from `air` towards this light.
void letRaysThrough(LightSample incident, ShadingPoint point, vec3 air) {
  if (!kHasLayers) return;
  // The full-detail surface may be as far behind the drawn one as the ray's origin is in front, and curves away at a
  // silhouette.
  vec3 back = air - point.position;
  float depth = 2.0 * abs(dot(back, point.faceNormal)) + 0.25 * length(back) + point.footprint + point.thickness;
  passedInstance = comesThrough(incident, point) ? point.translucent : kNone;
  passedDistance = depth / max(-faceCosine(incident, point), 0.01);
}

#endif
