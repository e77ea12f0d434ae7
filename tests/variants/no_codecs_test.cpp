// A build with every optional format left out.

#include <gmock/gmock.h>

#include "assets/decode_hdr.hpp"
#include "assets/texture_source.hpp"
#include "support/gltf_file.hpp"
#include "support/ktx2_file.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using testing::AllOf, testing::ElementsAre, testing::HasSubstr;

auto names(const char* file, const char* format, const char* option) {
  return AllOf(HasSubstr(file), HasSubstr(format), HasSubstr(option));
}

std::string zstandardKtx2() {
  constexpr std::uint32_t kRgba8 = 37, kZstandard = 2;
  return Ktx2File{.vkFormat = kRgba8, .levels = {"packed"}, .scheme = kZstandard}.bytes();
}

/// Its texture has a grey PNG, and another image by an extension.
GltfFile withFallback(const std::string& extension, const std::string& image) {
  GltfFile file;
  file.embedImage(encodePng({1, 1}, 0, 8, {7}));
  file.add("/images", "{'bufferView': " + std::to_string(file.addView(image)) + "}");
  file.set("/textures/0/extensions/" + extension + "/source", 1);
  return file;
}

TEST(NoCodecs, AnImageThatNeedsOneEndsTheLoad) {
  const auto refusal = [](const std::string& image) { return refusalOf([&] { load(GltfFile().embedImage(image)); }); };
  EXPECT_THAT(refusal("\xFF\xD8\xFF"), names("model.glb", "JPEG", "SCONCE_WITH_JPEG"));
  EXPECT_THAT(refusal("RIFF....WEBP"), names("model.glb", "WebP", "SCONCE_WITH_WEBP"));
  EXPECT_THAT(refusal(zstandardKtx2()), names("model.glb", "Zstandard", "SCONCE_WITH_ZSTD"));
}

TEST(NoCodecs, AnImagesFallbackIsUsed) {
  for (const GltfFile& file :
       {withFallback("EXT_texture_webp", "RIFF....WEBP"), withFallback("KHR_texture_basisu", zstandardKtx2())}) {
    EXPECT_THAT(load(file).images.at(0).image->image().rgba, ElementsAre(7, 7, 7, 255));
  }
}

TEST(NoCodecs, DracoNeedsItsFallback) {
  GltfFile file;
  file.setInPrimitive("extensions/KHR_draco_mesh_compression", "{'bufferView': 0, 'attributes': {'POSITION': 0}}");
  EXPECT_EQ(firstGeometry(load(file)).bounds.max, glm::vec3(1, 1, 0));
  file.set("/accessors/0", "{'componentType': 5126, 'count': 3, 'type': 'VEC3'}");
  EXPECT_THAT(refusalOf([&] { load(file); }), names("model.glb", "Draco", "SCONCE_WITH_DRACO"));
}

TEST(NoCodecs, ExrIsNeitherReadNorWritten) {
  const TempFolder folder;
  EXPECT_THAT(refusalOf([&] { loadHdr(folder.write("sky.exr", "v/1\x01")); }),
              names("sky.exr", "OpenEXR", "SCONCE_WITH_EXR"));
  EXPECT_THAT(refusalOf([&] {
                saveImage(HdrImage{{1, 1}, {1, 2, 3}}, folder.path() / "a.exr");
              }),
              names("a.exr", "OpenEXR", "SCONCE_WITH_EXR"));
}

}  // namespace
}  // namespace sconce::test
