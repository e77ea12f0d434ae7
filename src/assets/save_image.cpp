#include <spng.h>
#include <tinyexr.h>

#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <sconce/error.hpp>
#include <sconce/image.hpp>

#include "assets/file_io.hpp"
#include "assets/text.hpp"

namespace sconce {
namespace {

namespace fs = std::filesystem;

struct Free {
  void operator()(void* memory) const { std::free(memory); }
};

[[noreturn]] void refuse(const fs::path& path, const std::string& cause) {
  throw Error(ErrorCode::kInvalidArgument, printable(path.string()) + ": " + cause);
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

/// In 32-bit floats: radiance in nits can pass what 16 bits hold.
void saveExr(const HdrImage& image, const fs::path& path) {
  std::array<std::vector<float>, 3> planes;
  std::array<unsigned char*, 3> planePointers{};
  std::array<EXRChannelInfo, 3> channels{};
  std::array<int, 3> types{TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
  for (std::size_t plane = 0; plane < 3; ++plane) {
    channels[plane].name[0] = "BGR"[plane];  // The format wants them in alphabetical order.
    planes[plane].resize(image.rgb.size() / 3);
    for (std::size_t i = 0; i < planes[plane].size(); ++i) planes[plane][i] = image.rgb[3 * i + 2 - plane];
    planePointers[plane] = reinterpret_cast<unsigned char*>(planes[plane].data());
  }

  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = 3;
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  EXRImage exr;
  InitEXRImage(&exr);
  exr.num_channels = 3;
  exr.images = planePointers.data();
  exr.width = image.size.width;
  exr.height = image.size.height;

  unsigned char* memory = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&exr, &header, &memory, nullptr);
  const std::unique_ptr<unsigned char, Free> owner(memory);
  if (size == 0) failForFile(path, "the image cannot be encoded as EXR");
  replaceFile(path, {memory, size});
}

}  // namespace

void saveImage(const Image& image, const fs::path& path) {
  if (lowerCase(path.extension().string()) != ".png") refuse(path, "an 8-bit image is saved as .png");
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
  const std::string extension = lowerCase(path.extension().string());
  if (extension != ".exr" && extension != ".pfm") refuse(path, "radiance is saved as .exr or .pfm");
  checkSize(path, image.size, 3, image.rgb.size());
  return extension == ".exr" ? saveExr(image, path) : savePfm(image, path);
}

}  // namespace sconce
