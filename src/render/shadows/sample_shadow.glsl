// How much of a light a surface sees.
#include "render/lights/light_sample.glsl"
#include "render/common/features.glsl"
#include "render/shadows/page_address.glsl"

layout(binding = kSlotShadowAtlas) uniform usampler2D shadowAtlas;
READS(kSlotShadowTable, PageEntry pageTable[]);

#include "render/shadows/find_entry.glsl"

struct PcfTaps {
  float lit, blocked;
  float blockerDepth;  // Summed by the weight of each blocked vote, as its excess over the surface's.
};

// A quadratic B-spline over 3 x 3 texels, each compared with the surface's own plane, so that the bias need not grow
// with the filter.
//
// Only texels that can know vote. One that is in front of the plane but behind the point shows the far side of a
// hollow corner. One that shows the plane nearer to the light may be outside a wall that the point is behind: these
// are what leaks in other filters once texels are thicker than walls.
//
// `point` is in texels from `corner`. Their sum would round it, and make the result depend on where the page is kept.
PcfTaps filterPage(ivec2 corner, vec2 point, float own, vec2 gradient, float texelDepth, bool sun) {
  vec2 middle = floor(point), offset = point - middle - 0.5;
  ivec2 first = corner + ivec2(middle) - 1, element = first >> 1;
  uvec2 a = texelFetch(shadowAtlas, element, 0).xy, b = texelFetch(shadowAtlas, element + ivec2(1, 0), 0).xy;
  uvec2 c = texelFetch(shadowAtlas, element + ivec2(0, 1), 0).xy, d = texelFetch(shadowAtlas, element + 1, 0).xy;
  bool oddX = (first.x & 1) != 0, oddY = (first.y & 1) != 0;
  uvec3 left = oddY ? uvec3(a.y, c) : uvec3(a, c.x), right = oddY ? uvec3(b.y, d) : uvec3(b, d.x);
  uvec3 columns[3] = {oddX ? left >> 16 : left & 0xFFFFu, oddX ? right & 0xFFFFu : left >> 16,
                      oddX ? right >> 16 : right & 0xFFFFu};
  vec2 weights[3] = {0.5 * (0.5 - offset) * (0.5 - offset), 0.75 - offset * offset, 0.5 * (0.5 + offset) * (0.5 + offset)};

  float steepness = length(gradient);
  float bias = 0.25 * texelDepth + 0.2 * steepness + (sun ? 0.0 : 1e-5 * own);
  float riseFalloff = 1.0 / (0.75 * max(steepness, texelDepth));
  float near = 4.0 * (texelDepth + steepness), litOnSurface = 0.0;
  bool touched = false;
  PcfTaps pcf = PcfTaps(0.0, 0.0, 0.0);
  [[unroll]] for (int i = 0; i < 9; ++i) {
    vec2 aside = vec2(i % 3 - 1, i / 3 - 1) - offset;
    float planeRise = dot(gradient, aside), weight = weights[i % 3].x * weights[i / 3].y;
    float excess = unpackPageDepth(columns[i % 3][i / 3], sun) - (own + bias);
    // The other wall of a hollow corner comes nearer by up to a texel with each texel.
    bool blocks = excess > max(planeRise, 0.0) + largest(vec3(abs(aside), 0)) * texelDepth;
    float lit = excess <= planeRise ? weight * saturate(1.0 - planeRise * riseFalloff) : 0.0;
    pcf.lit += lit;
    litOnSurface += excess > planeRise - near ? lit : 0.0;
    touched = touched || (blocks && excess < 2.0 * near);
    pcf.blocked += blocks ? weight : 0.0;
    if (kHasSoftShadows) pcf.blockerDepth += blocks ? weight * excess : 0.0;
  }
  // Where a blocker touches the surface, a texel that sees far behind the surface looks past the corner's outside.
  if (touched) pcf.lit = litOnSurface;
  return pcf;
}

// No votes at all if the page is not in the atlas.
PcfTaps pcfAt(uint slot, ViewLight light, PageSpot spot, uint lodBias, vec3 faceNormal, bool sun, out bool found) {
  PageAddress page = coarserPage(light, spot.page, lodBias, sun);
  PageEntry entry;
  findEntry(keyOf(slot, page, sun), entry);
  found = entry.value >> kLodBiasSteps != 0;
  if (!found) return PcfTaps(0.0, 0.0, 0.0);

  bool packed = !sun && page.face == kPackedFace;
  int halvings = spot.page.level - page.level;
  float payload = packed ? kPackedTexels - 2 * kPageBorder : kPagePayload;
  vec2 within = (vec2(spot.page.cell & (1 << halvings) - 1) + spot.within) * powerOfTwo(-halvings);
  ivec2 corner = pageCorner((entry.value >> kLodBiasSteps) - 1) + (packed ? packedFaceCorner(spot.page.face) : ivec2(0));
  vec2 point = kPageBorder + within * payload;

  if (sun) {
    vec3 normal = faceNormal * sunBasis(light.cone);
    PcfTaps pcf = filterPage(corner, point, sunDepth(spot.point.z * powerOfTwo(page.level), page.face),
                                   normal.xy / min(normal.z, -1e-4) * kSunStepsPerTexel, kSunStepsPerTexel, true);
    pcf.blockerDepth *= powerOfTwo(-page.level) / kSunStepsPerTexel;  // Metres.
    return pcf;
  }
  vec3 normal = toFace(faceNormal, spot.page.face);
  float own = cubeDepthScale(light.shadowRange) / spot.point.z, texelDepth = own * 2.0 / payload * powerOfTwo(-page.level);
  vec2 slope = normal.xy / min(dot(normal, spot.point) / spot.point.z, -1e-4);
  PcfTaps pcf = filterPage(corner, point, own, slope * texelDepth, texelDepth, false);
  pcf.blockerDepth /= own;  // The distance from blocker to surface over that from light to blocker.
  return pcf;
}

float shareLit(PcfTaps pcf) { return pcf.blocked > 0.0 ? pcf.lit / (pcf.lit + pcf.blocked) : 1.0; }

#include "render/shadows/soft_shadow.glsl"

float shadowOf(uint slot, ViewLight light, LightSample incident, Receiver receiver, bool sun) {
  if (light.shadowDetail == 0.0) return 1.0;
  if (!facesLight(incident, receiver)) return 0.0;
  if (light.lodBias == kNoRoom) return 1.0;
  PageSpot spot = wantedSpot(light, incident.fromLight, receiver.distance, sun);
  bool found;
  PcfTaps pcf = pcfAt(slot, light, spot, light.lodBias, receiver.faceNormal, sun, found);
  if (!found) return 0.0;
  if (kHasSoftShadows && light.sourceRadius > 0.0 && (sun || light.lodBias != kPackedLodBias)) {
    return softShadow(slot, light, incident, receiver.faceNormal, spot, pcf, sun);
  }
  return shareLit(pcf);
}
