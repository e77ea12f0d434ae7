// Reads the input as an effect, precompiled or as GLSL, as far as Sconce's own code goes: it runs no glslc.

#include <cstring>

#include "assets/text.hpp"
#include "core/checksum.hpp"
#include "effects/effect_package.hpp"
#include "fuzzing.hpp"

void sconce::fuzzing::exercise(std::span<const std::uint8_t> input) {
  std::string text(asText(input));
  if (isEffectPackage(text)) {
    // No mutation would get past the checksum.
    const std::size_t bodyBytes = text.size() - sizeof(std::uint64_t);
    const std::uint64_t checksum = checksumOf(std::string_view(text).substr(0, bodyBytes));
    std::memcpy(&text[bodyBytes], &checksum, sizeof(checksum));
    const EffectPackage package = unpackEffect(text, "effect.sfx");
    requireSuccess([&] { require(unpackEffect(packEffect(package), "") == package, "packing changes the effect"); });
    text = package.text;
  }
  const EffectSource source = parseEffect(text, "effect.glsl");
  require(source.reach >= 0 && (source.reach > 0 || !source.movesVertices), "vertices move with no reach");
  for (const EffectParameter& parameter : source.parameters)
    require(!glm::any(glm::isnan(parameter.initial) || glm::isinf(parameter.initial)), "a default is not finite");
}
