// The slots that age_cells.comp has queued.
#include "render/gi/cache.glsl"

layout(local_size_x = kRayGroupSize) in;
READS(kBindingCellQueues, uint slotQueues[]);

uint queuedSlot(uint queue, uint place) { return slotQueues[queue * cache.capacity + place]; }
