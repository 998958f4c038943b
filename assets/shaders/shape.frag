#version 330 core
// Shades a rounded convex part by its signed distance, which gives smooth edges at any zoom.
uniform float line_width;
in vec2 local;
flat in vec4 part_points[4];
flat in float part_radius;
flat in uvec2 part_form;
flat in vec4 part_fill;
flat in vec4 part_outline;
out vec4 color;

float nearest = 1e30;       // squared distance to the nearest visible edge
float beyond = -1e30;       // how far outside the visible edges' half planes
float beyond_seam = -1e30;  // the same for the edges that neighbouring parts share

float squared_distance(vec2 a, vec2 b) {
  vec2 along = b - a;
  vec2 away = local - a - along * clamp(dot(local - a, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
  return dot(away, away);
}

void edge(uint index, vec2 a, vec2 b) {
  if (index >= part_form.x) return;
  vec2 along = b - a;
  float side = dot(local - a, vec2(along.y, -along.x)) * inversesqrt(max(dot(along, along), 1e-12));
  if ((part_form.y & (1u << index)) != 0u) {
    beyond_seam = max(beyond_seam, side);
  } else {
    beyond = max(beyond, side);
    nearest = min(nearest, squared_distance(a, b));
  }
}

void main() {
  edge(0u, part_points[0].xy, part_points[0].zw);
  edge(1u, part_points[0].zw, part_points[1].xy);
  edge(2u, part_points[1].xy, part_points[1].zw);
  edge(3u, part_points[1].zw, part_points[2].xy);
  if (part_form.x > 4u) {
    edge(4u, part_points[2].xy, part_points[2].zw);
    edge(5u, part_points[2].zw, part_points[3].xy);
    edge(6u, part_points[3].xy, part_points[3].zw);
    edge(7u, part_points[3].zw, part_points[0].xy);
  }
  if (beyond_seam > 0.05) discard;

  bool inside = part_form.x > 2u && beyond <= 0.0;
  float distance = (inside ? -sqrt(nearest) : sqrt(nearest)) - part_radius;
  float rim = clamp(distance + line_width + 0.5, 0.0, 1.0);
  if (part_form.x == 1u && part_radius > 4.0 * line_width) {  // a spoke shows how a circle turns
    float spoke = sqrt(squared_distance(part_points[0].xy, part_points[0].xy + vec2(part_radius, 0.0)));
    rim = max(rim, 0.8 * clamp(0.5 * line_width + 0.5 - spoke, 0.0, 1.0));
  }
  color = mix(part_fill, part_outline, rim);
  color.a *= clamp(0.5 - distance, 0.0, 1.0);
}
