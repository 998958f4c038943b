// Draws a canvas with OpenGL in three calls, however much is on it: the grid, the shapes and the strokes.
#pragma once

#include "render/canvas.hpp"

namespace testbed {

/// Needs a current OpenGL context, which owns the objects that it makes.
class Renderer {
public:
  Renderer();

  /// `density` is pixels per window unit.
  void begin_frame(glm::ivec2 pixels, double density);
  void draw(const Canvas& canvas, bool grid);
  /// RGB rows from the top, of an area in window units.
  std::vector<uint8_t> read_pixels(const Bounds& area, glm::ivec2& size) const;
  int draw_calls() const { return draw_calls_; }

private:
  struct Pass {
    unsigned program = 0;
    unsigned layout = 0;
    unsigned buffer = 0;
  };

  struct PixelArea {
    glm::ivec2 corner;  ///< The lower left one.
    glm::ivec2 size;
  };

  static Pass make_pass(const char* name);
  PixelArea pixel_area(const Bounds& area) const;
  void draw_grid(const Canvas& canvas, bool lines);
  void draw_instances(const Pass& pass, std::span<const std::byte> bytes, size_t count);

  Pass grid_, shapes_, strokes_;
  glm::ivec2 pixels_{0};
  double density_ = 1;
  int draw_calls_ = 0;
};

}  // namespace testbed
