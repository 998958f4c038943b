// Every colour of the testbed. The hues are Okabe and Ito's set for colour-blind readers, lightened for a dark ground.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace testbed {

struct Color {
  uint8_t r = 0, g = 0, b = 0, a = 0;

  constexpr Color faded(double opacity) const { return {r, g, b, static_cast<uint8_t>(a * opacity)}; }
};

constexpr Color rgb(uint32_t hex) {
  return {static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8), static_cast<uint8_t>(hex), 255};
}

constexpr Color mix(Color from, Color to, double share) {
  const auto part = [share](uint8_t a, uint8_t b) { return static_cast<uint8_t>(a + (b - a) * share); };
  return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), part(from.a, to.a)};
}

namespace palette {

inline constexpr Color backdrop = rgb(0x12151c);
inline constexpr Color panel = rgb(0x1b1f29);
inline constexpr Color raised = rgb(0x242a37);
inline constexpr Color control = rgb(0x2c3343);
inline constexpr Color hovered = rgb(0x39425a);
inline constexpr Color border = rgb(0x303748);
inline constexpr Color text = rgb(0xe4e8f0);
inline constexpr Color muted = rgb(0x98a2b6);
inline constexpr Color white = rgb(0xffffff);

inline constexpr Color sky = rgb(0x56b4e9);
inline constexpr Color orange = rgb(0xf0ab2e);
inline constexpr Color green = rgb(0x2bbf96);
inline constexpr Color yellow = rgb(0xf0e442);
inline constexpr Color blue = rgb(0x4585e0);
inline constexpr Color vermilion = rgb(0xf0703a);
inline constexpr Color pink = rgb(0xdb8bb7);
inline constexpr Color slate = rgb(0x7d8799);

inline constexpr Color terrain = rgb(0x39435a);
inline constexpr Color accent = sky;
inline constexpr Color good = green;
inline constexpr Color warning = orange;
inline constexpr Color bad = vermilion;

inline constexpr std::array series = {sky, orange, green, pink, yellow, blue, vermilion, text};

/// From 0 to 1. It grows steadily lighter, so that its order needs no sense of hue.
constexpr Color ramp(double share) {
  constexpr std::array stops = {rgb(0x7b5cf0), rgb(0x3f9be8), rgb(0x35cfa8), rgb(0xf7ec5a)};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const size_t index = std::min(static_cast<size_t>(place), stops.size() - 2);
  return mix(stops[index], stops[index + 1], place - static_cast<double>(index));
}

}  // namespace palette
}  // namespace testbed
