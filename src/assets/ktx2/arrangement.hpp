#pragma once

#include <string_view>

#include <sconce/texture_data.hpp>

#include "assets/file_io.hpp"

namespace sconce::ktx2 {

/// A file's KTXswizzle and KTXorientation.
struct Arrangement {
  std::string_view swizzle = "rgba";    ///< Where each channel comes from: one of "rgba01".
  std::string_view orientation = "rd";  ///< Whether rows run right or left, and follow each other down or up.
};

/// Reads those that the file's key/value data has, and leaves the rest.
Arrangement readArrangement(ByteSpan keyValueData, Arrangement arrangement);

/// Makes it plain RGBA from the top left. A BC format is decoded if that changes anything.
void rearrange(const Arrangement& arrangement, TextureData& data);

}  // namespace sconce::ktx2
