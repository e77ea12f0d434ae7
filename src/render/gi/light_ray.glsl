#ifndef SCONCE_LIGHT_RAY_GLSL
#define SCONCE_LIGHT_RAY_GLSL

#include "render/lights/light_types.h"
#include "render/tracing/trace.glsl"

// Whether the centre of a light shines on a point in the air.
bool shinesOn(ViewLight light, vec3 air, float margin, bool sun) {
  if (!kHasShadows || light.shadowPriority == 0.0) return true;
  vec3 along = sun ? -light.cone : light.position - air;
  return traceVisibility(TracedRay(air, sun ? kHuge : 0.99999 * length(along), safeNormalize(along), margin), kHitCasters);
}

#endif
