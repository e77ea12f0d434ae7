#include <algorithm>
#include <bitset>

#include "render/gpu_scene/textures/texture_storage.hpp"

namespace sconce::render {
namespace {

gpu::SamplerDesc samplerFor(uint32_t bits) {
  constexpr std::array kWraps{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                              VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
  const auto filter = [&](uint32_t nearest) { return (bits & nearest) != 0 ? VK_FILTER_NEAREST : VK_FILTER_LINEAR; };
  return {filter(kSamplerMagnifiesNearest),
          filter(kSamplerMinifiesNearest),
          (bits & kSamplerHasMips) != 0,
          (bits & kSamplerAnisotropic) != 0 ? kMaxAnisotropy : 1,
          kWraps.at((bits >> kSamplerWrapUShift) & 3),
          kWraps.at((bits >> kSamplerWrapVShift) & 3),
          (bits & kSamplerTakesNearestMip) == 0};
}

VkExtent3D extentOf(Size size) { return {static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height), 1}; }

/// A level among a texture's staged bytes. A row is one of texels, or of blocks.
struct StagedLevel {
  uint32_t number;
  Size size;
  VkDeviceSize begin, end, rowBytes;
};

template <class Visit>
void forEachLevel(const StoredTexture& texture, const Visit& visit) {
  VkDeviceSize begin = 0;
  for (uint32_t number = 0; number < texture.levelCount(); ++number) {
    const Size size = bc::levelSize(texture.size, number);
    const VkDeviceSize end = begin + bc::levelBytes(texture.format, size);
    visit(StagedLevel{number, size, std::exchange(begin, end), end, bc::levelBytes(texture.format, {size.width, 1})});
  }
}

/// Calls `visit` with each level that a part touches, and with where the part begins and ends in it.
template <class Visit>
void forEachLevel(const StagedTexture& staged, const Visit& visit) {
  forEachLevel(staged.texture, [&](const StagedLevel& level) {
    const VkDeviceSize from = std::max(level.begin, staged.begin);
    const VkDeviceSize to = std::min(level.end, staged.begin + staged.memory.size);
    if (from < to) visit(level, from, to);
  });
}

class TextureHeap final : public TextureStorage {
 public:
  explicit TextureHeap(gpu::Device& device)
      : device_(device),
        layout_(device, {{kHeapSamplers, VK_DESCRIPTOR_TYPE_SAMPLER, kSamplerCount},
                         {kHeapImages, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, device.profile().maxHeapTextures}}) {}

  [[nodiscard]] bool accepts(TextureFormat format, bool srgb) const override {
    return format == TextureFormat::kRgba8 ||
           (device_.profile().blockCompression && vulkanFormat(format, srgb) != VK_FORMAT_UNDEFINED);
  }

  [[nodiscard]] VkDeviceSize bytesOf(const StoredTexture& texture) const override {
    VkDeviceSize bytes = 0;
    forEachLevel(texture, [&](const StagedLevel& level) { bytes = level.end; });
    return bytes;
  }

  [[nodiscard]] VkDeviceSize cutAt(const StoredTexture& texture, VkDeviceSize offset) const override {
    forEachLevel(texture, [&](const StagedLevel& level) {
      if (offset > level.begin && offset < level.end) offset += (level.end - offset) % level.rowBytes;
    });
    return offset;
  }

  uint32_t allocate(const StoredTexture& texture) override {
    const uint32_t place = takePlace();
    if (place == kNone) return kNone;
    const VkExtent3D extent = extentOf(texture.size);
    images_[place] = {
        device_,
        {vulkanFormat(texture.format, texture.srgb), extent.width, extent.height, 0, texture.levelCount()},
        "a texture"};
    if (place < capacity_) set_.write(kHeapImages, place, &images_[place], VK_NULL_HANDLE);
    return place;
  }

  void release(const StoredTexture& texture) override {
    images_[texture.place] = {};
    released_.push_back({texture.place, device_.nextSubmission() - 1});
  }

  void useSampler(uint32_t bits) override {
    if (samplers_[bits]) return;
    samplers_[bits] = true;
    if (set_) writeSampler(bits);
  }

  void commit(gpu::Commands& /*commands*/) override {
    if (set_ && images_.size() <= capacity_) return;
    constexpr uint32_t kMinCapacity = 64;
    capacity_ = std::min(std::max(std::bit_ceil(static_cast<uint32_t>(images_.size())), kMinCapacity),
                         device_.profile().maxHeapTextures);
    set_ = {device_, layout_, "the texture heap", capacity_};
    for (uint32_t bits = 0; bits < kSamplerCount; ++bits) {
      if (samplers_[bits]) writeSampler(bits);
    }
    for (uint32_t place = 0; place < images_.size(); ++place) {
      if (images_[place]) set_.write(kHeapImages, place, &images_[place], VK_NULL_HANDLE);
    }
  }

  void stage(const StagedTexture& staged, std::span<const Bytes> levels) const override {
    forEachLevel(staged, [&](const StagedLevel& level, VkDeviceSize from, VkDeviceSize to) {
      std::memcpy(staged.memory.data + (from - staged.begin), &levels[level.number][from - level.begin], to - from);
    });
  }

  void copy(gpu::Commands& commands, std::span<const StagedTexture> batch) override {
    std::vector<const gpu::Image*> images;
    for (const StagedTexture& staged : batch) images.push_back(&images_[staged.texture.place]);
    commands.prepare(images, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    std::vector<VkBufferImageCopy> regions;
    for (const StagedTexture& staged : batch) {
      regions.clear();
      const int rowTexels = staged.texture.format == TextureFormat::kRgba8 ? 1 : 4;
      forEachLevel(staged, [&](const StagedLevel& level, VkDeviceSize from, VkDeviceSize to) {
        const auto yAt = [&](VkDeviceSize offset) {
          return std::min(static_cast<int>((offset - level.begin) / level.rowBytes) * rowTexels, level.size.height);
        };
        regions.push_back({.bufferOffset = staged.memory.offset + (from - staged.begin),
                           .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level.number, 0, 1},
                           .imageOffset = {0, yAt(from), 0},
                           .imageExtent = extentOf({level.size.width, yAt(to) - yAt(from)})});
      });
      vkCmdCopyBufferToImage(commands.handle(), staged.memory.buffer, images_[staged.texture.place].handle(),
                             VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, static_cast<uint32_t>(regions.size()),
                             regions.data());
    }
    commands.prepare(images, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  }

  void copy(gpu::Commands& commands, const gpu::Image& levels, const StoredTexture& texture) override {
    std::array<VkImageCopy, kHandleSideBits + 1> regions{};
    forEachLevel(texture, [&](const StagedLevel& level) {
      const VkImageSubresourceLayers layers{VK_IMAGE_ASPECT_COLOR_BIT, level.number, 0, 1};
      regions.at(level.number) = {layers, {}, layers, {}, extentOf(level.size)};
    });
    copyRegions(commands, levels, images_[texture.place], std::span(regions).first(texture.levelCount()));
  }

  [[nodiscard]] const gpu::SetLayout& layout() const override { return layout_; }
  [[nodiscard]] const gpu::DescriptorSet& set() const override { return set_; }

 private:
  struct Released {
    uint32_t place;
    uint64_t lastReader;  // Its descriptor may not change until this submission has finished.
  };

  uint32_t takePlace() {
    const bool full = images_.size() == device_.profile().maxHeapTextures;
    if (!released_.empty() && (full || device_.finished(released_.front().lastReader))) {
      const Released oldest = released_.front();
      device_.wait(oldest.lastReader);
      released_.pop_front();
      return oldest.place;
    }
    if (full) return kNone;
    images_.emplace_back();
    return static_cast<uint32_t>(images_.size() - 1);
  }

  void writeSampler(uint32_t bits) { set_.write(kHeapSamplers, bits, nullptr, device_.sampler(samplerFor(bits))); }

  gpu::Device& device_;
  gpu::SetLayout layout_;
  gpu::DescriptorSet set_;
  uint32_t capacity_ = 0;           // Of the set.
  std::vector<gpu::Image> images_;  // By place.
  std::deque<Released> released_;
  std::bitset<kSamplerCount> samplers_;
};

}  // namespace

std::unique_ptr<TextureStorage> makeTextureHeap(gpu::Device& device) { return std::make_unique<TextureHeap>(device); }

}  // namespace sconce::render
