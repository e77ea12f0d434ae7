#pragma once

#include "assets/file_io.hpp"

namespace sconce {

/// False unless the data is sound, and just fills `bytes`.
bool inflateZstandard(ByteSpan packed, std::span<std::uint8_t> bytes);

}  // namespace sconce
