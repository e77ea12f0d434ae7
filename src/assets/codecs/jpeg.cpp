#include "assets/codecs/jpeg.hpp"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

// These need what is above, and this order.
#include <jpeglib.h>
// The codes of its messages.
#include <jerror.h>

#include <sconce/error.hpp>

#include "assets/text.hpp"

namespace sconce {
namespace {

/// libjpeg is C, so an error leaves it by longjmp. Nothing between there and `read` has a destructor.
class JpegDecoder {
 public:
  JpegDecoder() = default;
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&info_); }

  bool read(ByteSpan bytes, std::span<std::uint8_t> pixels) {
    info_.err = jpeg_std_error(&errors_);
    info_.client_data = this;
    errors_.error_exit = stop;
    errors_.emit_message = stopOnWarning;
    if (setjmp(exit_) != 0) return false;
    jpeg_create_decompress(&info_);
    info_.progress = &progress_;
    jpeg_mem_src(&info_, bytes.data(), bytes.size());
    jpeg_read_header(&info_, TRUE);
    if (!pixels.empty()) readRows(pixels);
    return true;
  }

  [[nodiscard]] Size size() const {
    return {static_cast<int>(info_.image_width), static_cast<int>(info_.image_height)};
  }
  [[nodiscard]] const char* problem() const { return problem_.data(); }

 private:
  void readRows(std::span<std::uint8_t> pixels) {
    const bool cmyk = info_.num_components == 4;
    info_.out_color_space = cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(&info_);
    while (info_.output_scanline < info_.output_height) {
      std::uint8_t* row = &pixels[std::size_t{4} * info_.output_width * info_.output_scanline];
      jpeg_read_scanlines(&info_, &row, 1);
    }
    // CMYK is stored inverted, as Adobe's programs write it.
    for (std::size_t i = 0; cmyk && i < pixels.size(); i += 4) {
      for (std::size_t ink = 0; ink < 3; ++ink)
        pixels[i + ink] = static_cast<std::uint8_t>(pixels[i + ink] * pixels[i + 3] / 255);
      pixels[i + 3] = 255;
    }
  }

  [[noreturn]] static void stop(j_common_ptr info) {
    auto& decoder = *static_cast<JpegDecoder*>(info->client_data);
    info->err->format_message(info, decoder.problem_.data());
    std::longjmp(decoder.exit_, 1);
  }

  /// libjpeg only warns of data that is damaged or missing, and makes up the rest of the picture.
  static void stopOnWarning(j_common_ptr info, int level) {
    constexpr std::array kHarmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM, JWRN_NOT_SEQUENTIAL};
    if (level < 0 && std::ranges::count(kHarmless, info->err->msg_code) == 0) stop(info);
  }

  /// Each scan passes over the whole picture, so thousands of tiny ones would take minutes.
  static void limitScans(j_common_ptr info) {
    constexpr int kMaxScans = 500;
    auto& decoder = *static_cast<JpegDecoder*>(info->client_data);
    if (decoder.info_.input_scan_number <= kMaxScans) return;
    std::snprintf(decoder.problem_.data(), decoder.problem_.size(), "it has more than %d scans", kMaxScans);
    std::longjmp(decoder.exit_, 1);
  }

  jpeg_decompress_struct info_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{.progress_monitor = limitScans};
  std::jmp_buf exit_{};
  std::array<char, JMSG_LENGTH_MAX> problem_{};
};

}  // namespace

Size readJpeg(ByteSpan bytes, std::span<std::uint8_t> pixels) {
  JpegDecoder decoder;
  if (!decoder.read(bytes, pixels))
    throw Error(ErrorCode::kBadFile, "the JPEG cannot be decoded: " + printable(decoder.problem()));
  return decoder.size();
}

}  // namespace sconce
