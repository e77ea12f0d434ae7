#pragma once

#include <limits>

#include <sconce/export.hpp>
#include <sconce/layers.hpp>
#include <sconce/node.hpp>

namespace sconce {

/// How a decal lays its material on what is in its box.
struct DecalDesc {
  float opacity = 1;               ///< Times the material's alpha, from 0 to 1.
  int order = 0;                   ///< A higher one lies on top. Among equals the newer does.
  LayerMask layers = kWorldLayer;  ///< It marks the instances that are on any of these.

  /// How much of each it replaces, from 0 to 1. The metallic factor goes with the roughness.
  float color = 1, normal = 1, roughness = 1, emission = 1;

  bool wraps = true;  ///< It folds round corners. Otherwise it is a plain projection, which stretches.
  /// Radians between a surface's normal and the box's +Z, over which it fades out.
  float fadeStart = 1.75F, fadeEnd = 2.1F;

  /// Seconds of the scene's time after which it is removed. It fades out over the last `fadeSeconds` of them.
  float lifetime = std::numeric_limits<float>::infinity();
  float fadeSeconds = 1;

  bool operator==(const DecalDesc&) const = default;
};

/// A box that projects a material along its -Z. It reaches from -1 to 1 along its node's axes, so its scale is half its
/// size. Put its centre on the surface. Hiding its node hides it.
class SCONCE_API Decal : public Spatial {
 public:
  /// Its age goes on through a change.
  [[nodiscard]] DecalDesc desc() const;
  void setDesc(const DecalDesc& desc) const;

  [[nodiscard]] Material material() const;
  void setMaterial(const Material& material) const;

  /// Its node goes too, with what is attached to it.
  void remove() const;
};

}  // namespace sconce
