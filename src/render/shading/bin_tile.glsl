// Lists the lights that reach any of the points in one tile of the picture, and marks those points.
#include "render/lights/depth_span.glsl"
#include "render/shading/mark_point.glsl"
#include "render/shading/shading_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(BinPush);
WRITES(kBindingLightLists, uint lightLists[]);
WRITES(kBindingLightsReached, uint lightsReached[]);
WRITES(kBindingCounters, Counters counters);

#include "render/lights/light_lists.glsl"

// A bit for each of 256 lights of the parent list.
shared uint candidates[8], used[8];
shared uint listed;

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

// `chosen` has a bit for each of the 32 lights from `start` on. Returns those that light the point.
uint tryLights(LightList parent, uint start, uint chosen, ShadingPoint point) {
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
        key = keyOf(index, wantedPage(light, incident, point, false), false);
        missing = castsShadow(light) && !isRequested(key);
      }
    } while (chosen != 0 && !missing);
    if (missing) requestPage(index, key, false);
  } while (chosen != 0);
  return lighting;
}

// Tries the candidates among the 256 lights from `first` on, in two steps as in direct_light.glsl.
void tryCandidates(LightList parent, uint first, ShadingPoint point) {
  for (uint word = 0;;) {
    uint chosen = candidates[word], start = first + 32 * word;
    for (uint rest = !kSoftware && push.binned != 0 && parent.count > 4 * kFewLights ? chosen : 0; rest != 0; rest &= rest - 1) {
      uint bit = findLSB(rest);
      if (!inSphere(viewLightAt(lightIn(parent, start + bit)).bounds, point.position)) chosen ^= 1u << bit;
    }
    uint reaching = tryLights(parent, start, chosen, point);
    if (reaching != 0) atomicOr(used[word], reaching);
    if (++word == 8 || start + 32 >= parent.count) break;
  }
}

// The includer calls tryCandidates for each of the thread's points.
void tryOwnPoints(LightList parent, uint first);

void binTile(uvec2 tile, LightList parent, DepthSpan span) {
  uint thread = gl_LocalInvocationIndex;
  if (thread == 0) listed = 0;
  uint start = tileListStart(tile);
  vec2 middle = (vec2(tile) + 0.5) * kTileSize;
  uint word = thread / 32, bit = 1u << (thread % 32);
  for (uint first = 0;;) {
    if (thread < 8) candidates[thread] = used[thread] = 0;
    barrier();
    uint slot = first + thread < parent.count ? lightIn(parent, first + thread) : kNone;
    if (slot != kNone && (push.binned == 0 || spanTouches(span, middle, kTileSize, viewLightAt(slot).bounds))) {
      atomicOr(candidates[word], bit);
    }
    barrier();
    tryOwnPoints(parent, first);
    barrier();
    if (slot != kNone && (used[word] & bit) != 0) {
      uint place = atomicAdd(listed, 1) + 1;
      if (place < kTileListWords) lightLists[start + place] = slot;
      noteReached(slot);
    }
    barrier();
    if ((first += 256) >= parent.count) break;
  }
  if (thread == 0) lightLists[start] = listed;
}
