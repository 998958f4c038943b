// The window and its OpenGL 3.3 context.
#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "render/geometry.hpp"

namespace testbed {

class Window {
public:
  /// `size` is in points. A `scale` of 0 takes the display's. Throws if there is no display or no OpenGL 3.3.
  Window(glm::ivec2 size, double scale, bool visible);

  SDL_Window* handle() const { return window_.get(); }
  SDL_GLContext context() const { return context_.get(); }
  /// In window units: those of the mouse.
  glm::ivec2 size() const;
  glm::ivec2 pixels() const;
  /// Pixels per window unit: 2 on a Retina display.
  double density() const { return static_cast<double>(pixels().x) / glm::max(size().x, 1); }
  /// Window units per point: 2 on a dense display whose system leaves scaling to the program.
  double scale() const { return scale_; }
  /// The scale that suits the display, whichever was asked for.
  double display_scale() const { return display_scale_; }
  void set_title(const std::string& title);
  void present() { SDL_GL_SwapWindow(handle()); }

private:
  struct Video {
    explicit Video(bool visible);
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
  };

  Video video_;
  double display_scale_;
  double scale_;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, SDL_GL_DeleteContext};
};

}  // namespace testbed
