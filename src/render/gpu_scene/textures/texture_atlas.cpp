#include <algorithm>

#include "gpu/range_allocator.hpp"
#include "render/gpu_scene/textures/texture_storage.hpp"

// Tiles are staged as they will lie in the atlas: each run of them within one of its rows is a rectangle.

namespace sconce::render {
namespace {

constexpr VkDeviceSize kAtlasTileBytes = 4 * kAtlasTilePitch * kAtlasTilePitch;
constexpr VkDeviceSize kAtlasLayerBytes = 4 * kAtlasLayerTexels * kAtlasLayerTexels;

uvec2 tilesOf(uvec2 size) { return (size + kAtlasTileTexels - 1U) / kAtlasTileTexels; }

uint32_t tileCount(uvec2 size) {
  uint32_t count = 0;
  for (uint32_t level = 0; level < mipCount(size); ++level) {
    const uvec2 tiles = tilesOf(mipSize(size, level));
    count += tiles.x * tiles.y;
  }
  return count;
}

/// The tiles of a texture that share a row of the atlas with one of them.
struct TileRun {
  TileRun(uint32_t tile, uint32_t textureFirst, uint32_t textureEnd)
      : first(std::max(tile - tile % kAtlasRowTiles, textureFirst)),
        count(std::min(tile - tile % kAtlasRowTiles + kAtlasRowTiles, textureEnd) - first),
        offset((first - textureFirst) * kAtlasTileBytes) {}

  uint32_t first, count;
  VkDeviceSize offset;  // Among the texture's staged bytes.
};

/// Beyond the level's edge it goes on from the other side, as a repeating texture needs.
void writeTile(const MipChain::Level& level, uvec2 corner, std::byte* to, std::size_t rowBytes) {
  for (uint32_t y = 0; y < kAtlasTilePitch; ++y) {
    const uint8_t* row = level.rgba + std::size_t{4} * level.size.x * ((corner.y + y) % level.size.y);
    for (uint32_t x = 0; x < kAtlasTilePitch;) {
      const uint32_t from = (corner.x + x) % level.size.x, count = std::min(kAtlasTilePitch - x, level.size.x - from);
      std::memcpy(to + y * rowBytes + 4 * x, row + 4 * from, 4 * count);
      x += count;
    }
  }
}

class TextureAtlas final : public TextureStorage {
 public:
  explicit TextureAtlas(gpu::Device& device)
      : device_(device),
        layout_(device, {{kAtlasLinear, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
                         {kAtlasSrgb, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}}),
        maxLayers_(static_cast<uint32_t>(std::min<VkDeviceSize>(
            {device.limits().maxImageArrayLayers, (device.profile().maxImageBytes - 1) / kAtlasLayerBytes,
             (1U << kSamplerShift) / kAtlasLayerTiles}))) {
    for (Sheet& sheet : sheets_) sheet.tiles.grow(maxLayers_ * kAtlasLayerTiles);
  }

  uint32_t allocate(uvec2 size, bool srgb) override {
    Sheet& sheet = sheetOf(srgb);
    const std::optional<uint64_t> first = sheet.tiles.allocate(tileCount(size));
    if (!first) return kNone;
    const auto place = static_cast<uint32_t>(*first);
    sheet.layersUsed = std::max(sheet.layersUsed, gpu::divideRoundingUp(place + tileCount(size), kAtlasLayerTiles));
    return place;
  }

  void release(const StoredTexture& texture) override {
    sheetOf(texture.srgb).tiles.release(texture.place, tileCount(texture.size));
  }

  void useSampler(uint32_t /*bits*/) override {}

  void commit(gpu::Commands& commands) override {
    const bool linearGrew = grow(commands, false), srgbGrew = grow(commands, true);
    if (!linearGrew && !srgbGrew) return;
    set_ = {device_, layout_, "the texture atlas"};
    set_.write(kAtlasLinear, 0, &sheetOf(false).image, device_.linearSampler());
    set_.write(kAtlasSrgb, 0, &sheetOf(true).image, device_.linearSampler());
  }

  [[nodiscard]] VkDeviceSize stagedBytes(uvec2 size) const override { return tileCount(size) * kAtlasTileBytes; }

  void stage(const StagedTexture& staged, std::span<const MipChain::Level> levels) const override {
    const uint32_t first = staged.texture.place, end = first + tileCount(staged.texture.size);
    uint32_t tile = first;
    for (const MipChain::Level& level : levels) {
      const uvec2 tiles = tilesOf(level.size);
      for (uint32_t i = 0; i < tiles.x * tiles.y; ++i, ++tile) {
        const TileRun run(tile, first, end);
        writeTile(level, uvec2(i % tiles.x, i / tiles.x) * kAtlasTileTexels,
                  staged.memory.data + run.offset + 4 * kAtlasTilePitch * (tile - run.first),
                  4 * kAtlasTilePitch * run.count);
      }
    }
  }

  void copy(gpu::Commands& commands, std::span<const StagedTexture> batch) override {
    const std::array<const gpu::Image*, 2> images{&sheets_[0].image, &sheets_[1].image};
    commands.prepare(images, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    std::vector<VkBufferImageCopy> regions;
    for (const auto& [texture, memory] : batch) {
      regions.clear();
      for (uint32_t tile = texture.place, end = tile + tileCount(texture.size); tile < end;) {
        const TileRun run(tile, texture.place, end);
        const ivec2 corner(uvec2(tile, tile / kAtlasRowTiles) % kAtlasRowTiles * kAtlasTilePitch);
        regions.push_back({.bufferOffset = memory.offset + run.offset,
                           .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, tile / kAtlasLayerTiles, 1},
                           .imageOffset = {corner.x, corner.y, 0},
                           .imageExtent = {run.count * kAtlasTilePitch, kAtlasTilePitch, 1}});
        tile += run.count;
      }
      vkCmdCopyBufferToImage(commands.handle(), memory.buffer, sheetOf(texture.srgb).image.handle(),
                             VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, static_cast<uint32_t>(regions.size()),
                             regions.data());
    }
    commands.prepare(images, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  }

  [[nodiscard]] const gpu::SetLayout& layout() const override { return layout_; }
  [[nodiscard]] const gpu::DescriptorSet& set() const override { return set_; }

 private:
  struct Sheet {
    gpu::Image image;
    gpu::RangeAllocator tiles;
    uint32_t layersUsed = 1;
  };

  Sheet& sheetOf(bool srgb) { return sheets_[srgb ? kAtlasSrgb : kAtlasLinear]; }

  /// Returns whether the sheet needed a larger image.
  bool grow(gpu::Commands& commands, bool srgb) {
    Sheet& sheet = sheetOf(srgb);
    const uint32_t held = sheet.image ? sheet.image.desc().layers : 0;
    if (sheet.layersUsed <= held) return false;
    gpu::Image larger(device_,
                      {.format = StoredTexture{.srgb = srgb}.format(),
                       .width = kAtlasLayerTexels,
                       .height = kAtlasLayerTexels,
                       .usage = 0,
                       .layers = std::max(sheet.layersUsed, std::min(held + held / 2, maxLayers_))},
                      "the texture atlas");
    if (held > 0) commands.copy(sheet.image, larger);
    commands.prepareToSample(larger);
    sheet.image = std::move(larger);
    return true;
  }

  gpu::Device& device_;
  gpu::SetLayout layout_;
  gpu::DescriptorSet set_;
  uint32_t maxLayers_;
  std::array<Sheet, 2> sheets_;
};

}  // namespace

std::unique_ptr<TextureStorage> makeTextureAtlas(gpu::Device& device) { return std::make_unique<TextureAtlas>(device); }

}  // namespace sconce::render
