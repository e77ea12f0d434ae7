#pragma once

#include <sconce/image.hpp>
#include <sconce/texture_data.hpp>

#include "assets/file_io.hpp"

namespace sconce {

/// What a scene keeps of a texture, so that a renderer can be made, or change its mind, at any time. Of a file that is
/// the file's own bytes, which are far fewer than its texels.
class TextureSource {
 public:
  /// It must be valid.
  explicit TextureSource(TextureData data);
  TextureSource(Image image, bool compress);
  /// `file` is known to decode, to that size.
  TextureSource(Bytes file, Size size) : size_(size), file_(std::move(file)) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool isRgba() const { return file_.empty() && data_.format == TextureFormat::kRgba8; }
  /// Decodes a file anew each time. Any thread may call it.
  [[nodiscard]] TextureData data() const;
  /// The finest level.
  [[nodiscard]] Image image() const;
  /// Whether the texels are the same, however they were packed.
  [[nodiscard]] bool looksLike(const TextureSource& other) const;

 private:
  Size size_;
  Bytes file_;
  TextureData data_;  // If there is no file.
};

/// Any kind of image file that a model may have. Throws Error(kBadFile) with the cause alone.
TextureData decodeTexture(ByteSpan file);
/// Likewise, from the header alone.
Size encodedTextureSize(ByteSpan file);

/// Of the size and the finest level.
std::uint64_t hashTexture(const TextureData& data);

}  // namespace sconce
