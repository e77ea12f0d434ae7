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

shared uint candidates[256];
shared bool used[256];
shared uint candidateCount, listed;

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

// In two steps, as in direct_light.glsl.
void tryCandidates(uint count, Receiver receiver) {
  bool crowded = binned && count > kFewLights;
  for (uint first = 0;;) {
    uint some = min(count - first, 32), chosen = some == 0 ? 0 : kNone >> 32 - some;
    for (uint i = 0; crowded && i < some; ++i) {
      if (!inSphere(viewLightAt(candidates[first + i]).bounds, receiver.position)) chosen ^= 1u << i;
    }
    while (true) {
      if (chosen != 0) {
        uint place = first + findLSB(chosen), slot = candidates[place];
        ViewLight light = viewLightAt(slot);
        if (tryLight(slot, light, arrivalOf(light, receiver.position), receiver, false)) used[place] = true;
      }
      if ((chosen &= chosen - 1) == 0) break;
    }
    if ((first += 32) >= count) break;
  }
}

void main() {
  ivec2 pixel = ivec2(gl_WorkGroupID.xy * kTileSize + compactOrder(gl_LocalInvocationIndex));
  uint thread = gl_LocalInvocationIndex;
  float depth = depthAt(pixel);
  bool covered = depth > 0.0;
  Receiver receiver = unpackReceiver(pixel, depth, texelFetch(surfaceImage, min(pixel, ivec2(frame.size) - 1), 0));
  if (thread == 0) listed = candidateCount = 0;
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
  for (uint first = 0, done = 0;;) {
    used[thread] = false;
    if (first + thread < parent.count) {
      uint slot = lightIn(parent, first + thread);
      if (!binned || spanTouches(span, middle, kTileSize, viewLightAt(slot).bounds)) {
        candidates[atomicAdd(candidateCount, 1) - done] = slot;
      }
    }
    barrier();
    uint count = candidateCount - done;
    done += count;
    if (covered) tryCandidates(count, receiver);
    barrier();
    if (used[thread]) {
      uint place = atomicAdd(listed, 1) + 1;
      if (place < kTileListWords) lightLists[start + place] = candidates[thread];
      noteReached(candidates[thread]);
    }
    barrier();
    if ((first += 256) >= parent.count) break;
  }
  if (thread == 0) lightLists[start] = listed;
}
