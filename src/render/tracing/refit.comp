#version 460
// Copies one level of a mesh's tree for a deformed instance, with its boxes fitted to the pose. A thread takes a node.
#include "render/gpu_scene/scene.glsl"
#include "render/tracing/tracing_types.h"

layout(local_size_x = kRefitPartNodes) in;
READS(kBindingRefitParts, RefitPart parts[]);
WRITES(kBindingBvh, uvec4 bvh[]);

vec3 lows[8], highs[8];

void boundLeaf(uvec4 leaf, uint firstVertex, out vec3 low, out vec3 high) {
  low = high = vertexAt(firstVertex + leaf.x).position;
  [[unroll]] for (int corner = 1; corner < 4; ++corner) {
    vec3 position = vertexAt(firstVertex + leaf[corner]).position;
    low = min(low, position);
    high = max(high, position);
  }
}

// The twin of `quantise` in mesh/bvh.cpp. An unused slot's box is empty.
void quantise(uint address, uint firstChild, uint slots) {
  const float kSlack = 0.02;
  vec3 low = lows[0], high = highs[0];
  [[unroll]] for (int slot = 1; slot < 8; ++slot) {
    low = min(low, lows[slot]);
    high = max(high, highs[slot]);
  }
  vec3 step = max((high - low) / 253.0, 1e-20), origin = low - 0.5 * step;
  uvec4 sides[3] = {uvec4(0), uvec4(0), uvec4(0)};
  [[unroll]] for (int slot = 0; slot < 8; ++slot) {
    uvec3 first = uvec3(clamp((lows[slot] - origin) / step - kSlack, 0.0, 255.0));
    uvec3 last = uvec3(clamp((highs[slot] - origin) / step + (1.0 + kSlack), 0.0, 255.0));
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
      sides[axis][slot / 4] |= first[axis] << 8 * (slot % 4);
      sides[axis][2 + slot / 4] |= last[axis] << 8 * (slot % 4);
    }
  }
  bvh[address] = uvec4(floatBitsToUint(origin), firstChild);
  bvh[address + 1] = uvec4(floatBitsToUint(step), slots);
  [[unroll]] for (int axis = 0; axis < 3; ++axis) bvh[address + 2 + axis] = sides[axis];
}

void main() {
  RefitPart part = parts[gl_WorkGroupID.x];
  if (gl_LocalInvocationIndex >= part.nodeCount) return;
  uint listed = part.firstNode + gl_LocalInvocationIndex, node = bvh[listed / 4][listed % 4];
  uint shift = part.target - part.source, firstChild = bvh[part.source + node].w, slots = bvh[part.source + node + 1].w;
  uint child = firstChild;
  [[unroll]] for (int slot = 0; slot < 8; ++slot) {
    lows[slot] = vec3(kHuge);
    highs[slot] = vec3(-kHuge);
    if (((slots >> (8 + slot)) & 1u) != 0) {
      lows[slot] = uintBitsToFloat(bvh[child + shift].xyz);
      highs[slot] = lows[slot] + 254.0 * uintBitsToFloat(bvh[child + shift + 1].xyz);
      child += kNodeWords;
    } else if (((slots >> (16 + slot)) & 1u) != 0) {
      uvec4 leaf = bvh[child];
      bvh[child++ + shift] = leaf;
      boundLeaf(leaf, part.firstVertex, lows[slot], highs[slot]);
    }
  }
  quantise(part.target + node, firstChild + shift, slots);
}
