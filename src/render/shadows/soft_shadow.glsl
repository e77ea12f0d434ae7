// Penumbrae, after Fernando's "Percentage-Closer Soft Shadows": find how far off the blockers are, then filter over
// the width that follows. Each tap is a whole filter at a level whose texels match the taps' spacing, so the result
// is smooth with no noise to average away.

const int kSearchTaps = 8, kPenumbraTaps = 16;
// Penumbrae stop widening where blockers are this many times nearer to the light than to the surface, or, under a
// directional light, this many metres from the surface.
const float kWidestCubePenumbra = 2.0, kWidestSunPenumbra = 16.0;

// Taps lie on the surface's plane, in a disc that has that radius as the light sees it.
ShadowVotes votesInDisc(uint slot, ViewLight light, Arrival arrival, vec3 faceNormal, PageSpot center, float radius,
                        int taps, bool sun) {
  mat3 axes = sunBasis(arrival.towards);
  float cosine = dot(faceNormal, arrival.towards);
  float finest = sun ? 1.0 : center.point.z * 2.0 / kPagePayload;  // The texel of level 0, in metres.
  int sharpest = max(center.page.level - int(light.shrink), coarsestLevel(sun));
  int level = clamp(floorLog2(finest / radius * sqrt(float(taps))), max(sharpest - 6, coarsestLevel(sun)), sharpest);

  ShadowVotes sum = ShadowVotes(0.0, 0.0, 0.0);
  for (int tap = 0; tap < taps; ++tap) {
    float angle = 2.39996 * tap;  // A sunflower's spiral.
    vec3 aside = (axes[0] * cos(angle) + axes[1] * sin(angle)) * radius * sqrt((tap + 0.5) / taps);
    // At a grazing angle the disc is squeezed, or its taps would land far along the surface.
    float lift = dot(aside, faceNormal);
    vec3 offset = mix(aside - faceNormal * lift, aside - arrival.towards * (lift / cosine), saturate(3.0 * cosine));
    PageSpot spot = spotAt(light, arrival.fromLight + offset, level, sun);
    // A page that no pixel asked for has a coarser one in its place.
    bool found = false;
    for (int coarser = 0; !found && coarser <= min(level - coarsestLevel(sun), 6); ++coarser) {
      ShadowVotes votes = votesAt(slot, light, spot, coarser, faceNormal, sun, found);
      if (!found) continue;
      // A tap that has passed through the other wall of a hollow corner finds that wall close in front of it.
      float nearness = votes.blockerNearness / max(votes.blocked, 1e-9);
      float gap = sun ? nearness : spot.point.z * nearness / (1.0 + nearness);
      if (votes.blocked > 0.0 && gap < 1.2 * length(offset)) continue;
      float share = shareLit(votes);
      sum = ShadowVotes(sum.lit + share, sum.blocked + 1.0 - share, sum.blockerNearness + nearness * (1.0 - share));
    }
  }
  return sum;
}

float softShadow(uint slot, ViewLight light, Arrival arrival, vec3 faceNormal, PageSpot center, ShadowVotes sharp, bool sun) {
  float widest = sun ? kWidestSunPenumbra : min(kWidestCubePenumbra, 0.5 * center.point.z / light.sourceRadius);
  float radius = light.sourceRadius * widest;
  ShadowVotes votes;
  // One loop for both rounds keeps the code to one copy.
  for (int round = 0; round < 2; ++round) {
    votes = votesInDisc(slot, light, arrival, faceNormal, center, radius, round == 0 ? kSearchTaps : kPenumbraTaps, sun);
    if (round == 1) break;
    // The sharp filter finds the thin blockers that the search steps over.
    float blocked = votes.blocked + sharp.blocked;
    if (blocked == 0.0) return 1.0;
    radius = light.sourceRadius * clamp((votes.blockerNearness + sharp.blockerNearness) / blocked, 1e-6, widest);
  }
  return votes.lit + votes.blocked > 0.0 ? shareLit(votes) : shareLit(sharp);
}
