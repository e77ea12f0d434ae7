#pragma once

#include <sconce/error.hpp>

// The formats that a build may leave out, each with its library. Only this folder includes those libraries.

namespace sconce {

enum class Codec { kDraco, kExr, kJpeg, kWebp, kZstd };

bool hasCodec(Codec codec);

/// What the functions of a codec throw if it is left out. The caller adds the file's name.
class MissingCodec : public Error {
 public:
  explicit MissingCodec(Codec codec);
};

}  // namespace sconce
