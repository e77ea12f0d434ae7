// What an effect can use. This is public: docs/effects.md describes it, and it may grow but not change.
// Positions and directions are in world space unless they are called local.
#extension GL_EXT_control_flow_attributes : require

struct Vertex {
  vec3 position;
  vec3 localPosition;
  vec3 normal;
  vec2 uv;
  vec3 offset;  // Set this, in metres.
};

struct Surface {
  vec3 position;
  vec3 localPosition;
  vec3 view;  // Towards the eye, or in a shadow towards the light.
  vec2 uv;
  // These may be changed.
  vec3 normal;
  vec3 color;
  float alpha;
  float metallic;
  float roughness;
  vec3 emissive;  // Nits.
  bool unlit;
  bool discarded;
};

struct Forward {
  vec3 position;
  vec3 localPosition;
  vec3 view;
  vec2 uv;
  vec3 normal;
  float distance;  // Metres along the camera's axis.
  // These may be changed. They start as the material has them, glass included.
  vec3 color;    // Nits that the surface adds: its lit colour.
  vec3 through;  // The share of what is behind that shows.
  vec2 shift;    // Where that is looked for, in heights of the picture, with y down.
  float blur;    // Likewise.
  float unlit;   // From 0 to 1: how far `color` is shown as it is, whatever the exposure.
};

struct EffectTexture {
  uvec4 place;  // Its handles: as linear data, and as sRGB.
};

float time;  // The scene's, in seconds.
bool hull;   // In the second draw that `#pragma hull` asks for.

vec4 texture(EffectTexture map, vec2 uv);
vec4 colorTexture(EffectTexture map, vec2 uv);
vec4 textureLod(EffectTexture map, vec2 uv, float lod);
vec4 colorTextureLod(EffectTexture map, vec2 uv, float lod);
vec3 sceneBehind(vec2 shift);
float distanceBehind(vec2 shift);

uvec4 effectValue(uint index);
void differentiate(vec4 value, out vec4 perX, out vec4 perY);

// GLSL has derivatives in fragment shaders alone. effect_derivatives.glsl supplies them elsewhere.
#ifndef EFFECT_IN_FRAGMENT
#define DERIVATIVES(Type, widened) \
  Type derivativeInX(Type v) { vec4 x, y; differentiate(widened, x, y); return Type(x); } \
  Type derivativeInY(Type v) { vec4 x, y; differentiate(widened, x, y); return Type(y); } \
  Type derivativeWidth(Type v) { vec4 x, y; differentiate(widened, x, y); return Type(abs(x) + abs(y)); }
DERIVATIVES(float, vec4(v))
DERIVATIVES(vec2, v.xyxy)
DERIVATIVES(vec3, v.xyzz)
DERIVATIVES(vec4, v)
#undef DERIVATIVES
#define dFdx derivativeInX
#define dFdxFine derivativeInX
#define dFdxCoarse derivativeInX
#define dFdy derivativeInY
#define dFdyFine derivativeInY
#define dFdyCoarse derivativeInY
#define fwidth derivativeWidth
#define fwidthFine derivativeWidth
#define fwidthCoarse derivativeWidth
#endif
