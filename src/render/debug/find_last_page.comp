#version 460
#include "render/shadows/shadow_types.h"

layout(local_size_x = 256) in;
layout(push_constant) uniform Push { uint pageCount; };
READS(kSlotShadowPages, Page pages[]);
WRITES(kSlotLocal2, uint pagesInUse);

void main() {
  uint page = gl_GlobalInvocationID.x;
  if (page < pageCount && pages[page].light != 0) atomicMax(pagesInUse, page + 1);
}
