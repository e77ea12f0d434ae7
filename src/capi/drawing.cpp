// Renderers, views, windows and debug drawing.

#include <sconce/vulkan_interop.hpp>

#include "capi/objects.hpp"
#include "core/lower_case.hpp"

using namespace sconce;
using namespace sconce::capi;

struct sconce_renderer {
  Renderer renderer;
  std::shared_ptr<Numbering> objects;
  std::string lastValue;
  std::vector<std::uint8_t> lastPipelineCache;
};

struct sconce_view {
  View view;
  std::shared_ptr<Numbering> objects;
};

struct sconce_presenter {
  Presenter presenter;
};

namespace {

template <class Made, class Make>
sconce_status create(Made** result, Make make) noexcept {
  return attempt([&] {
    *required(result, "the pointer for the result") = nullptr;
    *result = std::make_unique<Made>(make()).release();
  });
}

template <class Use>
sconce_status withView(sconce_view* view, Use use) noexcept {
  return attempt([&] { use(required(view, "the view")->view); });
}

template <class T>
void copyOut(const std::vector<T>& values, T* to, std::size_t room) {
  if (room < values.size())
    reject("the array has room for " + std::to_string(room) + " of " + std::to_string(values.size()) + " elements");
  std::copy(values.begin(), values.end(), required(to, "the array"));
}

template <class Draw>
sconce_status drawDebug(sconce_view* view, uint32_t color, const sconce_debug_style* style, Draw draw) noexcept {
  return withView(view, [&](View& v) {
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(color >> shift); };
    const sconce_debug_style s = readSized(style, sconce_debug_style_defaults);
    draw(v.debug(), Rgba{byte(24), byte(16), byte(8), byte(0)}, DebugStyle{s.width, s.seconds, s.on_top != 0});
  });
}

}  // namespace

void sconce_renderer_options_defaults(sconce_renderer_options* options, size_t size) { writeSized(options, size, {}); }

sconce_status sconce_renderer_create(sconce_scene* scene, const sconce_renderer_options* options,
                                     sconce_renderer** renderer) {
  return create(renderer, [&] {
    const sconce_renderer_options o = readSized(options, sconce_renderer_options_defaults);
    RendererOptions how{.device = fromC(o.device), .validate = o.validate != 0, .log = logOf(o.log, o.log_user)};
    for (std::size_t i = 0; i < o.instance_extension_count; ++i) {
      how.instanceExtensions.emplace_back(
          required(required(o.instance_extensions, "the array of extensions")[i], "an extension's name"));
    }
    if (o.pipeline_cache_size > 0) {
      how.pipelineCache.assign(required(o.pipeline_cache, "the pipeline cache"),
                               o.pipeline_cache + o.pipeline_cache_size);
    }
    return sconce_renderer{Renderer(required(scene, "the scene")->scene, how), scene->objects};
  });
}

void sconce_renderer_destroy(sconce_renderer* renderer) { delete renderer; }

sconce_status sconce_renderer_set(sconce_renderer* renderer, const char* key, const char* value) {
  return attempt([&] {
    Settings settings = required(renderer, "the renderer")->renderer.settings();
    settings.set(required(key, "the key"), required(value, "the value"));
    renderer->renderer.setSettings(settings);
  });
}

sconce_status sconce_renderer_get(sconce_renderer* renderer, const char* key, const char** value) {
  return attempt([&] {
    const std::string text = required(renderer, "the renderer")->renderer.settings().get(required(key, "the key"));
    *required(value, "the pointer for the value") = (renderer->lastValue = text).c_str();
  });
}

const char* sconce_setting_key(size_t index) {
  const char* key = nullptr;
  // The keys are literals, and so end in a NUL.
  attempt([&] { key = index < settingsTable().size() ? settingsTable()[index].key.data() : nullptr; });
  return key;
}

sconce_status sconce_renderer_set_fixed_lights(sconce_renderer* renderer, const sconce_handle* lights, size_t count) {
  return attempt([&] {
    const Numbering& objects = *required(renderer, "the renderer")->objects;
    std::vector<Light> named;
    for (std::size_t i = 0; i < count; ++i)
      named.push_back(objects.get<Light>(required(lights, "the array of lights")[i]));
    renderer->renderer.setFixedLights(named);
  });
}

sconce_status sconce_renderer_pipeline_cache(sconce_renderer* renderer, const uint8_t** bytes, size_t* size) {
  return attempt([&] {
    std::vector<std::uint8_t>& cache = required(renderer, "the renderer")->lastPipelineCache;
    cache = renderer->renderer.pipelineCache();
    *required(bytes, "the pointer for the bytes") = cache.data();
    *required(size, "the pointer for the size") = cache.size();
  });
}

sconce_status sconce_view_create(sconce_renderer* renderer, int32_t width, int32_t height, sconce_view** view) {
  return create(view, [&] {
    return sconce_view{View(required(renderer, "the renderer")->renderer, {width, height}), renderer->objects};
  });
}

void sconce_view_destroy(sconce_view* view) { delete view; }

sconce_status sconce_view_resize(sconce_view* view, int32_t width, int32_t height) {
  return withView(view, [&](View& v) { v.resize({width, height}); });
}

sconce_status sconce_view_draw(sconce_view* view, sconce_handle camera) {
  return withView(view, [&](View& v) { v.draw(view->objects->get<Camera>(camera)); });
}

sconce_status sconce_view_cut(sconce_view* view) {
  return withView(view, [](View& v) { v.cut(); });
}
sconce_status sconce_view_wait(sconce_view* view) {
  return withView(view, [](View& v) { v.wait(); });
}

sconce_status sconce_view_read_picture(sconce_view* view, uint8_t* rgba, size_t count) {
  return withView(view, [&](View& v) { copyOut(v.picture().rgba, rgba, count); });
}

sconce_status sconce_view_read_radiance(sconce_view* view, float* rgb, size_t count) {
  return withView(view, [&](View& v) { copyOut(v.radiance().rgb, rgb, count); });
}

sconce_status sconce_view_save(sconce_view* view, const char* path) {
  return withView(view, [&](View& v) {
    const std::string extension = lowerCase(std::filesystem::path(required(path, "the path")).extension().string());
    if (extension != ".png" && extension != ".exr" && extension != ".pfm")
      reject(std::string(path) + ": a view is saved as .png, .exr or .pfm");
    extension == ".png" ? saveImage(v.picture(), path) : saveImage(v.radiance(), path);
  });
}

void sconce_statistics_defaults(sconce_statistics* statistics, size_t size) { writeSized(statistics, size, {}); }

sconce_status sconce_view_statistics(sconce_view* view, sconce_statistics* statistics) {
  return withView(view, [&](View& v) {
    checkSize(*required(statistics, "the pointer for the statistics"));
    const Statistics& s = v.statistics();
    writeSized(statistics, std::min(statistics->size, sizeof(*statistics)),
               {0,
                s.cpuMs,
                s.gpuMs,
                s.gpuMemoryMb,
                s.drawCalls,
                s.instancesDrawn,
                s.trianglesDrawn,
                s.lightsVisible,
                s.lightsDropped,
                s.lightsShadowed,
                s.lightsOverShadowBudget,
                s.shadowFacesRequested,
                s.shadowFacesDrawn,
                s.glassFragmentsDropped,
                s.shadowAtlasUse,
                s.shadowShrink,
                s.meteredLuminance,
                s.exposureEv100,
                s.trianglesDrawnInCompute,
                s.texturesDropped,
                s.shadowRays,
                s.clustersDropped,
                s.textureMemoryMb,
                s.texturesReduced,
                s.meshesDropped,
                s.giRays,
                s.giCells,
                s.giCoarseness,
                s.fogCoarseness,
                s.fogVolumesDropped});
  });
}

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

void sconce_debug_style_defaults(sconce_debug_style* style, size_t size) {
  writeSized(style, size, {0, DebugStyle().width});
}

sconce_status sconce_debug_line(sconce_view* view, sconce_vec3 from, sconce_vec3 to, uint32_t color,
                                const sconce_debug_style* style) {
  return drawDebug(view, color, style,
                   [&](const DebugDrawer& d, auto... look) { d.line(fromC(from), fromC(to), look...); });
}

sconce_status sconce_debug_box(sconce_view* view, sconce_vec3 min, sconce_vec3 max, uint32_t color,
                               const sconce_debug_style* style) {
  return drawDebug(view, color, style, [&](const DebugDrawer& d, auto... look) {
    d.box({fromC(min), fromC(max)}, look...);
  });
}

sconce_status sconce_debug_sphere(sconce_view* view, sconce_vec3 center, float radius, uint32_t color,
                                  const sconce_debug_style* style) {
  return drawDebug(view, color, style, [&](const DebugDrawer& d, auto... look) {
    d.sphere({fromC(center), radius}, look...);
  });
}

sconce_status sconce_debug_label(sconce_view* view, sconce_vec3 position, const char* text, uint32_t color,
                                 const sconce_debug_style* style) {
  return drawDebug(view, color, style, [&](const DebugDrawer& d, auto... look) {
    d.label(fromC(position), required(text, "the text"), look...);
  });
}
