// For compute shaders that project several points. If they read the matrix as a uniform, lavapipe takes it for a
// constant, and compiles them again in each frame.
#ifndef SCONCE_CLIP_POSITION_GLSL
#define SCONCE_CLIP_POSITION_GLSL

#include "render/common/frame.glsl"
#include "render/common/software.glsl"

FETCHES(kBindingFrame, frameTexels);

mat4 clipMatrix(bool asLastFrame) {
  mat4 matrix;
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    matrix[i] = kSoftware ? fetchFloats(frameTexels, asLastFrame ? 4 + i : i) : asLastFrame ? frame.previousClipFromRelative[i] : frame.clipFromRelative[i];
  }
  return matrix;
}

// `position` is relative.
vec4 clipPosition(vec3 position) {
  precise vec4 clip = clipMatrix(false) * vec4(position, 1);
  return clip;
}

#endif
