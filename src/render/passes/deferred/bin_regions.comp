#version 460
// Lists the lights that may reach each region of the picture.
#include "render/lights/depth_span.glsl"
#include "render/lights/light_types.h"
#include "render/passes/gbuffer/gbuffer.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
READS(kBindingCounters, Counters counters);
WRITES(kBindingLightLists, uint lightLists[]);

#include "render/lights/light_lists.glsl"
#include "render/lights/view_lights.glsl"

shared uint listed;

void main() {
  float nearest = 0.0, farthest = 2.0;  // As depths.
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    float depth = texelFetch(depthImage, ivec2(min(gl_GlobalInvocationID.xy * 4 + uvec2(i % 4, i / 4), frame.size - 1)), 0).x;
    nearest = max(nearest, depth);
    farthest = min(farthest, depth > 0.0 ? depth : 2.0);
  }
  if (gl_LocalInvocationIndex == 0) listed = 0;
  bool empty = nearest == 0.0;
  DepthSpan span = measureSpan(empty ? 1.0 : distanceAtDepth(nearest), empty ? 0.0 : distanceAtDepth(farthest));

  uint start = regionListStart(gl_WorkGroupID.xy), end = frame.sunCount + counters.viewLights;
  vec2 middle = (vec2(gl_WorkGroupID.xy) + 0.5) * kRegionSize;
  for (uint light = frame.sunCount + gl_LocalInvocationIndex; light < end; light += 256) {
    if (!spanTouches(span, middle, kRegionSize, viewLightAt(light).bounds)) continue;
    uint place = atomicAdd(listed, 1) + 1;
    if (place < kRegionListWords) lightLists[start + place] = light;
  }
  barrier();
  if (gl_LocalInvocationIndex == 0) lightLists[start] = listed;
}
