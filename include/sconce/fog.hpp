#pragma once

#include <sconce/export.hpp>
#include <sconce/math.hpp>
#include <sconce/node.hpp>

namespace sconce {

/// Either reaches from -1 to 1 along its node's axes, so its scale is half its size.
enum class FogShape { kBox, kSphere };

/// What a volume is filled with. It adds to the fog of the renderer's settings, and takes its anisotropy from there.
struct Fog {
  FogShape shape = FogShape::kBox;
  float density = 0.1F;   ///< Extinction per metre.
  Color albedo = {};      ///< The share of that which is scattered, from 0 to 1.
  float softness = 0.5F;  ///< The share of the way from its edge to its centre over which it thickens, from 0 to 1.
  float noise = 0;        ///< How much the density varies about its mean, from 0 to 1.
  float noiseSize = 2;    ///< Metres from one wisp to the next.
  Vec3 drift = {};        ///< Of the wisps, in metres a second of the scene's time, in world space.

  bool operator==(const Fog&) const = default;
};

/// A box or a ball of fog. Hiding its node hides it.
class SCONCE_API FogVolume : public Spatial {
 public:
  /// The next frame shows a change.
  [[nodiscard]] Fog fog() const;
  void setFog(const Fog& fog) const;

  /// If the node was made for this volume, it goes too, with what is attached to it.
  void remove() const;
};

}  // namespace sconce
