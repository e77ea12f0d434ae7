#pragma once

#include "assets/bc/levels.hpp"
#include "assets/texture_source.hpp"
#include "assets/textures/prepared_texture.hpp"
#include "fuzzing.hpp"

namespace sconce::fuzzing {

/// What the GPU would read past.
inline void requireWholeLevels(const TextureData& texture) {
  require(!texture.levels.empty() && texture.levels.size() <= bc::fullLevelCount(texture.size), "the count of levels");
  for (std::size_t level = 0; level < texture.levels.size(); ++level) {
    require(texture.levels[level].size() == bc::levelBytes(texture.format, bc::levelSize(texture.size, level)),
            "the size of a level");
  }
}

/// Decodes an image file, and makes its mip levels and BC blocks as a renderer would. The file's length chooses the use
/// and the device.
inline void exerciseTexture(ByteSpan file) {
  // A few bytes can rightly describe a gigabyte.
  if (const Size size = encodedTextureSize(file); std::int64_t{size.width} * size.height > 128 * 128) return;
  const TextureData texture = decodeTexture(file);
  requireWholeLevels(texture);

  const std::array<TextureMeaning, 4> uses{{{.srgb = true, .plain = true},
                                            {.normals = true},
                                            {.srgb = true, .blended = true},
                                            {.srgb = true, .cutoff = 0.5F, .masked = true}}};
  const bool deviceHasBc = file.size() / uses.size() % 2 == 0;
  const auto accepts = [&](TextureFormat format, bool) { return deviceHasBc || format == TextureFormat::kRgba8; };
  requireSuccess([&] {
    const TextureData prepared = prepareTexture(texture, uses[file.size() % uses.size()], true, accepts).data;
    requireWholeLevels(prepared);
    require(prepared.levels.size() == bc::fullLevelCount(texture.size), "the mip chain is not complete");
  });
}

}  // namespace sconce::fuzzing
