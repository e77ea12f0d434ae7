// The filtered visibility of a light, for the shadows of effects. A filter leaks light through thin walls, so
// its result holds only where a ray agrees.
#include "render/shadows/page_taps.glsl"

// PCF with a quadratic B-spline. It skips taps that are in front of the receiver's plane but behind the point, since
// those lie across a concave corner. The face normal is on the light's side.
float filteredShadow(ViewLight light, vec3 fromLight, float footprint, vec3 faceNormal, bool sun) {
  PageSpot spot = wantedSpot(light, fromLight, footprint, sun);
  ResidentPage page = findPage(light, spot.page, true, sun);
  if (page.number == kNone) return 1.0;
  PageTaps taps = tapsAt(light, spot, page, faceNormal, sun);
  vec2 offset = taps.offset;
  vec2 weights[3] = {0.5 * (0.5 - offset) * (0.5 - offset), 0.75 - offset * offset, 0.5 * (0.5 + offset) * (0.5 + offset)};
  float plane = taps.own + planeTolerance(taps, sun), lit = 0.0, blocked = 0.0;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    vec2 aside = vec2(i % 3 - 1, i / 3 - 1) - offset;
    float planeBias = dot(taps.gradient, aside), weight = weights[i % 3].x * weights[i / 3].y;
    float excess = taps.depths[i % 3][i / 3] - plane;
    lit += excess <= planeBias ? weight : 0.0;
    blocked += excess > max(planeBias, 0.0) + largest(vec3(abs(aside), 0)) * taps.texelDepth ? weight : 0.0;
  }
  return blocked > 0.0 ? lit / (lit + blocked) : 1.0;
}
