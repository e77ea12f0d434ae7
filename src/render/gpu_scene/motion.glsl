// How instances have moved since the view's previous frame.
#ifndef SCONCE_MOTION_GLSL
#define SCONCE_MOTION_GLSL

#include "render/common/frame.glsl"
#include "render/gpu_scene/scene.glsl"

// Its place among the motions, or kNone if it has stayed.
uint motionOf(uint instance) {
  uint motion = ((instances[instance].flags >> kInstanceMotionShift) - frame.firstMotion) % kMaxInstances;
  return motion < frame.motionCount && motions[motion].instance == instance ? motion : kNone;
}

#endif
