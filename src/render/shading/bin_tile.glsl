// Lists the lights that reach a surface in one tile, and has each such surface ask for its shadow page.
#include "render/lights/light_sample.glsl"
#include "render/lights/depth_span.glsl"
#include "render/common/features.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
layout(push_constant) uniform Push { bool binned; };  // Otherwise every light is tried at every pixel.
WRITES(kSlotLightLists, uint lightLists[]);
WRITES(kSlotLightUses, LightUse lightUses[]);
WRITES(kSlotCounters, Counters counters);

#include "render/lights/light_lists.glsl"
#include "render/lights/view_lights.glsl"
#include "render/shadows/request_page.glsl"

// A bit for each of 256 lights of the parent list.
shared uint candidates[8], used[8];
shared uint listed;

void noteReached(uint slot) {
  if (lightUses[slot].reached == 0 && atomicExchange(lightUses[slot].reached, 1) == 0) {
    atomicAdd(counters.lightsVisible, 1);
  }
}

bool shadowed(ViewLight light) { return kHasShadows && light.shadowDetail > 0.0; }

bool lit(ViewLight light, LightSample incident, Receiver receiver) {
  return reaches(incident, receiver) && (!shadowed(light) || facesLight(incident, receiver));
}

uint wantedKey(uint slot, ViewLight light, LightSample incident, Receiver receiver, bool sun) {
  return keyOf(slot, wantedSpot(light, incident.fromLight, receiver.distance, sun).page, sun);
}

void trySun(uint slot, Receiver receiver) {
  ViewLight light = viewLightAt(slot);
  LightSample incident = sampleSun(light, receiver.position);
  if (!lit(light, incident, receiver)) return;
  noteReached(slot);
  if (shadowed(light)) requestPage(slot, wantedKey(slot, light, incident, receiver, true));
}

void trySuns(Receiver receiver) {
  for (uint slot = 0; kHasSuns && slot < frame.sunCount; ++slot) trySun(slot, receiver);
}

// `chosen` has a bit for each of the 32 lights from `start` on. Returns those that light the surface.
uint tryLights(LightList parent, uint start, uint chosen, Receiver receiver) {
  uint lighting = 0;
  do {
    // Nearly every page has been asked for already, so the loop is left only for one that has not.
    uint slot, key;
    bool missing = false;
    do {
      if (chosen == 0) break;
      uint bit = findLSB(chosen);
      chosen &= chosen - 1;
      slot = lightIn(parent, start + bit);
      ViewLight light = viewLightAt(slot);
      LightSample incident = sampleLight(light, receiver.position);
      if (lit(light, incident, receiver)) {
        lighting |= 1u << bit;
        key = wantedKey(slot, light, incident, receiver, false);
        missing = shadowed(light) && !isRequested(key);
      }
    } while (chosen != 0 && !missing);
    if (missing) requestPage(slot, key);
  } while (chosen != 0);
  return lighting;
}

// Tries the candidates among the 256 lights from `first` on, in two steps as in direct_light.glsl.
void tryCandidates(LightList parent, uint first, Receiver receiver) {
  for (uint word = 0;;) {
    uint chosen = candidates[word], start = first + 32 * word;
    for (uint rest = !kSoftware && binned && parent.count > 4 * kFewLights ? chosen : 0; rest != 0; rest &= rest - 1) {
      uint bit = findLSB(rest);
      if (!inSphere(viewLightAt(lightIn(parent, start + bit)).bounds, receiver.position)) chosen ^= 1u << bit;
    }
    uint reaching = tryLights(parent, start, chosen, receiver);
    if (reaching != 0) atomicOr(used[word], reaching);
    if (++word == 8 || start + 32 >= parent.count) break;
  }
}

// The includer calls tryCandidates for each of the thread's surfaces.
void tryOwnSurfaces(LightList parent, uint first);

void binTile(uvec2 tile, LightList parent, DepthSpan span) {
  uint thread = gl_LocalInvocationIndex;
  if (thread == 0) listed = 0;
  uint start = tileListStart(tile);
  vec2 middle = (vec2(tile) + 0.5) * kTileSize;
  uint word = thread / 32, bit = 1u << thread % 32;
  for (uint first = 0;;) {
    if (thread < 8) candidates[thread] = used[thread] = 0;
    barrier();
    uint slot = first + thread < parent.count ? lightIn(parent, first + thread) : kNone;
    if (slot != kNone && (!binned || spanTouches(span, middle, kTileSize, viewLightAt(slot).bounds))) {
      atomicOr(candidates[word], bit);
    }
    barrier();
    tryOwnSurfaces(parent, first);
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
