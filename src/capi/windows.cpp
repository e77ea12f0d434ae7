#include <sconce/vulkan_interop.hpp>

#include "capi/drawing.hpp"

using namespace sconce;
using namespace sconce::capi;

struct sconce_presenter {
  Presenter presenter;
};

sconce_status sconce_renderer_vulkan_instance(sconce_renderer* renderer, void** instance) {
  return attempt([&] {
    *required(instance, "the pointer for the instance") = vulkanInstance(required(renderer, "the renderer")->renderer);
  });
}

sconce_status sconce_presenter_create(sconce_renderer* renderer, const void* surface, sconce_presenter** presenter) {
  return create(presenter, [&] {
    return sconce_presenter{Presenter(required(renderer, "the renderer")->renderer,
                                      *static_cast<const VkSurfaceKHR*>(required(surface, "the surface")))};
  });
}

void sconce_presenter_destroy(sconce_presenter* presenter) { delete presenter; }

sconce_status sconce_present(sconce_presenter* presenter, sconce_view* view, int32_t width, int32_t height,
                             int* presented) {
  return withView(view, [&](View& v) {
    const PresentStatus status = required(presenter, "the presenter")->presenter.present(v, {width, height});
    if (presented != nullptr) *presented = status == PresentStatus::kPresented ? 1 : 0;
  });
}

sconce_status sconce_presenter_set_vsync(sconce_presenter* presenter, int vsync) {
  return attempt([&] { required(presenter, "the presenter")->presenter.setVsync(vsync != 0); });
}

sconce_status sconce_presenter_set_refresh_rate(sconce_presenter* presenter, float hertz) {
  return attempt([&] { required(presenter, "the presenter")->presenter.setRefreshRate(hertz); });
}
