#pragma once

#include "assets/gltf/document.hpp"
#include "assets/model_data.hpp"

namespace sconce::gltf {

/// Gathers the images that materials ask for, then decodes them all at once.
class Textures {
 public:
  explicit Textures(const Document& document);

  /// Reads a textureInfo, which may be absent. The slot's image is an index into what `decode` will return, and its
  /// uvSet is the file's own.
  MaterialData::Slot request(Json info);

  /// An image that is missing or damaged is null, and is warned about. One that this build has no codec for
  /// ends the load, unless it has a fallback.
  std::vector<ImageData> decode();

 private:
  struct Request {
    std::string name, label;
    Resources::Fetched source;
    std::uint32_t fallback = kNone;  // An image of the file, to read if this one is lost.
    bool lacksCodec = false;

    void lose(const Error& error);
  };

  [[nodiscard]] Request fetchImage(std::uint32_t index) const;
  std::uint32_t requestImage(std::uint32_t index, std::uint32_t fallback);
  void checkSizes();
  /// Each is decoded to find any damage, and then kept as its file.
  void decodeMissing(std::vector<ImageData>& images);

  const Document& document_;
  std::vector<Json> textures_, samplers_, images_;
  std::vector<std::uint32_t> requestOfImage_;
  std::map<std::string_view, std::uint32_t> requestByContent_;
  std::vector<Request> requests_;
};

/// The name and pixels, with their hash.
ImageData makeImageData(std::string name, Image image);

}  // namespace sconce::gltf
