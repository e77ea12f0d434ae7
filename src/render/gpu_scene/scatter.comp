#version 460
// Copies changed records to their places in a table, a word to a thread.
#include "render/gpu_scene/scene_types.h"

layout(local_size_x = 256) in;
PUSH(ScatterPush);
READS(kBindingScatterSource, uint source[]);  // The places, then the records.
WRITES(kBindingScatterTable, uint table[]);

void main() {
  uint word = gl_GlobalInvocationID.x, words = push.recordWords;
  if (word >= push.recordCount * words) return;
  table[source[word / words] * words + word % words] = source[push.recordCount + word];
}
