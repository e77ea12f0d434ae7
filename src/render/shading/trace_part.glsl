// A ray to one point of a light's source. It needs the SceneBvh.
#ifndef SCONCE_TRACE_PART_GLSL
#define SCONCE_TRACE_PART_GLSL

#include "render/shading/pass_through.glsl"
#include "render/shadows/shadow_ray.glsl"

// The share of that point's light which gets here. `toSource` is from the point.
vec3 tracePart(ViewLight light, vec3 toSource, ShadingPoint point, float reach, bool sun) {
  ViewLight part = hasSize(light) ? movedTo(light, point.position, toSource, sun) : light;
  LightSample incident = LightSample(-toSource, safeNormalize(toSource), 1.0);
  ShadowPath path = ShadowPath(point.air, liftOf(incident, point), reach, point.footprint);
  letRaysThrough(incident, point, point.air);
  return reach == 0.0 || seesPart(light, part, path, sun) ? tintOfLight(part, path.start + path.lift, point.footprint, sun) : vec3(0);
}

#endif
