#version 330 core
// One triangle that covers the view.
uniform vec2 half_view;  // pixels
out vec2 pixel;          // from the view's centre

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  pixel = corner * half_view;
  gl_Position = vec4(corner, 0.0, 1.0);
}
