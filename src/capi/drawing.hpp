#pragma once

#include "capi/objects.hpp"

struct sconce_renderer {
  sconce::Renderer renderer;
  std::shared_ptr<sconce::capi::Numbering> objects;
  std::string deviceName = renderer.deviceName(), lastValue;
  std::vector<std::uint8_t> lastPipelineCache;
  sconce::DeviceInfo deviceInfo = renderer.deviceInfo();  // For its text.
};

struct sconce_view {
  sconce::View view;
  std::shared_ptr<sconce::capi::Numbering> objects;
  std::string lastValue, lastPassName;
};

namespace sconce::capi {

HostDevice hostDeviceOf(const sconce_host_device* given);

/// For a renderer or a view.
template <class Owner>
void changeSetting(Owner& owner, const char* key, const char* value) {
  Settings settings = owner.settings();
  settings.set(required(key, "the key"), required(value, "the value"));
  owner.setSettings(settings);
}

template <class Use>
sconce_status withRenderer(sconce_renderer* renderer, Use use) noexcept {
  return attempt([&] { use(required(renderer, "the renderer")->renderer); });
}

template <class Use>
sconce_status withView(sconce_view* view, Use use) noexcept {
  return attempt([&] { use(required(view, "the view")->view); });
}

}  // namespace sconce::capi
