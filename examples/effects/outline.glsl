// Draws a line around a model with smooth normals: a second, swollen copy that shows only its back faces.
#pragma hull
#pragma reach 0.1

uniform float width = 0.02;  // Metres.
uniform vec3 ink = vec3(1.0, 0.8, 0.1);

void moveVertex(inout Vertex vertex) {
  if (hull) vertex.offset = vertex.normal * width;
}

void changeSurface(inout Surface surface) {
  if (!hull) return;
  surface.color = ink;
  surface.unlit = true;
}
