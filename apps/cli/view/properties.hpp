#pragma once

#include "look_document.hpp"
#include "vectors.hpp"

// Between a placed node and the properties that a look gives it.

namespace sconce::cli {

/// With the fewest digits that give the float back.
Json toJson(float value);
Json toJson(Vec3 value);
Json toJson(Color value);
Json toJson(Quat value);
/// One number stands for all.
glm::vec3 toVector(const Json& value);
bool isTicked(const Json& value);
bool isTicked(const Json& properties, const char* key);

/// The marks in that text of a node's extras, without their prefix.
Json marksIn(const std::string& extras);
/// `unit` is the metres in a unit of the file.
Json propertiesOf(const LightDesc& light, const Flicker& flicker, float unit);
/// All that an entry needs to make the node again, but for its mesh.
Json propertiesOf(const Node& node, float unit);
Json propertiesOf(const Surface& surface);

enum class ObjectKind : std::uint8_t { kLight, kFog, kParticles, kDecal, kRoom, kDoor, kMesh, kEmpty };
ObjectKind kindOf(const Node& node);
const char* wordFor(ObjectKind kind);

/// From its parent's space to the world.
Mat4 parentMatrixOf(const Node& node);
/// These give a property's value for a place or a direction in the world. Under a flattened parent they give the
/// origin.
Json positionUnder(const Mat4& parent, glm::vec3 place);
Json aimUnder(const Mat4& parent, glm::vec3 ahead, glm::vec3 up = {0, 1, 0});

}  // namespace sconce::cli
