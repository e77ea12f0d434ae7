#version 460
// A thread for each of the phase's triangles. It spares the hardware those that surely cover no pixel: the ones that
// are off the picture, face away, or lie between the pixels' centres (Wihlidal, "Optimizing the Graphics Pipeline with
// Compute").
#include "render/passes/gbuffer/raster/triangle_lists.glsl"

layout(local_size_x = 32 * kTeamsPerGroup) in;
WRITES(kBindingTriangleDraws, TriangleDraw draws[]);
WRITES(kBindingTriangleLists, uint lists[]);

// Pixels by which the hardware may move a corner: Vulkan asks for no more than 4 bits of a fraction.
const float kSnapping = 0.035;

shared uint kept[kKindCount][kTeamsPerGroup], firstPlaces[kKindCount][kTeamsPerGroup];

bool mayCover(VisibleTriangle triangle) {
  GpuInstance instance = instanceAt(triangle.instance);
  mat3 corners = drawnCorners(triangle, instance);
  mat4x3 axes = transpose(mat3x4(clipPosition(corners[0]), clipPosition(corners[1]), clipPosition(corners[2])));
  vec3 w = axes[3];
  if (min(largest(axes[2]), largest(w - axes[2])) < 0.0) return false;
  if (smallest(w) <= 0.0) return true;
  vec3 x = (axes[0] / w + 1.0) * (0.5 * frame.size.x), y = (axes[1] / w + 1.0) * (0.5 * frame.size.y);
  vec2 first = max(ceil(vec2(smallest(x), smallest(y)) - (0.5 + kSnapping)), 0.0);
  vec2 last = min(floor(vec2(largest(x), largest(y)) - (0.5 - kSnapping)), vec2(frame.size - 1));
  if (any(greaterThan(first, last))) return false;
  vec3 alongX = x.yzx - x, alongY = y.yzx - y;
  float turn = (alongX.x * alongY.y - alongX.y * alongY.x) * ((instance.flags & kInstanceMirrored) != 0 ? -1.0 : 1.0);
  float tolerance = (kSnapping + 1e-6 * largest(abs(x) + abs(y))) * dot(abs(alongX) + abs(alongY), vec3(1));
  return (triangle.kind & kKindDoubleSided) != 0 || !(turn > tolerance);
}

// Gives each team its part of a kind's list, with one atomic for all.
void makeRoom(uint kind, uint phaseTriangles) {
  uint count = 0;
  [[unroll]] for (uint team = 0; team < kTeamsPerGroup; ++team) count += bitCount(kept[kind][team]);
  if (count == 0) return;
  uint place = atomicAdd(draws[drawOf(kind)].listed, count);
  atomicMax(draws[drawOf(kind)].vertexCount, 3 * (place + count <= push.room ? place + count : phaseTriangles));
  draws[drawOf(kind)].instanceCount = 1;
  [[unroll]] for (uint team = 0; team < kTeamsPerGroup; ++team) {
    firstPlaces[kind][team] = place;
    place += bitCount(kept[kind][team]);
  }
}

void main() {
  uint thread = gl_LocalInvocationIndex, team = thread / 32, lane = thread % 32;
  uvec2 numbers = numbersOfPhase(push.phase);
  uint first = numbers.x + 256 * gl_WorkGroupID.x;
  do {
    if (lane < kKindCount) kept[lane][team] = 0;
    barrier();
    VisibleTriangle triangle = visibleTriangle(min(first + thread, numbers.y - 1));
    bool keep = first + thread < numbers.y && triangle.exists && mayCover(triangle);
    if (keep) atomicOr(kept[triangle.kind][team], 1u << lane);
    barrier();
    if (thread < kKindCount) makeRoom(thread, numbers.y - numbers.x);
    barrier();
    if (keep) {
      uint place = firstPlaces[triangle.kind][team] + bitCount(kept[triangle.kind][team] & ((1u << lane) - 1));
      if (place < push.room) lists[listStartOf(triangle.kind) + place] = first + thread;
    }
    barrier();
  } while ((first += 256 * gl_NumWorkGroups.x) < numbers.y);
}
