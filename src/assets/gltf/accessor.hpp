#pragma once

#include <bit>
#include <memory>

#include "assets/file_io.hpp"
#include "assets/json.hpp"

namespace sconce::gltf {

static_assert(std::endian::native == std::endian::little, "glTF's binary data is read in place");

enum class ComponentType : std::uint32_t {
  kInt8 = 5120,
  kUint8 = 5121,
  kInt16 = 5122,
  kUint16 = 5123,
  kUint32 = 5125,
  kFloat = 5126,
};

std::size_t sizeOf(ComponentType type);

/// Typed elements in memory. Whoever fills it in has checked that all `count` of them lie inside their buffer.
struct Accessor {
  Json source;  ///< For errors.
  std::uint32_t count = 0;
  std::uint32_t components = 1;
  ComponentType type = ComponentType::kFloat;
  bool normalized = false;
  const std::uint8_t* data = nullptr;  ///< Null: all zeros.
  std::size_t stride = 0;
  std::vector<std::uint32_t> sparseIndices;  ///< Increasing.
  const std::uint8_t* sparseValues = nullptr;
  std::shared_ptr<const Bytes> owner;  ///< Holds `data` where no buffer does.

  [[nodiscard]] std::size_t elementSize() const { return components * sizeOf(type); }

  /// Writes an element's components, as floats. They may be NaN or infinite.
  void read(std::uint32_t element, float* out) const;

  /// Every component of every element. Throws unless elements have `width` components, all finite.
  [[nodiscard]] std::vector<float> finiteNumbers(std::uint32_t width, std::string_view role) const;

  /// Throws unless the elements are unsigned integer scalars.
  [[nodiscard]] std::vector<std::uint32_t> indices() const;

  void requireComponents(std::uint32_t fewest, std::uint32_t most, std::string_view role) const;
};

}  // namespace sconce::gltf
