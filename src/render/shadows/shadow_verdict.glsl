// What a light's pages can say of a point: that it is lit, that it is dark, or that only a ray can tell.
#ifndef SCONCE_SHADOW_VERDICT_GLSL
#define SCONCE_SHADOW_VERDICT_GLSL

#include "render/shadows/page_taps.glsl"

READS(kBindingPages, Page pages[]);

const uint kDark = 0, kLit = 1, kInconclusive = 2;

struct ShadowVerdict {
  uint kind;
  float reach;     // Metres towards the light within which all of the taps' occluders lie.
  // An effect's caster, which rays cannot hit, may be why the result is inconclusive, or dark for a light that has a
  // size.
  bool nearEffect;
};

// Lit if no tap is in front of the point's plane. The taps reach at least half a texel to every side, so a wall that
// the point is behind shows in one, however thin it is. Dark if the four taps around it are all in front by
// `margin` texels.
uint kindOf(PageTaps taps, float margin, bool sun) {
  float plane = taps.own + planeTolerance(taps, sun), middle = plane - dot(taps.gradient, taps.offset);
  float mostInFront = -kHuge;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    mostInFront = max(mostInFront, taps.depths[i % 3][i / 3] - dot(taps.gradient, vec2(i % 3 - 1, i / 3 - 1)));
  }
  vec3 column = min(taps.depths[1], taps.offset.x < 0.0 ? taps.depths[0] : taps.depths[2]);
  float farthest = min(column.y, taps.offset.y < 0.0 ? column.x : column.z);
  bool dark = farthest > plane + margin * (abs(taps.gradient.x) + abs(taps.gradient.y) + taps.texelDepth);
  return mostInFront <= middle ? kLit : dark ? kDark : kInconclusive;
}

float reachOfTaps(PageTaps taps, vec3 fromLight, int level, bool sun) {
  float nearest = largest(max(taps.depths[0], max(taps.depths[1], taps.depths[2])));
  float gap = nearest - taps.own + 4.0 * taps.texelDepth;
  if (sun) return nearest < 65535.0 ? gap * powerOfTwo(-level) / kSunStepsPerTexel : kHuge;
  return length(fromLight) * gap / (taps.own + gap);
}

// `faceNormal` is on the light's side.
ShadowVerdict shadowVerdict(ViewLight light, vec3 fromLight, float footprint, float rounding, vec3 faceNormal, bool sun) {
  PageSpot spot = wantedSpot(light, fromLight, footprint, sun);
  ShadowVerdict verdict = ShadowVerdict(kInconclusive, kHuge, false);
  if (!(sun ? isOnSunGrid(light, spot.page) : hasCubePage(light, spot))) return verdict;
  ResidentPage page = findPage(light, spot.page, true, sun);
  if (page.number == kNone) return verdict;

  PageTaps taps = tapsAt(light, spot, page, faceNormal, sun);
  // The other wall of a concave corner comes nearer by up to a texel with each texel.
  verdict.kind = kindOf(taps, 1.0 + 2.0 * rounding / footprint, sun);
  bool tooCoarse = sun && !sunTexelFollows(light, spot.page.level, footprint);
  if (verdict.kind == kInconclusive || tooCoarse || (verdict.kind == kDark && (hasSize(light) || (!sun && spot.point.z >= kAlwaysDrawnDepth)))) {
    bool effects = (pages[page.number].state & kPageHasEffectCasters) != 0;
    // A point that was not marked may lie beyond what the page holds.
    if (sun ? tooCoarse && !effects : spot.point.z >= pages[page.number].drawnDepth) return ShadowVerdict(kInconclusive, kHuge, false);
    verdict.nearEffect = effects && (verdict.kind == kInconclusive || (verdict.kind == kDark && hasSize(light)));
    verdict.reach = reachOfTaps(taps, fromLight, page.address.level, sun);
  }
  return verdict;
}

#endif
