#version 460
// A workgroup for each ball: could anything in it show, or cast a shadow on what does?
#include "render/common/culling.glsl"
#include "render/lights/scene_lights.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/hidden_models/hidden_model_types.h"
#include "render/shadows/page_view.glsl"
#include "render/shadows/reach_map.glsl"
#include "render/shadows/shadow_types.h"

layout(local_size_x = 256) in;
PUSH(TestBallsPush);
READS(kBindingModelBalls, vec4 balls[]);  // World space.
WRITES(kBindingModelVerdicts, uint verdicts[]);
READS(kBindingCounters, Counters counters);
READS(kBindingShadowWork, ShadowWork work);
READS(kBindingPageRequests, uint requests[]);
READS(kBindingPageTable, PageEntry pageTable[]);
READS(kBindingPages, Page pages[]);

#include "render/shadows/page_occlusion.glsl"
#include "render/shadows/page_table.glsl"

shared uint verdict, nearestCover;

ScreenBox screenBoxOf(vec4 ball) { return screenBox(false, ball.xyz - frame.eye, mat3(ball.w)); }

bool withinPicture(ScreenBox box) {
  return box.whole && all(greaterThanEqual(box.first, vec2(0))) && all(lessThan(box.last, vec2(frame.size)));
}

// Each thread looks at one of 16 x 16 cells.
void findNearestCover(ScreenBox box) {
  vec2 share = vec2(gl_LocalInvocationIndex % 16, gl_LocalInvocationIndex / 16) / 15.0;
  uvec2 pixel = min(uvec2(mix(box.first, box.last, share)), frame.size - 1);
  atomicMax(nearestCover, floatBitsToUint(pyramid[pyramidIndex(0, pixel / 4)]));
}

// Widens the box by the parallax that the eye's travel can give the nearest occluder.
bool staysCovered(ScreenBox box) {
  if (nearestCover == 0) return false;
  float slide = ceil(push.eyeTravel / pixelFootprint(distanceAtDepth(uintBitsToFloat(nearestCover))));
  box.first -= slide;
  box.last += slide;
  return withinPicture(box) && occluded(box);
}

bool pageSees(uint request, vec4 ball) {
  uint index = pageOf(pageTable[requests[request]]);
  if (index == kNone) return false;
  PageView view = viewOf(lights[pages[index].light - 1], pages[index].address, pages[index].drawnDepth, 0);
  vec3 center = ball.xyz - view.origin;
  if (view.size != kPageTexels) return withinRange(view, center, vec3(ball.w));
  return sees(view, center, vec3(ball.w)) && !isHidden(view, index, center, vec3(ball.w));
}

// For a light whose shadow may come from rays alone.
bool lightReaches(ViewLight light, vec4 ball) {
  float reach = hasReachMap(light) ? min(light.range, longestReach(light.index)) : light.range;
  return light.shadowPriority > 0.0 && distance(ball.xyz - frame.eye, light.position) <= reach + ball.w;
}

bool mayShadow(vec4 ball) {
  bool found = false;
  for (uint i = gl_LocalInvocationIndex; i < work.requestCount && !found; i += 256) found = pageSees(i, ball);
  uint traced = frame.crowded != 0 || counters.lightsOverShadowBudget > 0 ? counters.viewLights : 0;
  for (uint i = gl_LocalInvocationIndex; i < traced && !found; i += 256) found = lightReaches(viewLightAt(frame.sunCount + i), ball);
  return found;
}

void main() {
  if (gl_LocalInvocationIndex == 0) verdict = nearestCover = 0;
  barrier();
  vec4 ball = balls[gl_WorkGroupID.x];
  ScreenBox box = screenBoxOf(ball);
  if (withinPicture(box)) findNearestCover(box);
  if (kHasShadows && mayShadow(ball)) verdict = kBallMayShadow;
  barrier();
  if (gl_LocalInvocationIndex == 0) verdicts[gl_WorkGroupID.x] = verdict | (staysCovered(box) ? 0 : kBallMayShow);
}
