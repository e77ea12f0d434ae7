#include "render/gpu_scene/textures/texture_table.hpp"

#include "core/parallel_for.hpp"

namespace sconce::render {
namespace {

constexpr VkDeviceSize kTextureBatchBytes = 64 << 20;

static_assert(kWrapRepeat == static_cast<uint32_t>(Wrap::kRepeat) &&
              kWrapClamp == static_cast<uint32_t>(Wrap::kClamp) && kWrapMirror == static_cast<uint32_t>(Wrap::kMirror));

uint32_t samplerBits(const Sampling& sampling, bool anisotropy) {
  const bool nearestMip = sampling.mipFilter.value_or(sampling.minify) == Filter::kNearest;
  const uint32_t filters = (sampling.magnify == Filter::kNearest ? kSamplerMagnifiesNearest : 0) |
                           (sampling.minify == Filter::kNearest ? kSamplerMinifiesNearest : 0) |
                           (sampling.mipmaps ? kSamplerHasMips : 0) | (nearestMip ? kSamplerTakesNearestMip : 0);
  return filters | (anisotropy && filters == kSamplerHasMips ? kSamplerAnisotropic : 0) |
         (static_cast<uint32_t>(sampling.wrapU) << kSamplerWrapUShift) |
         (static_cast<uint32_t>(sampling.wrapV) << kSamplerWrapVShift);
}

}  // namespace

TextureTable::TextureTable(gpu::Device& device)
    : device_(device), storage_(device.profile().textureHeap ? makeTextureHeap(device) : makeTextureAtlas(device)) {}

void TextureTable::update(const SceneData& scene, const ChangedSet& changed) {
  ofScene_.resize(scene.textures.size());
  for (const uint32_t index : changed.indices()) {
    const std::shared_ptr<const Image>& image = scene.textures[index].image;
    if (image) retain(image);
    if (const Image* old = std::exchange(ofScene_[index], image.get())) release(*old);
  }
}

void TextureTable::retain(const std::shared_ptr<const Image>& image) {
  ++entries_.try_emplace(image.get(), Entry{image}).first->second.users;
}

void TextureTable::release(const Image& image) {
  const auto entry = entries_.find(&image);
  if (--entry->second.users > 0) return;
  for (const Form& form : entry->second.forms) {
    if (form.stored.place != kNone) storage_->release(form.stored);
    if (form.dropped) --dropped_;
  }
  entries_.erase(entry);
}

void TextureTable::store(Entry& entry, bool srgb) {
  // One that is too large for the device, or for a handle, starts at a smaller level.
  const uint32_t limit = std::min(device_.limits().maxImageDimension2D, 0xFFFFU);
  uvec2 size(entry.image->size.width, entry.image->size.height);
  while (std::max(size.x, size.y) > limit) size = mipSize(size, 1);

  Form& form = entry.forms[srgb ? 1 : 0];
  form.stored = {size, srgb, storage_->allocate(size, srgb)};
  if (form.dropped) --dropped_;
  form.dropped = form.stored.place == kNone;
  if (form.dropped) {
    ++dropped_;
  } else {
    pending_.push_back({entry.image, form.stored});
  }
}

uvec2 TextureTable::acquire(const Image& image, bool srgb, const Sampling& sampling) {
  Entry& entry = entries_.at(&image);
  const StoredTexture& stored = entry.forms[srgb ? 1 : 0].stored;
  if (stored.place == kNone) store(entry, srgb);
  if (stored.place == kNone) return kNoTexture;
  const uint32_t sampler = samplerBits(sampling, device_.profile().anisotropy);
  storage_->useSampler(sampler);
  return {stored.place | (sampler << kSamplerShift), stored.size.x | (stored.size.y << 16)};
}

std::size_t TextureTable::uploadBatch(gpu::Commands& commands, std::span<const Pending> pending) {
  std::vector<StagedTexture> batch;
  VkDeviceSize used = 0;
  for (const Pending& next : pending) {
    const VkDeviceSize bytes = storage_->stagedBytes(next.stored.size);
    if (!batch.empty() && used + bytes > kTextureBatchBytes) break;
    batch.push_back({next.stored, {.offset = used, .size = bytes}});
    used += bytes;
  }
  // Batches of one size can take turns in the same memory.
  const gpu::Staged memory = commands.stage(batch.size() < pending.size() ? std::max(used, kTextureBatchBytes) : used);
  parallelFor(batch.size(), [&](std::size_t i) {
    auto& [texture, part] = batch[i];
    part = {memory.buffer, memory.offset + part.offset, part.size, memory.data + part.offset};
    const MipChain chain(*pending[i].image, texture.srgb);
    storage_->stage(batch[i], chain.levels().last(mipCount(texture.size)));
  });
  storage_->copy(commands, batch);
  return batch.size();
}

void TextureTable::upload(gpu::Commands& commands) {
  storage_->commit(commands);
  for (std::span<const Pending> rest = pending_; !rest.empty();) {
    rest = rest.subspan(uploadBatch(commands, rest));
    if (!rest.empty()) commands.flush();
  }
  pending_.clear();
}

}  // namespace sconce::render
