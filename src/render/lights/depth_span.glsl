// The distances at which a workgroup's square of the picture has surfaces: their range, cut into 32 slices
// (Harada, "A 2.5D Culling for Forward+").
#include "render/common/frame.glsl"

struct DepthSpan {
  float near, far;
  uint slices;
};

shared uint spanNear, spanFar, spanSlices;

uint slicesBetween(DepthSpan span, float near, float far) {
  float scale = 32.0 / max(span.far - span.near, 1e-20);
  uvec2 ends = uvec2(clamp((vec2(near, far) - span.near) * scale, 0.0, 31.0));
  return (kNone << ends.x) & (kNone >> (31 - ends.y));
}

// Every thread calls it, with near > far if it has no surface.
DepthSpan measureSpan(float near, float far) {
  if (gl_LocalInvocationIndex == 0) {
    spanNear = floatBitsToUint(kHuge);
    spanFar = 0;
    spanSlices = 0;
  }
  barrier();
  if (near <= far) {
    atomicMin(spanNear, floatBitsToUint(max(near, 0.0)));
    atomicMax(spanFar, floatBitsToUint(max(far, 0.0)));
  }
  barrier();
  DepthSpan span = DepthSpan(uintBitsToFloat(spanNear), uintBitsToFloat(spanFar), 0);
  if (near <= far) atomicOr(spanSlices, slicesBetween(span, near, far));
  barrier();
  span.slices = spanSlices;
  return span;
}

// Intersects the ray through the square's middle with the sphere, grown by the square's half diagonal at that distance.
// This needs no special case for lights behind the eye or across the near plane. Returns the slices that it touches.
uint slicesTouched(DepthSpan span, vec2 middle, float pixels, vec4 sphere) {
  float farthest = min(span.far, dot(sphere.xyz, frame.forward) + sphere.w);
  float radius = sphere.w + 0.7072 * pixels * frame.pixelSize * spreadAt(max(farthest, 0.0));
  vec3 origin = relativePosition(middle, 0.0), ray = relativePosition(middle, 1.0) - origin;
  float closest = dot(sphere.xyz - origin, ray) / dot(ray, ray);
  vec3 miss = origin + ray * closest - sphere.xyz;
  float inside = square(radius * 1.001) - dot(miss, miss);
  float halfChord = sqrt(max(inside, 0.0) / dot(ray, ray));
  float near = closest - halfChord, far = closest + halfChord;
  return inside > 0.0 && near <= span.far && far >= span.near ? slicesBetween(span, near, far) & span.slices : 0;
}
