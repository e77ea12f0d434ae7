#pragma once

#include "render/continuity.hpp"
#include "render/passes/post/host_hooks.hpp"
#include "render/render_core.hpp"
#include "render/scale_controller.hpp"
#include "render/watchdog.hpp"

namespace sconce::render {

/// The camera as it is drawn, with the near plane of its foreground.
Viewpoint viewpointOf(const Camera& camera, Size size);

/// All that a view keeps when its size changes.
class ViewCore {
 public:
  explicit ViewCore(RenderCore& core) : exposure(core.device), core_(core) {}
  ~ViewCore() { core_.recentViews.forget(this); }
  ViewCore(const ViewCore&) = delete;
  ViewCore& operator=(const ViewCore&) = delete;

  /// Its own, with the shared ones as the renderer now has them; or else the renderer's.
  [[nodiscard]] const Settings& settings();
  void setSettings(const Settings& settings);
  void clearSettings() { own_.reset(); }
  [[nodiscard]] ColorTable& colorTable() { return own_ ? own_->colorTable : core_.colorTable; }

  Exposure exposure;
  Continuity continuity;
  ScaleController scaleController;
  Watchdog watchdog;
  HostHooks hooks;
  uint32_t framesDrawn = 0;

 private:
  struct Own {
    Settings settings;
    ColorTable colorTable;
    bool wantsShadows;
    uint32_t followedVersion;  // Of the renderer's settings.
  };

  RenderCore& core_;
  std::optional<Own> own_;
};

}  // namespace sconce::render
