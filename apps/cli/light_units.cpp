#include "light_units.hpp"

#include <array>
#include <numbers>

namespace sconce::cli {

float candelaOf(const LightDesc& light) {
  if (!isAreaLight(light.type)) return light.intensity;
  return light.intensity * light.size.x *
         (isRound(light.type) ? light.size.x * std::numbers::pi_v<float> / 4 : light.size.y);
}

const char* wordFor(LightType type) {
  return std::array{"point", "spot", "sun", "rectangle", "disc", "tube", "sphere"}.at(static_cast<std::size_t>(type));
}

const char* unitOf(LightType type) {
  return type == LightType::kDirectional ? "lux" : isAreaLight(type) ? "nits" : "cd";
}

}  // namespace sconce::cli
