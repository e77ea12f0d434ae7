#version 460
// samples textures
// A workgroup for each face of a reach map. A cell takes the longest of the 3 x 3 rays around it.
#include "render/shadows/reach_cells.glsl"
#include "render/tracing/trace.glsl"

layout(local_size_x = 256) in;
READS(kBindingReachJobs, uint groups[3]; uint jobCount; uint jobs[]);
WRITES(kBindingReachMaps, uint reachMaps[]);

shared uint reaches[kReachCells + 2][kReachCells + 2];

void main() {
  if (inOtherSlice()) return;
  uint thread = gl_LocalInvocationIndex, job = jobs[gl_WorkGroupID.y], light = job & ~kReachJobKeeps;
  int face = int(gl_WorkGroupID.x);
  uvec2 place = compactOrder(thread);
  vec3 inFace = normalize(vec3((vec2(place) - 0.5) * (2.0 / kReachCells) - 1.0, 1));
  vec3 direction = inFace * mat3(toFace(vec3(1, 0, 0), face), toFace(vec3(0, 1, 0), face), toFace(vec3(0, 0, 1), face));
  // As a shadow ray does, it passes a surface that the light lies on.
  float start = 1e-4 + 1e-6 * length(lights[light].position - frame.eye);
  if ((lights[light].flags & kLightArea) != 0) start += 1.2 * lights[light].sourceRadius + 0.1;  // Past its own mesh.
  TracedRay ray = TracedRay(lights[light].position - frame.eye + direction * start, lights[light].shadowRange, direction, min(start / 4.0, 1e-3));
  TracedHit hit = traceRay(ray, kHitStaticCaster);
  reaches[place.y][place.x] = hit.instance == kNone ? 255 : packReachSquared(square(1.03 * (start + hit.distance)));
  barrier();

  if (thread >= kReachFaceWords) return;
  uint word = light * kReachMapWords + kReachHeadWords + face * kReachFaceWords + thread, bytes = 0, longest = 0;
  // What scout rays have added to the old map decays slowly as the light moves.
  uint old = (job & kReachJobKeeps) != 0 ? reachMaps[word] : 0, fade = frame.number % 2;
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    uint cell = 4 * thread + i, before = (old >> (8 * i)) & 0xFFu, reach = max(min(before, 200), 1) - fade;
    [[unroll]] for (uint k = 0; k < 9; ++k) reach = max(reach, reaches[cell / kReachCells + k / 3][cell % kReachCells + k % 3]);
    bytes |= reach << (8 * i);
    longest = max(longest, reach);
  }
  atomicMax(reachMaps[light * kReachMapWords + kLongestReachWord], longest);
  reachMaps[word] = bytes;
}
