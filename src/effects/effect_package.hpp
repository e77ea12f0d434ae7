#pragma once

// A precompiled effect, format 2, is little-endian:
//
//     "SCONCEFX"   the format, 4 bytes   the length of the GLSL, 4 bytes   the GLSL
//     a hash of the shaders it was compiled into, 8 bytes
//     for each entry of EffectProgram::code: its length in bytes, 4 bytes, and its SPIR-V
//     a checksum of all before, 8 bytes
//
// The code is a cache of the GLSL. Whatever else changes, the first line's fields and the checksum must stay.
// Format 1 differs in the shaders alone, so it is read as any other version's file is: its GLSL is compiled again.

#include <filesystem>
#include <string>
#include <string_view>

#include "effects/effect_program.hpp"

namespace sconce {

/// What a precompiled effect holds.
struct EffectPackage {
  std::string text;
  std::uint64_t fingerprint = 0;  ///< Of the shaders that `code` was compiled into. 0, with no code, in another format.
  decltype(EffectProgram::code) code;

  bool operator==(const EffectPackage&) const = default;
};

/// By its first bytes.
bool isEffectPackage(std::string_view bytes);
/// Throws Error(kBadFile), which names `path`.
EffectPackage unpackEffect(std::string_view bytes, const std::filesystem::path& path);
std::string packEffect(const EffectPackage& package);

}  // namespace sconce
