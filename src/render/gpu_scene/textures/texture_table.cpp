#include "render/gpu_scene/textures/texture_table.hpp"

#include <algorithm>
#include <utility>

#include "assets/texture_source.hpp"
#include "core/parallel_for.hpp"
#include "render/gpu_scene/scene_types.h"

namespace sconce::render {
namespace {

constexpr VkDeviceSize kTextureBatchBytes = 64 << 20;
constexpr VkDeviceSize kRestoredBytesPerFrame = 8 << 20;
constexpr int kMinReducedSide = 16;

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

int longerSide(Size size) { return std::max(size.width, size.height); }

}  // namespace

TextureTable::TextureTable(gpu::Device& device)
    : device_(device), storage_(device.profile().textureHeap ? makeTextureHeap(device) : makeTextureAtlas(device)) {}

TextureTable::Form& TextureTable::formOf(const TextureSource& source, bool srgb, bool pinned) {
  return entries_.at(&source).forms[(srgb ? 1 : 0) + (pinned ? 2 : 0)];
}

template <class Visit>
void TextureTable::forEachForm(const Visit& visit) {
  for (auto& [source, entry] : entries_) {
    for (Form& form : entry.forms) {
      if (form.source != nullptr) visit(form);
    }
  }
}

template <class Visit>
void TextureTable::forEachUse(const SceneData& scene, uint32_t material, const Visit& visit) {
  const MaterialRecord& record = scene.materials[material];
  for (uint32_t slot = 0; slot < record.textures.size(); ++slot) {
    if (record.textures[slot].texture == kNone) continue;
    const TextureSource& source = *scene.textures[record.textures[slot].texture].image;
    const TextureMeaning meaning = meaningOf(record, slot);
    visit(formOf(source, meaning.srgb), source, meaning);
  }
}

void TextureTable::configure(const Settings& settings) {
  const int64_t budgetBytes = int64_t{settings.textureMemoryMb} << 20;
  if (std::exchange(budgetBytes_, budgetBytes) != budgetBytes) reconfigured_ = true;
  if (std::exchange(compresses_, settings.textureCompression) == settings.textureCompression) return;
  forEachForm([&](Form& form) {
    if (!form.pinned) markStale(form);
  });
}

void TextureTable::retain(const std::shared_ptr<const TextureSource>& source) {
  ++entries_.try_emplace(source.get(), Entry{source}).first->second.users;
}

void TextureTable::release(const TextureSource& source) {
  const auto entry = entries_.find(&source);
  if (--entry->second.users > 0) return;
  for (Form& form : entry->second.forms) {
    if (form.source == nullptr) continue;
    evict(form);
    if (form.stale) std::erase(stale_, &form);
    std::erase(pending_, &form);
  }
  entries_.erase(entry);
}

void TextureTable::markStale(Form& form) {
  if (!std::exchange(form.stale, true)) stale_.push_back(&form);
}

void TextureTable::noteUse(Form& form, const TextureSource& source, const TextureMeaning& meaning) {
  if (std::exchange(form.source, &source) == nullptr) form.meaning = meaning;
  const TextureMeaning old = form.meaning;
  form.meaning.include(meaning);
  const bool onlyAlphaMayDiffer =
      old.nearest == form.meaning.nearest && old.onlyNormals() == form.meaning.onlyNormals();
  const bool stillServes = old == form.meaning || (form.prepared.opaque && onlyAlphaMayDiffer);
  if (!stillServes || form.stored.place == kNone) markStale(form);
}

void TextureTable::prepare(std::span<Form* const> forms) const {
  const FormatTest accepts = [&](TextureFormat format, bool srgb) { return storage_->accepts(format, srgb); };
  parallelFor(forms.size(), [&](std::size_t i) {
    Form& form = *forms[i];
    form.prepared = prepareTexture(form.source->data(), form.meaning, compresses_ && !form.pinned, accepts);
  });
}

uint32_t TextureTable::topLevel(const Form& form) const {
  const auto limit = static_cast<int>(std::min(device_.limits().maxImageDimension2D, 1U << kHandleSideBits));
  uint32_t level = 0;
  while (longerSide(bc::levelSize(form.source->size(), level)) > limit) ++level;
  return level;
}

StoredTexture TextureTable::shapeOf(const Form& form, uint32_t firstLevel) {
  return {bc::levelSize(form.source->size(), firstLevel), form.prepared.data.format, form.meaning.srgb};
}

void TextureTable::plan(const SceneData& scene) {
  forEachForm([](Form& form) { form.prominence = 0; });
  for (uint32_t material = 0; material < scene.materials.size(); ++material) {
    forEachUse(scene, material, [&](Form& form, const TextureSource&, const TextureMeaning&) {
      form.prominence = std::max(form.prominence, survey_.prominence(material));
    });
  }
  std::vector<Form*> forms;
  std::vector<BudgetItem> items;
  forEachForm([&](Form& form) {
    if (form.stored.place == kNone && !form.stale) return;
    // Rays and cached shadows test a mask's finest level.
    const bool fixed = form.pinned || (form.meaning.masked && !form.prepared.opaque);
    const uint32_t top = topLevel(form);
    BudgetItem item{.need = form.prominence / static_cast<float>(longerSide(shapeOf(form, top).size)),
                    .firstLevel = std::max(form.firstLevel, top) - top};
    for (uint32_t level = top;; ++level) {
      const StoredTexture shape = shapeOf(form, level);
      item.bytes.push_back(storage_->bytesOf(shape));
      if (fixed || longerSide(shape.size) <= kMinReducedSide) break;
    }
    forms.push_back(&form);
    items.push_back(std::move(item));
  });
  const std::vector<uint32_t> levels = fitBudget(items, budgetBytes_);
  for (std::size_t i = 0; i < forms.size(); ++i) forms[i]->wantedLevel = topLevel(*forms[i]) + levels[i];
  restoring_ = true;
}

std::vector<TextureTable::Form*> TextureTable::dueForms() {
  std::vector<Form*> due, growing;
  forEachForm([&](Form& form) {
    if (form.stored.place == kNone || form.wantedLevel == form.firstLevel) return;
    (form.wantedLevel > form.firstLevel ? due : growing).push_back(&form);
  });
  std::ranges::sort(growing, std::greater(), &Form::prominence);
  VkDeviceSize bytes = 0;
  restoring_ = false;
  for (Form* form : growing) {
    restoring_ = bytes >= kRestoredBytesPerFrame;
    if (restoring_) break;
    bytes += storage_->bytesOf(shapeOf(*form, form->wantedLevel));
    due.push_back(form);
  }
  return due;
}

void TextureTable::tally(const Form& form, int sign) {
  if (form.stored.place == kNone) {
    totals_.dropped += sign;
    return;
  }
  StoredTexture full = form.stored;
  full.size = bc::levelSize(form.source->size(), topLevel(form));
  totals_.bytes += sign * static_cast<int64_t>(storage_->bytesOf(form.stored));
  totals_.fullBytes += sign * static_cast<int64_t>(storage_->bytesOf(full));
  if (full.size != form.stored.size) totals_.reduced += sign;
}

void TextureTable::evict(Form& form) {
  if (std::exchange(form.placedIn, 0) == 0) return;
  tally(form, -1);
  if (form.stored.place != kNone) storage_->release(form.stored);
  form.stored.place = kNone;
}

void TextureTable::place(Form& form) {
  form.stale = false;
  form.placedIn = updateNumber_;
  form.firstLevel = form.wantedLevel;
  form.stored = shapeOf(form, form.firstLevel);
  form.stored.place = storage_->allocate(form.stored);
  tally(form, 1);
  if (form.stored.place != kNone) {
    pending_.push_back(&form);
  } else {
    form.prepared.data.levels.clear();
  }
}

void TextureTable::update(gpu::Commands& commands, const SceneData& scene, ChangeLog& log) {
  ++updateNumber_;
  ofScene_.resize(scene.textures.size());
  for (const uint32_t index : log.textures.indices()) {
    const std::shared_ptr<const TextureSource>& source = scene.textures[index].image;
    if (source) retain(source);
    if (const TextureSource* old = std::exchange(ofScene_[index], source.get())) release(*old);
  }
  for (const uint32_t material : log.materials.indices()) {
    forEachUse(scene, material, [&](Form& form, const TextureSource& source, const TextureMeaning& meaning) {
      noteUse(form, source, meaning);
    });
  }

  std::vector<Form*> changing = std::exchange(stale_, {});
  bool handlesChange = std::ranges::any_of(changing, [](const Form* form) { return form->placedIn != 0; });
  for (Form* form : changing) evict(*form);
  prepare(changing);
  int64_t fullBytes = totals_.fullBytes;
  for (Form* form : changing) {
    form->wantedLevel = topLevel(*form);
    fullBytes += static_cast<int64_t>(storage_->bytesOf(shapeOf(*form, form->wantedLevel)));
  }

  const bool wasPressed = std::exchange(pressed_, fullBytes > budgetBytes_ || totals_.reduced > 0);
  const bool urgent = std::exchange(reconfigured_, false) || !wasPressed || !changing.empty();
  if (pressed_ && urgent) survey_.complete(scene, viewer_.first, viewer_.second);
  if (pressed_ && (urgent || survey_.advance(scene, viewer_.first, viewer_.second))) plan(scene);
  if (wasPressed && !pressed_)
    forEachForm([](Form& form) {
      if (!form.stale) form.prepared.data.levels.clear();
    });
  if (restoring_) {
    std::vector<Form*> due = dueForms();
    handlesChange = handlesChange || !due.empty();
    for (Form* form : due) evict(*form);
    changing.insert(changing.end(), due.begin(), due.end());
    std::erase_if(due, [](const Form* form) { return !form->prepared.data.levels.empty(); });
    prepare(due);
  }

  for (Form* form : changing) place(*form);
  upload(commands);
  for (uint32_t material = 0; handlesChange && material < scene.materials.size(); ++material) {
    forEachUse(scene, material, [&](const Form& form, const TextureSource&, const TextureMeaning&) {
      if (form.placedIn == updateNumber_) log.materials.add(material);
    });
  }
}

uvec2 TextureTable::handleOf(const Form& form, const Sampling& sampling) {
  if (form.stored.place == kNone) return kNoTexture;
  const uint32_t sampler = samplerBits(sampling, device_.profile().anisotropy);
  storage_->useSampler(sampler);
  const uvec2 last(form.stored.size.width - 1, form.stored.size.height - 1);
  return {form.stored.place | (sampler << kSamplerShift), last.x | (last.y << kHandleSideBits) | form.prepared.flags};
}

uvec2 TextureTable::acquire(const TextureSource& source, bool srgb, const Sampling& sampling) {
  return handleOf(formOf(source, srgb), sampling);
}

uvec2 TextureTable::acquirePinned(const TextureSource& source, bool srgb, const Sampling& sampling) {
  Form& form = formOf(source, srgb, true);
  if (form.stored.place == kNone) {
    evict(form);
    form = {.source = &source, .meaning = {.srgb = srgb, .plain = true}, .pinned = true};
    form.wantedLevel = topLevel(form);
    prepare(std::array{&form});
    place(form);
  }
  return handleOf(form, sampling);
}

std::size_t TextureTable::uploadBatch(gpu::Commands& commands, std::span<Form* const> forms) {
  constexpr VkDeviceSize kBlockAlignment = 16;
  std::vector<StagedTexture> batch;
  VkDeviceSize used = 0;
  for (const Form* form : forms) {
    const VkDeviceSize bytes = storage_->bytesOf(form->stored);
    if (!batch.empty() && used + bytes > kTextureBatchBytes) break;
    batch.push_back({form->stored, {.offset = used, .size = bytes}});
    used += (bytes + kBlockAlignment - 1) / kBlockAlignment * kBlockAlignment;
  }
  // Batches of one size can take turns in the same memory.
  const gpu::Staged memory = commands.stage(batch.size() < forms.size() ? std::max(used, kTextureBatchBytes) : used);
  parallelFor(batch.size(), [&](std::size_t i) {
    gpu::Staged& part = batch[i].memory;
    part = {memory.buffer, memory.offset + part.offset, part.size, memory.data + part.offset};
    std::vector<Bytes>& levels = forms[i]->prepared.data.levels;
    storage_->stage(batch[i], std::span(levels).subspan(forms[i]->firstLevel));
    if (!pressed_ || forms[i]->pinned) levels.clear();
  });
  storage_->copy(commands, batch);
  return batch.size();
}

void TextureTable::upload(gpu::Commands& commands) {
  storage_->commit(commands);
  for (std::span<Form* const> rest = pending_; !rest.empty();) {
    rest = rest.subspan(uploadBatch(commands, rest));
    if (!rest.empty()) commands.flush();
  }
  pending_.clear();
}

void TextureTable::count(Statistics& statistics) const {
  statistics.texturesDropped = static_cast<uint32_t>(totals_.dropped);
  statistics.texturesReduced = static_cast<uint32_t>(totals_.reduced);
  statistics.textureMemoryMb = static_cast<float>(totals_.bytes) / (1 << 20);
}

}  // namespace sconce::render
