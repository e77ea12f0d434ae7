// What glass, blended surfaces and particles do to each pixel, all together.
#ifndef SCONCE_SUMMARY_GLSL
#define SCONCE_SUMMARY_GLSL

#include "render/common/frame.glsl"
#include "render/common/packing.glsl"
#include "render/passes/transparency/transparency_types.h"

struct Summary {
  vec3 through;
  float ownShare;  // Of the pixel's light.
  uint instance;   // The one that shows most; kNone if there are only particles.
  vec2 motion;     // Its pixels since the last frame.
  vec2 distances;  // Between which they lie.
};

#ifdef WRITES_SUMMARIES
WRITES(kBindingSummaries, uvec4 summaries[]);
#else
READS(kBindingSummaries, uvec4 summaries[]);
#endif

// Words of 0 stand for nothing at all.
const uint kAllThrough = 0x3FFFFFFFu;

Summary summaryAt(ivec2 pixel) {
  uvec4 words = summaries[pixel.y * frame.size.x + pixel.x];
  return Summary(unpackColor30(words.x ^ kAllThrough), unpackTopByte(words.y), (words.y & 0xFFFFFFu) - 1, unpackHalf2x16(words.z), unpackHalf2x16(words.w));
}

#ifdef WRITES_SUMMARIES
void setSummary(ivec2 pixel, Summary summary) {
  summaries[pixel.y * frame.size.x + pixel.x] = uvec4(packColor30(summary.through) ^ kAllThrough, (summary.instance + 1) | packTopByte(summary.ownShare),
                                                      packHalf2x16(summary.motion), packHalf2x16(clamp(summary.distances, -6e4, 6e4)));
}
#endif

// The share of the light from that distance which gets past them, as if they were spread evenly.
vec3 throughFrom(Summary summary, float distance) {
  float share = saturate((distance - summary.distances.x) / max(summary.distances.y - summary.distances.x, 1e-4));
  return share == 0.0 ? vec3(1) : pow(max(summary.through, 1e-20), vec3(share));
}

#endif
