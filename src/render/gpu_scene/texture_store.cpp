#include "render/gpu_scene/texture_store.hpp"

#include <bit>

namespace sconce::render {
namespace {

constexpr uint32_t kLargestAlphaMap = 2048;

gpu::Image upload(gpu::Commands& commands, const Image& source, bool srgb) {
  const auto width = static_cast<uint32_t>(source.size.width), height = static_cast<uint32_t>(source.size.height);
  gpu::Image image(commands.device(), {srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM, width, height, 0,
                                       static_cast<uint32_t>(std::bit_width(std::max(width, height)))});
  commands.upload(commands.stage<uint8_t>(source.rgba), image);
  return image;
}

struct AlphaLevel {
  glm::uvec2 size;
  std::vector<uint8_t> texels;
};

AlphaLevel halved(const AlphaLevel& fine) {
  AlphaLevel coarse{glm::max(fine.size / 2U, 1U)};
  const auto at = [&](uint32_t x, uint32_t y) {
    return fine.texels[std::size_t{std::min(y, fine.size.y - 1)} * fine.size.x + std::min(x, fine.size.x - 1)];
  };
  for (uint32_t y = 0; y < 2 * coarse.size.y; y += 2) {
    for (uint32_t x = 0; x < 2 * coarse.size.x; x += 2) {
      coarse.texels.push_back((at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1) + 2) / 4);
    }
  }
  return coarse;
}

}  // namespace

void TextureStore::update(const SceneData& scene, const ChangedSet& changed) {
  entries_.resize(scene.textures.size());
  for (const uint32_t index : changed.indices()) {
    if (entries_[index].source == scene.textures[index].image) continue;
    alphaMaps_.release(entries_[index].alpha.words);
    entries_[index] = {scene.textures[index].image};
  }
}

const gpu::Image& TextureStore::image(gpu::Commands& commands, uint32_t texture, bool srgb) {
  if (texture == kNone) {
    if (!white_) white_ = upload(commands, {{1, 1}, {255, 255, 255, 255}}, false);
    return white_;
  }
  gpu::Image& image = srgb ? entries_[texture].srgb : entries_[texture].linear;
  if (!image) image = upload(commands, *entries_[texture].source, srgb);
  return image;
}

const TextureStore::AlphaMap& TextureStore::alphaMap(gpu::Commands& commands, uint32_t texture) {
  AlphaMap& map = entries_[texture].alpha;
  if (map.words.count > 0) return map;
  const Image& source = *entries_[texture].source;
  AlphaLevel level{{source.size.width, source.size.height}};
  for (std::size_t i = 3; i < source.rgba.size(); i += 4) level.texels.push_back(source.rgba[i]);
  while (std::max(level.size.x, level.size.y) > kLargestAlphaMap) level = halved(level);
  map.size = level.size;

  std::vector<uint8_t> chain = level.texels;
  while (level.texels.size() > 1) {
    level = halved(level);
    chain.insert(chain.end(), level.texels.begin(), level.texels.end());
  }
  chain.resize((chain.size() + 3) / 4 * 4);
  map.words = alphaMaps_.addBytes(commands, chain);
  return map;
}

}  // namespace sconce::render
