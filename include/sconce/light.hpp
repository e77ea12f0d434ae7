#pragma once

#include <cstdint>

#include <sconce/export.hpp>
#include <sconce/light_desc.hpp>
#include <sconce/node.hpp>
#include <sconce/resources.hpp>

namespace sconce {

/// Dims a light and brings it back in a smooth wave, which is at its brightest when the scene's time is 0.
struct Pulse {
  float depth = 0;      ///< The share of the light that is gone at the dimmest, from 0 (no pulse) to 1.
  float frequency = 1;  ///< Waves a second.
  float phase = 0;      ///< A head start, in waves.
  bool operator==(const Pulse&) const = default;
};

/// Dims a light by smooth noise, like a flame. It depends on the seed and the scene's time alone.
struct Flicker {
  float depth = 0;         ///< The largest share of the light that can be gone, from 0 (no flicker) to 1.
  float frequency = 8;     ///< Roughly, changes a second.
  std::uint32_t seed = 0;  ///< Give each flame its own.
  bool operator==(const Flicker&) const = default;
};

/// A point, spot, directional or area light. The next frame shows any edit. Units are those of LightDesc.
class SCONCE_API Light : public Spatial {
 public:
  /// All that was set, with the colour as far as it has faded.
  [[nodiscard]] LightDesc desc() const;
  /// It never changes.
  [[nodiscard]] LightType type() const;

  /// As far as it has faded.
  [[nodiscard]] Color color() const;
  /// Ends any fade.
  void setColor(Color color) const;
  /// Goes evenly from the present colour to another.
  void fadeTo(Color color, float seconds) const;

  /// Candela, lux or nits. As it was set, without pulse and flicker.
  [[nodiscard]] float intensity() const;
  void setIntensity(float intensity) const;
  /// With pulse and flicker, at the scene's time.
  [[nodiscard]] float currentIntensity() const;

  /// The range in force, in metres.
  [[nodiscard]] float range() const;
  /// 0 lets the range follow from the intensity and the scene's light cutoff.
  void setRange(float metres) const;

  /// Half angles in radians, 0 <= inner <= outer <= pi / 2. Only a spot light uses them.
  void setCone(float inner, float outer) const;

  /// A light that is not enabled, or whose node is hidden, gives no light.
  [[nodiscard]] bool enabled() const;
  void setEnabled(bool enabled) const;

  /// Without a shadow it shines through walls.
  [[nodiscard]] bool castsShadow() const;
  void setCastsShadow(bool castsShadow) const;
  /// Scales the resolution that the shadow asks for. Above 0.
  void setShadowPriority(float priority) const;
  /// Metres, or radians for a directional light. It widens penumbrae and highlights. An area light does without.
  void setSourceRadius(float radius) const;
  /// Only an area light uses it. Its nits stay, so a larger one gives more light.
  void setSize(Vec2 metres) const;

  /// It lights the instances that a camera sees on one of these layers. Without kWorldLayer it does not bounce, and
  /// lights neither fog nor what mirrors show. All layers at first.
  [[nodiscard]] LayerMask layers() const;
  void setLayers(LayerMask layers) const;

  /// Scales its light in fog, and not on surfaces.
  void setFogScale(float scale) const;

  /// A colour texture that a spot projects, as a square around its outer cone with +Y at the top, or that a point light
  /// wraps around itself, as a panorama with -Z in the middle. Other lights refuse one. An empty handle takes it off.
  [[nodiscard]] Texture pattern() const;
  void setPattern(const Texture& texture) const;

  /// The two multiply. A depth of 0 ends either.
  [[nodiscard]] Pulse pulse() const;
  void setPulse(const Pulse& pulse) const;
  [[nodiscard]] Flicker flicker() const;
  void setFlicker(const Flicker& flicker) const;

  /// If the node was made for this light, it goes too, with what is attached to it.
  void remove() const;
};

}  // namespace sconce
