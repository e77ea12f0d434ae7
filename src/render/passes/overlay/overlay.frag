#version 460
// Blends display-encoded colours, as GUI libraries expect.
#include "render/passes/overlay/overlay_types.h"

layout(binding = kBindingOverlayImage) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 2) flat in float fontUnit;
layout(location = 0) out vec4 premultiplied;

const float kStrokeRadius = 0.55, kRimRadius = 1.2, kRimAlpha = 0.7;

void main() {
  vec4 texel = textureLod(image, uv, 0);
  if (fontUnit == 0.0) {
    premultiplied = vec4(texel.rgb * color.rgb, 1) * texel.a * color.a;
    return;
  }
  vec2 inside = clamp((vec2(kStrokeRadius, kRimRadius) - texel.r * kFontReach) * fontUnit + 0.5, 0.0, 1.0);
  premultiplied = vec4(color.rgb * inside.x, mix(inside.y * kRimAlpha, 1.0, inside.x)) * color.a;
}
