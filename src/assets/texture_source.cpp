#include "assets/texture_source.hpp"

#include "assets/bc/levels.hpp"
#include "assets/decode_image.hpp"
#include "assets/ktx2/ktx2.hpp"
#include "assets/text.hpp"

namespace sconce {
namespace {

TextureData asTextureData(Image image, bool compress) {
  TextureData data{.size = image.size, .compress = compress};
  data.levels.push_back(std::move(image.rgba));
  return data;
}

}  // namespace

TextureSource::TextureSource(TextureData data) : size_(data.size), data_(std::move(data)) {}

TextureSource::TextureSource(Image image, bool compress) : TextureSource(asTextureData(std::move(image), compress)) {}

TextureData TextureSource::data() const { return file_.empty() ? data_ : decodeTexture(file_); }

Image TextureSource::image() const {
  const TextureData whole = data();
  return {size_, bc::decodeLevel(whole.format, size_, whole.levels[0])};
}

bool TextureSource::looksLike(const TextureSource& other) const {
  if (this == &other) return true;
  return size_ == other.size_ && ((!file_.empty() && file_ == other.file_) || data() == other.data());
}

TextureData decodeTexture(ByteSpan file) {
  if (!ktx2::isKtx2(file)) return asTextureData(decodeImage(file), true);
  TextureData data = ktx2::decode(file);
  data.compress = true;
  return data;
}

Size encodedTextureSize(ByteSpan file) { return ktx2::isKtx2(file) ? ktx2::sizeOf(file) : encodedImageSize(file); }

std::uint64_t hashTexture(const TextureData& data) {
  return std::hash<std::string_view>()(asText(data.levels[0])) * 31 + static_cast<std::uint64_t>(data.size.width);
}

}  // namespace sconce
