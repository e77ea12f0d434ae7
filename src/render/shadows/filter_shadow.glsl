// The share of a light that its pages show a point, for penumbrae and for the shadows of effects. A filter blurs light
// through thin walls, so its result holds only where a ray agrees.
#include "render/shadows/page_taps.glsl"

struct PcfTaps {
  float lit, blocked;
  float blockerDepth;  // Summed by the weight of each blocked tap, as its excess over the surface's.
};

// PCF with a quadratic B-spline. A tap that is in front of the plane but behind the point shows the far side of a
// hollow corner, and does not vote.
PcfTaps pcfAt(ViewLight light, PageSpot spot, ResidentPage resident, vec3 faceNormal, bool sun) {
  PageTaps taps = tapsAt(light, spot, resident, faceNormal, sun);
  vec2 offset = taps.offset;
  vec2 weights[3] = {0.5 * (0.5 - offset) * (0.5 - offset), 0.75 - offset * offset, 0.5 * (0.5 + offset) * (0.5 + offset)};
  float plane = taps.own + planeTolerance(taps, sun);
  PcfTaps pcf = PcfTaps(0.0, 0.0, 0.0);
  [[unroll]] for (int i = 0; i < 9; ++i) {
    vec2 aside = vec2(i % 3 - 1, i / 3 - 1) - offset;
    float planeRise = dot(taps.gradient, aside), weight = weights[i % 3].x * weights[i / 3].y;
    float excess = taps.depths[i % 3][i / 3] - plane;
    bool blocks = excess > max(planeRise, 0.0) + largest(vec3(abs(aside), 0)) * taps.texelDepth;
    pcf.lit += excess <= planeRise ? weight : 0.0;
    pcf.blocked += blocks ? weight : 0.0;
    pcf.blockerDepth += blocks ? weight * excess : 0.0;
  }
  // Metres for a directional light; else the distance from blocker to surface over that from light to blocker.
  pcf.blockerDepth *= sun ? powerOfTwo(-resident.address.level) / kSunStepsPerTexel : 1.0 / taps.own;
  return pcf;
}

float shareLit(PcfTaps pcf) { return pcf.blocked > 0.0 ? pcf.lit / (pcf.lit + pcf.blocked) : 1.0; }

#include "render/shadows/soft_shadow.glsl"

bool hasPenumbra(ViewLight light) { return kHasSoftShadows && light.sourceRadius > 0.0; }

// From 0 to 1; negative if the light has no page that is fine enough. The face normal is on the light's side.
float filteredShadow(ViewLight light, LightSample incident, float footprint, vec3 faceNormal, bool sun) {
  PageSpot spot = wantedSpot(light, incident.fromLight, footprint, sun);
  ResidentPage page = findPage(light, spot.page, true, sun);
  if (page.number == kNone || (sun ? !isOnSunGrid(light, spot.page) : page.address.face == kPackedFace && hasPenumbra(light))) {
    return -1.0;
  }
  PcfTaps pcf = pcfAt(light, spot, page, faceNormal, sun);
  if (!hasPenumbra(light)) return shareLit(pcf);
  return softShadow(light, incident, faceNormal, spot.point.z, page.address.level, pcf, sun);
}
