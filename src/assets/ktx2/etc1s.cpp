#include "assets/ktx2/etc1s.hpp"

#include <utility>

#include <glm/common.hpp>

#include "assets/bc/levels.hpp"
#include "assets/ktx2/fields.hpp"

namespace sconce::ktx2 {
namespace {

constexpr std::size_t kGlobalHeaderBytes = 20, kLevelRecordBytes = 20;
constexpr std::uint32_t kMinRun = 3;

}  // namespace

/// Reads a slice's blocks, row by row.
class Etc1sDecoder::SliceReader {
 public:
  SliceReader(const Etc1sDecoder& books, ByteSpan bytes, int columns)
      : books_(books), stream_(bytes), predictions_((columns + 1) / 2), above_(columns), current_(columns) {}

  std::span<const BlockCodes> nextRow() {
    std::swap(above_, current_);
    for (std::size_t column = 0; column < current_.size(); ++column) {
      if (column % 2 == 0 && row_ % 2 == 0) predictions_[column / 2] = nextPredictions();
      endpoint_ = nextEndpoint(column, (predictions_[column / 2] >> (4 * (row_ % 2) + 2 * (column % 2))) & 3);
      current_[column] = {static_cast<std::uint16_t>(endpoint_), nextSelectors()};
    }
    ++row_;
    return current_;
  }

 private:
  /// The endpoint predictors of 2 x 2 blocks, with two bits for each.
  std::uint32_t nextPredictions() {
    constexpr std::uint32_t kRepeat = 256;
    if (predictionRun_ == 0) {
      const std::uint32_t symbol = books_.predictionCode_.take(stream_);
      if (symbol != kRepeat) return lastPredictions_ = symbol;
      predictionRun_ = std::uint64_t{stream_.takeInGroups(4)} + kMinRun;
    }
    --predictionRun_;
    return lastPredictions_;
  }

  std::size_t nextEndpoint(std::size_t column, std::uint32_t prediction) {
    constexpr std::uint32_t kLeft = 0, kAbove = 1, kAboveLeft = 2;
    if (prediction > kAboveLeft)
      return (endpoint_ + books_.endpointDeltaCode_.take(stream_)) % books_.endpointCodebook_.size();
    if ((prediction != kAbove && column == 0) || (prediction != kLeft && row_ == 0))
      failAsDamaged("a block refers to one outside the image");
    return prediction == kLeft ? endpoint_ : above_[prediction == kAbove ? column : column - 1].endpoint;
  }

  /// A symbol is an index into the codebook, an index into the history buffer, or a run of the history's first entry.
  std::uint16_t nextSelectors() {
    constexpr std::uint32_t kLongRun = 63;
    std::size_t place = 0;
    if (selectorRun_ == 0) {
      const std::uint32_t symbol = books_.selectorCode_.take(stream_);
      if (symbol < books_.selectorCodebook_.size()) return remember(static_cast<std::uint16_t>(symbol));
      place = symbol - books_.selectorCodebook_.size();
      if (place == history_.size()) {
        const std::uint32_t run = books_.selectorRunCode_.take(stream_);
        selectorRun_ = std::uint64_t{run == kLongRun ? stream_.takeInGroups(7) : run} + kMinRun;
        place = 0;
      }
    }
    if (selectorRun_ > 0) --selectorRun_;
    if (place >= history_.size()) failAsDamaged("a block refers to a selector that is not there");
    std::swap(history_[place], history_[place / 2]);
    return history_[place / 2];
  }

  /// New entries go round the second half of the history buffer.
  std::uint16_t remember(std::uint16_t selectors) {
    if (history_.empty()) return selectors;
    history_[nextPlace_] = selectors;
    if (++nextPlace_ == history_.size()) nextPlace_ = history_.size() / 2;
    return selectors;
  }

  const Etc1sDecoder& books_;
  BitStream stream_;
  std::vector<std::uint32_t> predictions_;
  std::vector<BlockCodes> above_, current_;
  std::vector<std::uint16_t> history_ = std::vector<std::uint16_t>(books_.historySize_);
  std::size_t nextPlace_ = history_.size() / 2, row_ = 0, endpoint_ = 0;
  std::uint32_t lastPredictions_ = 0;
  std::uint64_t predictionRun_ = 0, selectorRun_ = 0;
};

Etc1sDecoder::Etc1sDecoder(ByteSpan globalData, std::size_t levelCount) {
  std::uint64_t offset = kGlobalHeaderBytes;
  const auto next = [&](std::uint64_t length) {
    return partOf(globalData, std::exchange(offset, offset + length), length);
  };
  levelRecords_ = next(kLevelRecordBytes * levelCount);
  readEndpoints(next(numberAt(globalData, 4)), numberAt<std::uint16_t>(globalData, 0));
  readSelectors(next(numberAt(globalData, 8)), numberAt<std::uint16_t>(globalData, 2));
  if (endpointCodebook_.empty() || selectorCodebook_.empty()) failAsDamaged("a codebook is empty");
  BitStream tables(next(numberAt(globalData, 12)));
  for (HuffmanCode* code : {&predictionCode_, &endpointDeltaCode_, &selectorCode_, &selectorRunCode_})
    *code = HuffmanCode(tables);
  historySize_ = tables.take(13);
}

void Etc1sDecoder::readEndpoints(ByteSpan bytes, std::size_t count) {
  // ETC1's intensity modifiers: the small and the large offset from the base colour.
  constexpr std::array<std::array<int, 2>, 8> kSteps{
      {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}};
  BitStream stream(bytes);
  const std::array colorCodes{HuffmanCode(stream), HuffmanCode(stream), HuffmanCode(stream)};
  const HuffmanCode intensityCode(stream);
  const bool grey = stream.take(1) != 0;
  glm::uvec3 color(16);
  std::uint32_t intensity = 0;
  for (std::size_t i = 0; i < count; ++i) {
    intensity = (intensity + intensityCode.take(stream)) % 8;
    for (int channel = 0; channel < 3; ++channel) {
      std::uint32_t& value = color[channel];
      const HuffmanCode& deltaCode = colorCodes[value < 10 ? 0 : value < 22 ? 1 : 2];
      value = grey && channel > 0 ? color.r : (value + deltaCode.take(stream)) % 32;
    }
    const glm::ivec3 base((color << 3U) | (color >> 2U));
    const auto shifted = [&](int step) { return bc::Texel(glm::clamp(base + step, 0, 255), 255); };
    const auto [small, large] = kSteps[intensity];
    endpointCodebook_.push_back({shifted(-large), shifted(-small), shifted(small), shifted(large)});
  }
}

void Etc1sDecoder::readSelectors(ByteSpan bytes, std::size_t count) {
  BitStream stream(bytes);
  if (stream.take(2) != 0) failAsDamaged("its selectors are of an unknown kind");
  const bool plain = stream.take(1) != 0;
  const HuffmanCode changeCode = plain ? HuffmanCode() : HuffmanCode(stream);
  for (std::size_t i = 0; i < count; ++i) {
    const bool whole = plain || i == 0;
    std::uint32_t selectors = whole ? 0 : selectorCodebook_.back();
    for (int row = 0; row < 4; ++row)
      selectors ^= (whole ? stream.take(8) : changeCode.take(stream) & 0xFF) << (8 * row);
    selectorCodebook_.push_back(selectors);
  }
}

bc::Block Etc1sDecoder::texelsOf(BlockCodes codes) const {
  bc::Block block;
  for (int i = 0; i < 16; ++i)
    block[i] = endpointCodebook_[codes.endpoint][(selectorCodebook_[codes.selectors] >> (2 * i)) & 3];
  return block;
}

Bytes Etc1sDecoder::decodeLevel(std::size_t level, Size size, ByteSpan bytes) const {
  const ByteSpan record = partOf(levelRecords_, kLevelRecordBytes * level, kLevelRecordBytes);
  const ByteSpan alphaSlice = partOf(bytes, numberAt(record, 12), numberAt(record, 16));
  const Size blocks = bc::blocksOf(size);
  SliceReader colors(*this, partOf(bytes, numberAt(record, 4), numberAt(record, 8)), blocks.width);
  SliceReader alphas(*this, alphaSlice, blocks.width);
  Bytes rgba;
  for (int row = 0; row < blocks.height; ++row) {
    const std::span<const BlockCodes> color = colors.nextRow(),
                                      alpha = alphaSlice.empty() ? color.first(0) : alphas.nextRow();
    // It grows with what has been read, so a false size costs no memory.
    rgba.resize(bc::levelBytes(TextureFormat::kRgba8, {size.width, std::min(4 * row + 4, size.height)}));
    for (int column = 0; column < blocks.width; ++column) {
      bc::Block block = texelsOf(color[column]);
      if (!alpha.empty()) {
        const bc::Block second = texelsOf(alpha[column]);
        for (int i = 0; i < 16; ++i) block[i].a = second[i].g;
      }
      bc::placeBlock(block, column, row, size, rgba);
    }
  }
  return rgba;
}

}  // namespace sconce::ktx2
