#pragma once

#include <sconce/image.hpp>

#include "assets/file_io.hpp"

namespace sconce {

/// Radiance (.hdr) or OpenEXR, told apart by their content. Values come out finite and not negative: NaN counts as 0,
/// and infinity as the largest half float. Throws Error(kBadFile) with the cause alone.
HdrImage decodeHdr(ByteSpan bytes);

/// The same from a file, which the error names.
HdrImage loadHdr(const std::filesystem::path& path, const ReadCallback& read = {});

}  // namespace sconce
