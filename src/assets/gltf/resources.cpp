#include "assets/gltf/resources.hpp"

#include <array>
#include <charconv>

#include "assets/gltf/container.hpp"
#include "assets/gltf/file_names.hpp"
#include "assets/limits.hpp"
#include "assets/text.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"

namespace sconce::gltf {
namespace {

namespace fs = std::filesystem;

/// A percent sign that starts no escape stands for itself.
std::string percentDecoded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* digits = text.data() + i + 1;
    std::uint8_t byte = 0;
    if (text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      result += static_cast<char>(byte);
      i += 2;
    } else {
      result += text[i];
    }
  }
  return result;
}

std::optional<Bytes> base64Decoded(std::string_view text) {
  static constexpr std::uint8_t kBad = 255, kSkipped = 254;
  static constexpr auto kValues = [] {
    constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(kBad);
    for (std::uint8_t i = 0; i < 64; ++i) values[kAlphabet[i]] = i;
    values['-'] = values['+'];
    values['_'] = values['/'];
    for (const char blank : std::string_view("= \t\r\n")) values[blank] = kSkipped;
    return values;
  }();

  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0, bitCount = 0;
  for (const char letter : text) {
    const std::uint8_t value = kValues[static_cast<std::uint8_t>(letter)];
    if (value == kBad) return std::nullopt;
    if (value == kSkipped) continue;
    bits = bits << 6U | value;
    bitCount += 6;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes.push_back(static_cast<std::uint8_t>(bits >> bitCount));
  }
  return bytes;
}

std::optional<Bytes> dataUriDecoded(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::string_view payload = uri.substr(comma + 1);
  if (lowerCase(uri.substr(0, comma)).ends_with(";base64")) {
    return payload.find('%') == std::string_view::npos ? base64Decoded(payload)
                                                       : base64Decoded(percentDecoded(payload));
  }
  const std::string text = percentDecoded(payload);
  return Bytes(text.begin(), text.end());
}

/// False for a URL, a drive letter, or a path from the root.
bool isRelative(std::string_view path) {
  const std::size_t special = path.find_first_of(":/\\");
  return special == std::string_view::npos || (special > 0 && path[special] != ':');
}

}  // namespace

void Resources::readModel(const fs::path& model) {
  if (!allowed(model)) failForFile(model, "lies outside " + inQuotes(platform::toUtf8(options_.confineTo)));
  const auto check = [&](ByteSpan start, std::uint64_t size) {
    try {
      checkStart(start, size, model);
      limits::checkBytes(size, options_.limits.fileBytes, "the file's size");
    } catch (const Error& error) {
      failForFile(model, error.what());
    }
  };
  if (options_.read) {
    std::optional<Bytes> bytes = options_.read(platform::withSlashes(model));
    if (!bytes) failForFile(model, "cannot be read: the read callback has no such file");
    check(ByteSpan(*bytes).first(std::min(bytes->size(), kStartBytes)), bytes->size());
    store(std::move(*bytes));
  } else {
    const FileStart start = readFileStart(model, kStartBytes);
    check(start.bytes, start.fileSize);
    store(readFile(model, options_.limits.fileBytes));
  }
}

Resources::Fetched Resources::fetch(std::string_view uri) {
  if (lowerCase(uri.substr(0, 5)) != "data:") return fetchFile(uri);
  std::optional<Bytes> bytes = dataUriDecoded(uri);
  if (!bytes) return {{}, "its data URI is malformed"};
  return {store(std::move(*bytes)), {}};
}

Resources::Fetched Resources::fetchFile(std::string_view uri) {
  const std::string decoded = percentDecoded(uri);
  if (decoded.empty() || decoded.find('\0') != std::string::npos) return {{}, inQuotes(uri) + " is not a file's name"};
  if (!isRelative(decoded)) return {{}, inQuotes(uri) + " is not a relative path, and nothing else is followed"};
  if (const auto bytes = read(folder_ / platform::toPath(decoded))) return {bytes, {}};
  // Some exporters do not escape, so "100%25.png" may be the file's very name.
  if (const auto bytes = decoded != uri ? read(folder_ / platform::toPath(uri)) : std::nullopt) return {bytes, {}};

  std::string slashed = decoded;
  std::ranges::replace(slashed, '\\', '/');
  std::optional<fs::path> found = folder_ / platform::toPath(slashed);
  std::optional<ByteSpan> bytes = slashed != decoded ? read(*found) : std::nullopt;
  if (!bytes && !options_.read) {
    found = findIgnoringCase(platform::toPath(repairUtf8(slashed)));
    if (found) bytes = read(*found);
  }
  if (!bytes || !found) return {{}, inQuotes(decoded) + " is missing or not a readable file"};
  warnings_.add(inQuotes(decoded) + " was found as " + inQuotes(platform::toUtf8(*found)));
  return {bytes, {}};
}

bool Resources::exists(const fs::path& path) const {
  std::error_code error;
  return !options_.read && fs::exists(fs::symlink_status(path, error));
}

void Resources::requireAllowed(const fs::path& path) const {
  if (allowed(path)) return;
  throw Error(ErrorCode::kBadFile,
              inQuotes(platform::toUtf8(path)) + " lies outside " + inQuotes(platform::toUtf8(options_.confineTo)));
}

std::optional<ByteSpan> Resources::read(const fs::path& path) {
  requireAllowed(path);
  if (!options_.read && platform::statusOf(path).kind != platform::FileStatus::Kind::kRegular) return std::nullopt;
  const fs::path key = options_.read ? platform::withSlashes(path.lexically_normal()) : platform::resolved(path);
  if (const auto known = files_.find(key); known != files_.end()) return known->second;

  std::optional<Bytes> bytes;
  if (options_.read) {
    bytes = options_.read(key);
  } else if (platform::isReadable(key)) {
    bytes = readFile(key, options_.limits.fileBytes - totalBytes_);
  }
  if (!bytes) return std::nullopt;
  return files_[key] = store(std::move(*bytes));
}

bool Resources::allowed(const fs::path& path) const {
  if (options_.confineTo.empty()) return true;
  const auto resolved = [&](const fs::path& unresolved) {
    std::error_code error;
    return options_.read ? fs::absolute(unresolved, error).lexically_normal() : platform::resolved(unresolved);
  };
  const fs::path relative = resolved(path).lexically_relative(resolved(options_.confineTo));
  return !relative.empty() && *relative.begin() != "..";
}

std::optional<fs::path> Resources::findIgnoringCase(const fs::path& relative) {
  fs::path path = folder_;
  for (const fs::path& part : relative) {
    std::error_code error;
    if (fs::exists(path / part, error)) {
      path /= part;
      continue;
    }
    const auto [listing, isNew] = listings_.try_emplace(path);
    if (isNew) {
      for (fs::directory_iterator entry(path / ".", error), end; !error && entry != end; entry.increment(error)) {
        const fs::path name = entry->path().filename();
        fs::path& kept = listing->second[foldedName(platform::toUtf8(name))];
        if (kept.empty() || name < kept) kept = name;
      }
    }
    const auto match = listing->second.find(foldedName(platform::toUtf8(part)));
    if (match == listing->second.end()) return std::nullopt;
    path /= match->second;
  }
  return path;
}

ByteSpan Resources::store(Bytes bytes) {
  totalBytes_ += bytes.size();
  limits::checkBytes(totalBytes_, options_.limits.fileBytes, "the size of the model's files");
  return stored_.emplace_back(std::move(bytes));
}

}  // namespace sconce::gltf
