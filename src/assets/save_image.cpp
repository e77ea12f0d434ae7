#include <spng.h>

#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <sconce/error.hpp>
#include <sconce/image.hpp>

#include "assets/codecs/exr.hpp"
#include "assets/file_io.hpp"
#include "assets/text.hpp"
#include "platform/paths.hpp"

namespace sconce {
namespace {

namespace fs = std::filesystem;

struct Free {
  void operator()(void* memory) const { std::free(memory); }
};

[[noreturn]] void refuse(const fs::path& path, const std::string& cause) {
  throw Error(ErrorCode::kInvalidArgument, printable(platform::toUtf8(path)) + ": " + cause);
}

void checkSize(const fs::path& path, Size size, std::size_t channels, std::size_t values) {
  if (size.width <= 0 || size.height <= 0) refuse(path, "the image has no pixels");
  if (channels * size.width * size.height != values) refuse(path, "the image's pixels do not match its size");
}

void savePfm(const HdrImage& image, const fs::path& path) {
  const std::string header = "PF\n" + std::to_string(image.size.width) + " " + std::to_string(image.size.height) +
                             (std::endian::native == std::endian::little ? "\n-1.0\n" : "\n1.0\n");
  const std::size_t rowValues = std::size_t{3} * image.size.width, rowBytes = rowValues * sizeof(float);
  Bytes bytes(header.begin(), header.end());
  bytes.resize(header.size() + rowBytes * image.size.height);
  // PFM stores the bottom row first.
  for (int y = 0; y < image.size.height; ++y) {
    std::memcpy(&bytes[header.size() + y * rowBytes], &image.rgb[(image.size.height - 1 - y) * rowValues], rowBytes);
  }
  replaceFile(path, bytes);
}

void saveExr(const HdrImage& image, const fs::path& path) {
  Bytes bytes;
  try {
    bytes = encodeExr(image);
  } catch (const Error& error) {
    failForFile(path, error.what());
  }
  replaceFile(path, bytes);
}

}  // namespace

void saveImage(const Image& image, const fs::path& path) {
  if (lowerCase(platform::toUtf8(path.extension())) != ".png") refuse(path, "an 8-bit image is saved as .png");
  checkSize(path, image.size, 4, image.rgba.size());

  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  if (!context) throw std::bad_alloc();
  const auto check = [&](int status) {
    if (status != 0) failForFile(path, std::string("the image cannot be encoded as PNG: ") + spng_strerror(status));
  };
  spng_ihdr header{.width = static_cast<std::uint32_t>(image.size.width),
                   .height = static_cast<std::uint32_t>(image.size.height),
                   .bit_depth = 8,
                   .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  check(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
  check(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 3));  // Higher levels cost much and gain little.
  check(spng_set_ihdr(context.get(), &header));
  check(spng_encode_image(context.get(), image.rgba.data(), image.rgba.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
  std::size_t size = 0;
  int status = 0;
  const std::unique_ptr<void, Free> memory(spng_get_png_buffer(context.get(), &size, &status));
  check(status);
  replaceFile(path, {static_cast<const std::uint8_t*>(memory.get()), size});
}

void saveImage(const HdrImage& image, const fs::path& path) {
  const std::string extension = lowerCase(platform::toUtf8(path.extension()));
  if (extension != ".exr" && extension != ".pfm") refuse(path, "radiance is saved as .exr or .pfm");
  checkSize(path, image.size, 3, image.rgb.size());
  return extension == ".exr" ? saveExr(image, path) : savePfm(image, path);
}

}  // namespace sconce
