#include "gpu/spirv.hpp"

#include <algorithm>
#include <optional>

namespace sconce::gpu {
namespace {

// Numbers from the SPIR-V specification.
constexpr uint32_t kHeaderWords = 5, kIdBoundWord = 3;
constexpr uint32_t kOpTypeBool = 20, kOpTypeInt = 21, kOpTypeFloat = 22, kOpTypeVector = 23, kOpTypeMatrix = 24;
constexpr uint32_t kOpTypeImage = 25, kOpTypeSampledImage = 27, kOpTypeArray = 28, kOpTypeStruct = 30;
constexpr uint32_t kOpTypePointer = 32, kOpConstant = 43, kOpVariable = 59, kOpDecorate = 71, kOpMemberDecorate = 72;
constexpr uint32_t kOpFunctionCall = 57, kOpImageTexelPointer = 60, kOpLoad = 61, kOpStore = 62, kOpAccessChain = 65;
constexpr uint32_t kOpArrayLength = 68, kOpAtomicLoad = 227, kOpAtomicStore = 228, kOpAtomicXor = 242;
constexpr uint32_t kNonWritable = 24, kBinding = 33, kDescriptorSet = 34;
constexpr uint32_t kStorageClassUniform = 2, kStorageClassWorkgroup = 4, kStorageClassPushConstant = 9;
constexpr uint32_t kDimBuffer = 5;

struct Id {
  uint32_t opcode = 0;
  uint32_t value = 0;  // Of a constant, or the type that a pointer points to.
  uint32_t bytes = 0, alignment = 1;
  uint32_t set = 0;
  std::optional<uint32_t> binding;
  bool readOnly = false;
  bool texelBuffer = false;
  bool used = false;

  [[nodiscard]] uint32_t stride() const { return alignedUp(bytes, alignment); }
  static uint32_t alignedUp(uint32_t value, uint32_t to) { return divideRoundingUp(value, to) * to; }
};

void readType(uint32_t opcode, Spirv words, std::vector<Id>& ids) {
  Id& type = ids[words[1]];
  type.opcode = opcode;
  switch (opcode) {
    case kOpTypeBool:
      type.bytes = type.alignment = 4;
      break;
    case kOpTypeInt:
    case kOpTypeFloat:
      type.bytes = type.alignment = words[2] / 8;
      break;
    case kOpTypeVector:
      type.bytes = ids[words[2]].bytes * words[3];
      type.alignment = ids[words[2]].bytes * (words[3] == 2 ? 2 : 4);
      break;
    case kOpTypeMatrix:
    case kOpTypeArray:
      type.bytes = ids[words[2]].stride() * (opcode == kOpTypeMatrix ? words[3] : ids[words[3]].value);
      type.alignment = ids[words[2]].alignment;
      break;
    case kOpTypeStruct:
      for (const uint32_t member : words.subspan(2)) {
        type.bytes = Id::alignedUp(type.bytes, ids[member].alignment) + ids[member].bytes;
        type.alignment = std::max(type.alignment, ids[member].alignment);
      }
      break;
    case kOpTypeImage:
      type.texelBuffer = words[3] == kDimBuffer;
      break;
    case kOpTypeSampledImage:
      type.texelBuffer = ids[words[2]].texelBuffer;
      break;
    case kOpTypePointer:
      type.value = words[3];
      break;
    default:
      break;
  }
}

/// The operands of an instruction that may be variables.
Spirv pointersOf(uint32_t opcode, Spirv words) {
  if (opcode == kOpFunctionCall) return words.subspan(4);
  if (opcode == kOpStore || opcode == kOpAtomicStore) return words.subspan(1, 1);
  const bool reads = opcode == kOpImageTexelPointer || opcode == kOpLoad || opcode == kOpAccessChain ||
                     opcode == kOpArrayLength || (opcode >= kOpAtomicLoad && opcode <= kOpAtomicXor);
  return reads ? words.subspan(3, 1) : Spirv();
}

void readVariable(const Id& variable, const Id& type, uint32_t storageClass, ShaderInterface& result) {
  if (storageClass == kStorageClassPushConstant) result.pushBytes = type.bytes;
  if (storageClass == kStorageClassWorkgroup)
    result.sharedBytes = Id::alignedUp(result.sharedBytes, type.alignment) + type.bytes;
  if (!variable.binding) return;

  VkDescriptorType kind = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  if (type.opcode == kOpTypeImage) kind = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
  if (type.opcode == kOpTypeSampledImage) kind = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  if (type.texelBuffer) kind = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
  if (storageClass == kStorageClassUniform) kind = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  const bool storage = kind == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER || kind == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
  result.resources.push_back({variable.set, *variable.binding, kind, storage && !variable.readOnly && !type.readOnly});
}

}  // namespace

ShaderInterface reflect(Spirv code) {
  std::vector<Id> ids(code[kIdBoundWord]);
  std::vector<Spirv> variables;
  ShaderInterface result;
  // Decorations come before types, and types before the variables that use them.
  for (std::size_t at = kHeaderWords; at < code.size(); at += code[at] >> 16) {
    const Spirv words = code.subspan(at, code[at] >> 16);
    const uint32_t opcode = words[0] & 0xFFFF;
    if (opcode == kOpDecorate && words[2] == kBinding) ids[words[1]].binding = words[3];
    if (opcode == kOpDecorate && words[2] == kDescriptorSet) ids[words[1]].set = words[3];
    if (opcode == kOpDecorate && words[2] == kNonWritable) ids[words[1]].readOnly = true;
    if (opcode == kOpMemberDecorate && words[3] == kNonWritable) ids[words[1]].readOnly = true;
    if (opcode == kOpConstant) ids[words[2]].value = words[3];
    if (opcode >= kOpTypeBool && opcode <= kOpTypePointer) readType(opcode, words, ids);
    if (opcode == kOpVariable) variables.push_back(words);
    for (const uint32_t pointer : pointersOf(opcode, words)) ids[pointer].used = true;
  }
  for (const Spirv words : variables) {
    if (ids[words[2]].used) readVariable(ids[words[2]], ids[ids[words[1]].value], words[3], result);
  }
  return result;
}

}  // namespace sconce::gpu
