#include "render/settings_table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <vector>

#include <sconce/error.hpp>

#include "core/rounding.hpp"
#include "platform/paths.hpp"
#include "render/shadows/virtual_shadow_maps.hpp"

namespace sconce {
namespace {

using Value = SettingInfo::Value;
using Words = std::vector<std::string_view>;

/// A setting and how it turns into text and back. `parse` returns whether the text was valid.
struct Field {
  SettingInfo info;
  Words words;
  std::function<bool(Settings&, std::string_view)> parse;
  std::function<std::string(const Settings&)> print;
};

template <class Number>
std::string toText(Number number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

template <class Number>
std::optional<Number> toNumber(std::string_view text, float min, float max) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::optional<double> valid = withinRange(number, min, max);
  if (error != std::errc() || end != text.data() + text.size() || !valid) return std::nullopt;
  return static_cast<Number>(*valid);
}

/// The words name an enum's values in order; for a bool they are "on" and "off".
template <class Choice>
Field choice(std::string_view key, Choice Settings::*member, const Words& words, std::string_view help) {
  constexpr std::size_t kFlip = std::is_same_v<Choice, bool> ? 1 : 0;
  return {{key, help},
          words,
          [=](Settings& settings, std::string_view text) {
            const auto index = static_cast<std::size_t>(std::ranges::find(words, text) - words.begin());
            if (index < words.size()) settings.*member = static_cast<Choice>(index ^ kFlip);
            return index < words.size();
          },
          [=](const Settings& settings) {
            const std::size_t index = static_cast<std::size_t>(settings.*member) ^ kFlip;
            return index < words.size() ? std::string(words[index]) : toText(index);
          }};
}

Field toggle(std::string_view key, bool Settings::*member, std::string_view help) {
  return choice(key, member, {"on", "off"}, help);
}

template <class Number>
Field number(std::string_view key, Number Settings::*member, float min, float max, std::string_view help) {
  return {{key, help, {}, std::is_integral_v<Number> ? Value::kInteger : Value::kNumber, min, max},
          {},
          [=](Settings& settings, std::string_view text) {
            const std::optional<Number> value = toNumber<Number>(text, min, max);
            if (value) settings.*member = *value;
            return value.has_value();
          },
          [=](const Settings& settings) { return toText(settings.*member); }};
}

Field numberOrAuto(std::string_view key, std::optional<float> Settings::*member, float min, float max,
                   std::string_view help) {
  return {{key, help, {}, Value::kNumber, min, max},
          {"auto"},
          [=](Settings& settings, std::string_view text) {
            const std::optional<float> value = toNumber<float>(text, min, max);
            if (value || text == "auto") settings.*member = value;
            return value || text == "auto";
          },
          [=](const Settings& settings) { return settings.*member ? toText((settings.*member).value_or(0)) : "auto"; }};
}

std::optional<Vec3> toColor(std::string_view text, float min, float max) {
  std::vector<float> channels;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::optional<float> channel = toNumber<float>(text.substr(start, end - start), min, max);
    if (!channel) return std::nullopt;
    channels.push_back(*channel);
    start = end + 1;
  }
  if (channels.size() == 1) channels.resize(3, channels[0]);
  return channels.size() == 3 ? std::optional(Vec3{channels[0], channels[1], channels[2]}) : std::nullopt;
}

Field color(std::string_view key, Vec3 Settings::*member, float min, float max, std::string_view help) {
  return {{key, help, {}, Value::kColor, min, max},
          {},
          [=](Settings& settings, std::string_view text) {
            const std::optional<Vec3> value = toColor(text, min, max);
            if (value) settings.*member = *value;
            return value.has_value();
          },
          [=](const Settings& settings) {
            const Vec3& value = settings.*member;
            return toText(value.x) + "," + toText(value.y) + "," + toText(value.z);
          }};
}

/// The file is read when a renderer is given the settings.
Field file(std::string_view key, std::filesystem::path Settings::*member, std::string_view help) {
  return {{key, help, {}, Value::kFile},
          {},
          [=](Settings& settings, std::string_view text) {
            settings.*member = platform::toPath(text);
            return true;
          },
          [=](const Settings& settings) { return platform::toUtf8(settings.*member); }};
}

const std::vector<Field>& fields() {
  static const std::vector<Field> kFields{
      choice("lighting", &Settings::lighting, {"tiled", "fixed16", "reference"},
             "Any number of lights binned on the screen, exactly 16, or every light at every pixel"),
      toggle("shadows", &Settings::shadows, "Whether lights cast shadows"),
      toggle("shadow_cache", &Settings::shadowCache, "Off draws every shadow again in each frame"),
      number("shadow_memory_mb", &Settings::shadowMemoryMb, render::kMinShadowMemoryMb, 65536,
             "The budget of the shadow atlas with its static cache; no more than 522 is used"),
      number("shadow_detail", &Settings::shadowDetail, 1.F / 64, 8, "Scales the resolution of all shadows"),
      choice("culling", &Settings::culling, {"all", "frustum", "off"},
             "What is left out: the hidden, the off-screen, or nothing"),
      toggle("instancing", &Settings::instancing, "Off makes a draw call for each instance"),
      toggle("octree", &Settings::octree, "Off culls every instance and light for itself"),
      toggle("overlap", &Settings::overlap, "Off runs one pass at a time, so that each one's time is its own"),
      choice("aa", &Settings::antiAliasing, {"taa", "fxaa", "none", "host"},
             "Anti-aliasing; host only jitters the frames"),
      numberOrAuto("ambient", &Settings::ambient, 0, 1e9F, "Light from all around, in nits"),
      file("environment", &Settings::environment, "An equirectangular .hdr or .exr image: sky, light and reflections"),
      number("environment_intensity", &Settings::environmentIntensity, 0, 1e9F,
             "The nits that a value of 1 in the environment stands for"),
      number("environment_rotation", &Settings::environmentRotation, -360, 360, "Degrees about +Y"),
      toggle("sky", &Settings::sky, "Off leaves the background black"),
      toggle("ao", &Settings::ambientOcclusion, "Ambient occlusion"),
      number("ao_radius", &Settings::ambientOcclusionRadius, 0.001F, 1000, "How far occlusion reaches, in metres"),
      numberOrAuto("exposure", &Settings::exposure, -40, 40, "EV100, or metered"),
      number("exposure_compensation", &Settings::exposureCompensation, -20, 20, "Stops; more is brighter"),
      number("exposure_min", &Settings::exposureMin, -40, 40, "The least EV100 that metering may choose"),
      number("exposure_max", &Settings::exposureMax, -40, 40, "The most EV100 that metering may choose"),
      number("exposure_speed_up", &Settings::exposureSpeedUp, 0, 1e6F, "Stops a second, towards a brighter scene"),
      number("exposure_speed_down", &Settings::exposureSpeedDown, 0, 1e6F, "Stops a second, towards a darker scene"),
      number("bloom", &Settings::bloom, 0, 1, "The share of all light that is scattered"),
      number("vignette", &Settings::vignette, 0, 1, "The share of light lost in the corners"),
      number("white_balance", &Settings::whiteBalance, 2000, 25000, "The light that is shown as white, in kelvin"),
      number("tint", &Settings::tint, -1, 1, "From greener to more magenta"),
      number("contrast", &Settings::contrast, 0.25F, 4, "About middle grey"),
      number("saturation", &Settings::saturation, 0, 4, "0 is grey"),
      choice("tonemap", &Settings::toneMapper, {"agx", "aces", "neutral", "none"}, "The tone mapper"),
      color("lift", &Settings::lift, -1, 1, "What black becomes"),
      color("gamma", &Settings::gamma, 0.1F, 10, "More brightens the middle tones"),
      color("gain", &Settings::gain, 0, 4, "What white becomes"),
      file("lut", &Settings::lut, "A 3D .cube table, applied to the display-encoded colour"),
      toggle("dither", &Settings::dither, "Hides the steps of 8 bits"),
      choice("debug", &Settings::debug,
             {"off",         "octree",       "bounds",         "frustum",        "lights",      "light_bounds",
              "light_count", "shadow_atlas", "shadow_redraws", "skeletons",      "wireframe",   "base_color",
              "normal",      "face_normal",  "metallic",       "roughness",      "occlusion",   "emissive",
              "depth",       "motion",       "traced_depth",   "indirect_light", "reflections", "gi_cells"},
             "A view of the renderer's work, over the picture or in its place"),
      choice("raster", &Settings::raster, {"auto", "hardware", "compute"},
             "What draws opaque triangles: the GPU's rasteriser, or compute shaders"),
      toggle("lod", &Settings::lod, "Simplifies meshes where the error is under a pixel; off is the slow twin"),
      toggle("texture_compression", &Settings::textureCompression,
             "Off keeps the textures of files exact, in four to eight times the memory"),
      number("texture_memory_mb", &Settings::textureMemoryMb, 1, 1 << 20,
             "The budget of textures; past it, the far and the unseen lose their finest levels"),
      choice("gi", &Settings::gi, {"auto", "on", "off", "reference"},
             "Bounce light and reflections; auto is on unless ambient is a number, and reference traces paths"),
      number("sky_intensity", &Settings::skyIntensity, 0, 1e9F,
             "Scales the background, and not the light that it gives"),
      number("fog_density", &Settings::fogDensity, 0, 1e9F, "Extinction per metre"),
      color("fog_albedo", &Settings::fogAlbedo, 0, 1, "The share of that which is scattered"),
      number("fog_anisotropy", &Settings::fogAnisotropy, -0.95F, 0.95F, "Above 0, fog is brightest towards a light"),
      number("fog_height", &Settings::fogHeight, -1e9F, 1e9F, "The Y up to which the fog has its full density"),
      number("fog_falloff", &Settings::fogFalloff, 0, 1000, "How fast it thins above that, per metre; 0 is even fog"),
      toggle("auto_cut", &Settings::autoCut, "Takes a sudden turn, a leap or a resize for a cut"),
      toggle("transparent_background", &Settings::transparentBackground,
             "The picture's alpha is what the scene covers"),
      number("upload_budget_mb", &Settings::uploadBudgetMb, 0, 1 << 20,
             "How much of what is new a frame may send to the GPU; 0 is no limit"),
      numberOrAuto("render_scale", &Settings::renderScale, 0.25F, 1,
                   "The share of each side that is drawn, before upscaling; auto follows the quality"),
      number("target_frame_ms", &Settings::targetFrameMs, 0, 1e6F,
             "Lowers the scale to keep the GPU's time within this; 0 does not"),
      numberOrAuto("render_scale_min", &Settings::renderScaleMin, 0.25F, 1,
                   "The least that it may lower the scale to; auto follows the quality"),
      number("sharpness", &Settings::sharpness, 0, 1, "Of an upscaled picture"),
      number("transparency_memory_mb", &Settings::transparencyMemoryMb, 1, 1 << 16,
             "The budget of a view's glass and blended layers; past it, far ones merge"),
      number("max_particles", &Settings::maxParticles, 0, 8e6F, "In a view; past it, the oldest are left out"),
      number("max_decals", &Settings::maxDecals, 0, 1e6F, "In the scene; past it, the oldest are left out"),
      choice("quality", &Settings::quality, {"high", "medium", "low"},
             "For smaller GPUs: lowers the render scale and the budgets that are left at their defaults"),
  };
  return kFields;
}

template <class Items, class Name>
std::string listed(const Items& items, Name name) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + std::string(name(item));
  return text;
}

const Field& fieldCalled(std::string_view key) {
  for (const Field& field : fields()) {
    if (field.info.key == key) return field;
  }
  throw Error(ErrorCode::kInvalidArgument, "no setting is called '" + std::string(key) + "'; the settings are " +
                                               listed(fields(), [](const Field& field) { return field.info.key; }));
}

std::string validValues(const Field& field) {
  std::string words = listed(field.words, std::identity());
  if (field.info.value == Value::kWordsOnly) return words;
  if (field.info.value == Value::kColor) words = "R,G,B";
  return words + (words.empty() ? "" : " or ") + (field.info.value == Value::kInteger ? "a whole number" : "a number") +
         " of at least " + toText(field.info.min) + " and at most " + toText(field.info.max);
}

}  // namespace

void Settings::set(std::string_view key, std::string_view value) {
  const Field& field = fieldCalled(key);
  if (field.parse(*this, value)) return;
  throw Error(ErrorCode::kInvalidArgument,
              std::string(key) + " cannot be '" + std::string(value) + "'; it takes " + validValues(field));
}

std::string Settings::get(std::string_view key) const { return fieldCalled(key).print(*this); }

std::span<const SettingInfo> settingsTable() {
  static const std::vector<SettingInfo> kTable = [] {
    std::vector<SettingInfo> table;
    for (const Field& field : fields()) table.emplace_back(field.info).words = field.words;
    return table;
  }();
  return kTable;
}

Settings render::checkSettings(const Settings& settings) {
  Settings valid = settings;
  for (const Field& field : fields()) valid.set(field.info.key, field.print(settings));
  return valid;
}

}  // namespace sconce
