#version 330 core
// One instance is one convex part: a quad around it, in its body's frame. Every length is in pixels.
layout(location = 0) in vec4 pose;  // position from the view's centre, cosine, sine
layout(location = 1) in vec4 points[4];
layout(location = 5) in float radius;
layout(location = 6) in uvec2 form;  // number of points, and a bit for each edge that is not to be drawn
layout(location = 7) in vec4 fill;
layout(location = 8) in vec4 outline;
uniform vec2 half_view;
uniform float line_width;

out vec2 local;
flat out vec4 part_points[4];
flat out float part_radius;
flat out uvec2 part_form;
flat out vec4 part_fill;
flat out vec4 part_outline;

void main() {
  // Unused points repeat the first, so that all eight can be taken.
  vec4 low = min(min(points[0], points[1]), min(points[2], points[3]));
  vec4 high = max(max(points[0], points[1]), max(points[2], points[3]));
  float margin = radius + line_width + 1.0;
  local = mix(min(low.xy, low.zw) - margin, max(high.xy, high.zw) + margin, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  vec2 turned = vec2(pose.z * local.x - pose.w * local.y, pose.w * local.x + pose.z * local.y);
  gl_Position = vec4((pose.xy + turned) / half_view, 0.0, 1.0);

  part_points[0] = points[0];
  part_points[1] = points[1];
  part_points[2] = points[2];
  part_points[3] = points[3];
  part_radius = radius;
  part_form = form;
  part_fill = fill;
  part_outline = outline;
}
