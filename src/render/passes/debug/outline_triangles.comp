#version 460
// The edges of the listed instances' triangles, a workgroup to an instance.
#include "render/passes/debug/line_canvas.glsl"
#include "render/common/culling.glsl"

layout(local_size_x = 64) in;
PUSH(CullPush);
READS(kBindingOutlined, uint listed[]);

void main() {
  uint place = gl_WorkGroupID.y * kLineGroupColumns + gl_WorkGroupID.x;
  if (place >= push.count) return;
  GpuInstance instance = instanceAt(listed[place]);
  if (!visible(instance.center, instance.halfSize, push.culling)) return;
  mat3x4 rows = rowsRelativeTo(instance.rows, frame.eye);
  uint first = batches[instance.batch].firstIndex, edges = 3 * batches[instance.batch].triangleCount;
  for (uint edge = gl_LocalInvocationIndex; edge < edges; edge += gl_WorkGroupSize.x) {
    vec3 from = vertexAt(instance.firstVertex + indexAt(first + edge)).position;
    vec3 to = vertexAt(instance.firstVertex + indexAt(first + edge - edge % 3 + (edge + 1) % 3)).position;
    drawLine(vec4(from, 1) * rows, vec4(to, 1) * rows, Pen(0xFFFFDC50u, 1.0, false, 0, 1));
  }
}
