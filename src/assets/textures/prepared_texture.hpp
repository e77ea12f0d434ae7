#pragma once

#include <array>
#include <functional>
#include <memory>

#include <sconce/texture_data.hpp>

#include "assets/textures/texture_meaning.hpp"

namespace sconce {

/// Whether the GPU can be given a format, as sRGB or not. It always can kRgba8.
using FormatTest = std::function<bool(TextureFormat, bool)>;

/// What a reader must know of a prepared texture.
struct TexelLayout {
  TextureFormat format = TextureFormat::kRgba8;
  bool packsNormals = false, holdsCoverage = false;  ///< As mip_chain.hpp describes.
  bool opaque = false;                               ///< Then it is the same whatever its alpha is said to mean.
};

/// A texture as the GPU is to hold it.
struct PreparedTexture {
  TextureData data;  ///< With all its levels.
  bool packsNormals = false, holdsCoverage = false, opaque = false;
  // What it was asked to be.
  TextureMeaning meaning = {};
  bool compress = false;

  [[nodiscard]] TexelLayout layout() const { return {data.format, packsNormals, holdsCoverage, opaque}; }
};

/// Whether what was prepared for one meaning will do for another as well.
bool serves(const TextureMeaning& prepared, bool opaque, const TextureMeaning& wanted);

/// An image that was prepared before any renderer saw it: as linear data, and as sRGB. Either may be null.
using PreparedImage = std::array<std::shared_ptr<const PreparedTexture>, 2>;

/// Makes the missing levels. If `compress` and the data allow, takes the smallest format that makes no visible change.
PreparedTexture prepareTexture(TextureData data, TextureMeaning meaning, bool compress, const FormatTest& accepts);

}  // namespace sconce
