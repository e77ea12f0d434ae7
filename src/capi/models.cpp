#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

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
  return follow<Model>(scene, model, placement, [&](const Model& m) { return m.place(fromC(transform)); });
}

sconce_status sconce_placement_node(sconce_scene* scene, sconce_handle placement, const char* name,
                                    sconce_handle* node) {
  return follow<Placement>(scene, placement, node,
                           [&](const Placement& p) { return p.node(required(name, "the name")); });
}

sconce_status sconce_placement_set_variant(sconce_scene* scene, sconce_handle placement, const char* name) {
  return withObject(scene, placement, [&](const Placement& p) { p.setVariant(fromC(name)); });
}
