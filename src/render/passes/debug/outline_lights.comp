#version 460
// For each light that reaches a pixel: its bounds on the screen, or the cube faces of its shadow that were just drawn.
#include "render/passes/debug/line_canvas.glsl"
#include "render/lights/view_lights.glsl"
#include "render/shadows/page_space.glsl"

layout(local_size_x = 64) in;
PUSH(DebugPush);
READS(kBindingCounters, Counters counters);
READS(kBindingLightsReached, uint lightsReached[]);
READS(kBindingLightShadows, LightShadow lightShadows[]);

const float kFaceMetres = 0.3;

// Where the two tangents to a circle cross the plane at a distance of 1.
vec2 extentOf(float side, float distance, float radius) {
  if (frame.orthographic != 0.0) return side + vec2(-radius, radius);
  if (distance <= radius) return vec2(-1e6, 1e6);
  float tangent = sqrt(side * side + distance * distance - radius * radius);
  return (side * tangent + vec2(-radius, radius) * distance) / (distance * tangent + vec2(radius, -radius) * side);
}

vec2 cornerOf(uint i) { return vec2(((i + 1) >> 1) & 1u, (i >> 1) & 1u); }

void outlineBounds(ViewLight light, uint thread) {
  vec3 center = light.bounds.xyz;
  float distance = dot(center, frame.forward);
  vec2 x = extentOf(dot(center, frame.sidePerX) / frame.pixelSize, distance, light.bounds.w);
  vec2 y = extentOf(dot(center, frame.sidePerY) / frame.pixelSize, distance, light.bounds.w);
  vec2 size = vec2(frame.size);
  vec4 box = clamp(vec4(x[0], y[0], x[1], y[1]) / frame.pixelSize + 0.5 * size.xyxy, vec4(0.5), size.xyxy - 0.5);
  uint color = packUnorm4x8(vec4(sqrt(light.intensity / max(largest(light.intensity), 1e-20)), 1));
  drawScreenLine(vec3(mix(box.xy, box.zw, cornerOf(thread % 4)), 0), vec3(mix(box.xy, box.zw, cornerOf(thread % 4 + 1)), 0),
                 Pen(color, 1.5, true, thread / 4, gl_WorkGroupSize.x / 4));
}

// A thread for each of the eight edges of each face's pyramid.
void outlineRedraws(ViewLight light, uint faces, uint thread) {
  int face = int(thread / 8);
  if (face >= 6 || ((faces >> face) & 1u) == 0) return;
  mat3 toWorld = transpose(mat3(toFace(vec3(1, 0, 0), face), toFace(vec3(0, 1, 0), face), toFace(vec3(0, 0, 1), face)));
  vec3 from = vec3(cornerOf(thread) * 2.0 - 1.0, 1), to = thread % 8 < 4 ? vec3(0) : vec3(cornerOf(thread + 1) * 2.0 - 1.0, 1);
  drawLine(light.position + toWorld * from * kFaceMetres, light.position + toWorld * to * kFaceMetres,
           Pen(0xFF0000FFu, 2.0, true, 0, 1));
}

uint facesDrawnFor(uint light) {
  return light != kNone && lightShadows[light].fittedInFrame == frame.number ? lightShadows[light].facesDrawn : 0;
}

void main() {
  for (uint i = gl_WorkGroupID.x; i < counters.viewLights; i += gl_NumWorkGroups.x) {
    uint slot = frame.sunCount + i;
    if (push.choice != 0) outlineRedraws(viewLightAt(slot), facesDrawnFor(viewLightAt(slot).index), gl_LocalInvocationIndex);
    else if (lightsReached[slot] != 0) outlineBounds(viewLightAt(slot), gl_LocalInvocationIndex);
  }
}
