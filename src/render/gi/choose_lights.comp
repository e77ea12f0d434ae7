#version 460
// A few threads for each queued cell: they list the lamps that matter most anywhere in it. Those that are left out add to the
// weights of the rest, so on average no light is lost (Duffield, Lund and Thorup, "Priority Sampling").
#define WRITES_CELLS
#include "render/common/random.glsl"
#include "render/gi/slot_queues.glsl"
#include "render/lights/lights_by_place.glsl"

READS(kBindingCacheWork, CacheWork cacheWork);

// It errs high. The cone has a floor, since a spot may turn before the next choice.
float importanceOf(GpuLight light, vec3 center, vec3 normal, float radius) {
  vec3 toLight = light.position - frame.eye - center;
  float distance = max(length(toLight), 0.5 * radius), window = 1.0 - square(square(max(distance - radius, 0.0) / light.range));
  float cone = saturate(light.coneOffset + light.coneScale * (radius - dot(toLight, light.direction)) / distance);
  float cosine = saturate((dot(toLight, normal) + radius) / distance);
  return (light.flags & kLightShining) == 0 ? 0.0 : dot(light.intensity, vec3(1)) * saturate(window) * (square(cone) + 0.02) * (cosine + 0.02) / square(distance);
}

// By falling priority. The last only sets the threshold.
struct Choice {
  vec2 ranks[kCellLights + 1];  // A priority and an importance.
  uint indices[kCellLights + 1];
};

shared Choice choices[kRayGroupSize];

void offer(inout Choice choice, vec2 rank, uint index) {
  if (!(rank.x > choice.ranks[kCellLights].x)) return;
  [[unroll]] for (uint i = kCellLights; i != kNone; --i) {
    uint before = max(i, 1) - 1;
    bool above = i > 0 && rank.x > choice.ranks[before].x;
    if (rank.x > choice.ranks[i].x) {
      choice.indices[i] = above ? choice.indices[before] : index;
      choice.ranks[i] = above ? choice.ranks[before] : rank;
    }
  }
}

void main() {
  uint thread = gl_LocalInvocationIndex, lane = thread % kLightChoiceLanes, place = queuedPlace() / kLightChoiceLanes;
  bool queued = place < cacheWork.queues.lightChoices.count;
  uint slot = queued ? queuedSlot(kQueueOfLights, place) : 0;
  Choice choice;
  [[unroll]] for (uint i = 0; i <= kCellLights; ++i) {
    choice.ranks[i] = vec2(0);
    choice.indices[i] = kNone;
  }
  if (queued) {
    GiCell cell = cellAt(slot);
    vec3 center = anchorOf(cell) + cell.toSurface, normal = normalOf(cell);
    LightWalk walk = lightsNear(center, cell.size, lane, kLightChoiceLanes);
    for (uint index = nextLight(walk); index != kNone; index = nextLight(walk)) {
      float importance = importanceOf(lights[index], center, normal, cell.size);
      offer(choice, vec2(importance / unitOf(hashOf(cell.key + hashOf(index))), importance), index);
    }
  }
  choices[thread] = choice;
  barrier();
  if (!queued || lane != 0) return;
  for (uint other = thread + 1; other < thread + kLightChoiceLanes; ++other) {
    for (uint i = 0; i <= kCellLights && choices[other].ranks[i].x > choice.ranks[kCellLights].x; ++i) {
      offer(choice, choices[other].ranks[i], choices[other].indices[i]);
    }
  }
  [[unroll]] for (uint i = 0; i < kCellLights; ++i) {
    float weight = max(choice.ranks[kCellLights].x / choice.ranks[i].y, 1.0);
    cells[slot].lights[i] = choice.indices[i] == kNone ? kNone : packListedLight(choice.indices[i], weight);
  }
  cells[slot].seenLights = 0;
}
