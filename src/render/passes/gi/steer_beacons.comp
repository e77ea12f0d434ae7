#version 460
// A workgroup for each tile of the gather: fits its beacons to the rays that were far brighter than the rest, by
// expectation-maximisation. The brightest ray outside all beacons starts a new one. A firefly, which outshines all
// other rays, is clamped.
#include "render/passes/gi/beacons.glsl"
#include "render/common/random.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(GatherPush);
READS(kBindingCacheWork, CacheWork cacheWork);
WRITES(kBindingNextBeacons, Beacons nextBeacons[]);
layout(binding = kBindingGatherSurfaces) uniform usampler2D surfaces;
layout(binding = kBindingGatherRays) uniform usampler2D rays;
layout(binding = kBindingGatherTarget, rgba32ui) uniform restrict uimage2D samples;

const float kSteps = 65536.0;  // Sums are of integers, so that they do not depend on the threads' order.
const float kFaintShare = 0.02;

shared uint brightest, secondBrightest, total, sampleCount, finder;
shared int moments[kBeaconCount][6];  // Of the light in each: its sum, by the offset, by the square of that; and a count.
shared vec4 found;

// Returns false if it is in none.
bool addToBeacon(Beacons own, vec3 hit, float steps) {
  uint chosen = kNone;
  vec4 sphere = vec4(kHuge);
  [[unroll]] for (uint i = 0; i < kBeaconCount; ++i) {
    if (own.shares[i] > 0.0 && distance(hit, own.spheres[i].xyz) < 1.4 * own.spheres[i].w && own.spheres[i].w < sphere.w) {
      chosen = i;
      sphere = own.spheres[i];
    }
  }
  if (chosen == kNone) return false;
  vec3 offset = (hit - sphere.xyz) / sphere.w;
  float terms[6] = float[](steps, steps * offset.x, steps * offset.y, steps * offset.z, steps * dot(offset, offset), 1.0);
  [[unroll]] for (uint k = 0; k < 6; ++k) atomicAdd(moments[chosen][k], int(round(terms[k])));
  return true;
}

void fit(inout vec4 sphere, inout float share, uint i) {
  float sum = moments[i][0], trust = min(moments[i][5] / 12.0, 0.5);
  share = mix(share, sum / max(total, 1), 0.2);
  if (share < 0.25 * kFaintShare) share = 0.0;
  if (sum <= 0.0) return;
  vec3 mean = vec3(moments[i][1], moments[i][2], moments[i][3]) / sum;
  float spread = sqrt(max(moments[i][4] / sum - trust * dot(mean, mean), 0.0));
  sphere = vec4(sphere.xyz + sphere.w * trust * mean, sphere.w * mix(1.0, clamp(2.1 * spread, 0.4, 1.6), trust));
}

// Replaces the weakest beacon, if the new one is stronger and no beacon covers it already.
void offer(inout Beacons own, vec4 sphere, float share) {
  uint weakest = 0;
  bool known = false;
  [[unroll]] for (uint i = 0; i < kBeaconCount; ++i) {
    if (own.shares[i] < own.shares[weakest]) weakest = i;
    known = known || (own.shares[i] > 0.0 && distance(sphere.xyz, own.spheres[i].xyz) < own.spheres[i].w && own.spheres[i].w < 4.0 * sphere.w);
  }
  if (known || share < max(own.shares[weakest], kFaintShare)) return;
  own.spheres[weakest] = sphere;
  own.shares[weakest] = share;
}

// Copies beacons from a random tile, more often a near one. They fade unless they are useful here too.
void learnFromAnother(inout Beacons own) {
  uint hash = hashOf(ivec2(gl_WorkGroupID.xy), push.round), reach = 1u << (hash % 6);
  uvec2 tile = (gl_WorkGroupID.xy + uvec2(hash >> 8, hash >> 20) % (2 * reach + 1) + 32 * gl_NumWorkGroups.xy - reach) % gl_NumWorkGroups.xy;
  Beacons other = beaconsOf(tile, push.shift);
  [[unroll]] for (uint i = 0; i < kBeaconCount; ++i) offer(own, other.spheres[i], other.shares[i] > 0.1 ? 2.0 * kFaintShare : 0.0);
}

// One of the cache's emitters that look small from `point`, chosen by its light there.
void tryAnEmitter(inout Beacons own, vec3 point) {
  vec4 sphere = vec4(0);
  float least = kHuge;
  for (uint i = 0; i < kListedEmitters; ++i) {
    ListedEmitter emitter = cacheWork.emitters[i];
    float apart = distance(emitter.center, point), key = choiceKey(hashOf(ivec2(gl_WorkGroupID.xy), push.round * kListedEmitters + i), emitter.power / square(apart));
    if (emitter.power > 0.0 && length(emitter.halfSize) < 0.1 * apart && key < least) {
      least = key;
      sphere = vec4(emitter.center + cache.eye, length(emitter.halfSize));
    }
  }
  if (sphere.w > 0.0) offer(own, sphere, 1.5 * kFaintShare);
}

void main() {
  uint thread = gl_LocalInvocationIndex;
  if (thread == 0) brightest = secondBrightest = total = sampleCount = finder = 0;
  if (thread < 6 * kBeaconCount) moments[thread / 6][thread % 6] = 0;
  barrier();
  // A tile at the edge borrows texels from the one before, to have enough.
  ivec2 corner = ivec2(gl_WorkGroupID.xy * kTileSize);
  ivec2 texel = min(corner, max(gatherSize(push.shift) - int(kTileSize), 0)) + ivec2(gl_LocalInvocationID.xy);
  bool inside = all(lessThan(texel, gatherSize(push.shift)));
  texel = min(texel, gatherSize(push.shift) - 1);
  GatherSample own = unpackGatherSample(imageLoad(samples, texel));
  float value = inside ? luminance(own.radiance) : 0.0;
  atomicMax(secondBrightest, min(atomicMax(brightest, floatBitsToUint(value)), floatBitsToUint(value)));
  barrier();
  float unit = max(uintBitsToFloat(brightest), 1e-30) / kSteps;
  atomicAdd(total, uint(value / unit));
  if (inside && own.weight > 0.0) atomicAdd(sampleCount, 1);
  barrier();

  Beacons tile = beaconsOf(gl_WorkGroupID.xy, push.shift);
  GatherRay ray = unpackGatherRay(texelFetch(rays, texel, 0));
  float distance = unpackGatherSurface(texelFetch(surfaces, texel, 0).xy).distance;
  float reach = ray.distance < kHuge ? ray.distance : 1e3 * (distance + cache.nearest);
  vec3 hit = positionOfTexel(texel, push.shift, distance) + ray.direction * reach + cache.eye;
  float mean = unit * total / max(sampleCount, 1), excess = value / unit * saturate(1.0 - 4.0 * mean / max(ray.luminance, 1e-30));
  float limit = 3.0 * max(uintBitsToFloat(secondBrightest), 4.0 * (mean - value / max(sampleCount, 1)));
  if (value > limit && sampleCount >= 32 && all(greaterThanEqual(texel, corner))) {
    float kept = limit / value;
    imageStore(samples, texel, packGatherSample(GatherSample(own.radiance * kept, own.tilt * kept, own.change * kept, 1.0), 0));
  }
  uint bid = excess > 0.0 && !addToBeacon(tile, hit, excess) ? (uint(excess) << 8) | thread : 0;
  atomicMax(finder, bid);
  barrier();
  if (bid != 0 && bid == finder) found = vec4(hit, min(2.0 * ray.emitterRadius, 0.2 * reach));
  barrier();
  if (thread != 0) return;
  [[unroll]] for (uint i = 0; i < kBeaconCount; ++i) fit(tile.spheres[i], tile.shares[i], i);
  if (finder != 0) offer(tile, found, min(0.5 * (finder >> 8) / total, 0.2));
  learnFromAnother(tile);
  tryAnEmitter(tile, positionOfTexel(texel, push.shift, distance));
  nextBeacons[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x] = tile;
}
