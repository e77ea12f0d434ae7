#pragma once

#include <functional>

#include <sconce/texture_data.hpp>

#include "render/gpu_scene/textures/texture_meaning.hpp"

namespace sconce::render {

/// Whether the GPU can be given a format, as sRGB or not. It always can kRgba8.
using FormatTest = std::function<bool(TextureFormat, bool)>;

/// A texture as the GPU is to hold it.
struct PreparedTexture {
  TextureData data;         ///< With all its levels.
  std::uint32_t flags = 0;  ///< kHandle bits.
  bool opaque = false;      ///< Then it is the same whatever its alpha is said to mean.
};

/// Makes the missing levels. If `compress` and the data allow, takes the smallest format that makes no visible change.
PreparedTexture prepareTexture(TextureData data, TextureMeaning meaning, bool compress, const FormatTest& accepts);

}  // namespace sconce::render
