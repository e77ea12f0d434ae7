#pragma once

#include <cstdint>
#include <string_view>

namespace sconce {

/// FNV-1a. Unlike std::hash it is the same in every build, so files can hold it. Pass an earlier result as `hash` to
/// continue it.
inline std::uint64_t checksumOf(std::string_view bytes, std::uint64_t hash = 0xCBF29CE484222325) {
  for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3;
  return hash;
}

}  // namespace sconce
