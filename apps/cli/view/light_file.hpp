#pragma once

#include <filesystem>
#include <span>

#include <sconce/light.hpp>

namespace sconce::cli {

/// Writes the lights, where they stand in the world, as a .gltf file beside the first source, and returns its path.
/// The file is replaced whole or not at all, and is never one of the sources.
std::filesystem::path saveLights(std::span<const Light> lights, std::span<const std::filesystem::path> sources);

/// Gives a light what `saveLights` put in its node's extras. Other tools may use the same names, so a value of the
/// wrong kind or out of range is passed over.
void applySavedExtras(const Light& light);

}  // namespace sconce::cli
