// What every object with a place in the scene has: its transform, its parent and its visibility.

#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

sconce_status sconce_node_add(sconce_scene* scene, const sconce_transform* transform, sconce_handle* node) {
  return produce(scene, node, [&](Scene& s, Numbering&) { return s.addNode(fromC(transform)); });
}

sconce_status sconce_set_transform(sconce_scene* scene, sconce_handle object, const sconce_transform* transform) {
  return withObject(scene, object, [&](const Spatial& spatial) { spatial.setTransform(fromC(transform)); });
}

sconce_status sconce_set_position(sconce_scene* scene, sconce_handle object, sconce_vec3 position) {
  return withObject(scene, object, [&](const Spatial& spatial) { spatial.setPosition(fromC(position)); });
}

sconce_status sconce_set_rotation(sconce_scene* scene, sconce_handle object, sconce_quat rotation) {
  return withObject(scene, object, [&](const Spatial& spatial) { spatial.setRotation(fromC(rotation)); });
}

sconce_status sconce_set_matrix(sconce_scene* scene, sconce_handle object, const float* matrix) {
  return withObject(scene, object, [&](const Spatial& spatial) { spatial.setMatrix(matrixOf(matrix)); });
}

sconce_status sconce_get_transform(sconce_scene* scene, sconce_handle object, sconce_transform* transform) {
  return withObject(scene, object,
                    [&](const Spatial& spatial) { *required(transform, "the transform") = toC(spatial.transform()); });
}

sconce_status sconce_get_world_matrix(sconce_scene* scene, sconce_handle object, float* matrix) {
  return withObject(scene, object, [&](const Spatial& spatial) { writeMatrix(spatial.worldMatrix(), matrix); });
}

sconce_status sconce_get_world_position(sconce_scene* scene, sconce_handle object, sconce_vec3* position) {
  return withObject(scene, object, [&](const Spatial& spatial) { out(position) = toC(spatial.worldPosition()); });
}

sconce_status sconce_get_node(sconce_scene* scene, sconce_handle object, sconce_handle* node) {
  return follow<Spatial>(scene, object, node, &Spatial::node);
}

sconce_status sconce_get_parent(sconce_scene* scene, sconce_handle object, sconce_handle* parent) {
  return follow<Spatial>(scene, object, parent, [](const Spatial& spatial) { return spatial.node().parent(); });
}

sconce_status sconce_get_placement(sconce_scene* scene, sconce_handle object, sconce_handle* placement) {
  return follow<Spatial>(scene, object, placement, &Spatial::placement);
}

sconce_status sconce_get_extras(sconce_scene* scene, sconce_handle object, const char** json) {
  return withObject(scene, object, [&](const Spatial& spatial) { out(json) = scene->keep(spatial.node().extras()); });
}

sconce_status sconce_attach_in_place(sconce_scene* scene, sconce_handle object, sconce_handle parent) {
  return withObject(scene, object,
                    [&](const Spatial& spatial) { spatial.attachInPlace(scene->objects->get<Spatial>(parent)); });
}

sconce_status sconce_attach(sconce_scene* scene, sconce_handle object, sconce_handle parent) {
  return withObject(scene, object, [&](const Spatial& spatial) {
    parent == 0 ? spatial.detach() : spatial.attachTo(scene->objects->get<Spatial>(parent));
  });
}

sconce_status sconce_set_visible(sconce_scene* scene, sconce_handle object, int visible) {
  return withObject(scene, object, [&]<OneOf<Node, Instance, Placement, Light> Kind>(const Kind& handle) {
    if constexpr (OneOf<Kind, Light>) {
      handle.setEnabled(visible != 0);
    } else {
      handle.setVisible(visible != 0);
    }
  });
}

sconce_status sconce_set_casts_shadow(sconce_scene* scene, sconce_handle object, int casts_shadow) {
  return withObject(scene, object, [&](const OneOf<Instance, Placement, Light> auto& handle) {
    handle.setCastsShadow(casts_shadow != 0);
  });
}

sconce_status sconce_get_visible(sconce_scene* scene, sconce_handle object, int* visible) {
  return withObject(scene, object, [&]<OneOf<Node, Instance, Placement, Light> Kind>(const Kind& handle) {
    if constexpr (OneOf<Kind, Light>) {
      out(visible) = handle.enabled();
    } else if constexpr (OneOf<Kind, Placement>) {
      out(visible) = handle.node().visible();
    } else {
      out(visible) = handle.visible();
    }
  });
}

sconce_status sconce_get_casts_shadow(sconce_scene* scene, sconce_handle object, int* casts_shadow) {
  return withObject(scene, object,
                    [&](const OneOf<Instance, Light> auto& handle) { out(casts_shadow) = handle.castsShadow(); });
}
