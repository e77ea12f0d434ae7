#pragma once

#include <cstring>

#include <sconce/error.hpp>

#include "assets/file_io.hpp"

// Reading a file's fields without leaving it.

namespace sconce::ktx2 {

[[noreturn]] inline void failAsDamaged(const std::string& cause) {
  throw Error(ErrorCode::kBadFile, "the KTX2 texture is damaged: " + cause);
}

inline ByteSpan partOf(ByteSpan bytes, std::uint64_t offset, std::uint64_t length) {
  if (offset > bytes.size() || length > bytes.size() - offset) failAsDamaged("it is cut off");
  return bytes.subspan(offset, length);
}

template <class Number = std::uint32_t>
Number numberAt(ByteSpan bytes, std::uint64_t offset) {
  Number number{};
  std::memcpy(&number, partOf(bytes, offset, sizeof(number)).data(), sizeof(number));
  return number;
}

}  // namespace sconce::ktx2
