// Derivatives for effects. A compute shader has no neighbouring pixels to ask, so it runs the effect for them too:
//
//     for (int run = kFirstRun; run <= kOwnRun; ++run) { beginRun(run); effect(inputs at pixel + kRunOffsets[run]); }
//
// The first two runs note each value that is differentiated, in order, and the last takes the differences. As in a
// fragment shader, that is right where the neighbours take the same branches. Outside a run, as for a vertex, they are
// 0.
#ifdef EFFECT_IN_FRAGMENT

void differentiate(vec4 value, out vec4 perX, out vec4 perY) {
  perX = dFdx(value);
  perY = dFdy(value);
}

void endRuns() {}

#else

const int kOwnRun = 2;
#ifdef EFFECT_DIFFERENTIATES
const int kFirstRun = 0;
#else
const int kFirstRun = kOwnRun;
#endif
const vec2 kRunOffsets[3] = {vec2(1, 0), vec2(0, 1), vec2(0)};

const int kMaxDerivatives = 16;  // In one run. Later ones are 0.
vec4 besideX[kMaxDerivatives], besideY[kMaxDerivatives];
int currentRun, derivativeCount;
ivec2 notedCounts;  // How many values each of the first two runs has noted.

void beginRun(int run) {
  currentRun = run;
  if (run == 0) notedCounts = ivec2(0);
  derivativeCount = 0;
}

void endRuns() { derivativeCount = kMaxDerivatives; }

void differentiate(vec4 value, out vec4 perX, out vec4 perY) {
  perX = perY = vec4(0);
  if (kFirstRun == kOwnRun || derivativeCount >= kMaxDerivatives) return;
  int place = derivativeCount++;
  if (currentRun == 0) besideX[notedCounts.x++] = value;
  if (currentRun == 1) besideY[notedCounts.y++] = value;
  if (currentRun == kOwnRun && place < notedCounts.x) perX = besideX[place] - value;
  if (currentRun == kOwnRun && place < notedCounts.y) perY = besideY[place] - value;
}

#endif
