#version 330 core
in vec2 local;
flat in vec2 stroke_size;
flat in vec4 stroke_tint;
out vec4 color;

void main() {
  float away = length(vec2(local.x - clamp(local.x, 0.0, stroke_size.x), local.y));
  color = vec4(stroke_tint.rgb, stroke_tint.a * clamp(stroke_size.y + 0.5 - away, 0.0, 1.0));
}
