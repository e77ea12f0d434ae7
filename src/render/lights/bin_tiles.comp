#version 460
// Lists the lights that reach a pixel of each tile, and has each such pixel ask for its shadow page.
#include "render/lights/arrival.glsl"
#include "render/lights/depth_span.glsl"
#include "render/lights/features.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
layout(push_constant) uniform Push { bool binned; };  // Otherwise every light is tried at every pixel.
READS(kSlotViewLights, ViewLight viewLights[]);
WRITES(kSlotLightLists, uint lightLists[]);
WRITES(kSlotLightUses, LightUse lightUses[]);
WRITES(kSlotCounters, Counters counters);

#include "render/lights/light_lists.glsl"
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
      ViewLight light = viewLights[slot];
      if (covered && tryLight(slot, light, arrivalOfSun(light, receiver.position), receiver, true)) noteReached(slot);
    }
  }

  LightList parent = binned ? regionLights(gl_WorkGroupID.xy) : allLights();
  uint start = tileListStart(gl_WorkGroupID.xy);
  vec2 middle = (vec2(gl_WorkGroupID.xy) + 0.5) * kTileSize;
  for (uint first = 0, done = 0; first < parent.count; first += 256) {
    used[thread] = false;
    if (first + thread < parent.count) {
      uint slot = lightIn(parent, first + thread);
      if (!binned || spanTouches(span, middle, kTileSize, viewLights[slot].bounds)) {
        candidates[atomicAdd(candidateCount, 1) - done] = slot;
      }
    }
    barrier();
    uint count = candidateCount - done;
    done += count;
    // In two steps, as in direct_light.glsl.
    for (uint word = 0; word < (covered ? count : 0); word += 32) {
      uint inWord = min(count - word, 32), chosen = kNone >> 32 - inWord;
      for (uint i = 0; i < (binned && count > kFewLights ? inWord : 0); ++i) {
        if (!inSphere(viewLights[candidates[word + i]].bounds, receiver.position)) chosen ^= 1u << i;
      }
      for (; chosen != 0; chosen &= chosen - 1) {
        uint place = word + findLSB(chosen), slot = candidates[place];
        ViewLight light = viewLights[slot];
        if (tryLight(slot, light, arrivalOf(light, receiver.position), receiver, false)) used[place] = true;
      }
    }
    barrier();
    if (used[thread]) {
      uint place = atomicAdd(listed, 1) + 1;
      if (place < kTileListWords) lightLists[start + place] = candidates[thread];
      noteReached(candidates[thread]);
    }
    barrier();
  }
  if (thread == 0) lightLists[start] = listed;
}
