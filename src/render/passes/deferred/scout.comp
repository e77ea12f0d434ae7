#version 460
// samples textures
// Looks for beams that are too narrow for the reach maps. A thread takes a pixel and a light whose map does not reach
// it, chosen by brightness, and widens that light's map if a ray gets there after all.
#define WRITES_REACH_MAPS
#include "render/common/random.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/deferred_types.h"
#include "render/passes/gbuffer/read_layers.glsl"
#include "render/shading/pass_through.glsl"
#include "render/shadows/shadow_ray.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(FaintPush);
READS(kBindingCounters, Counters counters);

const uint kCandidates = 32;

void main() {
  uint random = hashOf(ivec2(gl_GlobalInvocationID.xy), push.seed + (gl_WorkGroupID.z << 20));
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy * 8 + (uvec2(random, random >> 3) & 7u));
  float depth = depthAt(pixel);
  if (depth == 0.0 || counters.viewLights == 0) return;
  uvec4 texel = texelFetch(gbufferA, pixel, 0);
  Receiver receiver = unpackReceiver(pixel, depth, texel);
  ShadingPoint point = layeredPointOf(receiver);

  uint chosen = kNone, tried = 0;
  float least = kHuge;
  do {
    uint slot = frame.sunCount + (random = hashOf(random)) % counters.viewLights;
    ViewLight light = viewLightAt(slot);
    LightSample incident = sampleLight(light, point.position);
    float lux = luxOf(light, incident) * faceCosine(incident, point) * (comesThrough(incident, point) ? -1.0 : 1.0);
    float key = choiceKey(hashOf(~random), lux);
    if (lux > 0.0 && key < least && !withinReach(light, incident.fromLight)) {
      least = key;
      chosen = slot;
    }
  } while (++tried < kCandidates);
  if (chosen == kNone) return;

  vec3 air = airBefore(pixel, receiver, instanceOf(texel)), toLight = viewLightAt(chosen).position - air;
  letRaysThrough(sampleLight(viewLightAt(chosen), point.position), point, air);
  if (traceVisibility(rayToLight(viewLightAt(chosen), air, point.footprint / 256.0, false), kHitStaticCaster)) {
    widenReach(viewLightAt(chosen).index, -toLight);
  }
}
