#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

// This needs what is above.
#include <jpeglib.h>

#include <sconce/math.hpp>

namespace sconce::test {

/// Of one colour, which is grey or RGB. `sampling` is how many of the first component's samples there are to one of the
/// others'.
inline std::string encodeJpeg(Size size, const std::vector<std::uint8_t>& color, Size sampling = {1, 1}) {
  jpeg_compress_struct info{};
  jpeg_error_mgr errors{};
  info.err = jpeg_std_error(&errors);
  jpeg_create_compress(&info);
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&info, &bytes, &length);
  info.image_width = size.width;
  info.image_height = size.height;
  info.input_components = static_cast<int>(color.size());
  info.in_color_space = color.size() == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults(&info);
  jpeg_set_quality(&info, 100, TRUE);
  info.comp_info[0].h_samp_factor = sampling.width;
  info.comp_info[0].v_samp_factor = sampling.height;
  jpeg_start_compress(&info, TRUE);
  std::vector<std::uint8_t> row;
  for (int x = 0; x < size.width; ++x) row.insert(row.end(), color.begin(), color.end());
  for (std::uint8_t* start = row.data(); info.next_scanline < info.image_height;)
    jpeg_write_scanlines(&info, &start, 1);
  jpeg_finish_compress(&info);
  jpeg_destroy_compress(&info);
  std::string file(bytes, bytes + length);
  std::free(bytes);
  return file;
}

}  // namespace sconce::test
