#pragma once

#include <cstdint>
#include <string_view>

// What a file may hold. Each limit is checked before the memory it guards is allocated; docs/gltf.md lists them.

namespace sconce::limits {

inline constexpr std::uint64_t kMiB = 1U << 20U;

/// A model with all the files it names. One GLB cannot be larger.
inline constexpr std::uint64_t kFileBytes = 4096 * kMiB;
/// Some 13 times that of a level with 300,000 nodes.
inline constexpr std::uint64_t kJsonBytes = 512 * kMiB;
inline constexpr std::size_t kJsonDepth = 128;
/// In an object that glTF defines. Members are found by searching, so this keeps a load linear.
inline constexpr std::size_t kObjectMembers = 1024;
/// In any one list: nodes, meshes, accessors and so on.
inline constexpr std::size_t kListItems = 4'000'000;
inline constexpr std::size_t kNodeDepth = 4096;
/// Primitives placed by nodes, counting every instanced copy.
inline constexpr std::uint64_t kInstances = 8'000'000;
/// Vertices name their joints in 16 bits.
inline constexpr std::size_t kSkinJoints = 65536;
inline constexpr std::size_t kMorphTargets = 1024;
inline constexpr std::uint32_t kAccessorElements = 1U << 28U;

/// Meshes, keys and instances, once decoded, may take the allowance plus so many times the size of the files, up to
/// the most. That keeps a load in proportion to its input; real compression stays under a ratio of 100.
inline constexpr std::uint64_t kDecodedAllowanceBytes = 64 * kMiB;
inline constexpr std::uint64_t kDecodedRatio = 256;
inline constexpr std::uint64_t kMaxDecodedBytes = 8192 * kMiB;

/// What desktop GPUs can sample.
inline constexpr int kImageSide = 16384;
/// All images of a model, as 8-bit RGBA.
inline constexpr std::uint64_t kImageBytes = 8192 * kMiB;

/// Throws Error(kBadFile) if the amount is over the limit.
void check(std::uint64_t amount, std::uint64_t limit, std::string_view what);
/// The same for bytes, which the message gives in MiB.
void checkBytes(std::uint64_t bytes, std::uint64_t limit, std::string_view what);

}  // namespace sconce::limits
