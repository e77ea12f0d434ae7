#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sconce {

enum class Lighting {
  kTiled,      ///< Lights are binned on the screen; there is no limit to their number.
  kFixed16,    ///< Always exactly 16 lights, at a constant cost.
  kReference,  ///< Every light at every pixel: the slow twin.
};

enum class Culling { kAll, kFrustum, kOff };

enum class AntiAliasing { kOff };

/// How a renderer draws. Each field has a name in the table that `settingsTable` returns.
struct Settings {
  Lighting lighting = Lighting::kTiled;
  Culling culling = Culling::kAll;
  bool instancing = true;
  bool octree = true;  ///< Off: the GPU tests every instance and light for itself.

  bool shadows = true;
  bool shadowCache = true;
  int shadowMemoryMb = 256;
  float shadowDetail = 1;  ///< Scales the resolution of all shadows.

  AntiAliasing antiAliasing = AntiAliasing::kOff;
  bool ambientOcclusion = false;
  std::optional<float> ambient;   ///< Nits. Empty: chosen from the scene.
  std::optional<float> exposure;  ///< EV100. Empty: metered.

  /// Sets a field from text, as `--set key=value` does. An unknown key or value throws an Error that lists the
  /// valid ones.
  void set(std::string_view key, std::string_view value);
  /// A field as the text that `set` accepts.
  [[nodiscard]] std::string get(std::string_view key) const;

  bool operator==(const Settings&) const = default;
};

/// Describes one setting, for help texts and panels.
struct SettingInfo {
  std::string_view key;
  std::string_view help;
  std::span<const std::string_view> words;  ///< The words it accepts, such as "on" and "off".
  enum class Value { kWordsOnly, kNumber, kInteger, kFile } value = Value::kWordsOnly;  ///< What else it accepts.
  float min = 0, max = 0;                                                               ///< Of a number.
};

std::span<const SettingInfo> settingsTable();

}  // namespace sconce
