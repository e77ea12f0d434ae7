#version 460
// Lists the lights that may be shaded exactly in each region of the picture.
#include "render/passes/deferred/faint_regions.glsl"
#include "render/passes/deferred/region_span.glsl"

READS(kBindingCounters, Counters counters);
WRITES(kBindingLightLists, uint lightLists[]);

#include "render/lights/light_lists.glsl"
#include "render/lights/view_lights.glsl"

shared uint listed;

void main() {
  if (gl_LocalInvocationIndex == 0) listed = 0;
  ivec2 shown;
  DepthSpan span = measureRegion(shown);
  float faintBelow = minFaintBelow(ivec2(gl_WorkGroupID.xy));
  uint start = regionListStart(gl_WorkGroupID.xy), end = frame.sunCount + counters.viewLights;
  for (uint light = frame.sunCount + gl_LocalInvocationIndex; light < end; light += 256) {
    if (!mayLightSpan(span, regionMiddle(), kRegionSize, viewLightAt(light), faintBelow)) continue;
    uint place = atomicAdd(listed, 1) + 1;
    if (place < kRegionListWords) lightLists[start + place] = light;
  }
  barrier();
  if (gl_LocalInvocationIndex == 0) lightLists[start] = listed;
}
