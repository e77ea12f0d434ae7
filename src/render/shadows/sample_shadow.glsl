// How much of a light a point sees.
#include "render/lights/light_sample.glsl"
#include "render/common/features.glsl"
#include "render/shadows/page_address.glsl"

layout(binding = kBindingShadowAtlas) uniform usampler2D shadowAtlas;
READS(kBindingPageTable, PageEntry pageTable[]);

#include "render/shadows/page_table.glsl"

struct PcfTaps {
  float lit, blocked;
  float blockerDepth;  // Summed by the weight of each blocked tap, as its excess over the surface's.
};

// PCF with a quadratic B-spline over 3 x 3 texels. Each is compared with the receiver's own plane, so that the bias need
// not grow with the filter (Isidoro's receiver-plane depth bias).
//
// It skips taps that lie across a corner from the receiver. One that is in front of the plane but behind the point
// shows the far side of a hollow corner. One that shows the plane nearer to the light may be outside a wall that the
// point is behind: these are what leaks in other filters once texels are thicker than walls.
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

struct ResidentPage {
  uint number;  // In the atlas; kNone if there is none.
  PageAddress address;
};

// The page that serves for a wanted one: itself or, with `biased`, the one that its light's LOD bias puts in its place.
// If that is not in the atlas, the next coarser one that is.
ResidentPage findPage(ViewLight light, PageAddress wanted, bool biased, bool sun) {
  uint halvings = 0, last = sun ? wanted.level - coarsestLevel(true) : kPackedLodBias;
  ResidentPage page;
  do {
    page.address = coarserPage(light, wanted, halvings, sun);
    PageEntry entry;
    findEntry(keyOf(light.index, page.address, sun), entry);
    uint lodBias = biased ? lodBiasOf(entry) : 0;
    if (sun) lodBias = min(lodBias, last);
    page.number = halvings >= lodBias ? pageOf(entry) : kNone;
    halvings = max(halvings + 1, lodBias);
  } while (page.number == kNone && halvings <= last);
  return page;
}

PcfTaps pcfAt(ViewLight light, PageSpot spot, ResidentPage resident, vec3 faceNormal, bool sun) {
  PageAddress page = resident.address;
  bool packed = !sun && page.face == kPackedFace;
  int halvings = spot.page.level - page.level;
  float payload = packed ? kPackedTexels - 2 * kPageBorder : kPagePayload;
  vec2 within = (vec2(spot.page.cell & ((1 << halvings) - 1)) + spot.within) * powerOfTwo(-halvings);
  ivec2 corner = pageCorner(resident.number) + (packed ? packedFaceCorner(spot.page.face) : ivec2(0));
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

// From 0 to 1. The light casts a shadow, and the face normal is on its side. A light that has no page at all, as when
// the atlas is too small, shines unshadowed.
float shadowOf(ViewLight light, LightSample incident, float footprint, vec3 faceNormal, bool sun) {
  PageSpot spot = wantedSpot(light, incident.fromLight, footprint, sun);
  ResidentPage page = findPage(light, spot.page, true, sun);
  if (page.number == kNone) return 1.0;
  PcfTaps pcf = pcfAt(light, spot, page, faceNormal, sun);
  if (kHasSoftShadows && light.sourceRadius > 0.0 && (sun || page.address.face != kPackedFace)) {
    return softShadow(light, incident, faceNormal, spot.point.z, page.address.level, pcf, sun);
  }
  return shareLit(pcf);
}
