// The G-buffer's layout: nothing else knows its bits. It holds only what varies over a surface, and the material's
// factors are applied when it is read.
//
//     A.x  base colour 30, final 1, unlit or roughened 1    A.y  normal 24, metallic 8
//     A.z  the triangle's normal 20, bulge 4, occlusion 8   A.w  instance 23, simplified 1, roughness 8
//     B.x  emissive colour                                  B.y  how a deformed surface moved, in pixels, as two halves
//
// B is written only by surfaces that need it. On a simplified surface the bulge has 2 bits, and the stray the other 2.
// read_layers.glsl has the rest of the few materials that have layers.
#ifndef SCONCE_GBUFFER_GLSL
#define SCONCE_GBUFFER_GLSL

#include "render/gpu_scene/motion.glsl"
#include "render/material/surface.glsl"
#include "render/passes/gbuffer/gbuffer_types.h"
#include "render/shading/shading_point.glsl"

layout(binding = kBindingDepth) uniform sampler2D depthImage;
layout(binding = kBindingGBufferA) uniform usampler2D gbufferA;
layout(binding = kBindingGBufferB) uniform usampler2D gbufferB;

// One bit means unlit in a final sample, and roughened in any other.
const uint kTexelFinal = 1u << 30, kTexelUnlit = 1u << 31, kTexelRoughened = kTexelUnlit, kTexelSimplified = kMaxInstances;

// The next power of two, from a quarter of a pixel on; or 0.
uint packBulge(float pixels) { return clamp((floatBitsToInt(pixels) >> 23) - 123, 0, 15); }
float unpackBulge(uint bits) { return bits == 0 ? 0.0 : uintBitsToFloat((bits + 124) << 23); }

// `bulge` is a ShadingPoint's, in pixels.
uvec4 packGBufferA(SurfaceSample sampled, vec3 normal, vec3 faceNormal, float bulge, uint instance) {
  return uvec4(packColor30(sampled.color) | (sampled.final ? kTexelFinal : 0) | (sampled.unlit ? kTexelUnlit : 0) |
                   (sampled.roughened ? kTexelRoughened : 0),
               packDirection24(normal) | packTopByte(sampled.metallic),
               packDirection20(faceNormal) | (packBulge(bulge) << 20) | packTopByte(sampled.occlusion),
               instance | packTopByte(sampled.roughness));
}

// Stores the stray: how many pixels a coarser LOD may be from the full mesh. Not if every ray's offset covers that
// anyway.
uvec4 withStray(uvec4 a, float pixels) {
  if (pixels < 1.0 / 40.0) return a;
  uint bulge = (a.z >> 20) & 15u, coarseBulge = bulge == 0 ? 0 : clamp(bulge / 2, 1, 3);
  uint stray = clamp((floatBitsToInt(pixels) >> 23) - 123, 0, 3);
  return uvec4(a.xy, bitfieldInsert(a.z, coarseBulge | (stray << 2), 20, 4), a.w | kTexelSimplified);
}

uint packEmissive(SurfaceSample sampled) { return sampled.final ? packRadiance(sampled.emissive) : packColor30(sampled.emissive); }

uvec2 packGBufferB(SurfaceSample sampled, vec2 motion) { return uvec2(packEmissive(sampled), packHalf2x16(clamp(motion, -3e4, 3e4))); }

// Where a pixel's surface is, and which way it faces.
struct Receiver {
  vec3 position;  // Relative.
  float distance;
  vec3 normal;      // For shading.
  vec3 faceNormal;  // The triangle's, on the side of the eye.
  float bulge;      // Pixels.
  float stray;      // Pixels from the full mesh, at most.
  uint instance;
};

uint instanceOf(uvec4 a) { return a.w & (kMaxInstances - 1); }

Receiver unpackReceiver(ivec2 pixel, float depth, uvec4 a) {
  float distance = distanceAtDepth(depth);
  uint bits = (a.z >> 20) & 15u;
  bool simplified = (a.w & kTexelSimplified) != 0;
  return Receiver(relativePosition(vec2(pixel) + 0.5, distance), distance, unpackDirection24(a.y), unpackDirection20(a.z),
                  unpackBulge(!simplified ? bits : bits % 4 == 0 ? 0 : 2 * (bits % 4) + 1), simplified ? float(1u << (bits / 4)) / 8.0 : 0.0,
                  instanceOf(a));
}

// It has no offset origin, so no ray may start from it.
ShadingPoint shadingPointOf(Receiver receiver) {
  precise float footprint = pixelFootprint(receiver.distance), bulge = receiver.bulge * footprint;
  return pointOnSurface(receiver.position, footprint, receiver.normal, receiver.faceNormal, bulge, receiver.position);
}

SurfacePoint unpackSurface(uvec4 a, uint emissive) {
  bool final = (a.x & kTexelFinal) != 0;
  SurfaceSample sampled = SurfaceSample(unpackColor30(a.x), final ? unpackRadiance(emissive) : unpackColor30(emissive), unpackTopByte(a.y),
                                        unpackTopByte(a.w), unpackTopByte(a.z), final, final && (a.x & kTexelUnlit) != 0,
                                        !final && (a.x & kTexelRoughened) != 0);
  return applyFactors(sampled, instanceOf(a));
}

// Gives a texel another surface and shading normal, as final.
void repackSurface(inout uvec4 a, out uint emissive, SurfacePoint surface, vec3 normal) {
  a = uvec4(packColor30(surface.color) | kTexelFinal | (surface.unlit ? kTexelUnlit : 0), packDirection24(normal) | packTopByte(surface.metallic), a.z,
            (a.w & 0xFFFFFFu) | packTopByte(surface.roughness));
  emissive = packRadiance(surface.emissive);
}

// 0 where nothing was drawn, and outside the picture.
float depthAt(ivec2 pixel) {
  bool inside = all(lessThan(uvec2(pixel), frame.size));
  return inside ? texelFetch(depthImage, pixel, 0).x : 0.0;
}

// Metres. The far corners of a vast mesh are rounded in the camera's space, which moves all of it.
float roundingOf(uint instance) { return 1.5e-7 * length(instanceAt(instance).halfSize); }

// The origin for a pixel's rays. It is offset back along the view ray, since in a corner the normal may lead through
// the other wall, and by more than the errors of LOD, snapping and floats.
vec3 airBefore(ivec2 pixel, Receiver receiver, uint instance) {
  // Snapping moves an edge by a 256th of a pixel, which is far along a wall that the ray grazes.
  float beside = max(max(depthAt(pixel + ivec2(1, 0)), depthAt(pixel - ivec2(1, 0))), max(depthAt(pixel + ivec2(0, 1)), depthAt(pixel - ivec2(0, 1))));
  float footprint = pixelFootprint(receiver.distance), nearer = beside > 0.0 ? receiver.distance - distanceAtDepth(beside) : 0.0;
  vec3 back = towardsEye(receiver.position);
  float cosine = max(dot(back, receiver.faceNormal), 1e-3);
  float snapping = clamp(max(nearer, footprint / cosine) / 32.0, 0.25 * footprint, 8.0 * footprint);
  snapping += footprint * receiver.stray / max(cosine, 0.05);

  GpuInstance record = instanceAt(instance);
  vec3 origin = abs(vec3(record.rows[0].w, record.rows[1].w, record.rows[2].w) - frame.eye);
  float rounding = 4e-7 * dot(abs(receiver.faceNormal), record.halfSize + abs(record.center - frame.eye) + origin) / max(cosine, 0.05);
  rounding += roundingOf(instance) / max(cosine, 0.05);
  return receiver.position + back * min(snapping + rounding + 1e-6 * length(receiver.position), 0.5 * receiver.distance);
}

// Whether a pixel may show something that a simplified surface's full mesh would hide. That surface is less than a
// pixel off, so it is in this pixel or the next, unless a nearer silhouette covers it.
bool mayBeBuried(ivec2 pixel) {
  uint bits = 0;
  mat3 depths;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    ivec2 other = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(frame.size) - 1);
    depths[i % 3][i / 3] = texelFetch(depthImage, other, 0).x;
    bits |= depths[i % 3][i / 3] > 0.0 ? texelFetch(gbufferA, other, 0).w : 0;
  }
  float own = depths[1][1], bend = max(depths[0][1] + depths[2][1], depths[1][0] + depths[1][2]) - 2.0 * own;
  float depthOfPixel = frame.pixelSize * (frame.orthographic != 0.0 ? -frame.depthScale : own - frame.depthOffset);
  return (bits & kTexelSimplified) != 0 || bend > 8.0 * depthOfPixel;
}

// These are for pixels whose depth is above 0.
Receiver receiverAt(ivec2 pixel, float depth) { return unpackReceiver(pixel, depth, texelFetch(gbufferA, pixel, 0)); }
SurfacePoint surfaceAt(ivec2 pixel) { return unpackSurface(texelFetch(gbufferA, pixel, 0), texelFetch(gbufferB, pixel, 0).x); }

// Where what a pixel shows was in the view's previous frame: in pixels without jitter, and in z its depth. That of a
// deformed surface leaves the deformation out.
vec3 previousPointAndDepth(ivec2 pixel, float depth) {
  vec2 point = vec2(pixel) + 0.5;
  vec4 position = vec4(sideOf(point) + frame.forward, frame.orthographic);  // The sky is a direction.
  bool deformed = false;
  if (depth > 0.0) {
    position = vec4(relativePosition(point, distanceAtDepth(depth)), 1);
    uint instance = instanceOf(texelFetch(gbufferA, pixel, 0)), motion = motionOf(instance);
    deformed = (instances[instance].flags & (kInstanceDeformed | kInstanceEffectCaster)) != 0;
    if (motion != kNone) {
      vec3 local = localPoint(rowsRelativeTo(instances[instance].rows, frame.eye), position.xyz);
      position.xyz = vec4(local, 1) * rowsRelativeTo(motions[motion].rows, frame.eye);
    }
  }
  vec4 clip = frame.previousClipFromRelative * position;
  vec3 before = clip.w > 0.0 ? vec3((clip.xy / clip.w * 0.5 + 0.5) * vec2(frame.size), clip.z / clip.w) : vec3(-1e4);
  if (deformed) before.xy = point - frame.jitter - unpackHalf2x16(texelFetch(gbufferB, pixel, 0).y);
  return before;
}

vec2 previousPoint(ivec2 pixel, float depth) { return previousPointAndDepth(pixel, depth).xy; }

#endif
