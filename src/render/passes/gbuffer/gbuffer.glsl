// The G-buffer's layout: nothing else knows its bits. It holds only what varies over a surface, and the material's
// factors are applied when it is read.
//
//     A.x  base colour 30, final 1, unlit 1        A.y  normal 24, metallic 8
//     A.z  the triangle's normal 24, occlusion 8   A.w  instance 23, roughness 8
//     B.x  emissive colour                         B.y  how a deformed surface moved, in pixels, as two halves
//
// B is written only by surfaces that need it.
#ifndef SCONCE_GBUFFER_GLSL
#define SCONCE_GBUFFER_GLSL

#include "render/common/frame.glsl"
#include "render/material/surface.glsl"
#include "render/passes/gbuffer/gbuffer_types.h"
#include "render/shading/shading_point.glsl"

layout(binding = kBindingDepth) uniform sampler2D depthImage;
layout(binding = kBindingGBufferA) uniform usampler2D gbufferA;
layout(binding = kBindingGBufferB) uniform usampler2D gbufferB;

const uint kTexelFinal = 1u << 30, kTexelUnlit = 1u << 31;

uvec4 packGBufferA(SurfaceSample sampled, vec3 normal, vec3 faceNormal, uint instance) {
  return uvec4(packColor30(sampled.color) | (sampled.final ? kTexelFinal : 0) | (sampled.unlit ? kTexelUnlit : 0),
               packDirection24(normal) | packTopByte(sampled.metallic),
               packDirection24(faceNormal) | packTopByte(sampled.occlusion), instance | packTopByte(sampled.roughness));
}

uint packEmissive(SurfaceSample sampled) { return sampled.final ? packRadiance(sampled.emissive) : packColor30(sampled.emissive); }

uvec2 packGBufferB(SurfaceSample sampled, vec2 motion) { return uvec2(packEmissive(sampled), packHalf2x16(clamp(motion, -3e4, 3e4))); }

// Where a pixel's surface is, and which way it faces.
struct Receiver {
  vec3 position;  // Relative.
  float distance;
  vec3 normal;      // For shading.
  vec3 faceNormal;  // The triangle's, on the side of the eye.
};

uint instanceOf(uvec4 a) { return a.w & (kMaxInstances - 1); }

Receiver unpackReceiver(ivec2 pixel, float depth, uvec4 a) {
  float distance = distanceAtDepth(depth);
  return Receiver(relativePosition(vec2(pixel) + 0.5, distance), distance, unpackDirection24(a.y), unpackDirection24(a.z));
}

ShadingPoint shadingPointOf(Receiver receiver) {
  return pointOnSurface(receiver.position, pixelFootprint(receiver.distance), receiver.normal, receiver.faceNormal);
}

SurfacePoint unpackSurface(uvec4 a, uint emissive) {
  bool final = (a.x & kTexelFinal) != 0;
  SurfaceSample sampled = SurfaceSample(unpackColor30(a.x), final ? unpackRadiance(emissive) : unpackColor30(emissive), unpackTopByte(a.y),
                                        unpackTopByte(a.w), unpackTopByte(a.z), final, (a.x & kTexelUnlit) != 0);
  return applyFactors(sampled, instanceOf(a));
}

// 0 where nothing was drawn, and outside the picture.
float depthAt(ivec2 pixel) {
  bool inside = all(lessThan(uvec2(pixel), frame.size));
  return inside ? texelFetch(depthImage, pixel, 0).x : 0.0;
}

// These are for pixels whose depth is above 0.
Receiver receiverAt(ivec2 pixel, float depth) { return unpackReceiver(pixel, depth, texelFetch(gbufferA, pixel, 0)); }
SurfacePoint surfaceAt(ivec2 pixel) { return unpackSurface(texelFetch(gbufferA, pixel, 0), texelFetch(gbufferB, pixel, 0).x); }

// Where what a pixel shows was in the view's previous frame, in pixels and without jitter.
vec2 previousPoint(ivec2 pixel, float depth) {
  vec2 point = vec2(pixel) + 0.5;
  vec4 position = vec4(sideOf(point) + frame.forward, frame.orthographic);  // The sky is a direction.
  if (depth > 0.0) {
    position = vec4(relativePosition(point, distanceAtDepth(depth)), 1);
    uint instance = instanceOf(texelFetch(gbufferA, pixel, 0));
    uint flags = instances[instance].flags, motion = flags >> kInstanceMotionShift;
    if ((flags & kInstanceDeformed) != 0) {
      return point - frame.jitter - unpackHalf2x16(texelFetch(gbufferB, pixel, 0).y);
    }
    if (motion < frame.motionCount && motions[motion].instance == instance) {
      vec3 local = localPoint(rowsRelativeTo(instances[instance].rows, frame.eye), position.xyz);
      position.xyz = vec4(local, 1) * rowsRelativeTo(motions[motion].rows, frame.eye);
    }
  }
  vec4 clip = frame.previousClipFromRelative * position;
  return clip.w > 0.0 ? (clip.xy / clip.w * 0.5 + 0.5) * vec2(frame.size) : vec2(-1e4);
}

#endif
