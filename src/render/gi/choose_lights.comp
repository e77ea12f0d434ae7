#version 460
// A few threads for each queued cell: they list the lamps that matter most anywhere in it. Those that are left out add
// to the weights of the rest, so on average no light is lost (Duffield, Lund and Thorup, "Priority Sampling").
#define WRITES_CELLS
#include "render/common/random.glsl"
#include "render/gi/slot_queues.glsl"
#include "render/lights/scene_lights.glsl"

READS(kBindingCacheWork, CacheWork cacheWork);

// An upper estimate of a light's contribution. The cone has a floor, since a spot may turn before the next choice.
float importanceOf(GpuLight light, vec3 center, vec3 normal, float radius) {
  vec3 toLight = light.position - frame.eye - center;
  float distance = max(length(toLight), 0.5 * radius), window = 1.0 - square(square(max(distance - radius, 0.0) / light.range));
  float cone = saturate(light.coneOffset + light.coneScale * (radius - dot(toLight, light.direction)) / distance);
  float cosine = saturate((dot(toLight, normal) + radius) / distance);
  return (light.flags & kLightShining) == 0 ? 0.0 : dot(light.intensity, vec3(1)) * saturate(window) * (square(cone) + 0.02) * (cosine + 0.02) / square(distance);
}

// By falling priority. The last only sets the threshold.
struct Choice {
  vec3 ranks[kCellLights + 1];  // A priority, an importance, and the weight of its sampled subtree.
  uint indices[kCellLights + 1];
};

// For all but the first thread of each cell. Room for those too would cost an AMD chip one wave of occupancy.
shared Choice choices[kRayGroupSize - kRayGroupSize / kLightChoiceLanes];

void offer(inout Choice choice, vec3 rank, uint index) {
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

// A bit for each. All are tested at once, so that their loads overlap.
uint childrenAround(GpuTreeNode node, vec3 center, float radius) {
  uint around = 0;
  [[unroll]] for (uint i = 0; i < 8; ++i) {
    GpuTreeNode child = lightNodeAt(node.children[i] == kNone ? 0 : node.children[i]);
    vec3 halfSize = child.halfSize + radius + abs(child.center) * 2e-7;
    around |= uint(node.children[i] != kNone) * uint(all(lessThanEqual(abs(child.center - frame.eye - center), halfSize))) << i;
  }
  return around;
}

// A far cell may span thousands of lights, and all the others would wait for it. So below a node that is small beside
// the cell, one random child is visited, and weighted for all.
void offerLightsAround(inout Choice choice, GiCell cell, uint lane) {
  vec3 center = anchorOf(cell) + cell.toSurface, normal = normalOf(cell);
  uint path[kMaxTreeDepth + 1];  // Nodes, each over a bit for each child that is still to be visited.
  uint depth = 0, index = frame.lightTreeRoot;
  float weight = 1.0;
  do {
    GpuTreeNode node = lightNodeAt(index);
    uint around = childrenAround(node, center, cell.size);
    for (uint list = node.firstCell; list != kNone; list = lightCells[list].next) {
      for (uint item = lane; item < kTreeCellItems && lightCells[list].items[item] != kNone; item += kLightChoiceLanes) {
        uint light = lightCells[list].items[item];
        float importance = weight * importanceOf(lights[light], center, normal, cell.size);
        offer(choice, vec3(importance / unitOf(hashOf(cell.key + hashOf(light))), importance, weight), light);
      }
    }
    bool thins = around != 0 && largest(node.halfSize) < 2.0 * cell.size;
    weight = thins ? weight * bitCount(around) : 1.0;
    for (uint skipped = thins ? hashOf(cell.key + ~index) % bitCount(around) : 0; skipped > 0; --skipped) around &= around - 1;
    if (around != 0) path[depth++] = 256 * index + (thins ? around & ~(around - 1) : around);
    if (depth == 0) break;
    uint place = path[depth - 1];
    path[depth - 1] = place & (place - 1);
    if (bitCount(place % 256) == 1) --depth;
    index = lightNodes[place / 256].children[findLSB(place)];
  } while (true);
}

void main() {
  uint thread = gl_LocalInvocationIndex, lane = thread % kLightChoiceLanes, place = queuedPlace() / kLightChoiceLanes;
  bool queued = place < cacheWork.queues.lightChoices.count;
  uint slot = queued ? queuedSlot(kQueueOfLights, place) : 0;
  Choice choice;
  [[unroll]] for (uint i = 0; i <= kCellLights; ++i) {
    choice.ranks[i] = vec3(0);
    choice.indices[i] = kNone;
  }
  if (queued && frame.lightTreeRoot != kNone) offerLightsAround(choice, cellAt(slot), lane);
  uint firstOther = thread / kLightChoiceLanes * (kLightChoiceLanes - 1);
  if (lane != 0) choices[firstOther + lane - 1] = choice;
  barrier();
  if (!queued || lane != 0) return;
  for (uint other = firstOther; other < firstOther + kLightChoiceLanes - 1; ++other) {
    for (uint i = 0; i <= kCellLights && choices[other].ranks[i].x > choice.ranks[kCellLights].x; ++i) {
      offer(choice, choices[other].ranks[i], choices[other].indices[i]);
    }
  }
  [[unroll]] for (uint i = 0; i < kCellLights; ++i) {
    float weight = choice.ranks[i].z * max(choice.ranks[kCellLights].x / choice.ranks[i].y, 1.0);
    cells[slot].lights[i] = choice.indices[i] == kNone ? kNone : packListedLight(choice.indices[i], weight);
  }
  cells[slot].seenLights = 0;
}
