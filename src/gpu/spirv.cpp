#include "gpu/spirv.hpp"

#include <optional>

namespace sconce::gpu {
namespace {

// Numbers from the SPIR-V specification.
constexpr uint32_t kHeaderWords = 5, kIdBoundWord = 3;
constexpr uint32_t kOpTypeImage = 25, kOpTypeSampledImage = 27, kOpTypePointer = 32, kOpVariable = 59;
constexpr uint32_t kOpDecorate = 71, kOpMemberDecorate = 72;
constexpr uint32_t kNonWritable = 24, kBinding = 33;
constexpr uint32_t kStorageClassUniform = 2;
constexpr uint32_t kDimBuffer = 5;

struct Id {
  uint32_t opcode = 0;
  uint32_t pointee = 0;
  std::optional<uint32_t> binding;
  bool readOnly = false;
  bool texelBuffer = false;
};

}  // namespace

std::vector<ShaderResource> reflectResources(Spirv code) {
  std::vector<Id> ids(code[kIdBoundWord]);
  std::vector<ShaderResource> resources;
  // Decorations come before types, and types before the variables that use them.
  for (std::size_t at = kHeaderWords; at < code.size(); at += code[at] >> 16) {
    const Spirv words = code.subspan(at);
    const uint32_t opcode = words[0] & 0xFFFF;
    if (opcode == kOpDecorate && words[2] == kBinding) ids[words[1]].binding = words[3];
    if (opcode == kOpDecorate && words[2] == kNonWritable) ids[words[1]].readOnly = true;
    if (opcode == kOpMemberDecorate && words[3] == kNonWritable) ids[words[1]].readOnly = true;
    if (opcode == kOpTypeImage || opcode == kOpTypeSampledImage) ids[words[1]].opcode = opcode;
    if (opcode == kOpTypeImage) ids[words[1]].texelBuffer = words[3] == kDimBuffer;
    if (opcode == kOpTypeSampledImage) ids[words[1]].texelBuffer = ids[words[2]].texelBuffer;
    if (opcode == kOpTypePointer) ids[words[1]].pointee = words[3];
    if (opcode != kOpVariable) continue;

    const Id& variable = ids[words[2]];
    if (!variable.binding) continue;
    const Id& type = ids[ids[words[1]].pointee];
    ShaderResource resource{*variable.binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, !variable.readOnly && !type.readOnly};
    if (type.opcode == kOpTypeImage) resource.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    if (type.opcode == kOpTypeSampledImage) resource = {resource.binding, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};
    if (type.texelBuffer) resource = {resource.binding, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER};
    if (words[3] == kStorageClassUniform) resource = {resource.binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};
    resources.push_back(resource);
  }
  return resources;
}

}  // namespace sconce::gpu
