#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <sconce/surface.hpp>

// A look, checked but not yet matched with a level. docs/look.md has the format.

namespace sconce {

class Json;

/// Keys and values as Settings::set takes them.
using SettingTexts = std::vector<std::pair<std::string, std::string>>;

/// The JSON text of each property, by its name.
using LookEntry = std::map<std::string, std::string, std::less<>>;

struct LookFile {
  std::string text;
  SettingTexts settings;
  std::map<std::string, LookEntry> objects, materials;
};

std::filesystem::path lookPathOf(std::filesystem::path model);

/// `folder` is what the settings' files are relative to. Throws Error(kBadFile), which starts with the line.
LookFile parseLook(std::string_view text, const std::filesystem::path& folder);

/// For the settings that a level has itself. Throws Error(kBadFile).
SettingTexts readSettings(Json settings, const std::filesystem::path& folder);
bool namesAFile(std::string_view setting);

/// The entry as an object, without the properties that are false.
std::string toJson(const LookEntry& entry);
bool isTicked(const LookEntry& entry, std::string_view property);
/// Empty if it has none.
std::string textOf(const LookEntry& entry, std::string_view property);

/// With what a material's entry changes.
Surface tuned(Surface surface, const LookEntry& entry);

}  // namespace sconce
