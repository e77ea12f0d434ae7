#include "render/common/frame.glsl"

// A factor for depth. Where two instances lie in one plane, the same one wins whatever order the GPU queued them in.
float tieBreaker(uint instance) { return 1.0 + float(instance % frame.tieRanks) * kTieStep; }
