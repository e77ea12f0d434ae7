#version 460
// samples textures
// Lights each probe as an isotropic scatterer, with a ray for each light. Of very many, the
// faint ones are sampled. One more ray finds whether a wall parts it from its particle.
#include "render/lights/outline.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/particles/probe.glsl"
#include "render/shading/ambient_light.glsl"
#include "render/shading/light_ray.glsl"
#include "render/shadows/reach_map.glsl"

PUSH(SpritePush);
READS(kBindingCounters, Counters counters);

const uint kMaxRays = 32, kSampledRays = 18;
const float kHiddenWeight = 1e-3;

shared uint listLengths[kProbesPerGroup], listed[kProbesPerGroup][kMaxRays];
shared vec4 sums[kProbesPerGroup][kProbeLanes];

// Lux, with no shadows. A probe stands for the air around it, so a lamp that it passes does not flash.
vec3 luxFrom(ViewLight light, Probe probe, bool sun) {
  if (sun) return light.intensity;
  if (!inSphere(light.bounds, probe.position)) return vec3(0);
  LightSample incident = sampleLight(light, probe.position);
  float squareDistance = dot(incident.fromLight, incident.fromLight);
  if (!withinReach(light, incident.fromLight)) return vec3(0);
  return light.intensity * (incident.factor * squareDistance / max(squareDistance, square(0.4 * probe.spacing) + 1e-9));
}

// The square root, so that a floodlight behind a wall does not take all the rays.
float importanceOf(vec3 lux) { return sqrt(dot(lux, vec3(1))); }

// Lists each light with a chance of its importance times `chanceScale`. Returns the importance of this thread's lights.
float listLights(Probe probe, float chanceScale) {
  float total = 0.0;
  for (uint slot = gl_LocalInvocationID.x; slot < frame.sunCount + counters.viewLights; slot += kProbeLanes) {
    ViewLight light = viewLightAt(slot);
    float importance = importanceOf(luxFrom(light, probe, slot < frame.sunCount));
    total += importance;
    if (!(importance * chanceScale > unitOf(hashOf(probe.hash + hashOf(light.index))))) continue;
    uint place = atomicAdd(listLengths[gl_LocalInvocationID.y], 1);
    if (place < kMaxRays) listed[gl_LocalInvocationID.y][place] = slot;
  }
  return total;
}

// Every thread calls it.
vec4 sumOverLanes(vec4 own) {
  barrier();
  sums[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = own;
  barrier();
  vec4 sum = vec4(0);
  [[unroll]] for (uint i = 0; i < kProbeLanes; ++i) sum += sums[gl_LocalInvocationID.y][i];
  return sum;
}

void main() {
  const float kTakesAll = 1e18;
  Probe probe = ownProbe();
  uint lane = gl_LocalInvocationID.x, row = gl_LocalInvocationID.y;
  if (lane == 0) listLengths[row] = 0;
  barrier();
  float margin = probe.spacing / 4096.0, gap = distance(probe.source, probe.position), chanceScale = kTakesAll;
  bool parted = lane == 0 && gap > 1e-4 && !traceVisibility(TracedRay(probe.source, gap, (probe.position - probe.source) / gap, margin), kHitWall);
  vec4 first = sumOverLanes(vec4(probe.lit ? listLights(probe, chanceScale) : 0.0, parted, 0, 0));
  parted = first.y > 0.0;
  bool crowded = listLengths[row] > kMaxRays;
  barrier();
  if (lane == 0 && (crowded || parted)) listLengths[row] = 0;
  barrier();
  if (crowded && !parted) listLights(probe, chanceScale = kSampledRays / first.x);
  barrier();

  vec3 nits = vec3(0);
  for (uint i = lane; i < min(listLengths[row], kMaxRays); i += kProbeLanes) {
    bool sun = kHasSuns && listed[row][i] < frame.sunCount;
    ViewLight light = viewLightAt(listed[row][i]);
    vec3 lux = luxFrom(light, probe, sun);
    lux /= min(importanceOf(lux) * chanceScale, 1.0);
    vec2 part = vec2(unitOf(probe.hash), unitOf(hashOf(probe.hash)));
    nits += lux * shareOfLight(partOf(light, part), probe.position, margin, probe.spacing, sun) / (4.0 * kPi);
  }
  if (probe.lit && push.gathered == 0 && lane < 6) nits += ambientRadiance(sideOfLane(lane), 1.0) / 6.0;
  nits = sumOverLanes(vec4(nits, 0)).rgb;
  if (lane != 0 || probe.number == kNone) return;
  if (push.gathered != 0) nits += probes[probe.number].rgb;
  probes[probe.number] = vec4(parted ? vec3(0) : min(nits, kHuge), (probe.hidden ? kHiddenWeight : 1.0) * (parted ? -1.0 : 1.0));
}
