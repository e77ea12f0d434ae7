#version 460
// Lists the lights that reach a pixel of each tile, and has each such pixel ask for its shadow page.
#include "render/lights/arrival.glsl"
#include "render/lights/depth_span.glsl"
#include "render/lights/features.glsl"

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

bool tryLight(uint slot, ViewLight light, Arrival arrival, Receiver receiver, bool sun) {
  if (!reaches(arrival, receiver)) return false;
  if (kHasShadows && light.shadowDetail > 0.0) {
    if (!facesLight(arrival, receiver)) return false;
    requestPage(slot, light, wantedSpot(light, arrival.fromLight, receiver.distance, sun).page, sun);
  }
  return true;
}

// Tries the candidates among the 256 lights from `first` on, in two steps as in direct_light.glsl.
void tryCandidates(LightList parent, uint first, Receiver receiver) {
  for (uint word = 0;;) {
    uint chosen = candidates[word], reaching = 0, start = first + 32 * word;
    for (uint rest = !kSoftware && binned && parent.count > 4 * kFewLights ? chosen : 0; rest != 0; rest &= rest - 1) {
      uint bit = findLSB(rest);
      if (!inSphere(viewLightAt(lightIn(parent, start + bit)).bounds, receiver.position)) chosen ^= 1u << bit;
    }
    do {
      if (chosen == 0) break;
      uint bit = findLSB(chosen), slot = lightIn(parent, start + bit);
      ViewLight light = viewLightAt(slot);
      if (tryLight(slot, light, arrivalOf(light, receiver.position), receiver, false)) reaching |= 1u << bit;
      chosen &= chosen - 1;
    } while (chosen != 0);
    if (reaching != 0) atomicOr(used[word], reaching);
    if (++word == 8 || start + 32 >= parent.count) break;
  }
}

void main() {
  ivec2 pixel = ivec2(gl_WorkGroupID.xy * kTileSize + compactOrder(gl_LocalInvocationIndex));
  uint thread = gl_LocalInvocationIndex;
  float depth = depthAt(pixel);
  bool covered = depth > 0.0;
  Receiver receiver = unpackReceiver(pixel, depth, texelFetch(surfaceImage, min(pixel, ivec2(frame.size) - 1), 0));
  if (thread == 0) listed = 0;
  DepthSpan span = measureSpan(covered ? receiver.distance : 1.0, covered ? receiver.distance : 0.0);

  if (kHasSuns) {
    for (uint slot = 0; slot < frame.sunCount; ++slot) {
      ViewLight light = viewLightAt(slot);
      if (covered && tryLight(slot, light, arrivalOfSun(light, receiver.position), receiver, true)) noteReached(slot);
    }
  }

  LightList parent = binned ? regionLights(gl_WorkGroupID.xy) : allLights();
  uint start = tileListStart(gl_WorkGroupID.xy);
  vec2 middle = (vec2(gl_WorkGroupID.xy) + 0.5) * kTileSize;
  uint word = thread / 32, bit = 1u << thread % 32;
  for (uint first = 0;;) {
    if (thread < 8) candidates[thread] = used[thread] = 0;
    barrier();
    uint slot = first + thread < parent.count ? lightIn(parent, first + thread) : kNone;
    if (slot != kNone && (!binned || spanTouches(span, middle, kTileSize, viewLightAt(slot).bounds))) {
      atomicOr(candidates[word], bit);
    }
    barrier();
    if (covered) tryCandidates(parent, first, receiver);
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
