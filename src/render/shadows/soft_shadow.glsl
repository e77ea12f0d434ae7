// Penumbrae, after Fernando's "Percentage-Closer Soft Shadows": find how far off the blockers are, then filter over
// the width that follows. Each tap is a whole filter at a level whose texels match the taps' spacing, so the result
// is smooth with no noise to average away.

const int kSearchTaps = 8, kPenumbraTaps = 16;
// Penumbrae stop widening where blockers are this many times nearer to the light than to the surface, or, under a
// directional light, this many metres from the surface.
const float kWidestCubePenumbra = 2.0, kWidestSunPenumbra = 16.0;

// Taps lie on the surface's plane, in a disc that has that radius as the light sees it.
PcfTaps pcfInDisc(ViewLight light, LightSample incident, vec3 faceNormal, float distance, int sharpest, float radius,
                  int taps, bool sun) {
  mat3 axes = sunBasis(incident.towards);
  float cosine = dot(faceNormal, incident.towards);
  float finest = sun ? 1.0 : distance * 2.0 / kPagePayload;  // The texel of level 0, in metres.
  int level = clamp(floorLog2(finest / radius * sqrt(float(taps))), max(sharpest - 6, coarsestLevel(sun)), sharpest);

  PcfTaps sum = PcfTaps(0.0, 0.0, 0.0);
  for (int tap = 0; tap < taps; ++tap) {
    float angle = 2.39996 * tap;  // A sunflower's spiral.
    vec3 aside = (axes[0] * cos(angle) + axes[1] * sin(angle)) * radius * sqrt((tap + 0.5) / taps);
    // At a grazing angle the disc is squeezed, or its taps would land far along the surface.
    float lift = dot(aside, faceNormal);
    vec3 offset = mix(aside - faceNormal * lift, aside - incident.towards * (lift / cosine), saturate(3.0 * cosine));
    PageSpot spot = spotAt(light, incident.fromLight + offset, level, sun);
    ResidentPage page = findPage(light, spot.page, false, sun);
    if (page.number == kNone) continue;
    PcfTaps pcf = pcfAt(light, spot, page, faceNormal, sun);
    // A tap that has passed through the other wall of a hollow corner finds that wall close in front of it.
    float depth = pcf.blockerDepth / max(pcf.blocked, 1e-9);
    float gap = sun ? depth : spot.point.z * depth / (1.0 + depth);
    if (pcf.blocked > 0.0 && gap < 1.2 * length(offset)) continue;
    float share = shareLit(pcf);
    sum = PcfTaps(sum.lit + share, sum.blocked + 1.0 - share, sum.blockerDepth + depth * (1.0 - share));
  }
  return sum;
}

// `distance` is from the light, along its cube face's axis. `sharp` is the point's own filter, at the level `sharpest`.
float softShadow(ViewLight light, LightSample incident, vec3 faceNormal, float distance, int sharpest, PcfTaps sharp, bool sun) {
  float widest = sun ? kWidestSunPenumbra : min(kWidestCubePenumbra, 0.5 * distance / light.sourceRadius);
  float radius = light.sourceRadius * widest;
  PcfTaps pcf;
  // One loop for both rounds keeps the code to one copy.
  for (int round = 0; round < 2; ++round) {
    pcf = pcfInDisc(light, incident, faceNormal, distance, sharpest, radius, round == 0 ? kSearchTaps : kPenumbraTaps, sun);
    if (round == 1) break;
    // The sharp filter finds the thin blockers that the search steps over.
    float blocked = pcf.blocked + sharp.blocked;
    if (blocked == 0.0) return 1.0;
    radius = light.sourceRadius * clamp((pcf.blockerDepth + sharp.blockerDepth) / blocked, 1e-6, widest);
  }
  return pcf.lit + pcf.blocked > 0.0 ? shareLit(pcf) : shareLit(sharp);
}
