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
    for (uint32_t level = 0; level < texture.levelCount(); ++level)
      bytes += bc::levelBytes(texture.format, bc::levelSize(texture.size, level));
    return bytes;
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
    std::byte* to = staged.memory.data;
    for (const Bytes& level : levels) {
      std::memcpy(to, level.data(), level.size());
      to += level.size();
    }
  }

  void copy(gpu::Commands& commands, std::span<const StagedTexture> batch) override {
    std::vector<const gpu::Image*> images;
    for (const StagedTexture& staged : batch) images.push_back(&images_[staged.texture.place]);
    commands.prepare(images, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    std::vector<VkBufferImageCopy> regions;
    for (const auto& [texture, memory] : batch) {
      regions.clear();
      VkDeviceSize offset = memory.offset;
      for (uint32_t level = 0; level < texture.levelCount(); ++level) {
        const Size size = bc::levelSize(texture.size, level);
        regions.push_back({offset, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1}, {}, extentOf(size)});
        offset += bc::levelBytes(texture.format, size);
      }
      vkCmdCopyBufferToImage(commands.handle(), memory.buffer, images_[texture.place].handle(),
                             VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, static_cast<uint32_t>(regions.size()),
                             regions.data());
    }
    commands.prepare(images, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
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
