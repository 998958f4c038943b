#version 330 core
// One instance is a line with round ends, or a dot. Every length is in pixels.
layout(location = 0) in vec4 ends;
layout(location = 1) in float radius;
layout(location = 2) in vec4 tint;
uniform vec2 half_view;

out vec2 local;
flat out vec2 stroke_size;  // length and radius
flat out vec4 stroke_tint;

void main() {
  float span = distance(ends.xy, ends.zw);
  vec2 along = span > 0.0 ? (ends.zw - ends.xy) / span : vec2(1.0, 0.0);
  float margin = radius + 1.0;
  local = mix(vec2(-margin), vec2(span + margin, margin), vec2(gl_VertexID & 1, gl_VertexID >> 1));
  gl_Position = vec4((ends.xy + along * local.x + vec2(-along.y, along.x) * local.y) / half_view, 0.0, 1.0);
  stroke_size = vec2(span, radius);
  stroke_tint = tint;
}
