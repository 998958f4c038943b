// What the benchmark's scenes share. In each, the parameter `scale` multiplies the number of bodies.
#pragma once

#include "scenes/gallery/props.hpp"

namespace topple::scenes::built_in {

inline Parameter scale_parameter() { return {"scale", 1, 0.01, 16, false}; }

inline int scaled(const Builder& b, int count) { return std::max(1, static_cast<int>(std::round(count * b["scale"]))); }

/// For one side of a square of bodies.
inline int scaled_side(const Builder& b, int count) {
  return std::max(2, static_cast<int>(std::round(count * std::sqrt(b["scale"]))));
}

/// Thick walls, tall enough for any pour, and a view of the lower part.
inline void deep_bin(Builder& b, double width, double shown_height) {
  b.ground(width + 4);
  for (const int side : {-1, 1}) b.fixed({side * (width / 2 + 1), 100}, box(2, 200));
  b.view(-width / 2 - 2, -2, width / 2 + 2, shown_height);
}

}  // namespace topple::scenes::built_in
