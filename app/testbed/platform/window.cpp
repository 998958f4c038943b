#include "platform/window.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace testbed {
namespace {

[[noreturn]] void fail(const std::string& what) {
  throw std::runtime_error(what + " (" + SDL_GetError() + "). `topple run` plays a scene without a window.");
}

/// The resource Xft.dpi, in which X11 desktops publish their scale; 0 if it is not set. SDL loads Xlib at run time
/// too, and reports only the monitor's physical density.
double xft_dpi() {
  void* xlib = SDL_LoadObject("libX11.so.6");
  if (xlib == nullptr) return 0;
  const auto open = reinterpret_cast<void* (*)(const char*)>(SDL_LoadFunction(xlib, "XOpenDisplay"));
  const auto look_up =
      reinterpret_cast<char* (*)(void*, const char*, const char*)>(SDL_LoadFunction(xlib, "XGetDefault"));
  const auto close = reinterpret_cast<int (*)(void*)>(SDL_LoadFunction(xlib, "XCloseDisplay"));
  double dpi = 0;
  if (void* display = open != nullptr && look_up != nullptr && close != nullptr ? open(nullptr) : nullptr) {
    if (const char* value = look_up(display, "Xft", "dpi")) dpi = SDL_atof(value);
    close(display);
  }
  SDL_UnloadObject(xlib);
  return dpi;
}

double scale_for_display() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  double scale = 0;  // the other drivers scale by giving more pixels per unit
  if (float dpi = 0; driver == "windows" && SDL_GetDisplayDPI(0, &dpi, nullptr, nullptr) == 0) scale = dpi / 96;
  if (driver == "x11") {
    scale = xft_dpi() / 96;
    for (const char* variable : {"QT_SCALE_FACTOR", "GDK_SCALE"}) {
      if (const char* value = SDL_getenv(variable); value != nullptr && scale <= 1) scale = SDL_atof(value);
    }
  }
  return scale > 1 ? std::min(scale, 4.0) : 1;
}

}  // namespace

Window::Video::Video(bool visible) {
  SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "system");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) fail("there is no display to open a window on");
  // Without a display SDL settles for a driver that shows nothing, which only suits a screenshot.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (visible && (driver == "offscreen" || driver == "dummy")) {
    SDL_SetError("neither DISPLAY nor WAYLAND_DISPLAY names one");
    fail("there is no display to open a window on");
  }
}

Window::Window(glm::ivec2 size, double scale, bool visible)
    : video_(visible), display_scale_(scale_for_display()), scale_(scale > 0 ? scale : display_scale_) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }

  glm::ivec2 units(Point(size) * scale_);
  SDL_Rect room{};
  if (visible && SDL_GetDisplayUsableBounds(0, &room) == 0) units = glm::min(units, {room.w, room.h});
  window_.reset(SDL_CreateWindow("Topple", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, units.x, units.y,
                                 SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (!window_) fail("cannot open a window with OpenGL 3.3");
  context_.reset(SDL_GL_CreateContext(handle()));
  if (!context_) fail("the graphics driver does not offer OpenGL 3.3");
  if (gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) < GLAD_MAKE_VERSION(3, 3)) {
    fail("the graphics driver does not offer OpenGL 3.3");
  }
  if (visible) {
    const glm::ivec2 least = glm::min(units, glm::ivec2(Point(800, 480) * scale_));
    SDL_SetWindowMinimumSize(handle(), least.x, least.y);
    SDL_GL_SetSwapInterval(1);
  }
}

glm::ivec2 Window::size() const {
  glm::ivec2 size(0);
  SDL_GetWindowSize(handle(), &size.x, &size.y);
  return size;
}

glm::ivec2 Window::pixels() const {
  glm::ivec2 size(0);
  SDL_GL_GetDrawableSize(handle(), &size.x, &size.y);
  return size;
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(handle())) SDL_SetWindowTitle(handle(), title.c_str());
}

}  // namespace testbed
