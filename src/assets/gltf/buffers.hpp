#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "assets/gltf/accessor.hpp"
#include "assets/gltf/resources.hpp"

namespace sconce::gltf {

/// A file's binary data: buffers, the views into them, and accessors. Any thread may read from it.
class Buffers {
 public:
  /// Fetches the buffers and checks every view against them.
  Buffers(Json root, ByteSpan glbBinary, Resources& resources);

  /// The bytes of the view with this index, decompressed.
  [[nodiscard]] ByteSpan view(Json index) const;

  /// The accessor with this index, checked against its view.
  [[nodiscard]] Accessor accessor(Json index) const;

  /// Its count and types alone, which cost nothing to read.
  [[nodiscard]] Accessor describe(Json index) const;

  /// Books memory for decoded data before it is allocated. Throws once the file's share is used up.
  void reserveDecoded(std::uint64_t bytes) const;

 private:
  struct View {
    ByteSpan bytes;
    std::uint32_t stride = 0;
    Json meshopt;  ///< EXT_meshopt_compression: `bytes` are then the compressed ones.
    mutable std::mutex mutex;
    mutable Bytes decoded;
  };

  void addView(Json json, const std::vector<ByteSpan>& buffers);
  /// The start of `count` elements at the byteOffset of the bufferView that `json` names.
  [[nodiscard]] const std::uint8_t* locate(Json json, std::uint32_t count, std::size_t size, std::size_t stride) const;
  void readSparse(Json sparse, Accessor& accessor) const;

  std::deque<View> views_;
  std::vector<Json> accessors_;
  std::uint64_t decodedLimit_ = 0;
  mutable std::atomic<std::uint64_t> decodedBytes_ = 0;
};

}  // namespace sconce::gltf
