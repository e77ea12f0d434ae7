#pragma once

#include <cstdint>
#include <string_view>

#include <sconce/load_options.hpp>
#include <sconce/math.hpp>

// What a file may hold. Each limit is checked before the memory it guards is allocated; docs/gltf.md lists them.
// LoadLimits has those that a host can lower.

namespace sconce::limits {

inline constexpr std::uint64_t kMiB = 1U << 20U;

/// Some 13 times that of a level with 300,000 nodes.
inline constexpr std::uint64_t kJsonBytes = 512 * kMiB;
inline constexpr std::size_t kJsonDepth = 128;
/// In an object that glTF defines. Members are found by searching, so this keeps a load linear.
inline constexpr std::size_t kObjectMembers = 1024;
/// In any one list: nodes, meshes, accessors and so on.
inline constexpr std::size_t kListItems = 4'000'000;
inline constexpr std::size_t kNodeDepth = 4096;
/// Vertices name their joints in 16 bits.
inline constexpr std::size_t kSkinJoints = 65536;
inline constexpr std::size_t kMorphTargets = 1024;
inline constexpr std::uint32_t kAccessorElements = 1U << 28U;

/// Meshes, keys and instances, once decoded, may take the allowance plus so many times the size of the files, up to
/// the most. That keeps a load in proportion to its input; real compression stays under a ratio of 100.
inline constexpr std::uint64_t kDecodedAllowanceBytes = 64 * kMiB;
inline constexpr std::uint64_t kDecodedRatio = 256;

/// What desktop GPUs can sample.
inline constexpr int kImageSide = LoadLimits().imageSide;

/// Throws Error(kInvalidArgument) for one that has been raised.
void check(const LoadLimits& limits);

/// Throws Error(kBadFile) if the amount is over the limit.
void check(std::uint64_t amount, std::uint64_t limit, std::string_view what);
/// The same for bytes, which the message gives in MiB unless the limit is small.
void checkBytes(std::uint64_t bytes, std::uint64_t limit, std::string_view what);

/// Refuses an image's size if it is empty, too large, or more than a file of so many bytes can hold.
Size checkedImageSize(std::int64_t width, std::int64_t height, std::size_t bytes, std::int64_t maxPixelsPerByte);

}  // namespace sconce::limits
