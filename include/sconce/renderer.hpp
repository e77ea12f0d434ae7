#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <sconce/debug_drawer.hpp>
#include <sconce/error.hpp>
#include <sconce/export.hpp>
#include <sconce/image.hpp>
#include <sconce/jobs.hpp>
#include <sconce/load_options.hpp>
#include <sconce/overlay.hpp>
#include <sconce/settings.hpp>
#include <sconce/state_pointer.hpp>
#include <sconce/statistics.hpp>

namespace sconce {

class Camera;
class Handle;
class Light;
class Scene;
class Texture;
struct HostDevice;
struct HostWindow;
namespace render {
struct RendererAccess;
}

/// What a renderer is made with. It keeps copies of the callbacks, and no pointer.
struct RendererOptions {
  Settings settings = {};   ///< Renderer::setSettings changes them later.
  std::string device = {};  ///< An index, or part of a device's name. Empty: the most capable one.
  bool validate = false;    ///< Runs the Khronos validation layer, with synchronisation checks; messages go to `log`.
  LogCallback log = {};     ///< It must stay callable until the renderer, its views and its presenters are gone.
  /// The Vulkan instance extensions that the host's windows need: see vulkan_interop.hpp.
  std::vector<std::string> instanceExtensions = {};
  /// If not null, the renderer uses this device, and `device`, `validate` and `instanceExtensions` are ignored.
  const HostDevice* hostDevice = nullptr;
  /// What Renderer::pipelineCache gave in an earlier run, for a quicker start. One from another device or driver is
  /// ignored; so is a damaged one, with a warning.
  std::vector<std::uint8_t> pipelineCache = {};
  /// Supplies the files that the settings `environment` and `lut` name, in place of the file system.
  ReadCallback read = {};
  /// The host's job system, for the renderer's parallel loops and its background tasks.
  JobCallback jobs = {};
  /// Those of `settings` that have their default take the value of Model::settings, for the models loaded by now.
  bool look = true;
  /// If not null, only a device and a queue that can present to this window are chosen.
  const HostWindow* window = nullptr;
};

/// What a renderer runs on, and the paths that it takes there: for logs, and for players' reports.
struct DeviceInfo {
  std::string system = {};         ///< "Linux" or "Windows".
  std::string driver = {};         ///< Its name, as it gives it.
  std::string driverVersion = {};  ///< Likewise.
  std::string vulkanVersion = {};  ///< Such as "1.3.230".
  std::string kind = {};           ///< "discrete", "integrated", "virtual", "software" or "other".
  double memoryMb = 0;             ///< Of its fastest heap.
  bool rasterInCompute = false;    ///< With the renderer's settings. Otherwise the GPU's rasteriser draws.
  bool textureHeap = false;        ///< Otherwise textures are tiled into an atlas.
  bool blockCompression = false;   ///< Otherwise textures stay RGBA.
};

/// Holds a scene's copy on the GPU, and the shadow cache that all its views share.
///
///     sconce::Renderer renderer(scene);
///     sconce::View view(renderer, {1280, 720});
///     view.draw(camera);
///     sconce::saveImage(view.picture(), "frame.png");
///
/// Use a scene, its renderers and their views from one thread at a time. They may be destroyed in any order.
/// Renderers of different scenes share nothing, so each may have a thread of its own.
class SCONCE_API Renderer {
 public:
  /// Opens a device, which takes a while: make one, and keep it. Throws Error(kNoDevice) if none will do.
  explicit Renderer(const Scene& scene, const RendererOptions& options = {});
  ~Renderer();
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;

  /// As the driver gives it.
  [[nodiscard]] std::string deviceName() const;
  [[nodiscard]] DeviceInfo deviceInfo() const;

  /// To change one, edit a copy and give that to `setSettings`.
  [[nodiscard]] const Settings& settings() const;
  /// Takes effect from the next frame. If it throws, the previous settings stay in force.
  void setSettings(const Settings& settings);

  /// Draws a few frames off screen at each quality, from the lowest up, and sets and returns the highest at which the
  /// GPU takes no more than `targetMs`; or else the lowest. It waits for them, so call it while a level loads.
  Quality chooseQuality(const Camera& camera, Size size, float targetMs);

  /// Names the lights, 16 at most, that `lighting=fixed16` uses. With none named it takes the most important.
  void setFixedLights(std::span<const Light> lights);

  /// Whether all that a model, placement, instance, mesh, material, texture or effect needs had reached the GPU by the
  /// last frame. That takes one frame, or more under Settings::uploadBudgetMb. Other objects are always ready.
  [[nodiscard]] bool ready(const Handle& handle) const;

  /// The shadow atlas after the last frame: near is bright, and unused pages are black. Waits for the GPU.
  [[nodiscard]] Image shadowAtlas() const;

  /// The driver's compiled shaders so far, effects included, to keep on disk for RendererOptions::pipelineCache.
  [[nodiscard]] std::vector<std::uint8_t> pipelineCache() const;

 private:
  friend struct render::RendererAccess;
  struct State;
  explicit Renderer(std::shared_ptr<State> state);
  detail::StatePointer<std::shared_ptr<State>> state_;
};

/// A picture of a renderer's scene, with what carries over from frame to frame, such as exposure.
class SCONCE_API View {
 public:
  /// Each side is from 1 pixel to the device's limit.
  View(Renderer& renderer, Size size);
  ~View();
  View(View&&) noexcept;
  View& operator=(View&&) noexcept;

  [[nodiscard]] Size size() const;
  /// Does nothing at the present size. At another, there is no picture until the next `draw`. Exposure carries over.
  void resize(Size size);

  /// The renderer's, until it is given its own.
  [[nodiscard]] const Settings& settings() const;
  /// Gives it a look and a quality of its own. What all views share goes on following the renderer, and a different
  /// value for that is refused: docs/views.md has the list.
  void setSettings(const Settings& settings);
  /// Takes the renderer's again.
  void clearSettings();

  /// Hands a frame to the GPU and returns without waiting for it. At most two frames are in flight. In a scene
  /// with glass it does wait for a first frame, or one after a cut. The camera is of the renderer's scene.
  void draw(const Camera& camera);
  /// Likewise, with an overlay on top of all else.
  void draw(const Camera& camera, const Overlay& overlay);
  /// The overlay alone, on black. This does not touch the scene, so another thread may load into it meanwhile.
  void draw(const Overlay& overlay);

  /// Lines and labels for this view. Any thread may call this.
  [[nodiscard]] const DebugDrawer& debug() const;

  /// Says that the next frame does not follow from the last one, as after a teleport. Exposure starts afresh too.
  void cut();

  /// The pixels, right and down, by which the last frame was shifted for anti-aliasing.
  [[nodiscard]] Vec2 jitter() const;

  /// Waits until the GPU has finished the last frame.
  void wait();

  /// The finished last frame, in sRGB, with straight alpha. Waits for it.
  [[nodiscard]] Image picture();

  /// Puts that picture into a texture of the same size that the program added as RGBA, for the frames that follow. It
  /// stays on the GPU, so this does not wait, and other renderers of the scene do not see it.
  void copyTo(const Texture& texture);

  /// The last frame before bloom, exposure and tone mapping. Waits for it.
  [[nodiscard]] HdrImage radiance();

  /// Of the newest frame that the GPU has finished: call `wait` first to get those of the last one drawn.
  /// The view's next call may change them.
  [[nodiscard]] const Statistics& statistics();

 private:
  friend struct render::RendererAccess;
  struct State;
  detail::StatePointer<std::unique_ptr<State>> state_;
};

}  // namespace sconce
