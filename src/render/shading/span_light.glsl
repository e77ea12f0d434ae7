// Whether a light may get to any surface in a square of the picture.
#include "render/lights/depth_span.glsl"
#include "render/shading/point_and_light.glsl"

// Covers slices with spheres. One that is too near the light for its reach map counts as reached.
bool spanWithinReach(DepthSpan span, uint slices, vec2 middle, float pixels, ViewLight light) {
  float thickness = (span.far - span.near) / 32.0;
  vec3 origin = relativePosition(middle, 0.0) - light.position, ray = relativePosition(middle, 1.0) - relativePosition(middle, 0.0);
  do {
    // As many slices at once as one cell of the reach map covers.
    int first = findLSB(slices);
    float near = span.near + first * thickness, slack = kReachCellSlack * length(origin + ray * near);
    int count = clamp(int(min(slack / max(thickness * length(ray), 1e-20), 32.0)), 1, 32 - first);
    float far = near + count * thickness;
    float radius = 0.5 * (far - near) * length(ray) + 0.7072 * pixels * pixelFootprint(far);
    if (radius > 2.0 * slack || reachesSphere(light.index, origin + ray * (0.5 * (near + far)), radius)) return true;
    slices &= ~((kNone >> (32 - count)) << first);
  } while (slices != 0);
  return false;
}

// `faintBelow` is the least of its points'.
bool mayLightSpan(DepthSpan span, vec2 middle, float pixels, ViewLight light, float faintBelow) {
  vec4 bounds = exactBounds(light, faintBelow);
  if (hasReachMap(light) && longestReach(light.index) < bounds.w) bounds = vec4(light.position, longestReach(light.index));
  uint slices = slicesTouched(span, middle, pixels, bounds);
  return slices != 0 && (!hasReachMap(light) || spanWithinReach(span, slices, middle, pixels, light));
}
