#version 460
// One workgroup lists the pages that hold something, in the atlas's order.
#include "render/passes/debug/debug_types.h"
#include "render/shadows/shadow_types.h"

layout(local_size_x = 256) in;
PUSH(DebugPush);
READS(kBindingPages, Page pages[]);
WRITES(kBindingPagesInUse, uint pagesInUse; uint listed[]);

shared uint counts[256];

void main() {
  uint thread = gl_LocalInvocationIndex, share = (push.count + 255) / 256;
  uint first = thread * share, end = min(first + share, push.count), count = 0, place = 0;
  for (uint page = first; page < end; ++page) count += uint(pages[page].light != 0);
  counts[thread] = count;
  barrier();
  for (uint before = 0; before < thread; ++before) place += counts[before];
  for (uint page = first; page < end; ++page) {
    if (pages[page].light != 0) listed[place++] = page;
  }
  if (thread == 255) pagesInUse = place;
}
