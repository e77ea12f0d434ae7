// Lets one header serve C++ and GLSL. Structs are laid out by hand so that std140, std430 and C++ agree.
#ifndef SCONCE_SHARED_LANGUAGE_H
#define SCONCE_SHARED_LANGUAGE_H

#ifdef __cplusplus

#include "core/geometry.hpp"

namespace sconce::render {
using glm::ivec2, glm::mat4, glm::uvec2, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;
using uint = std::uint32_t;
}  // namespace sconce::render

#define SHARED_BEGIN namespace sconce::render {
#define SHARED_END }
#define SHARED_SIZE(Type, bytes) static_assert(sizeof(Type) == (bytes));

#else

#extension GL_EXT_control_flow_attributes : require

#define SHARED_BEGIN
#define SHARED_END
#define SHARED_SIZE(Type, bytes)

// What a shader declares here is what gpu::Commands makes barriers from.
// clang-format off
#define READS(slot, declaration) layout(std430, binding = slot) restrict readonly buffer slot##Block { declaration; }
#define WRITES(slot, declaration) layout(std430, binding = slot) restrict buffer slot##Block { declaration; }
// clang-format on

const uint kNone = 0xFFFFFFFFu;
const float kPi = 3.14159265;
const float kHuge = 1e30;

#endif

SHARED_BEGIN
const uint kSoftwareConstantId = 7;
SHARED_END

#endif
