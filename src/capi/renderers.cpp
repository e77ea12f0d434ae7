// Renderers and their settings.

#include <sconce/vulkan_interop.hpp>

#include "capi/drawing.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

RendererOptions rendererOptionsOf(const sconce_renderer_options* options) {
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
  return how;
}

}  // namespace

void sconce_renderer_options_defaults(sconce_renderer_options* options, size_t size) { writeSized(options, size, {}); }

sconce_status sconce_renderer_create(sconce_scene* scene, const sconce_renderer_options* options,
                                     sconce_renderer** renderer) {
  return sconce_renderer_create_hosted(scene, options, nullptr, renderer);
}

void sconce_host_defaults(sconce_host* host, size_t size) { writeSized(host, size, {.look = 1}); }

sconce_status sconce_renderer_create_hosted(sconce_scene* scene, const sconce_renderer_options* options,
                                            const sconce_host* host, sconce_renderer** renderer) {
  return create(renderer, [&] {
    const sconce_host h = readSized(host, sconce_host_defaults);
    const HostDevice device = hostDeviceOf(h.host_device);
    RendererOptions how = rendererOptionsOf(options);
    how.hostDevice = h.host_device != nullptr ? &device : nullptr;
    how.read = readerOf(h.read, h.user);
    how.jobs = jobsOf(h.jobs, h.user);
    how.look = h.look != 0;
    const HostWindow window{[&h](VkInstance instance) {
      VkSurfaceKHR surface = VK_NULL_HANDLE;
      h.make_surface(h.user, instance, &surface);
      return surface;
    }};
    how.window = h.make_surface != nullptr ? &window : nullptr;
    return sconce_renderer{Renderer(required(scene, "the scene")->scene(), how), scene->objects};
  });
}

void sconce_renderer_destroy(sconce_renderer* renderer) { delete renderer; }

sconce_status sconce_renderer_take_look(sconce_renderer* renderer, sconce_handle model) {
  return withRenderer(renderer,
                      [&](Renderer& r) { r.setSettings(renderer->objects->get<Model>(model).settings(r.settings())); });
}

sconce_status sconce_renderer_is_ready(sconce_renderer* renderer, sconce_handle object, int* ready) {
  return withRenderer(renderer, [&](Renderer& r) { out(ready) = r.ready(renderer->objects->get<Handle>(object)); });
}

sconce_status sconce_renderer_get_device_name(sconce_renderer* renderer, const char** name) {
  return attempt([&] { out(name) = required(renderer, "the renderer")->deviceName.c_str(); });
}

void sconce_device_info_defaults(sconce_device_info* info, size_t size) { writeSized(info, size, {}); }

sconce_status sconce_renderer_get_device_info(sconce_renderer* renderer, sconce_device_info* info) {
  return withRenderer(renderer, [&](Renderer& r) {
    const DeviceInfo &text = renderer->deviceInfo, now = r.deviceInfo();
    writeOut(info, {0, text.system.c_str(), text.driver.c_str(), text.driverVersion.c_str(), text.vulkanVersion.c_str(),
                    text.kind.c_str(), now.memoryMb, now.rasterInCompute, now.textureHeap, now.blockCompression});
  });
}

sconce_status sconce_renderer_choose_quality(sconce_renderer* renderer, sconce_handle camera, int32_t width,
                                             int32_t height, float target_ms) {
  return withRenderer(renderer, [&](Renderer& r) {
    r.chooseQuality(renderer->objects->get<Camera>(camera), {width, height}, target_ms);
  });
}

sconce_status sconce_renderer_set(sconce_renderer* renderer, const char* key, const char* value) {
  return withRenderer(renderer, [&](Renderer& r) { changeSetting(r, key, value); });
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

void sconce_setting_info_defaults(sconce_setting_info* info, size_t size) { writeSized(info, size, {}); }

sconce_status sconce_setting_get_info(size_t index, sconce_setting_info* info) {
  return attempt([&] {
    static const auto kHelpAndWords = [] {
      std::vector<std::pair<std::string, std::string>> texts;
      for (const SettingInfo& setting : settingsTable()) {
        std::string& words = texts.emplace_back(setting.help, "").second;
        for (const std::string_view word : setting.words) words.append(words.empty() ? "" : " ").append(word);
      }
      return texts;
    }();
    if (index >= kHelpAndWords.size()) reject("there is no setting " + std::to_string(index));
    const SettingInfo& s = settingsTable()[index];
    const auto& [help, words] = kHelpAndWords[index];
    writeOut(info,
             {0, sconce_setting_key(index), help.c_str(), words.c_str(), static_cast<int32_t>(s.value), s.min, s.max});
  });
}

sconce_status sconce_renderer_set_fixed_lights(sconce_renderer* renderer, const sconce_handle* lights, size_t count) {
  return withRenderer(renderer,
                      [&](Renderer& r) { r.setFixedLights(renderer->objects->getAll<Light>(lights, count)); });
}

sconce_status sconce_renderer_pipeline_cache(sconce_renderer* renderer, const uint8_t** bytes, size_t* size) {
  return attempt([&] {
    std::vector<std::uint8_t>& cache = required(renderer, "the renderer")->lastPipelineCache;
    cache = renderer->renderer.pipelineCache();
    *required(bytes, "the pointer for the bytes") = cache.data();
    *required(size, "the pointer for the size") = cache.size();
  });
}
