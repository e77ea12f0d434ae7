#pragma once

#include <functional>

#include <sconce/image.hpp>
#include <sconce/texture_data.hpp>

#include "assets/bc/block.hpp"
#include "assets/file_io.hpp"

// Whole mip levels, in any TextureFormat. Large ones are worked on by all cores.

namespace sconce::bc {

Size levelSize(Size full, std::size_t level);
/// Down to one texel.
std::size_t fullLevelCount(Size full);
inline Size blocksOf(Size size) { return {(size.width + 3) / 4, (size.height + 3) / 4}; }
std::size_t levelBytes(TextureFormat format, Size size);

/// Past the edge, the last texel repeats.
Block blockAt(ByteSpan rgba, Size size, int column, int row);
void placeBlock(const Block& block, int column, int row, Size size, std::span<std::uint8_t> rgba);

Block decodeBlock(TextureFormat format, const std::uint8_t* bytes);
/// All BC formats but kBc1Alpha and kBc2.
bool canEncode(TextureFormat format);
void encodeBlock(TextureFormat format, const Block& block, std::uint8_t* bytes);
/// Gives one texel of a BC1 or BC3 block the nearest colour that the block can show. The others stay as they are.
void repaintTexel(TextureFormat format, std::uint8_t* bytes, int texel, Texel wanted);

/// To and from RGBA.
Bytes decodeLevel(TextureFormat format, Size size, ByteSpan bytes);
Bytes encodeLevel(TextureFormat format, Size size, ByteSpan rgba);

/// Calls `work` with each row of a grid, in bands that are worth a thread. `rowTexels` is how many texels a row has.
void forEachRow(int rows, int rowTexels, const std::function<void(int)>& work);

}  // namespace sconce::bc
