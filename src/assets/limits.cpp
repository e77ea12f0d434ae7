#include "assets/limits.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <sconce/error.hpp>

namespace sconce::limits {

void check(const LoadLimits& limits) {
  constexpr std::array kFields{
      std::pair(&LoadLimits::fileBytes, "fileBytes"), std::pair(&LoadLimits::decodedBytes, "decodedBytes"),
      std::pair(&LoadLimits::imageBytes, "imageBytes"), std::pair(&LoadLimits::imageSide, "imageSide"),
      std::pair(&LoadLimits::instances, "instances")};
  constexpr LoadLimits kHighest;
  for (const auto& [field, name] : kFields) {
    if (limits.*field <= kHighest.*field) continue;
    throw Error(ErrorCode::kInvalidArgument, std::string("the load limit ") + name + " must be at most " +
                                                 std::to_string(kHighest.*field) + ", not " +
                                                 std::to_string(limits.*field));
  }
}

void check(std::uint64_t amount, std::uint64_t limit, std::string_view what) {
  if (amount <= limit) return;
  throw Error(ErrorCode::kBadFile,
              std::string(what) + " is " + std::to_string(amount) + ", over the limit of " + std::to_string(limit));
}

void checkBytes(std::uint64_t bytes, std::uint64_t limit, std::string_view what) {
  if (bytes <= limit) return;
  if (limit < 16 * kMiB) return check(bytes, limit, std::string(what) + " in bytes");
  throw Error(ErrorCode::kBadFile, std::string(what) + " is " + std::to_string((bytes + kMiB - 1) / kMiB) +
                                       " MiB, over the limit of " + std::to_string(limit / kMiB) + " MiB");
}

Size checkedImageSize(std::int64_t width, std::int64_t height, std::size_t bytes, std::int64_t maxPixelsPerByte) {
  if (width <= 0 || height <= 0) throw Error(ErrorCode::kBadFile, "the image has no pixels");
  check(std::max(width, height), kImageSide, "the image's side");
  if (width * height > static_cast<std::int64_t>(bytes) * maxPixelsPerByte)
    throw Error(ErrorCode::kBadFile, "the image is cut off");
  return {static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace sconce::limits
