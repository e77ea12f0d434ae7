#include "render/gpu_scene/textures/texture_table.hpp"

#include <algorithm>
#include <utility>

#include "assets/texture_source.hpp"
#include "core/parallel_for.hpp"
#include "render/common/quality.hpp"
#include "render/gpu_scene/scene_types.h"

namespace sconce::render {
namespace {

constexpr VkDeviceSize kTextureBatchBytes = 64 << 20;
constexpr VkDeviceSize kRestoredBytesPerFrame = 8 << 20;
constexpr VkDeviceSize kMinBytesForThreads = 4 << 20;
constexpr VkDeviceSize kAllBytes = std::numeric_limits<VkDeviceSize>::max();
/// Making an image takes as long as sending about so many bytes.
constexpr VkDeviceSize kImageCostBytes = 32 << 10;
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
    const TextureMeaning meaning =
        meaningOf(record.surface, static_cast<TextureSlot>(slot), record.textures[slot].sampling);
    visit(formOf(source, meaning.srgb), source, meaning);
  }
}

void TextureTable::configure(const Settings& settings) {
  const int64_t budgetBytes = int64_t{budgetsOf(settings).textures} << 20;
  if (std::exchange(budgetBytes_, budgetBytes) != budgetBytes) reconfigured_ = true;
  if (std::exchange(compresses_, settings.textureCompression) == settings.textureCompression) return;
  forEachForm([&](Form& form) {
    if (!form.pinned) markStale(form);
  });
}

void TextureTable::retain(const std::shared_ptr<const TextureSource>& source) {
  Entry& entry = entries_[source.get()];
  entry.source = source;
  ++entry.users;
}

void TextureTable::release(const TextureSource& source) {
  const auto entry = entries_.find(&source);
  if (--entry->second.users > 0) return;
  for (Form& form : entry->second.forms) {
    if (form.source == nullptr) continue;
    evict(form);
    if (form.stale) std::erase(stale_, &form);
  }
  std::erase(dynamic_, &entry->second);
  entries_.erase(entry);
}

void TextureTable::markStale(Form& form) {
  if (!std::exchange(form.stale, true)) stale_.push_back(&form);
}

bool TextureTable::holds(const Form& form, const TextureMeaning& meaning) const {
  return form.source != nullptr && (serves(form.meaning, form.layout.opaque, meaning) || isDynamic(*form.source));
}

void TextureTable::noteUse(Form& form, const TextureSource& source, const TextureMeaning& meaning) {
  if (!holds(form, meaning) || form.stored.place == kNone) markStale(form);
  if (std::exchange(form.source, &source) == nullptr) form.meaning = meaning;
  form.meaning.include(meaning);
}

FormatTest TextureTable::formatTest() const {
  return [storage = storage_.get()](TextureFormat format, bool srgb) { return storage->accepts(format, srgb); };
}

bool TextureTable::aheadServes(const Form& form, const TextureMeaning& meaning) const {
  const PreparedTexture* ahead = form.ahead.get();
  return ahead != nullptr && ahead->compress == compresses_ && serves(ahead->meaning, ahead->opaque, meaning) &&
         storage_->accepts(ahead->data.format, meaning.srgb);
}

bool TextureTable::prepareAhead(Form& form, const TextureSource& source, TextureMeaning meaning) {
  if (form.source != nullptr) meaning.include(form.meaning);
  if (!form.task && !aheadServes(form, meaning)) {
    if (form.ahead) meaning.include(form.ahead->meaning);
    form.making = std::make_shared<PreparedTexture>();
    form.task = device_.background().start(
        [result = form.making, &source, meaning, compress = compresses_, accepts = formatTest()] {
          *result = prepareTexture(source.data(), meaning, compress, accepts);
        });
  }
  if (form.task && form.task.done()) {
    form.task = {};
    device_.discard(std::exchange(form.ahead, std::move(form.making)));
  }
  return aheadServes(form, meaning);
}

void TextureTable::prepare(std::span<Form* const> forms) {
  std::vector<Form*> unprepared;
  for (Form* form : forms) {
    if (isDynamic(*form->source)) {
      form->prepared.reset();
    } else if (aheadServes(*form, form->meaning)) {
      form->meaning.include(form->ahead->meaning);
      form->prepared = form->ahead;
    } else {
      unprepared.push_back(form);
    }
    form->ahead.reset();
  }
  if (!unprepared.empty()) {
    parallelFor(unprepared.size(), [&](std::size_t i) {
      Form& form = *unprepared[i];
      form.prepared = std::make_shared<const PreparedTexture>(
          prepareTexture(form.source->data(), form.meaning, compresses_ && !form.pinned, formatTest()));
    });
  }
  for (Form* form : forms) form->layout = form->prepared ? form->prepared->layout() : TexelLayout{};
}

bool TextureTable::request(const SceneData& scene, uint32_t material, UploadBudget& budget) {
  bool whole = true;
  forEachUse(scene, material, [&](Form& form, const TextureSource& source, const TextureMeaning& meaning) {
    if (!holds(form, meaning) && !isDynamic(source) && !prepareAhead(form, source, meaning)) whole = false;
  });
  if (!whole) return false;
  forEachUse(scene, material, [&](Form& form, const TextureSource& source, const TextureMeaning& meaning) {
    if (!holds(form, meaning)) {
      whole = whole && !budget.spent();
      if (budget.spent()) return;
      noteUse(form, source, meaning);
      form.due = std::max<VkDeviceSize>(form.due, 1);  // An image that is bound must have been written to.
      budget.spend(kImageCostBytes);
    }
    const VkDeviceSize bytes = form.stale && form.ahead
                                   ? storage_->bytesOf({source.size(), form.ahead->data.format, meaning.srgb})
                               : form.sending ? storage_->bytesOf(form.stored)
                                              : 0;
    if (form.due < bytes) form.due += budget.take(bytes - form.due, 1);
    whole = whole && form.due >= bytes;
  });
  return whole;
}

DynamicTexture& TextureTable::makeDynamic(Entry& entry) {
  if (entry.dynamic) return *entry.dynamic;
  DynamicTexture& dynamic = entry.dynamic.emplace(device_, entry.source->size());
  dynamic_.push_back(&entry);
  // A pinned form is plain RGBA already, and must keep its handle.
  for (Form& form : entry.forms) {
    if (form.source != nullptr && !form.pinned) markStale(form);
  }
  return dynamic;
}

void TextureTable::follow(gpu::Commands& commands, const SceneData& scene, uint32_t texture) {
  ofScene_.resize(scene.textures.size());
  const TextureRecord& record = scene.textures[texture];
  if (record.image) retain(record.image);
  if (const TextureSource* old = std::exchange(ofScene_[texture], record.image.get())) release(*old);
  if (!record.image) return;
  Entry& entry = entries_.at(record.image.get());
  entry.index = texture;
  for (const bool srgb : {false, true}) {
    Form& form = formOf(*record.image, srgb);
    std::shared_ptr<const PreparedTexture> ahead = std::move(record.prepared[srgb ? 1 : 0]);
    if (ahead && form.source == nullptr) form.ahead = std::move(ahead);
  }
  if (std::exchange(entry.updates, record.updates) != record.updates)
    makeDynamic(entry).write(commands, record.updated);
}

void TextureTable::write(gpu::Commands& commands, const SceneData& scene, uint32_t texture, const gpu::Image& image) {
  follow(commands, scene, texture);
  makeDynamic(entries_.at(ofScene_[texture])).write(commands, image);
}

void TextureTable::noteRewrites(const SceneData& scene, ChangeLog& log) {
  anyRewritten_ = false;
  for (Entry* entry : dynamic_) {
    const uint64_t version = entry->dynamic ? entry->dynamic->version() : 0;
    if (std::exchange(entry->seenVersion, version) == version) continue;
    entry->rewrittenIn = updateNumber_;
    anyRewritten_ = true;
    log.textures.add(entry->index);
    if (!formOf(*entry->source, true).meaning.masked) continue;
    for (uint32_t material = 0; material < scene.materials.size(); ++material) {
      if (scene.materials[material].textures[kTextureBaseColor].texture == entry->index) log.materials.add(material);
    }
  }
}

void TextureTable::copyDynamic(gpu::Commands& commands) {
  for (Entry* entry : dynamic_) {
    for (Form& form : entry->forms) {
      if (form.stored.place == kNone || !entry->dynamic) continue;
      DynamicTexture& dynamic = *entry->dynamic;
      if (std::exchange(form.copiedVersion, dynamic.version()) != dynamic.version())
        storage_->copy(commands, dynamic.levels(commands, form.meaning.srgb), form.stored);
    }
  }
}

uint32_t TextureTable::topLevel(const Form& form) const {
  const auto limit = static_cast<int>(std::min(device_.limits().maxImageDimension2D, 1U << kHandleSideBits));
  uint32_t level = 0;
  while (longerSide(bc::levelSize(form.source->size(), level)) > limit) ++level;
  return level;
}

StoredTexture TextureTable::shapeOf(const Form& form, uint32_t firstLevel) {
  return {bc::levelSize(form.source->size(), firstLevel), form.layout.format, form.meaning.srgb};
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
    const bool fixed = form.pinned || (form.meaning.masked && !form.layout.opaque) || isDynamic(*form.source);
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
  // The texture may be in view, so its replacement is uploaded whole.
  form.due = kAllBytes;
  if (std::exchange(form.sending, false)) std::erase(pending_, &form);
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
  form.sent = form.copiedVersion = 0;
  if (form.stored.place == kNone) form.prepared.reset();
  form.sending = form.prepared != nullptr;
  if (form.sending) pending_.push_back(&form);
}

void TextureTable::update(gpu::Commands& commands, const SceneData& scene, ChangeLog& log) {
  ++updateNumber_;
  for (const uint32_t index : log.textures.indices()) follow(commands, scene, index);
  for (const uint32_t material : log.materials.indices()) {
    forEachUse(scene, material, [&](Form& form, const TextureSource& source, const TextureMeaning& meaning) {
      noteUse(form, source, meaning);
      form.due = kAllBytes;
    });
  }
  noteRewrites(scene, log);

  std::vector<Form*> changing = std::exchange(stale_, {});
  bool handlesChange = std::ranges::any_of(changing, [](const Form* form) { return form->placedIn != 0; });
  for (Form* form : changing) evict(*form);
  prepare(changing);
  int64_t fullBytes = totals_.fullBytes;
  for (Form* form : changing) {
    form->wantedLevel = topLevel(*form);
    fullBytes += static_cast<int64_t>(storage_->bytesOf(shapeOf(*form, form->wantedLevel)));
  }

  const bool wasOverBudget = std::exchange(overBudget_, fullBytes > budgetBytes_ || totals_.reduced > 0);
  const bool urgent = std::exchange(reconfigured_, false) || !wasOverBudget || !changing.empty();
  if (overBudget_ && urgent) survey_.complete(scene, viewer_.first, viewer_.second);
  if (overBudget_ && (urgent || survey_.advance(scene, viewer_.first, viewer_.second))) plan(scene);
  if (wasOverBudget && !overBudget_)
    forEachForm([](Form& form) {
      if (!form.stale && !form.sending) form.prepared.reset();
    });
  if (restoring_) {
    std::vector<Form*> due = dueForms();
    handlesChange = handlesChange || !due.empty();
    for (Form* form : due) evict(*form);
    changing.insert(changing.end(), due.begin(), due.end());
    std::erase_if(due, [](const Form* form) { return form->prepared != nullptr; });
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
  const uint32_t flags =
      (form.layout.packsNormals ? kHandlePacksNormals : 0) | (form.layout.holdsCoverage ? kHandleHoldsCoverage : 0);
  return {form.stored.place | (sampler << kSamplerShift), last.x | (last.y << kHandleSideBits) | flags};
}

uvec2 TextureTable::acquire(const TextureSource& source, bool srgb, const Sampling& sampling) {
  return handleOf(formOf(source, srgb), sampling);
}

uvec2 TextureTable::acquirePinned(const TextureSource& source, bool srgb, const Sampling& sampling) {
  Form& form = formOf(source, srgb, true);
  if (form.stored.place == kNone) {
    evict(form);
    form = {.source = &source, .meaning = {.srgb = srgb, .plain = true}, .pinned = true, .due = kAllBytes};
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
    const VkDeviceSize end = storage_->cutAt(form->stored, std::min(form->due, storage_->bytesOf(form->stored)));
    const VkDeviceSize bytes = end - form->sent;
    if (!batch.empty() && used + bytes > kTextureBatchBytes) break;
    batch.push_back({form->stored, {.offset = used, .size = bytes}, form->sent});
    used += (bytes + kBlockAlignment - 1) / kBlockAlignment * kBlockAlignment;
  }
  // Batches of equal size can reuse the same staging memory.
  const gpu::Staged memory = commands.stage(batch.size() < forms.size() ? std::max(used, kTextureBatchBytes) : used);
  const auto stage = [&](std::size_t i) {
    gpu::Staged& part = batch[i].memory;
    part = {memory.buffer, memory.offset + part.offset, part.size, memory.data + part.offset};
    storage_->stage(batch[i], std::span(forms[i]->prepared->data.levels).subspan(forms[i]->firstLevel));
  };
  if (used >= kMinBytesForThreads) {
    parallelFor(batch.size(), stage);
  } else {
    for (std::size_t i = 0; i < batch.size(); ++i) stage(i);
  }
  storage_->copy(commands, batch);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    Form& form = *forms[i];
    form.sent += batch[i].memory.size;
    form.sending = form.sent < storage_->bytesOf(form.stored);
    if (!form.sending && (!overBudget_ || form.pinned)) device_.discard(std::move(form.prepared));
  }
  return batch.size();
}

void TextureTable::upload(gpu::Commands& commands) {
  storage_->commit(commands);
  const auto resting =
      std::stable_partition(pending_.begin(), pending_.end(), [](const Form* form) { return form->due > form->sent; });
  for (std::span<Form* const> rest(pending_.begin(), resting); !rest.empty();) {
    rest = rest.subspan(uploadBatch(commands, rest));
    if (!rest.empty()) commands.flush();
  }
  std::erase_if(pending_, [](const Form* form) { return !form->sending; });
  copyDynamic(commands);
}

void TextureTable::count(Statistics& statistics) const {
  statistics.texturesDropped = static_cast<uint32_t>(totals_.dropped);
  statistics.texturesReduced = static_cast<uint32_t>(totals_.reduced);
  statistics.textureMemoryMb = static_cast<float>(totals_.bytes) / (1 << 20);
}

}  // namespace sconce::render
