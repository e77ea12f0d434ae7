#include "render/passes/post/look.hpp"

#include <glm/matrix.hpp>

#include "core/convert.hpp"

namespace sconce::render {
namespace {

using glm::mat3;

static_assert(kToneMapperAgx == static_cast<uint>(ToneMapper::kAgx) &&
              kToneMapperAces == static_cast<uint>(ToneMapper::kAces) &&
              kToneMapperNeutral == static_cast<uint>(ToneMapper::kNeutral));

constexpr float kNeutralKelvin = 6500;
constexpr float kFullTint = 0.025F;  // A distance in CIE 1960.

mat3 byRows(const vec3& first, const vec3& second, const vec3& third) {
  return glm::transpose(mat3(first, second, third));
}
mat3 diagonal(const vec3& v) { return {v.x, 0, 0, 0, v.y, 0, 0, 0, v.z}; }

/// The CIE 1960 chromaticity of a black body, by Krystek's approximation.
vec2 blackBody(float t) {
  return {
      (0.860117757F + 1.54118254e-4F * t + 1.28641212e-7F * t * t) / (1 + 8.42420235e-4F * t + 7.08145163e-7F * t * t),
      (0.317398726F + 4.22806245e-5F * t + 4.20481691e-8F * t * t) / (1 - 2.89741816e-5F * t + 1.61456053e-7F * t * t)};
}

/// In XYZ. A tint moves it towards green, square to the line of black bodies; less far where that line nears the
/// edge of all colours.
vec3 whitePoint(float kelvin, float tint) {
  const vec2 warmer = glm::normalize(blackBody(0.95F * kelvin) - blackBody(1.05F * kelvin));
  const float room = std::min(kelvin / kNeutralKelvin, 1.F);
  const vec2 uv = blackBody(kelvin) + vec2(-warmer.y, warmer.x) * (kFullTint * tint * room * room);
  return {1.5F * uv.x / uv.y, 1, (2 - 0.5F * uv.x) / uv.y - 5};
}

/// Bradford's chromatic adaptation, in linear Rec. 709.
mat3 whiteBalance(float kelvin, float tint) {
  if (kelvin == kNeutralKelvin && tint == 0) return mat3(1);
  const mat3 xyzFromRgb = byRows({0.4124F, 0.3576F, 0.1805F}, {0.2126F, 0.7152F, 0.0722F}, {0.0193F, 0.1192F, 0.9505F});
  const mat3 conesFromXyz =
      byRows({0.8951F, 0.2664F, -0.1614F}, {-0.7502F, 1.7135F, 0.0367F}, {0.0389F, -0.0685F, 1.0296F});
  const vec3 gains = (conesFromXyz * whitePoint(kNeutralKelvin, 0)) / (conesFromXyz * whitePoint(kelvin, tint));
  const mat3 conesFromRgb = conesFromXyz * xyzFromRgb;
  return glm::inverse(conesFromRgb) * diagonal(gains) * conesFromRgb;
}

mat3 saturation(float amount) {
  const vec3 luminance(0.2126F, 0.7152F, 0.0722F);
  return mat3(amount) + (1 - amount) * byRows(luminance, luminance, luminance);
}

}  // namespace

Look lookOf(const Settings& settings) {
  const vec3 lift = toGlm(settings.lift), gamma = toGlm(settings.gamma), gain = toGlm(settings.gain);
  return {.bloom = settings.bloom,
          .vignette = settings.vignette,
          .contrast = settings.contrast,
          .toneMapper = static_cast<uint>(settings.toneMapper),
          .colorMatrix = mat4(saturation(settings.saturation) * whiteBalance(settings.whiteBalance, settings.tint)),
          .lift = lift,
          .dither = settings.dither ? 0.98F : 0,
          .gain = gain,
          .shaped = lift != vec3(0) || gamma != vec3(1) || gain != vec3(1),
          .inverseGamma = 1.F / gamma};
}

bool grades(const Look& look) {
  return look.contrast != 1 || look.colorMatrix != mat4(1) || look.shaped != 0 || look.tableSize != 0;
}

}  // namespace sconce::render
