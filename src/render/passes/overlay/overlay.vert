#version 460
#include "render/passes/overlay/overlay_types.h"

PUSH(OverlayPush);
READS(kBindingOverlayVertices, FlatVertex flatVertices[]);
layout(binding = kBindingAnchorDepth) uniform sampler2D depthImage;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;
layout(location = 2) flat out float fontUnit;

void main() {
  FlatVertex vertex = flatVertices[gl_VertexIndex];
  ivec2 anchor = ivec2(vertex.anchorPixel & 0xFFFFu, vertex.anchorPixel >> 16);
  bool hidden = texelFetch(depthImage, anchor, 0).x > vertex.anchorDepth;
  gl_Position = vec4(hidden ? vec2(-2) : vertex.position / push.pictureSize * 2.0 - 1.0, 0, 1);
  uv = vertex.uv;
  color = unpackUnorm4x8(vertex.color);
  fontUnit = vertex.fontUnit;
}
