#version 460
// A thread for each of the view's lights: queues its reach map for tracing if that is out of date.
#include "render/common/frame.glsl"
#include "render/gpu_scene/scene.glsl"
#include "render/shadows/reach_types.h"

layout(local_size_x = 256) in;
PUSH(ReachPush);
READS(kBindingCounters, Counters counters);
WRITES(kBindingViewLights, ViewLight viewLights[]);
WRITES(kBindingReachMaps, uvec4 reachMaps[]);
WRITES(kBindingReachJobs, uint groups[3]; uint jobCount; uint jobs[]);

const float kSmallMove = 0.5;  // Metres.
const float kLargestSource = 0.75;  // A radius. A larger source lights too much that its centre cannot see.

void main() {
  if (gl_GlobalInvocationID.x >= counters.viewLights) return;
  uint slot = frame.sunCount + gl_GlobalInvocationID.x, index = viewLights[slot].index;
  if (viewLights[slot].shadowPriority == 0.0 || viewLights[slot].sourceRadius > kLargestSource || index >= push.mapCount) return;
  uvec4 head = reachMaps[index * (kReachMapWords / 4)];
  if (head.w != lights[index].shadowVersion) {
    uint job = atomicAdd(jobCount, 1);
    if (job >= kMaxReachJobs) return;
    bool keeps = head.w != 0 && distance(uintBitsToFloat(head.xyz), lights[index].position) < kSmallMove;
    jobs[job] = index | (keeps ? kReachJobKeeps : 0);
    atomicMax(groups[1], job + 1);
    reachMaps[index * (kReachMapWords / 4)] = uvec4(floatBitsToUint(lights[index].position), lights[index].shadowVersion);
    reachMaps[index * (kReachMapWords / 4) + kLongestReachWord / 4][kLongestReachWord % 4] = 0;
  }
  viewLights[slot].flags |= kLightHasReachMap;
}
