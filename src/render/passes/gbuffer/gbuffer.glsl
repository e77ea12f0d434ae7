// The G-buffer holds only what varies over a surface: the material's factors are applied when it is read.
//
//     x  base colour, 30 bits       y  normal, metallic       z  the triangle's normal, occlusion
//     w  instance, roughness        extras: emissive colour, and how a deformed surface moved (pixels, half floats)
#ifndef SCONCE_GBUFFER_GLSL
#define SCONCE_GBUFFER_GLSL

#include "render/common/frame.glsl"
#include "render/gpu_scene/scene.glsl"

layout(binding = kSlotDepth) uniform sampler2D depthImage;
layout(binding = kSlotGBuffer) uniform usampler2D gbufferA;
layout(binding = kSlotGBufferB) uniform usampler2D gbufferB;

// Enough of a surface to find its lights and shadows.
struct Receiver {
  vec3 position;  // Relative.
  float distance;
  vec3 normal;      // For shading.
  vec3 faceNormal;  // The triangle's, on the side of the eye.
};

struct SurfacePoint {
  uint material;
  bool unlit;
  vec3 color;
  vec3 emissive;
  float metallic, roughness, occlusion;
};

const float kMinRoughness = 0.03;

// 0 where nothing was drawn, and outside the picture.
float depthAt(ivec2 pixel) {
  bool inside = all(lessThan(uvec2(pixel), frame.size));
  return inside ? texelFetch(depthImage, pixel, 0).x : 0.0;
}

uint instanceOf(uvec4 texel) { return texel.w & (kMaxInstances - 1); }

Receiver unpackReceiver(ivec2 pixel, float depth, uvec4 texel) {
  float distance = distanceAtDepth(depth);
  return Receiver(relativePosition(vec2(pixel) + 0.5, distance), distance, unpackDirection24(texel.y),
                  unpackDirection24(texel.z));
}

SurfacePoint unpackSurface(uvec4 texel, uint emissiveTexel) {
  uint instance = instanceOf(texel), material = instances[instance].material, flags = materials[material].flags;
  SurfacePoint surface;
  surface.material = material;
  surface.unlit = (texel.x & kTexelUnlit) != 0 || (instances[instance].flags & kInstanceUnlit) != 0;
  surface.color = unpackColor30(texel.x);
  surface.metallic = unpackTopByte(texel.y);
  surface.roughness = unpackTopByte(texel.w);
  if ((texel.x & kTexelFinal) != 0) {
    surface.emissive = unpackRadiance(emissiveTexel);
  } else {
    surface.unlit = surface.unlit || (flags & kMaterialUnlit) != 0;
    surface.color *= materials[material].baseColor.rgb;
    surface.emissive = materials[material].emissive * ((flags & kMaterialEmissiveMapped) != 0 ? unpackColor30(emissiveTexel) : vec3(1));
    surface.metallic *= materials[material].metallic;
    surface.roughness *= materials[material].roughness;
  }
  surface.roughness = max(surface.roughness, kMinRoughness);
  surface.occlusion = mix(1.0, unpackTopByte(texel.z), materials[material].occlusionStrength);
  return surface;
}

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
