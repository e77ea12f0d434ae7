#version 460
// samples textures
// Gives each probe the sky and bounce light from its six sides.
#include "render/gi/air_light.glsl"
#include "render/passes/particles/probe.glsl"

shared vec4 sides[kProbesPerGroup][kProbeLanes];

void main() {
  Probe probe = ownProbe();
  uint lane = gl_LocalInvocationID.x, row = gl_LocalInvocationID.y, hash = hashOf(probe.hash + lane);
  vec3 nits = vec3(-1), random = vec3(unitOf(hash), unitOf(hashOf(hash)), unitOf(hashOf(hash + 1)));
  if (probe.lit && lane < 6) nits = cachedLightInTheAir(probe.position, dot(probe.position, frame.forward) - frame.nearPlane, sideOfLane(lane), random);
  sides[row][lane] = nits.r >= 0.0 ? vec4(nits, 1) : vec4(0);
  barrier();
  if (lane != 0 || probe.number == kNone) return;
  vec4 sum = vec4(0);
  [[unroll]] for (uint i = 0; i < 6; ++i) sum += sides[row][i];
  probes[probe.number] = sum / max(sum.w, 1.0);
}
