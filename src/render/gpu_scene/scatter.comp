#version 460
// Copies changed records to their places in a table, a word to a thread.
#include "render/common/slots.h"

layout(local_size_x = 256) in;
layout(push_constant) uniform Push {
  uint recordCount;
  uint recordWords;
};
READS(kSlotLocal0, uint source[]);  // The places, then the records.
WRITES(kSlotLocal1, uint table[]);

void main() {
  uint word = gl_GlobalInvocationID.x;
  if (word >= recordCount * recordWords) return;
  table[source[word / recordWords] * recordWords + word % recordWords] = source[recordCount + word];
}
