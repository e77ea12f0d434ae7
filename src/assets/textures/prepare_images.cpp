#include "assets/textures/prepare_images.hpp"

#include <map>
#include <numeric>

#include "assets/texture_source.hpp"
#include "core/parallel_for.hpp"
#include "core/progress.hpp"

namespace sconce {
namespace {

struct ImageUse {
  std::uint32_t image;
  TextureMeaning meaning;
};

std::vector<ImageUse> usesOf(const ModelData& model) {
  std::vector<ImageUse> uses;
  std::map<std::pair<std::uint32_t, bool>, std::size_t> places;
  for (const MaterialData& material : model.materials) {
    for (std::size_t slot = 0; slot < kTextureSlotCount; ++slot) {
      const auto& [image, sampling] = material.textures[slot];
      if (image == kNone) continue;
      const TextureMeaning meaning = meaningOf(material.surface, static_cast<TextureSlot>(slot), sampling);
      const auto [place, added] = places.try_emplace({image, meaning.srgb}, uses.size());
      if (added) uses.push_back({image, meaning});
      uses[place->second].meaning.include(meaning);
    }
  }
  return uses;
}

bool formatExists(TextureFormat format, bool srgb) {
  return !srgb || (format != TextureFormat::kBc4 && format != TextureFormat::kBc5);
}

}  // namespace

std::vector<PreparedImage> prepareImages(const ModelData& model, const std::function<void(float)>& listener) {
  const std::vector<ImageUse> uses = usesOf(model);
  const auto texelsOf = [&](const ImageUse& use) {
    const Size size = model.images[use.image].image->size();
    return static_cast<double>(size.width) * size.height;
  };
  Progress progress(listener, std::transform_reduce(uses.begin(), uses.end(), 0.0, std::plus(), texelsOf));
  std::vector<PreparedImage> prepared(model.images.size());
  parallelFor(uses.size(), [&](std::size_t i) {
    const ImageUse& use = uses[i];
    prepared[use.image][use.meaning.srgb ? 1 : 0] = std::make_shared<const PreparedTexture>(
        prepareTexture(model.images[use.image].image->data(), use.meaning, true, formatExists));
    progress.advance(texelsOf(use));
  });
  progress.finish();
  return prepared;
}

}  // namespace sconce
