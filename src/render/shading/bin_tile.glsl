// Lists the lights that reach any of the points in one tile of the picture, and requests their shadow pages.
#include "render/common/random.glsl"
#include "render/shading/mark_point.glsl"
#include "render/shading/shading_types.h"
#include "render/shading/span_light.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(BinPush);
WRITES(kBindingLightLists, uint lightLists[]);
WRITES(kBindingLightsReached, uint lightsReached[]);
WRITES(kBindingCounters, Counters counters);

#include "render/lights/light_lists.glsl"

// A bit for each of 256 lights of the parent list.
shared uint candidates[8];
shared uint candidatesOfTeam[8][8];  // That a team of 32 threads tries first.
shared uint used[2][8];              // Found in each of the two rounds.
shared uint listed;
shared vec4 candidateBounds[256];

// The thread's pixel in its tile. Each team is spread over all of it.
uvec2 spreadOrder(uint thread) {
  uint team = thread / 32, row = thread % 32 / 4;
  return uvec2(4 * (thread % 4) + (team + (row ^ (row >> 1))) % 4, 2 * row + (team / 4 + thread) % 2);
}

void noteReached(uint slot) {
  if (lightsReached[slot] == 0 && atomicExchange(lightsReached[slot], kLightReached) == 0) {
    atomicAdd(counters.lightsVisible, 1);
  }
}

void trySuns(ShadingPoint point) {
  for (uint slot = 0; kHasSuns && slot < frame.sunCount; ++slot) {
    if (markLight(viewLightAt(slot), point, true)) noteReached(slot);
  }
}

// One point in 80 counts towards a page's demand. Those of round 1 do not, since the light reaches few of them.
uint demandOf(uint round) {
  const uint kMarksPerSample = 10;
  if (!weighsPages()) return 0;
  uint bit = hashOf(ivec2(gl_WorkGroupID.xy), gl_LocalInvocationIndex) % (kMarksPerSample * kDemandBits);
  return push.sparse == 0 ? kFullDemand : round == 0 && bit < kDemandBits ? 1u << (kEntryBiasShift + bit) : 0;
}

// `chosen` has a bit for each of the 32 lights from `start` on. Returns those that light the point.
uint tryLights(LightList parent, uint start, uint chosen, uint demand, ShadingPoint point) {
  uint lighting = 0;
  do {
    // Nearly every page has been asked for already, so the loop is left only for one that has not.
    uint index;
    PageKey key;
    bool missing = false;
    do {
      if (chosen == 0) break;
      uint bit = findLSB(chosen);
      chosen &= chosen - 1;
      ViewLight light = viewLightAt(lightIn(parent, start + bit));
      LightSample incident = sampleLight(light, point.position);
      if (mayLight(light, incident, point)) {
        lighting |= 1u << bit;
        index = light.index;
        PageSpot spot = wantedSpotOf(light, incident, point, false);
        key = keyOf(index, spot.page, false);
        bool paged = castsShadow(light) && hasCubePage(light, spot);
        if (paged && light.shadowRange > kAlwaysDrawnDepth) requestDepth(light, spot.page.face, spot.point.z);
        missing = paged && !isRequested(key, demand);
      }
    } while (chosen != 0 && !missing);
    if (missing) requestPage(index, key, demand, false);
  } while (chosen != 0);
  return lighting;
}

// Tries candidates among the 256 lights from `first` on: in round 0 the team's own, and in round 1 all that no team has
// found to light a point.
void tryCandidates(LightList parent, uint first, uint round, ShadingPoint point) {
  for (uint word = 0;;) {
    uint chosen = round == 0 ? candidatesOfTeam[gl_LocalInvocationIndex / 32][word] : candidates[word] & ~used[0][word];
    uint start = first + 32 * word;
    // In two steps, as in direct_light.glsl.
    for (uint rest = !kSoftware && push.binned != 0 && parent.count > kFewLights ? chosen : 0; rest != 0; rest &= rest - 1) {
      uint bit = findLSB(rest);
      if (!inSphere(candidateBounds[32 * word + bit], point.position)) chosen ^= 1u << bit;
    }
    uint reaching = tryLights(parent, start, chosen, demandOf(round), point);
    if (reaching != 0) atomicOr(used[round][word], reaching);
    if (++word == 8 || start + 32 >= parent.count) break;
  }
}

// The includer calls tryCandidates for each of the thread's points.
void tryOwnPoints(LightList parent, uint first, uint round);

// `faintBelow` is the least of the points'.
void binTile(uvec2 tile, LightList parent, DepthSpan span, float faintBelow) {
  uint thread = gl_LocalInvocationIndex;
  if (thread == 0) listed = 0;
  uint start = tileListStart(tile);
  vec2 middle = (vec2(tile) + 0.5) * kTileSize;
  uint word = thread / 32, bit = 1u << (thread % 32);
  for (uint first = 0;;) {
    if (thread < 8) candidates[thread] = used[0][thread] = used[1][thread] = 0;
    if (thread < 64) candidatesOfTeam[thread / 8][thread % 8] = 0;
    barrier();
    uint slot = first + thread < parent.count ? lightIn(parent, first + thread) : kNone;
    if (slot != kNone && (push.binned == 0 || mayLightSpan(span, middle, kTileSize, viewLightAt(slot), faintBelow))) {
      candidateBounds[thread] = exactBounds(viewLightAt(slot), faintBelow);
      atomicOr(candidates[word], bit);
      atomicOr(candidatesOfTeam[viewLightAt(slot).index % 8][word], bit);
    }
    barrier();
    uint round = push.sparse != 0 ? 0 : 1;
    do {
      tryOwnPoints(parent, first, round);
      barrier();
    } while (++round < 2);
    if (slot != kNone && ((used[0][word] | used[1][word]) & bit) != 0) {
      uint place = atomicAdd(listed, 1) + 1;
      if (place < kTileListWords) lightLists[start + place] = slot;
      noteReached(slot);
    }
    barrier();
    if ((first += 256) >= parent.count) break;
  }
  if (thread == 0) lightLists[start] = listed;
}
