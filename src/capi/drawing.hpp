#pragma once

#include "capi/objects.hpp"

struct sconce_renderer {
  sconce::Renderer renderer;
  std::shared_ptr<sconce::capi::Numbering> objects;
  std::string deviceName = renderer.deviceName(), lastValue;
  std::vector<std::uint8_t> lastPipelineCache;
};

struct sconce_view {
  sconce::View view;
  std::shared_ptr<sconce::capi::Numbering> objects;
  std::string lastPassName;
};

namespace sconce::capi {

/// `hostDevice` may be null.
sconce_renderer makeRenderer(sconce_scene* scene, const sconce_renderer_options* options, const HostDevice* hostDevice);

template <class Use>
sconce_status withRenderer(sconce_renderer* renderer, Use use) noexcept {
  return attempt([&] { use(required(renderer, "the renderer")->renderer); });
}

template <class Use>
sconce_status withView(sconce_view* view, Use use) noexcept {
  return attempt([&] { use(required(view, "the view")->view); });
}

}  // namespace sconce::capi
