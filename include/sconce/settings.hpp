#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <sconce/export.hpp>
#include <sconce/math.hpp>

namespace sconce {

/// How lights reach pixels.
enum class Lighting {
  kTiled,      ///< Lights are binned on the screen; there is no limit to their number.
  kFixed16,    ///< Always exactly 16 lights, at a constant cost.
  kReference,  ///< Every light at every pixel: slow, and the reference for tests.
};

/// What is left out: the hidden and the off-screen, the off-screen alone, or nothing.
enum class Culling { kAll, kFrustum, kOff };

/// What turns the camera's opaque triangles into pixels. The picture is the same.
enum class Raster {
  kAuto,      ///< kCompute on GPUs that are measured to have next to no rasteriser; otherwise kHardware.
  kHardware,  ///< The GPU's own rasteriser.
  kCompute,   ///< Compute shaders. A host's device, or one with no 64-bit atomics, uses kHardware all the same.
};

/// Global illumination: light that bounces or comes from emissive surfaces, a sky that walls block, and reflections of
/// the scene.
enum class Gi {
  kAuto,       ///< On, unless `ambient` is a number.
  kOn,         ///< A number in `ambient` is an even sky.
  kOff,        ///< Flat ambient light takes its place.
  kReference,  ///< A path tracer, which gains 4 paths for each pixel in each frame in which nothing has changed.
};

/// Presets for smaller GPUs. Every light keeps its shadow, and bounce light stays on.
enum class Quality { kHigh, kMedium, kLow };

/// Over several frames, within one, or none. kHost jitters the frames as kTaa does, for the host's own upscaler.
enum class AntiAliasing { kTaa, kFxaa, kOff, kHost };

/// How radiance is fitted to the display. kNeutral is Khronos's, and kOff clips.
enum class ToneMapper { kAgx, kAces, kNeutral, kOff };

/// What is drawn over the finished picture, or in its place. docs/debug-drawing.md says how to read each.
enum class DebugView {
  kOff,
  kOctree,
  kBounds,
  kFrustum,  ///< Frozen in the first frame that shows it.
  kLights,
  kLightBounds,
  kLightCount,
  kShadowAtlas,
  kShadowRedraws,
  kSkeletons,
  kWireframe,
  // The G-buffer's channels.
  kBaseColor,
  kNormal,
  kFaceNormal,
  kMetallic,
  kRoughness,
  kOcclusion,
  kEmissive,
  kDepth,
  kMotion,
  kTracedDepth,  ///< As kDepth, but found by rays, which meet back faces too.
  // With global illumination.
  kIndirectLight,
  kReflections,
  kGiCells,
};

/// How a renderer draws. Each field has a name in the table that `settingsTable` returns, with its range. A
/// renderer refuses a value outside it.
struct SCONCE_API Settings {
  Lighting lighting = Lighting::kTiled;
  Culling culling = Culling::kAll;
  bool instancing = true;  ///< Off: a draw call for each instance.
  bool octree = true;      ///< Off: the GPU tests every instance and light for itself.

  bool shadows = true;       ///< Off: every light shines through walls.
  bool shadowCache = true;   ///< Off: every shadow is drawn again in each frame.
  int shadowMemoryMb = 256;  ///< The budget of the shadow atlas with its static cache.
  float shadowDetail = 1;    ///< Scales the resolution of all shadows.

  AntiAliasing antiAliasing = AntiAliasing::kTaa;

  std::optional<float> ambient =
      {};  ///< Nits, added to any environment. Empty: chosen from the scene, if there is none.
  std::filesystem::path environment = {};  ///< An equirectangular .hdr or .exr file, or empty.
  float environmentIntensity = 1;          ///< The nits that a value of 1 in the file stands for.
  float environmentRotation = 0;           ///< Degrees about +Y.
  bool sky = true;                         ///< Off: the background is black, whatever lights the scene.
  bool ambientOcclusion = true;            ///< Darkens ambient light in corners.
  float ambientOcclusionRadius = 1;        ///< Metres.

  std::optional<float> exposure = {};  ///< EV100. Empty: metered.
  float exposureCompensation = 0;      ///< Stops; more is brighter.
  float exposureMin = -16;             ///< EV100: the least that metering may choose.
  float exposureMax = 24;              ///< EV100: the most. It wins over a larger exposureMin.
  float exposureSpeedUp = 3;           ///< Stops a second, when the scene has become brighter.
  float exposureSpeedDown = 1;         ///< Stops a second, when it has become darker.

  float bloom = 0.06F;  ///< The share of all light that is scattered, from 0 to 1.
  float vignette = 0;   ///< The share of light lost in the corners, from 0 to 1.

  float whiteBalance = 6500;  ///< Kelvin: light of this colour is shown as white.
  float tint = 0;             ///< From -1, greener, to 1, more magenta.
  float contrast = 1;         ///< About middle grey.
  float saturation = 1;       ///< 0 is grey.
  ToneMapper toneMapper = ToneMapper::kAgx;
  Vec3 lift{0, 0, 0};              ///< What black becomes, in display-encoded RGB.
  Vec3 gamma{1, 1, 1};             ///< More brightens the middle tones.
  Vec3 gain{1, 1, 1};              ///< What white becomes.
  std::filesystem::path lut = {};  ///< A 3D .cube file for display-encoded colour, or empty.
  bool dither = true;              ///< Hides the steps of 8 bits.

  DebugView debug = DebugView::kOff;

  Raster raster = Raster::kAuto;
  bool lod = true;  ///< Off: meshes are drawn, and cast shadows, with all their triangles at any distance.

  bool textureCompression = true;  ///< Off: Sconce compresses nothing. What comes in a BC format stays in it.
  int textureMemoryMb = 2048;      ///< The budget. Past it, the finest levels of far and unseen textures give way.

  Gi gi = Gi::kAuto;
  float skyIntensity = 1;  ///< Scales the background, and not the light that it gives.

  float fogDensity = 0;     ///< Extinction per metre.
  Vec3 fogAlbedo{1, 1, 1};  ///< The share of that which is scattered.
  float fogAnisotropy = 0;  ///< The Henyey-Greenstein g, for fog volumes too: above 0 light scatters forwards.
  float fogHeight = 0;      ///< The Y up to which the fog has its full density.
  float fogFalloff = 0;     ///< Above that the density is times exp(-fogFalloff * metres).

  bool autoCut = true;  ///< Takes a sudden turn, a leap or a resize for a cut, after which only exposure carries over.
  bool transparentBackground = false;  ///< The picture's alpha is what the scene covers, and there is no sky.

  /// How much of what is new a frame may send to the GPU. The rest waits, and is not drawn. 0 is no limit.
  float uploadBudgetMb = 0;

  /// The share of each side that is drawn. TAA rebuilds the rest over time. Empty: that of `quality`, 1 at kHigh.
  std::optional<float> renderScale = {};
  float targetFrameMs = 0;  ///< Above 0, the scale is lowered as far as it takes to keep the GPU's time within this.
  std::optional<float> renderScaleMin = {};  ///< The least that it may be lowered to. Empty: that of `quality`.
  float sharpness = 0.3F;                    ///< Of an upscaled picture, from 0 to 1.

  int transparencyMemoryMb = 256;  ///< The budget of a view's glass and blended layers. Past it, far ones merge.
  int maxParticles = 2000000;      ///< In a view. Past it, the oldest are left out.
  int maxDecals = 16384;           ///< In the scene. Likewise.

  /// Below kHigh, the render scales are lower unless they are given, and so are the three budgets of memory if they are
  /// left at their defaults.
  Quality quality = Quality::kHigh;

  /// Passes that do not depend on each other run at once, and share that time equally in the statistics. Off is slower,
  /// and times each pass alone.
  bool overlap = true;

  /// Sets a field from text, as `--set key=value` does. An unknown key or value throws an Error that lists the
  /// valid ones.
  void set(std::string_view key, std::string_view value);
  /// A field as the text that `set` accepts.
  [[nodiscard]] std::string get(std::string_view key) const;

  bool operator==(const Settings&) const = default;
};

/// Describes one setting, for help texts and panels.
struct SettingInfo {
  std::string_view key = {};                     ///< As Settings::set takes it.
  std::string_view help = {};                    ///< One line.
  std::span<const std::string_view> words = {};  ///< The words it accepts, such as "on" and "off".
  /// What else it accepts. A colour is "R,G,B", or one number for all three; an empty file name stands for no file.
  enum class Value { kWordsOnly, kNumber, kInteger, kFile, kColor } value = Value::kWordsOnly;
  float min = 0, max = 0;  ///< Of a number.
};

/// Every setting. Its text is valid for the life of the program.
SCONCE_API std::span<const SettingInfo> settingsTable();

}  // namespace sconce
