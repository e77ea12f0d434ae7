#version 460
#include "render/passes/debug/line_canvas.glsl"

layout(local_size_x = 256) in;
PUSH(DebugPush);
READS(kBindingOutlined, DebugLine lines[]);

void main() {
  uint index = (gl_WorkGroupID.y * kLineGroupColumns + gl_WorkGroupID.x) * kLinesPerGroup + gl_LocalInvocationIndex / kThreadsPerLine;
  if (index >= push.count) return;
  DebugLine line = lines[index];
  drawLine(line.from - frame.eye, line.to - frame.eye,
           Pen(line.color, abs(line.width), line.width < 0.0, gl_LocalInvocationIndex % kThreadsPerLine, kThreadsPerLine));
}
