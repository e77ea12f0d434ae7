#include "assets/codecs/codec.hpp"

#include <array>

#include "assets/codecs/draco_mesh.hpp"
#include "assets/codecs/exr.hpp"
#include "assets/codecs/jpeg.hpp"
#include "assets/codecs/webp.hpp"
#include "assets/codecs/zstandard.hpp"

namespace sconce {
namespace {

struct CodecInfo {
  const char *name, *option;
  bool built;
};

const CodecInfo& infoOf(Codec codec) {
  static constexpr std::array<CodecInfo, 5> kCodecs{{{"Draco", "SCONCE_WITH_DRACO", SCONCE_WITH_DRACO != 0},
                                                     {"OpenEXR", "SCONCE_WITH_EXR", SCONCE_WITH_EXR != 0},
                                                     {"JPEG", "SCONCE_WITH_JPEG", SCONCE_WITH_JPEG != 0},
                                                     {"WebP", "SCONCE_WITH_WEBP", SCONCE_WITH_WEBP != 0},
                                                     {"Zstandard", "SCONCE_WITH_ZSTD", SCONCE_WITH_ZSTD != 0}}};
  return kCodecs[static_cast<std::size_t>(codec)];
}

}  // namespace

bool hasCodec(Codec codec) { return infoOf(codec).built; }

MissingCodec::MissingCodec(Codec codec)
    : Error(ErrorCode::kBadFile, std::string("it needs ") + infoOf(codec).name +
                                     ", which this build of Sconce leaves out (" + infoOf(codec).option + "=OFF)") {}

#if !SCONCE_WITH_DRACO
gltf::DracoMesh gltf::decodeDraco(Json, Json, const Buffers&) { throw MissingCodec(Codec::kDraco); }
#endif

#if !SCONCE_WITH_EXR
HdrImage readExr(ByteSpan) { throw MissingCodec(Codec::kExr); }
Bytes encodeExr(const HdrImage&) { throw MissingCodec(Codec::kExr); }
#endif

#if !SCONCE_WITH_JPEG
Size readJpeg(ByteSpan, std::span<std::uint8_t>) { throw MissingCodec(Codec::kJpeg); }
#endif

#if !SCONCE_WITH_WEBP
Size readWebp(ByteSpan, std::span<std::uint8_t>) { throw MissingCodec(Codec::kWebp); }
#endif

#if !SCONCE_WITH_ZSTD
bool inflateZstandard(ByteSpan, std::span<std::uint8_t>) { throw MissingCodec(Codec::kZstd); }
#endif

}  // namespace sconce
