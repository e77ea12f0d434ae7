#include <algorithm>
#include <map>

#include "gpu/range_allocator.hpp"
#include "render/gpu_scene/textures/texture_storage.hpp"

// Tiles are staged as they will lie in the atlas: each run of them within one of its rows is a rectangle.

namespace sconce::render {
namespace {

/// How a sheet is laid out. A cell is a texel, or a block.
struct SheetShape {
  TextureFormat format;
  bool srgb;

  [[nodiscard]] constexpr bool hasBlocks() const { return format != TextureFormat::kRgba8; }
  [[nodiscard]] constexpr uint32_t cellTexels() const { return hasBlocks() ? 4 : 1; }
  [[nodiscard]] constexpr uint32_t pitch() const { return hasBlocks() ? kBlockTilePitch : kTexelTilePitch; }
  [[nodiscard]] constexpr uint32_t rowTiles() const { return kAtlasLayerTexels / pitch(); }
  [[nodiscard]] constexpr uint32_t layerTiles() const { return rowTiles() * rowTiles(); }
  [[nodiscard]] std::size_t cellBytes() const { return bc::levelBytes(format, {1, 1}); }
  [[nodiscard]] std::size_t squareBytes(uint32_t side) const { return bc::levelBytes(format, {int(side), int(side)}); }
  [[nodiscard]] std::size_t tileBytes() const { return squareBytes(pitch()); }
  [[nodiscard]] VkOffset3D cornerOf(uint32_t tile) const {
    const ivec2 corner(uvec2(tile, tile / rowTiles()) % rowTiles() * pitch());
    return {corner.x, corner.y, 0};
  }
  [[nodiscard]] VkImageSubresourceLayers layerOf(uint32_t tile) const {
    return {VK_IMAGE_ASPECT_COLOR_BIT, 0, tile / layerTiles(), 1};
  }
  bool operator==(const SheetShape&) const = default;
};

/// By the kSheet constants. Each format is a branch in every sample, so there are few.
constexpr std::array<SheetShape, kSheetCount> kSheetShapes{{
    {TextureFormat::kRgba8, false},
    {TextureFormat::kRgba8, true},
    {TextureFormat::kBc1, false},
    {TextureFormat::kBc1, true},
    {TextureFormat::kBc3, false},
    {TextureFormat::kBc3, true},
}};

/// kSheetCount if there is none.
uint32_t sheetFor(TextureFormat format, bool srgb) {
  return static_cast<uint32_t>(std::ranges::find(kSheetShapes, SheetShape{format, srgb}) - kSheetShapes.begin());
}

uvec2 tilesOf(Size size) { return (uvec2(size.width, size.height) + kAtlasTileTexels - 1U) / kAtlasTileTexels; }

/// A texture's tiles in its sheet.
struct TileRange {
  explicit TileRange(const StoredTexture& texture)
      : shape{texture.format, texture.srgb}, first(texture.place % (1U << kSheetShift)) {
    for (uint32_t level = 0; level < texture.levelCount(); ++level) {
      const uvec2 tiles = tilesOf(bc::levelSize(texture.size, level));
      count += tiles.x * tiles.y;
    }
  }
  /// The tiles of the part that is staged.
  explicit TileRange(const StagedTexture& staged) : TileRange(staged.texture) {
    first += static_cast<uint32_t>(staged.begin / shape.tileBytes());
    count = static_cast<uint32_t>(staged.memory.size / shape.tileBytes());
  }

  SheetShape shape;
  uint32_t first, count = 0;
};

/// The tiles of a texture that share a row of the sheet with one of them.
struct TileRun {
  TileRun(uint32_t tile, const TileRange& range) {
    const uint32_t rowTiles = range.shape.rowTiles(), rowStart = tile - tile % rowTiles;
    first = std::max(rowStart, range.first);
    count = std::min(rowStart + rowTiles, range.first + range.count) - first;
    offset = (first - range.first) * range.shape.tileBytes();
  }

  uint32_t first, count;
  VkDeviceSize offset;  // Among the range's staged bytes.
};

/// A level as a grid of cells, past whose edge it goes on from the other side, as a repeating texture needs.
class RepeatingCells {
 public:
  RepeatingCells(const SheetShape& shape, Size size, ByteSpan bytes)
      : shape_(shape), cells_(size.width, size.height), bytes_(bytes) {
    if (!shape.hasBlocks()) return;
    cells_ = (cells_ + 3U) / 4U;
    if (size.width % 4 != 0 || size.height % 4 != 0) wrapWithinBlocks(size);
  }
  RepeatingCells(const RepeatingCells&) = delete;
  RepeatingCells& operator=(const RepeatingCells&) = delete;

  void writeTile(uvec2 tile, std::byte* to, std::size_t rowBytes) const {
    const uint32_t side = shape_.pitch() / shape_.cellTexels();
    const uvec2 corner = tile * (kAtlasTileTexels / shape_.cellTexels());
    const std::size_t cellBytes = shape_.cellBytes();
    for (uint32_t y = 0; y < side; ++y) {
      const uint8_t* row = &bytes_[cellBytes * cells_.x * ((corner.y + y) % cells_.y)];
      for (uint32_t x = 0; x < side;) {
        const uint32_t from = (corner.x + x) % cells_.x, count = std::min(side - x, cells_.x - from);
        std::memcpy(to + y * rowBytes + cellBytes * x, row + cellBytes * from, cellBytes * count);
        x += count;
      }
    }
  }

 private:
  /// In BC blocks that the level's edge cuts through, sets the texels just past the edge as close to the first column
  /// or row as the block allows.
  void wrapWithinBlocks(Size size) {
    const auto offsetOf = [&](int x, int y) { return shape_.cellBytes() * (std::size_t{cells_.x} * (y / 4) + x / 4); };
    const auto texelOf = [](int x, int y) { return y % 4 * 4 + x % 4; };
    patched_.assign(bytes_.begin(), bytes_.end());
    const auto wrap = [&](int x, int y) {
      if (x / 4 == static_cast<int>(cells_.x) || y / 4 == static_cast<int>(cells_.y)) return;
      const int fromX = x % size.width, fromY = y % size.height;
      const bc::Texel wanted = bc::decodeBlock(shape_.format, &bytes_[offsetOf(fromX, fromY)])[texelOf(fromX, fromY)];
      bc::repaintTexel(shape_.format, &patched_[offsetOf(x, y)], texelOf(x, y), wanted);
    };
    for (int x = 0; x <= size.width; ++x) wrap(x, size.height);
    for (int y = 0; y < size.height; ++y) wrap(size.width, y);
    bytes_ = patched_;
  }

  SheetShape shape_;
  uvec2 cells_;
  ByteSpan bytes_;
  Bytes patched_;
};

/// Texels along one side of a level, and where they go in a tile.
struct TileSpan {
  int from, to;
  uint32_t count;
};

/// A tile's own texels with its border. At the level's edge the border is a second span, from the other side.
std::array<TileSpan, 2> spansOf(uint32_t tile, int side) {
  const auto start = static_cast<int>(tile * kAtlasTileTexels);
  const auto rest = static_cast<uint32_t>(side - start);
  return {{{start, 0, std::min(rest, kTexelTilePitch)}, {0, side - start, rest < kTexelTilePitch ? 1U : 0U}}};
}

std::vector<gpu::SetLayout::Entry> atlasSetEntries() {
  std::vector<gpu::SetLayout::Entry> entries;
  for (uint32_t sheet = 0; sheet < kSheetCount; ++sheet)
    entries.push_back({sheet, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER});
  return entries;
}

class TextureAtlas final : public TextureStorage {
 public:
  explicit TextureAtlas(gpu::Device& device) : device_(device), layout_(device, atlasSetEntries()) {
    for (uint32_t number = 0; number < kSheetCount; ++number) {
      const SheetShape& shape = kSheetShapes[number];
      Sheet& sheet = sheets_[number];
      // One tile number is left unused, since a sample also addresses the mip level after the last.
      sheet.maxLayers = static_cast<uint32_t>(
          std::min<VkDeviceSize>({device.limits().maxImageArrayLayers,
                                  (device.profile().maxImageBytes - 1) / shape.squareBytes(kAtlasLayerTexels),
                                  ((1U << kSheetShift) - 1) / shape.layerTiles()}));
      sheet.tiles.grow(uint64_t{sheet.maxLayers} * shape.layerTiles());
    }
  }

  [[nodiscard]] bool accepts(TextureFormat format, bool srgb) const override {
    return format == TextureFormat::kRgba8 ||
           (device_.profile().blockCompression && sheetFor(format, srgb) < kSheetCount);
  }

  [[nodiscard]] VkDeviceSize bytesOf(const StoredTexture& texture) const override {
    const TileRange range(texture);
    return range.count * range.shape.tileBytes();
  }

  [[nodiscard]] VkDeviceSize cutAt(const StoredTexture& texture, VkDeviceSize offset) const override {
    const std::size_t tileBytes = SheetShape{texture.format, texture.srgb}.tileBytes();
    return (offset + tileBytes - 1) / tileBytes * tileBytes;
  }

  uint32_t allocate(const StoredTexture& texture) override {
    const uint32_t number = sheetFor(texture.format, texture.srgb), count = TileRange(texture).count;
    Sheet& sheet = sheets_[number];
    const std::optional<uint64_t> found = sheet.tiles.allocate(count);
    if (!found) return kNone;
    const auto first = static_cast<uint32_t>(*found);
    sheet.layersUsed =
        std::max(sheet.layersUsed, gpu::divideRoundingUp(first + count, kSheetShapes[number].layerTiles()));
    return first | ((number / 2) << kSheetShift);
  }

  void release(const StoredTexture& texture) override {
    const TileRange range(texture);
    sheets_[sheetFor(texture.format, texture.srgb)].tiles.release(range.first, range.count);
  }

  void useSampler(uint32_t /*bits*/) override {}

  void commit(gpu::Commands& commands) override {
    bool grew = false;
    for (uint32_t number = 0; number < kSheetCount; ++number) grew = grow(commands, number) || grew;
    if (!grew) return;
    set_ = {device_, layout_, "the texture atlas"};
    for (uint32_t number = 0; number < kSheetCount; ++number) {
      const gpu::Image& image = sheets_[number].image ? sheets_[number].image : sheets_[kSheetLinear].image;
      set_.write(number, 0, &image, device_.linearSampler());
    }
  }

  void stage(const StagedTexture& staged, std::span<const Bytes> levels) const override {
    const TileRange range(staged);
    const std::size_t tileRowBytes = range.shape.cellBytes() * range.shape.pitch() / range.shape.cellTexels();
    uint32_t end = TileRange(staged.texture).first;
    for (std::size_t level = 0; level < levels.size(); ++level) {
      const Size size = bc::levelSize(staged.texture.size, level);
      const uvec2 tiles = tilesOf(size);
      const uint32_t start = std::exchange(end, end + tiles.x * tiles.y);
      const uint32_t from = std::max(start, range.first), to = std::min(end, range.first + range.count);
      if (from >= to) continue;
      const RepeatingCells cells(range.shape, size, levels[level]);
      for (uint32_t tile = from; tile < to; ++tile) {
        const uint32_t i = tile - start;
        const TileRun run(tile, range);
        cells.writeTile({i % tiles.x, i / tiles.x}, staged.memory.data + run.offset + tileRowBytes * (tile - run.first),
                        tileRowBytes * run.count);
      }
    }
  }

  void copy(gpu::Commands& commands, std::span<const StagedTexture> batch) override {
    std::map<std::pair<uint32_t, VkBuffer>, std::vector<VkBufferImageCopy>> copies;  // By sheet and source.
    for (const StagedTexture& staged : batch) {
      auto& regions = copies[{sheetFor(staged.texture.format, staged.texture.srgb), staged.memory.buffer}];
      const TileRange range(staged);
      const uint32_t pitch = range.shape.pitch();
      for (uint32_t tile = range.first; tile < range.first + range.count;) {
        const TileRun run(tile, range);
        regions.push_back({.bufferOffset = staged.memory.offset + run.offset,
                           .imageSubresource = range.shape.layerOf(tile),
                           .imageOffset = range.shape.cornerOf(tile),
                           .imageExtent = {run.count * pitch, pitch, 1}});
        tile += run.count;
      }
    }
    for (const auto& [key, regions] : copies) {
      const gpu::Image& image = sheets_[key.first].image;
      commands.prepare(image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
      vkCmdCopyBufferToImage(commands.handle(), key.second, image.handle(), VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                             static_cast<uint32_t>(regions.size()), regions.data());
      commands.prepareToSample(image);
    }
  }

  void copy(gpu::Commands& commands, const gpu::Image& levels, const StoredTexture& texture) override {
    const TileRange range(texture);
    regions_.clear();
    uint32_t tile = range.first;
    for (uint32_t level = 0; level < texture.levelCount(); ++level) {
      const Size size = bc::levelSize(texture.size, level);
      const uvec2 tiles = tilesOf(size);
      for (uint32_t i = 0; i < tiles.x * tiles.y; ++i, ++tile) {
        const VkOffset3D corner = range.shape.cornerOf(tile);
        for (const TileSpan& y : spansOf(i / tiles.x, size.height)) {
          for (const TileSpan& x : spansOf(i % tiles.x, size.width)) {
            if (x.count == 0 || y.count == 0) continue;
            regions_.push_back({{VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                {x.from, y.from, 0},
                                range.shape.layerOf(tile),
                                {corner.x + x.to, corner.y + y.to, 0},
                                {x.count, y.count, 1}});
          }
        }
      }
    }
    copyRegions(commands, levels, sheets_[sheetFor(texture.format, texture.srgb)].image, regions_);
  }

  [[nodiscard]] const gpu::SetLayout& layout() const override { return layout_; }
  [[nodiscard]] const gpu::DescriptorSet& set() const override { return set_; }

 private:
  struct Sheet {
    gpu::Image image;
    gpu::RangeAllocator tiles;
    uint32_t layersUsed = 0, maxLayers = 0;
  };

  /// Returns whether the sheet needed a larger image. A sheet of blocks has none until it is used, since the device may
  /// lack its format, and a software driver compiles a shader for each format that is bound.
  bool grow(gpu::Commands& commands, uint32_t number) {
    const SheetShape& shape = kSheetShapes[number];
    Sheet& sheet = sheets_[number];
    const uint32_t held = sheet.image ? sheet.image.desc().layers : 0;
    const uint32_t needed = std::max(sheet.layersUsed, shape.hasBlocks() ? 0U : 1U);
    if (needed <= held) return false;
    gpu::Image larger(device_,
                      {.format = vulkanFormat(shape.format, shape.srgb),
                       .width = kAtlasLayerTexels,
                       .height = kAtlasLayerTexels,
                       .usage = 0,
                       .layers = std::max(needed, std::min(held + held / 2, sheet.maxLayers))},
                      "the texture atlas");
    if (held > 0) commands.copy(sheet.image, larger);
    commands.prepareToSample(larger);
    sheet.image = std::move(larger);
    return true;
  }

  gpu::Device& device_;
  gpu::SetLayout layout_;
  gpu::DescriptorSet set_;
  std::array<Sheet, kSheetCount> sheets_;
  std::vector<VkImageCopy> regions_;  // Kept, since a texture may be copied in every frame.
};

}  // namespace

std::unique_ptr<TextureStorage> makeTextureAtlas(gpu::Device& device) { return std::make_unique<TextureAtlas>(device); }

}  // namespace sconce::render
