#include "assets/decode_image.hpp"

#include <spng.h>

#include <algorithm>
#include <memory>

#include <sconce/error.hpp>

#include "assets/codecs/jpeg.hpp"
#include "assets/codecs/webp.hpp"
#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce {
namespace {

[[noreturn]] void fail(const std::string& cause) { throw Error(ErrorCode::kBadFile, cause); }

// Each reader returns the image's size, and decodes it too unless `pixels` is empty.

Size readPng(ByteSpan bytes, std::span<std::uint8_t> pixels) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(0), spng_ctx_free);
  if (!context) throw std::bad_alloc();
  const auto check = [](int status) {
    if (status != 0) fail(std::string("the PNG is damaged: ") + spng_strerror(status));
  };
  check(spng_set_chunk_limits(context.get(), 64 * limits::kMiB, 64 * limits::kMiB));
  check(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(context.get(), &header));
  if (!pixels.empty()) {
    check(spng_decode_image(context.get(), pixels.data(), pixels.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  }
  return {static_cast<int>(header.width), static_cast<int>(header.height)};
}

Size readAny(ByteSpan bytes, std::span<std::uint8_t> pixels) {
  const std::string_view text = asText(bytes);
  if (text.starts_with("\x89PNG")) return readPng(bytes, pixels);
  if (text.starts_with("\xFF\xD8")) return readJpeg(bytes, pixels);
  if (text.starts_with("RIFF")) return readWebp(bytes, pixels);
  if (isGitLfsPointer(text)) fail("it is a Git LFS pointer; run 'git lfs pull'");
  if (text.starts_with("\xABKTX")) fail("it is a KTX 1 texture; convert it to KTX2, PNG, JPEG or WebP");
  if (text.starts_with("DDS ")) fail("it is a DDS texture; convert it to KTX2, PNG, JPEG or WebP");
  fail("it is not a PNG, JPEG, WebP or KTX2 image");
}

}  // namespace

Size encodedImageSize(ByteSpan bytes) {
  const Size size = readAny(bytes, {});
  if (size.width <= 0 || size.height <= 0) fail("the image has no pixels");
  return size;
}

Image decodeImage(ByteSpan bytes) {
  Image image{encodedImageSize(bytes), {}};
  limits::check(std::max(image.size.width, image.size.height), limits::kImageSide, "the image's side");
  const std::size_t pixelCount = static_cast<std::size_t>(image.size.width) * image.size.height;
  // Deflate packs 1,032 bytes into one at best, and JPEG does worse; only WebP can describe more.
  constexpr std::size_t kMaxPixelsPerByte = 1032 * 8;
  if (bytes[0] != 'R' && pixelCount > bytes.size() * kMaxPixelsPerByte) fail("the image is cut off");
  image.rgba.resize(4 * pixelCount);
  readAny(bytes, image.rgba);
  return image;
}

}  // namespace sconce
