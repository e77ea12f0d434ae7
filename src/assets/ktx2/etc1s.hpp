#pragma once

#include <sconce/math.hpp>

#include "assets/bc/block.hpp"
#include "assets/ktx2/huffman.hpp"

namespace sconce::ktx2 {

/// ETC1S in BasisLZ, as the appendices of the KTX 2.0 specification define it. Each block names an endpoint, which
/// gives four colours, and a set of selectors, from two codebooks that all levels share.
class Etc1sDecoder {
 public:
  /// From the file's supercompression global data.
  Etc1sDecoder(ByteSpan globalData, std::size_t levelCount);

  /// RGBA. A second slice, if the level has one, gives the alpha.
  [[nodiscard]] Bytes decodeLevel(std::size_t level, Size size, ByteSpan bytes) const;

 private:
  struct BlockCodes {
    std::uint16_t endpoint = 0, selectors = 0;
  };
  class SliceReader;

  void readEndpoints(ByteSpan bytes, std::size_t count);
  void readSelectors(ByteSpan bytes, std::size_t count);
  [[nodiscard]] bc::Block texelsOf(BlockCodes codes) const;

  ByteSpan levelRecords_;
  std::vector<std::array<bc::Texel, 4>> endpointCodebook_;
  std::vector<std::uint32_t> selectorCodebook_;  // Two bits for each texel.
  HuffmanCode predictionCode_, endpointDeltaCode_, selectorCode_, selectorRunCode_;
  std::size_t historySize_ = 0;
};

}  // namespace sconce::ktx2
