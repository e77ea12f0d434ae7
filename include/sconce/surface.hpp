#pragma once

#include <limits>
#include <optional>

#include <sconce/math.hpp>

namespace sconce {

/// What a surface's alpha does.
enum class AlphaMode {
  kOpaque,    ///< Nothing.
  kMask,      ///< Alpha test, in the picture and in shadows: no surface where alpha is below the cutoff.
  kBlend,     ///< Covers what is behind by its alpha, and dims the light through it by as much.
  kAdditive,  ///< Adds its light, times alpha, to what is behind. Casts no shadow.
};

/// The numbers of a glTF metallic-roughness material. Textures multiply them. Each is from 0 to 1, unless it
/// has a unit or says otherwise.
struct Surface {
  Color baseColor = {};
  float alpha = 1;
  float metallic = 0;
  float roughness = 0.5F;
  Color emissive{0, 0, 0};      ///< Nits: glTF's emissive factor times its strength.
  float normalScale = 1;        ///< Scales the normal map's slopes; any number.
  float occlusionStrength = 1;  ///< How much of the occlusion texture is applied.
  AlphaMode alphaMode = AlphaMode::kOpaque;
  float alphaCutoff = 0.5F;  ///< For AlphaMode::kMask.
  bool doubleSided = false;  ///< Otherwise the camera does not see back faces.
  bool unlit = false;        ///< Shows the base colour, whatever the lights and the exposure.

  float ior = 1.5F;          ///< The index of refraction: at least 1, or 0 for a reflectance of 1 at every angle.
  float specular = 1;        ///< Scales a dielectric's reflection.
  Color specularColor = {};  ///< Tints it.

  float transmission = 0;       ///< Above 0 the material is glass, and tints the light that passes through it.
  float thickness = 0;          ///< In the mesh's units. 0 is a thin wall, which bends nothing.
  Color attenuationColor = {};  ///< What white light becomes after `attenuationDistance` metres inside.
  float attenuationDistance = std::numeric_limits<float>::infinity();
  float dispersion = 0;          ///< 20 divided by the Abbe number; may pass 1.
  float refractionStrength = 1;  ///< Scales how far glass shifts what is behind it; 1 is physical, and more is allowed.

  float clearcoat = 0;  ///< A clear layer on top, such as varnish.
  float clearcoatRoughness = 0;
  Color sheenColor{0, 0, 0};  ///< The glow of cloth at grazing angles; black is none.
  float sheenRoughness = 0;
  float clearcoatNormalScale = 1;  ///< Scales the slopes of the coat's own normal map; any number.

  float anisotropy = 0;          ///< Stretches highlights along the mesh's tangent, as on brushed metal.
  float anisotropyRotation = 0;  ///< Radians from the tangent towards the bitangent.

  float iridescence = 0;        ///< How much of the surface a thin film covers, such as oil or soap.
  float iridescenceIor = 1.3F;  ///< The film's index of refraction: at least 1.
  /// Nanometres, where the thickness texture is 0 and where it is 1. With no texture the second counts.
  float iridescenceThicknessMin = 100, iridescenceThicknessMax = 400;

  /// The share of the diffuse light that leaves by the other side, as through a leaf or a lampshade. It crosses one
  /// sheet, or `thickness` if the mesh has two. The surface still casts a whole shadow.
  float diffuseTransmission = 0;
  Color diffuseTransmissionColor = {};  ///< Takes the place of the base colour for that share.

  bool operator==(const Surface&) const = default;
};

/// What a texture is used for, with glTF's channels. Emissive images and those of colours are sRGB, the rest linear.
enum class TextureSlot {
  kBaseColor,
  kMetallicRoughness,
  kNormal,
  kOcclusion,
  kEmissive,
  kTransmission,
  kThickness,
  kSpecular,  ///< Alpha.
  kSpecularColor,
  kClearcoat,           ///< Red.
  kClearcoatRoughness,  ///< Green.
  kClearcoatNormal,
  kSheenColor,
  kSheenRoughness,        ///< Alpha.
  kAnisotropy,            ///< Red and green are a direction, as in a normal map, and blue is the strength.
  kIridescence,           ///< Red.
  kIridescenceThickness,  ///< Green.
  kDiffuseTransmission,   ///< Alpha.
  kDiffuseTransmissionColor,
};

/// What a texture shows outside 0 to 1.
enum class Wrap { kRepeat, kClamp, kMirror };
/// How it is read between texels.
enum class Filter { kLinear, kNearest };

/// How a material reads one of its textures.
struct Sampling {
  Wrap wrapU = Wrap::kRepeat, wrapV = Wrap::kRepeat;
  Filter magnify = Filter::kLinear, minify = Filter::kLinear;
  bool mipmaps = true;  ///< Off: a far texture is read at its full size, and shimmers.
  int uvSet = 0;        ///< 0 or 1.
  /// Coordinates are scaled, rotated, then offset, as in KHR_texture_transform.
  Vec2 offset = {};
  float rotation = 0;  ///< Radians.
  Vec2 scale{1, 1};
  std::optional<Filter> mipFilter = {};  ///< Between two mip levels. If empty, it is `minify`.

  bool operator==(const Sampling&) const = default;
};

}  // namespace sconce
