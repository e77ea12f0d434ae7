// Meshes and their instances.

#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

MeshDesc capi::meshOf(const sconce_mesh_data* given) {
  const sconce_mesh_data d = readSized(given, sconce_mesh_data_defaults);
  if (d.topology < SCONCE_TOPOLOGY_TRIANGLES || d.topology > SCONCE_TOPOLOGY_POINTS)
    reject("a topology must be a SCONCE_TOPOLOGY_ value, not " + std::to_string(d.topology));
  return {.name = fromC(d.name),
          .positions = copied<Vec3>(required(d.positions, "the array of positions"), d.vertex_count),
          .normals = copied<Vec3>(d.normals, d.vertex_count),
          .tangents = copied<Vec4>(d.tangents, d.vertex_count),
          .uv0 = copied<Vec2>(d.uv0, d.vertex_count),
          .uv1 = copied<Vec2>(d.uv1, d.vertex_count),
          .colors = copied<Vec4>(d.colors, d.vertex_count),
          .indices = copied<std::uint32_t>(d.indices, d.index_count),
          .topology = Topology{d.topology},
          .updatable = d.updatable != 0};
}

void sconce_mesh_desc_defaults(sconce_mesh_desc* desc, size_t size) { writeSized(desc, size, {}); }
void sconce_mesh_data_defaults(sconce_mesh_data* data, size_t size) { writeSized(data, size, {}); }

sconce_status sconce_mesh_add(sconce_scene* scene, const sconce_mesh_desc* desc, sconce_handle* mesh) {
  return produce(scene, mesh, [&](Scene& s, Numbering&) {
    const sconce_mesh_desc d = readSized(desc, sconce_mesh_desc_defaults);
    const sconce_mesh_data data{sizeof(data), nullptr, d.vertex_count, d.positions,   d.normals, nullptr,
                                d.uvs,        nullptr, d.colors,       d.index_count, d.indices};
    return s.addMesh(meshOf(&data));
  });
}

sconce_status sconce_mesh_add_data(sconce_scene* scene, const sconce_mesh_data* data, sconce_handle* mesh) {
  return produce(scene, mesh, [&](Scene& s, Numbering&) { return s.addMesh(meshOf(data)); });
}

sconce_status sconce_mesh_update(sconce_scene* scene, sconce_handle mesh, const float* positions, const float* normals,
                                 size_t vertex_count) {
  return withObject(scene, mesh, [&](const Mesh& m) {
    m.update(copied<Vec3>(required(positions, "the array of positions"), vertex_count),
             copied<Vec3>(normals, vertex_count));
  });
}

sconce_status sconce_mesh_get_triangle_count(sconce_scene* scene, sconce_handle mesh, size_t* count) {
  return withObject(scene, mesh, [&](const Mesh& m) { out(count) = m.triangleCount(); });
}

sconce_status sconce_instance_add(sconce_scene* scene, sconce_handle mesh, sconce_handle material,
                                  const sconce_transform* transform, sconce_handle* instance) {
  return produce(scene, instance, [&](Scene& s, Numbering& objects) {
    return s.addInstance(objects.get<Mesh>(mesh), objects.get<Material>(material), fromC(transform));
  });
}

sconce_status sconce_instance_set_material(sconce_scene* scene, sconce_handle instance, sconce_handle material) {
  return withObject(scene, instance,
                    [&](const Instance& handle) { handle.setMaterial(scene->objects->get<Material>(material)); });
}

sconce_status sconce_instance_get_material(sconce_scene* scene, sconce_handle instance, sconce_handle* material) {
  return follow<Instance>(scene, instance, material, &Instance::material);
}

sconce_status sconce_instance_get_mesh(sconce_scene* scene, sconce_handle instance, sconce_handle* mesh) {
  return follow<Instance>(scene, instance, mesh, &Instance::mesh);
}

sconce_status sconce_set_tint(sconce_scene* scene, sconce_handle object, sconce_color tint) {
  return withObject(scene, object, [&](const OneOf<Instance, Placement> auto& handle) { handle.setTint(fromC(tint)); });
}

sconce_status sconce_instance_get_tint(sconce_scene* scene, sconce_handle instance, sconce_color* tint) {
  return withObject(scene, instance, [&](const Instance& handle) { out(tint) = toC(handle.tint()); });
}
