#version 460
// Moves the 16 most important view lights to the front, and fills what is left of the 16 slots with dark ones.
#include "render/lights/light_types.h"
#include "render/common/frame.glsl"

layout(local_size_x = 256) in;
WRITES(kBindingViewLights, ViewLight viewLights[]);
WRITES(kBindingCounters, Counters counters);

shared uint bestScores[kFixedLightCount], bestLights[kFixedLightCount], bestSlots[kFixedLightCount];

// As bits that sort as the numbers do: roughly the light's illuminance at the eye.
uint scoreOf(uint slot) {
  vec4 bounds = viewLights[slot].bounds;
  return floatBitsToUint(largest(viewLights[slot].intensity) / (dot(bounds.xyz, bounds.xyz) + 0.1 * square(bounds.w))) + 1;
}

// Ties go to the lower index in the scene, so that the choice is the same in every frame.
bool comesAfter(uint score, uint light, uint round) {
  if (round == 0) return true;
  return score < bestScores[round - 1] || (score == bestScores[round - 1] && light > bestLights[round - 1]);
}

void main() {
  uint thread = gl_LocalInvocationID.x, count = counters.viewLights, end = frame.sunCount + count;
  if (thread < kFixedLightCount) {
    bestScores[thread] = 0;
    bestLights[thread] = kNone;
  }
  for (uint round = 0; round < min(count, kFixedLightCount); ++round) {
    barrier();
    uint myScore = 0, myLight = kNone, mySlot = 0;
    for (uint slot = frame.sunCount + thread; slot < end; slot += 256) {
      uint score = scoreOf(slot), light = viewLights[slot].index;
      if (comesAfter(score, light, round) && (score > myScore || (score == myScore && light < myLight))) {
        myScore = score;
        myLight = light;
        mySlot = slot;
      }
    }
    atomicMax(bestScores[round], myScore);
    barrier();
    if (myScore == bestScores[round]) atomicMin(bestLights[round], myLight);
    barrier();
    if (myLight == bestLights[round]) bestSlots[round] = mySlot;
  }
  barrier();

  ViewLight chosen = ViewLight(vec3(0), 1.0, vec3(0), 0.0, vec3(0), 0.0, 1.0, 0.0, kNone, 0, vec4(0));
  uint light = thread < kFixedLightCount ? bestLights[thread] : kNone;
  if (light != kNone) chosen = viewLights[bestSlots[thread]];
  memoryBarrierBuffer();
  barrier();
  if (thread >= kFixedLightCount) return;
  viewLights[frame.sunCount + thread] = chosen;
  if (thread == 0) {
    counters.viewLights = kFixedLightCount;
    counters.lightsDropped = count - min(count, kFixedLightCount);
  }
}
