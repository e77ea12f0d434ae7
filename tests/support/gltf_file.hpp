#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "assets/load_gltf.hpp"

namespace sconce::test {

template <class T>
std::string bytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::vector<float> repeated(const std::vector<float>& values, int times) {
  std::vector<float> all;
  for (int i = 0; i < times; ++i) all.insert(all.end(), values.begin(), values.end());
  return all;
}

/// Writes small glTF files. Places are JSON pointers; values are JSON, with single quotes for double ones.
class GltfFile {
 public:
  /// One node with one primitive, whose POSITION is accessor 0, in view 0. By default, a triangle that faces +Z.
  explicit GltfFile(const std::vector<float>& positions = {0, 0, 0, 1, 0, 0, 0, 1, 0});
  ~GltfFile();
  GltfFile(GltfFile&&) noexcept;

  GltfFile& set(const std::string& place, const std::string& value);
  GltfFile& set(const std::string& place, int value) { return set(place, std::to_string(value)); }
  /// The same, for a place below the first primitive.
  template <class Value>
  GltfFile& setInPrimitive(const std::string& place, const Value& value) {
    return set("/meshes/0/primitives/0/" + place, value);
  }

  // Each returns the index of what it added.
  int add(const std::string& list, const std::string& value);
  int addView(const std::string& bytes);
  template <class T = float>
  int addAccessor(const std::vector<T>& values, int width, bool normalized = false) {
    constexpr int kInteger = (sizeof(T) == 1 ? 5120 : sizeof(T) == 2 ? 5122 : 5124) + std::is_unsigned_v<T>;
    return addAccessor(bytesOf(values), std::is_integral_v<T> ? kInteger : 5126, values.size(), width, normalized);
  }

  template <class T = float>
  GltfFile& setAttribute(const std::string& name, const std::vector<T>& values, int width, bool normalized = false) {
    return setInPrimitive("attributes/" + name, addAccessor(values, width, normalized));
  }
  /// Gives the primitive material 0, with image 0 as its base colour.
  GltfFile& setImage(const std::string& image);
  GltfFile& embedImage(const std::string& bytes);

  /// `spareBytes` makes the BIN chunk longer than its buffer.
  [[nodiscard]] std::string glb(char jsonPadding = ' ', std::size_t spareBytes = 0) const;
  /// With its buffer at that URI, or else in a data URI.
  [[nodiscard]] std::string gltf(const std::string& bufferUri = {}) const;
  [[nodiscard]] const std::string& buffer() const { return buffer_; }

 private:
  int addAccessor(const std::string& bytes, int componentType, std::size_t numbers, int width, bool normalized);

  struct Document;
  std::unique_ptr<Document> document_;
  std::string buffer_;
};

/// Loads from disk, and prints no warnings.
ModelData loadQuietly(const std::filesystem::path& path, LoadOptions options = {});

/// Loads bytes as the file "model.glb". They also seed the glTF fuzzer.
ModelData load(const std::string& bytes, LoadOptions options = {});
inline ModelData load(const GltfFile& file) { return load(file.glb()); }

/// The message of the Error(kBadFile) that the call throws; anything else fails the test.
std::string refusalOf(const std::function<void()>& call);

inline const MeshGeometry& firstGeometry(const ModelData& model) {
  return *model.meshes.at(0).primitives.at(0).geometry;
}

/// One image's worth of samples as a file. PNG colour types: 0 grey, 2 RGB, 6 RGBA.
std::string encodePng(Size size, int colorType, int bitDepth, const std::string& samples, bool taggedSrgb = false);

}  // namespace sconce::test
