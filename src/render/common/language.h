// Lets one header serve C++ and GLSL. Structs are laid out by hand so that std140, std430 and C++ agree.
#ifndef SCONCE_LANGUAGE_H
#define SCONCE_LANGUAGE_H

#ifdef __cplusplus

#include <glm/mat3x4.hpp>

#include "core/geometry.hpp"

namespace sconce::render {
using glm::ivec2, glm::mat3x4, glm::mat4, glm::uvec2, glm::uvec3, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;
using uint = std::uint32_t;
}  // namespace sconce::render

#define SHARED_BEGIN namespace sconce::render {
#define SHARED_END }
#define SHARED_SIZE(Type, bytes) static_assert(sizeof(Type) == (bytes));
#define SHARED_ARRAY(Type, count) std::array<Type, count>

#else

#extension GL_EXT_control_flow_attributes : require
#define SHARED_BEGIN
#define SHARED_END
// clang-format off
#define SHARED_SIZE(Type, bytes) const uint kSizeOf##Type = bytes;
#define SHARED_ARRAY(Type, count) Type[count]
// What a shader declares here is what gpu::Commands makes barriers from, and checks its bindings against.
#define READS(number, declaration) layout(std430, binding = number) restrict readonly buffer number##Block { declaration; }
#define WRITES(number, declaration) layout(std430, binding = number) restrict buffer number##Block { declaration; }
#define PUSH(Type) layout(push_constant) uniform PushBlock { Type push; }
// clang-format on
const uint kNone = 0xFFFFFFFFu;
const float kPi = 3.14159265;
const float kHuge = 1e30;

#endif

// A struct whose fields are listed by a macro, so that software.glsl can make its decoder from the same list.
#define SHARED_FIELD(Type, name) Type name;
#define SHARED_RECORD(Type, bytes, FIELDS) \
  struct Type {                            \
    FIELDS(SHARED_FIELD)                   \
  };                                       \
  SHARED_SIZE(Type, bytes)

SHARED_BEGIN
const uint kSoftwareConstantId = 7;
SHARED_END

#endif
