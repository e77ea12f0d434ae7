#include "capi/boundary.hpp"

using namespace sconce;
using namespace sconce::capi;

sconce_status sconce_look_at(sconce_vec3 eye, sconce_vec3 target, sconce_transform* transform) {
  return attempt([&] { *required(transform, "the transform") = toC(lookAt(fromC(eye), fromC(target))); });
}

sconce_status sconce_look_at_with_up(sconce_vec3 eye, sconce_vec3 target, sconce_vec3 up, sconce_transform* transform) {
  return attempt([&] { out(transform) = toC(lookAt(fromC(eye), fromC(target), fromC(up))); });
}

sconce_status sconce_rotation_about(sconce_vec3 axis, float radians, sconce_quat* rotation) {
  return attempt([&] { out(rotation) = std::bit_cast<sconce_quat>(rotationAbout(fromC(axis), radians)); });
}
