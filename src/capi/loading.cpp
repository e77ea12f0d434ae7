#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

struct sconce_cancel {
  std::stop_source source;
};

struct sconce_asset {
  Asset asset;
  std::vector<std::string> warnings = asset.warnings();
};

namespace {

std::optional<Axis> axisOf(int32_t axis) {
  if (axis < SCONCE_AXIS_USUAL || axis > SCONCE_AXIS_MINUS_Z)
    reject("an axis must be a SCONCE_AXIS_ value, not " + std::to_string(axis));
  return axis == SCONCE_AXIS_USUAL ? std::nullopt : std::optional(Axis{axis - SCONCE_AXIS_PLUS_X});
}

FixUp fixUpOf(const sconce_load_options& o) {
  return {axisOf(o.up),  axisOf(o.forward), o.scale, o.height == 0 ? std::nullopt : std::optional(o.height),
          o.ground != 0, o.center != 0};
}

LoadOptions loadOptionsOf(const sconce_load_options* options, const sconce_source* source) {
  const sconce_load_options o = readSized(options, sconce_load_options_defaults);
  const sconce_source s = readSized(source, sconce_source_defaults);
  LoadOptions how{.confineTo = platform::toPath(fromC(o.confine_to)),
                  .read = readerOf(s.read, s.user),
                  .log = logOf(o.log, o.log_user),
                  .fixUp = fixUpOf(o)};
  if (s.scene != -1) how.scene = s.scene;
  if (s.progress != nullptr) how.progress = std::bind_front(s.progress, s.user);
  if (s.cancel != nullptr) how.cancel = s.cancel->source.get_token();
  const sconce_load_limits l = readSized(s.limits, sconce_load_limits_defaults);
  how.limits = {l.file_bytes, l.decoded_bytes, l.image_bytes, l.image_side, l.instances, l.triangles, l.lights};
  how.jobs = jobsOf(s.jobs, s.user);
  if (s.look != -1) how.look = s.look != 0;
  for (const char* pattern : arrayOf(s.hide, s.hide_count, "the array of patterns"))
    how.hide.emplace_back(required(pattern, "a pattern"));
  return how;
}

}  // namespace

void sconce_load_limits_defaults(sconce_load_limits* limits, size_t size) {
  const LoadLimits l;
  writeSized(limits, size,
             {0, l.fileBytes, l.decodedBytes, l.imageBytes, l.imageSide, l.instances, l.triangles, l.lights});
}

sconce_status sconce_cancel_create(sconce_cancel** cancel) {
  return create(cancel, [] { return sconce_cancel(); });
}

void sconce_cancel_destroy(sconce_cancel* cancel) { delete cancel; }

sconce_status sconce_cancel_request(sconce_cancel* cancel) {
  return attempt([&] { required(cancel, "the cancel")->source.request_stop(); });
}

void sconce_load_options_defaults(sconce_load_options* options, size_t size) {
  writeSized(options, size, {.scale = FixUp().scale});
}

void sconce_source_defaults(sconce_source* source, size_t size) { writeSized(source, size, {.scene = -1, .look = -1}); }

sconce_status sconce_model_load(sconce_scene* scene, const char* path, const sconce_load_options* options,
                                sconce_handle* model) {
  return sconce_model_load_from(scene, path, options, nullptr, model);
}

sconce_status sconce_model_load_from(sconce_scene* scene, const char* path, const sconce_load_options* options,
                                     const sconce_source* source, sconce_handle* model) {
  return produce(scene, model, [&](Scene& s, Numbering&) {
    return s.load(pathOf(path, "the path"), loadOptionsOf(options, source));
  });
}

sconce_status sconce_model_get_generator(sconce_scene* scene, sconce_handle model, const char** name) {
  return withObject(scene, model, [&](const Model& m) { out(name) = scene->keep(m.generator()); });
}

sconce_status sconce_model_get_look(sconce_scene* scene, sconce_handle model, const char** text) {
  return withObject(scene, model, [&](const Model& m) { out(text) = scene->keep(m.look()); });
}

sconce_status sconce_model_set_look(sconce_scene* scene, sconce_handle model, const char* text,
                                    const sconce_load_options* options, const sconce_source* source) {
  return withObject(scene, model, [&](const Model& m) { m.setLook(fromC(text), loadOptionsOf(options, source)); });
}

sconce_status sconce_get_look_name(sconce_scene* scene, sconce_handle object, const char** name) {
  return withObject(
      scene, object,
      [&]<class Kind>(const Kind& own) requires std::same_as<Kind, Material> || std::derived_from<Kind, Spatial> {
        if constexpr (std::same_as<Kind, Material>) {
          out(name) = scene->keep(own.lookName());
        } else {
          out(name) = scene->keep(own.node().lookName());
        }
      });
}

sconce_status sconce_asset_load(const char* path, const sconce_load_options* options, const sconce_source* source,
                                sconce_asset** asset) {
  return create(asset,
                [&] { return sconce_asset{loadAsset(pathOf(path, "the path"), loadOptionsOf(options, source))}; });
}

void sconce_asset_destroy(sconce_asset* asset) { delete asset; }

sconce_status sconce_asset_warning(const sconce_asset* asset, size_t index, const char** line) {
  return attempt([&] { out(line) = textAt(required(asset, "the asset")->warnings, index); });
}

sconce_status sconce_model_add(sconce_scene* scene, const sconce_asset* asset, sconce_handle* model) {
  return produce(scene, model, [&](Scene& s, Numbering&) { return s.add(required(asset, "the asset")->asset); });
}
