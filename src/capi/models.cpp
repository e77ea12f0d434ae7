#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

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
  LoadOptions how{.confineTo = fromC(o.confine_to),
                  .read = readerOf(s.read, s.user),
                  .log = logOf(o.log, o.log_user),
                  .fixUp = fixUpOf(o)};
  if (s.scene != -1) how.scene = s.scene;
  if (s.progress != nullptr) how.progress = std::bind_front(s.progress, s.user);
  return how;
}

ModelDesc modelOf(const sconce_model_desc* given) {
  const sconce_model_desc d = readSized(given, sconce_model_desc_defaults);
  ModelDesc desc{fromC(d.name)};
  for (const sconce_joint_desc& joint : arrayOf(d.joints, d.joint_count, "the array of joints")) {
    desc.joints.push_back({fromC(joint.name), joint.parent, fromC(&joint.transform)});
    if (joint.inverse_bind != nullptr) desc.joints.back().inverseBind = matrixOf(joint.inverse_bind);
  }
  static_assert(sizeof(VertexWeights) == sizeof(sconce_vertex_weights));
  for (const sconce_part_desc& part : arrayOf(d.parts, d.part_count, "the array of parts")) {
    MeshDesc mesh = meshOf(part.mesh);
    std::vector<VertexWeights> skin = copied<VertexWeights>(part.skin, mesh.positions.size());
    desc.parts.push_back({std::move(mesh), surfaceOf(part.surface), std::move(skin), part.joint});
  }
  return desc;
}

}  // namespace

void sconce_load_options_defaults(sconce_load_options* options, size_t size) {
  writeSized(options, size, {.scale = FixUp().scale});
}

void sconce_source_defaults(sconce_source* source, size_t size) { writeSized(source, size, {.scene = -1}); }

sconce_status sconce_model_load(sconce_scene* scene, const char* path, const sconce_load_options* options,
                                sconce_handle* model) {
  return sconce_model_load_from(scene, path, options, nullptr, model);
}

sconce_status sconce_model_load_from(sconce_scene* scene, const char* path, const sconce_load_options* options,
                                     const sconce_source* source, sconce_handle* model) {
  return produce(scene, model, [&](Scene& s, Numbering&) {
    return s.load(required(path, "the path"), loadOptionsOf(options, source));
  });
}

void sconce_model_desc_defaults(sconce_model_desc* desc, size_t size) { writeSized(desc, size, {}); }

sconce_status sconce_model_build(sconce_scene* scene, const sconce_model_desc* desc, sconce_handle* model) {
  return produce(scene, model, [&](Scene& s, Numbering&) { return s.buildModel(modelOf(desc)); });
}

sconce_status sconce_model_warning(sconce_scene* scene, sconce_handle model, size_t index, const char** line) {
  return withObject(scene, model, [&](const Model& m) { out(line) = scene->keep(m.warnings(), index); });
}

sconce_status sconce_model_joint(sconce_scene* scene, sconce_handle model, size_t index, const char** name) {
  return withObject(scene, model, [&](const Model& m) { out(name) = scene->keep(m.joints(), index); });
}

sconce_status sconce_model_variant(sconce_scene* scene, sconce_handle model, size_t index, const char** name) {
  return withObject(scene, model, [&](const Model& m) { out(name) = scene->keep(m.variants(), index); });
}

sconce_status sconce_list_materials(sconce_scene* scene, sconce_handle model, sconce_handle* materials, size_t capacity,
                                    size_t* count) {
  return withObject(scene, model,
                    [&](const Model& m) { scene->objects->list(m.materials(), materials, capacity, count); });
}

sconce_status sconce_model_place(sconce_scene* scene, sconce_handle model, const sconce_transform* transform,
                                 sconce_handle* placement) {
  return produce(scene, placement,
                 [&](Scene&, Numbering& objects) { return objects.get<Model>(model).place(fromC(transform)); });
}

sconce_status sconce_placement_node(sconce_scene* scene, sconce_handle placement, const char* name,
                                    sconce_handle* node) {
  return produce(scene, node, [&](Scene&, Numbering& objects) {
    return objects.get<Placement>(placement).node(required(name, "the name"));
  });
}

sconce_status sconce_placement_set_variant(sconce_scene* scene, sconce_handle placement, const char* name) {
  return withObject(scene, placement, [&](const Placement& p) { p.setVariant(fromC(name)); });
}
