#include "effects/effect_package.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "assets/file_io.hpp"
#include "core/checksum.hpp"

namespace sconce {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view kMagic = "SCONCEFX";
constexpr std::uint32_t kFormat = 2;

struct PackageReader {
  const std::filesystem::path& path;
  std::string_view rest;

  std::string_view take(std::size_t count) {
    if (count > rest.size()) failForFile(path, "the precompiled effect is cut off or damaged");
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  }
  template <class Number>
  Number number() {
    Number value{};
    std::memcpy(&value, take(sizeof(value)).data(), sizeof(value));
    return value;
  }
  std::string_view block() { return take(number<std::uint32_t>()); }
};

template <class Number>
void appendNumber(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

}  // namespace

bool isEffectPackage(std::string_view bytes) { return bytes.starts_with(kMagic); }

EffectPackage unpackEffect(std::string_view bytes, const std::filesystem::path& path) {
  const std::string_view body = bytes.substr(0, bytes.size() - sizeof(std::uint64_t));
  if (PackageReader{path, bytes.substr(body.size())}.number<std::uint64_t>() != checksumOf(body)) {
    failForFile(path, "the precompiled effect is cut off or damaged");
  }
  PackageReader reader{path, body};
  reader.take(kMagic.size());
  const auto format = reader.number<std::uint32_t>();
  EffectPackage package{.text = std::string(reader.block())};
  if (format != kFormat) return package;
  package.fingerprint = reader.number<std::uint64_t>();
  for (std::vector<std::uint32_t>& words : package.code) {
    for (PackageReader code{path, reader.block()}; !code.rest.empty();) words.push_back(code.number<std::uint32_t>());
  }
  return package;
}

std::string packEffect(const EffectPackage& package) {
  std::string bytes(kMagic);
  appendNumber(bytes, kFormat);
  appendNumber(bytes, static_cast<std::uint32_t>(package.text.size()));
  bytes += package.text;
  appendNumber(bytes, package.fingerprint);
  for (const std::vector<std::uint32_t>& words : package.code) {
    appendNumber(bytes, static_cast<std::uint32_t>(4 * words.size()));
    for (const std::uint32_t word : words) appendNumber(bytes, word);
  }
  appendNumber(bytes, checksumOf(bytes));
  return bytes;
}

}  // namespace sconce
