#version 330 core
// The backdrop: a dusk sky under two levels of grid lines.
uniform vec2 half_view;
uniform vec3 background;
uniform vec2 phase;     // pixels from a major line to the view's centre
uniform float spacing;  // pixels between minor lines
uniform vec2 strength;  // of minor and major lines
uniform float line_width;
in vec2 pixel;
out vec4 color;

float lines(float period) {
  vec2 away = abs(fract((pixel + phase) / period + 0.5) - 0.5) * period;
  return clamp(0.5 * line_width + 0.5 - min(away.x, away.y), 0.0, 1.0);
}

void main() {
  vec2 place = pixel / half_view;
  // It grows lighter and bluer towards the horizon, and darker in the corners.
  float low = 0.5 - 0.5 * place.y;
  vec3 sky = (background + vec3(0.035, 0.06, 0.105) * low * (2.0 - low)) * (1.06 - 0.08 * dot(place, place));
  float light = max(strength.x * lines(spacing), strength.y * lines(10.0 * spacing));
  color = vec4(sky + light * vec3(0.8, 0.88, 1.0), 1.0);
}
