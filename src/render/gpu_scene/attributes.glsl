// Unpacks a vertex's attributes. The includer declares `attributes`.
struct GpuAttributes {
  vec2 uv0, uv1;
  uvec2 color;
  uint tangent;  // Octahedral.
  float bitangentSign;
};

uint attributeWords(uint firstAttributes) { return firstAttributes >= kLongAttributes ? kLongAttributeWords : kShortAttributeWords; }
uint attributeAddress(uint firstAttributes, uint vertex) { return firstAttributes % kLongAttributes + vertex * attributeWords(firstAttributes); }
uvec2 attributePair(uint address) { return uvec2(attributes[address], attributes[address + 1]); }

GpuAttributes attributesOf(uint firstAttributes, uint vertex) {
  GpuAttributes more = GpuAttributes(vec2(0), vec2(0), uvec2(kNone), 0u, 0.0);
  if (firstAttributes == kNone) return more;
  uint address = attributeAddress(firstAttributes, vertex), tangent = attributes[address + 2];
  more.uv0 = uintBitsToFloat(attributePair(address));
  more.tangent = tangent & ~(kTangentExists | kTangentReversed);
  more.bitangentSign = (tangent & kTangentExists) == 0 ? 0.0 : (tangent & kTangentReversed) != 0 ? -1.0 : 1.0;
  if (firstAttributes >= kLongAttributes) {
    more.uv1 = uintBitsToFloat(attributePair(address + 3));
    more.color = attributePair(address + 5);
  }
  return more;
}

vec4 colorOf(GpuAttributes a) { return vec4(unpackUnorm2x16(a.color.x), unpackUnorm2x16(a.color.y)); }
