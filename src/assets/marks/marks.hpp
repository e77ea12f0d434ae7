#pragma once

#include <optional>
#include <string>

#include <sconce/decal.hpp>
#include <sconce/fog.hpp>
#include <sconce/light.hpp>
#include <sconce/particles.hpp>

namespace sconce {

class Json;

/// What a node's marks make of it. Lengths are in the file's units.
struct Marks {
  std::optional<LightDesc> light;  ///< The file's own too.
  Flicker flicker;
  std::string pattern;  ///< An image file, or empty.
  std::optional<Fog> fog;
  std::optional<EmitterDesc> emitter;
  std::optional<DecalDesc> decal;
  std::string decalMaterial;  ///< Empty: that of the node's mesh.
  std::string material;       ///< Empty: the file's.
  bool hidden = false;        ///< With all below it.
  bool meshHidden = false, castsShadow = true, shadowOnly = false;
};

/// Whether that text of a node's extras may hold any.
bool mayHaveMarks(std::string_view extras, bool hasLight);

/// `light` is the file's, or null. `name` seeds flicker and particles, which so stay the same in another export. A mark
/// that is out of range throws Error(kBadFile).
Marks readMarks(Json extras, const LightDesc* light, std::string_view name);

}  // namespace sconce
