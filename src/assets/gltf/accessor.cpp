#include "assets/gltf/accessor.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace sconce::gltf {
namespace {

const std::uint8_t* addressOf(const Accessor& accessor, std::uint32_t element) {
  const auto& sparse = accessor.sparseIndices;
  if (const auto found = std::ranges::lower_bound(sparse, element); found != sparse.end() && *found == element) {
    return accessor.sparseValues + static_cast<std::size_t>(found - sparse.begin()) * accessor.elementSize();
  }
  static constexpr std::array<std::uint8_t, 16 * sizeof(float)> kZeros{};
  return accessor.data ? accessor.data + element * accessor.stride : kZeros.data();
}

template <class Integer>
void convert(const Accessor& accessor, const std::uint8_t* from, float* out) {
  for (std::uint32_t k = 0; k < accessor.components; ++k) {
    Integer stored{};
    std::memcpy(&stored, from + k * sizeof stored, sizeof stored);
    out[k] = static_cast<float>(stored);
    if (accessor.normalized) out[k] = std::max(out[k] / static_cast<float>(std::numeric_limits<Integer>::max()), -1.0F);
  }
}

}  // namespace

std::size_t sizeOf(ComponentType type) {
  return type <= ComponentType::kUint8 ? 1 : type <= ComponentType::kUint16 ? 2 : 4;
}

void Accessor::read(std::uint32_t element, float* out) const {
  const std::uint8_t* from = addressOf(*this, element);
  switch (type) {
    case ComponentType::kInt8:
      return convert<std::int8_t>(*this, from, out);
    case ComponentType::kUint8:
      return convert<std::uint8_t>(*this, from, out);
    case ComponentType::kInt16:
      return convert<std::int16_t>(*this, from, out);
    case ComponentType::kUint16:
      return convert<std::uint16_t>(*this, from, out);
    case ComponentType::kUint32:
      return convert<std::uint32_t>(*this, from, out);
    case ComponentType::kFloat:
      std::memcpy(out, from, components * sizeof(float));
  }
}

std::vector<float> Accessor::finiteNumbers(std::uint32_t width, std::string_view role) const {
  requireComponents(width, width, role);
  std::vector<float> values(std::size_t{count} * width);
  for (std::uint32_t i = 0; i < count; ++i) read(i, &values[std::size_t{i} * width]);
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    source.fail("a number in " + std::string(role) + " is not finite");
  }
  return values;
}

std::vector<std::uint32_t> Accessor::indices() const {
  requireComponents(1, 1, "indices");
  if (type != ComponentType::kUint8 && type != ComponentType::kUint16 && type != ComponentType::kUint32) {
    source.fail("indices must be unsigned integers");
  }
  std::vector<std::uint32_t> values(count);
  const std::size_t size = sizeOf(type);
  for (std::uint32_t i = 0; i < count; ++i) std::memcpy(&values[i], addressOf(*this, i), size);
  return values;
}

void Accessor::requireComponents(std::uint32_t fewest, std::uint32_t most, std::string_view role) const {
  if (components >= fewest && components <= most) return;
  source.fail("elements of " + std::string(role) + " need " + std::to_string(fewest) + " components, not " +
              std::to_string(components));
}

}  // namespace sconce::gltf
