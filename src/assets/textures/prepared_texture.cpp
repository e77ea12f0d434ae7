#include "assets/textures/prepared_texture.hpp"

#include <algorithm>
#include <cmath>

#include "assets/bc/levels.hpp"
#include "assets/bc/visible_loss.hpp"
#include "assets/textures/mip_chain.hpp"

namespace sconce {
namespace {

bool isOpaque(const Bytes& rgba) {
  uint8_t all = 255;
  for (std::size_t i = 3; i < rgba.size(); i += 4) all &= rgba[i];
  return all == 255;
}

void decodeLevels(TextureData& data) {
  for (std::size_t level = 0; level < data.levels.size(); ++level)
    data.levels[level] = bc::decodeLevel(data.format, bc::levelSize(data.size, level), data.levels[level]);
  data.format = TextureFormat::kRgba8;
}

void encodeLevels(TextureFormat format, std::size_t first, TextureData& data) {
  for (std::size_t level = first; level < data.levels.size(); ++level)
    data.levels[level] = bc::encodeLevel(format, bc::levelSize(data.size, level), data.levels[level]);
  data.format = format;
}

/// A packed normal's y and spread share a block's endpoints. With one spread for each block, y gets all the precision.
void averageSpreadInBlocks(TextureData& data) {
  for (std::size_t level = 1; level < data.levels.size(); ++level) {
    const Size size = bc::levelSize(data.size, level), blocks = bc::blocksOf(size);
    for (int i = 0; i < blocks.width * blocks.height; ++i) {
      bc::Block block = bc::blockAt(data.levels[level], size, i % blocks.width, i / blocks.width);
      int squares = 0;
      for (const bc::Texel& texel : block) squares += texel.b * texel.b;
      const auto spread = static_cast<uint8_t>(std::lround(std::sqrt(static_cast<float>(squares) / 16)));
      for (bc::Texel& texel : block) texel.b = spread;
      bc::placeBlock(block, i % blocks.width, i / blocks.width, size, data.levels[level]);
    }
  }
}

PreparedTexture completeRgba(TextureData data, TextureMeaning meaning) {
  const bool opaque = std::ranges::all_of(data.levels, isOpaque);
  if (opaque) {
    meaning.blended = false;
    meaning.cutoff.reset();
  }
  completeMipChain(data.size, meaning, data.levels);
  return {std::move(data), meaning.onlyNormals(), !meaning.onlyNormals() && meaning.cutoff, opaque};
}

/// The given levels are not changed, so a mask's levels hold coverage only if all but the first are made here.
PreparedTexture completeBlocks(TextureData data, TextureMeaning meaning) {
  const TextureFormat format = data.format;
  const bool packsNormals = meaning.onlyNormals() && format == TextureFormat::kBc5;
  if (data.levels.size() == bc::fullLevelCount(data.size)) return {std::move(data), packsNormals};

  meaning.include({.plain = meaning.normals, .blended = meaning.cutoff && data.levels.size() > 1});
  std::vector<Bytes> given = data.levels;
  decodeLevels(data);
  PreparedTexture prepared = completeRgba(std::move(data), meaning);
  encodeLevels(format, given.size(), prepared.data);
  std::ranges::move(given, prepared.data.levels.begin());
  prepared.packsNormals = prepared.packsNormals || packsNormals;
  return prepared;
}

PreparedTexture completeAny(TextureData data, TextureMeaning meaning, bool compress, const FormatTest& accepts) {
  if (data.format != TextureFormat::kRgba8) {
    const bool whole = data.levels.size() == bc::fullLevelCount(data.size);
    if (accepts(data.format, meaning.srgb) && (whole || bc::canEncode(data.format)))
      return completeBlocks(std::move(data), meaning);
    decodeLevels(data);
  }

  // Smaller ones save next to nothing, and are often palettes.
  constexpr std::size_t kMinCompressedBytes = std::size_t{4} * 128 * 64;
  compress = compress && data.compress && !meaning.nearest && data.levels[0].size() >= kMinCompressedBytes;
  PreparedTexture prepared = completeRgba(std::move(data), meaning);
  if (compress && meaning.onlyNormals()) averageSpreadInBlocks(prepared.data);
  const bool needsAlpha = !prepared.opaque || meaning.onlyNormals();
  for (const TextureFormat format : {needsAlpha ? TextureFormat::kBc3 : TextureFormat::kBc1, TextureFormat::kBc7}) {
    if (!compress || !accepts(format, meaning.srgb) || bc::losesVisibly(format, prepared.data)) continue;
    encodeLevels(format, 0, prepared.data);
    break;
  }
  return prepared;
}

}  // namespace

PreparedTexture prepareTexture(TextureData data, TextureMeaning meaning, bool compress, const FormatTest& accepts) {
  PreparedTexture prepared = completeAny(std::move(data), meaning, compress, accepts);
  prepared.meaning = meaning;
  prepared.compress = compress;
  return prepared;
}

bool serves(const TextureMeaning& prepared, bool opaque, const TextureMeaning& wanted) {
  TextureMeaning both = prepared;
  both.include(wanted);
  const bool onlyAlphaMayDiffer = prepared.nearest == both.nearest && prepared.onlyNormals() == both.onlyNormals();
  return prepared == both || (opaque && onlyAlphaMayDiffer);
}

}  // namespace sconce
