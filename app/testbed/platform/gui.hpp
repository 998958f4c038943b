// Dear ImGui on the window, and the input that reaches it.
#pragma once

#include <array>
#include <vector>

#include "platform/window.hpp"

namespace testbed {

struct KeyPress {
  SDL_Keycode key = SDLK_UNKNOWN;
  bool control = false;  ///< Or Command.
  bool shift = false;
  bool repeat = false;
};

/// What happened since the last frame, besides what the widgets take.
struct Input {
  std::vector<KeyPress> presses;
  std::vector<std::string> dropped_files;
  bool quit = false;
  bool any = false;
};

class Gui {
public:
  Gui(Window& window, double scale);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Takes as many events as one frame can tell apart, so that a quick click or key is not lost in a slow frame.
  Input poll();
  /// `scale` is window units per point.
  void begin_frame(double scale);
  void end_frame();
  void close_menus();
  bool held(SDL_Scancode key) const { return held_[key]; }

private:
  void note(const SDL_Event& event, Input& input);

  Window& window_;
  double scale_;
  double density_;
  std::vector<bool> held_ = std::vector<bool>(SDL_NUM_SCANCODES);
  std::array<bool, 3> buttons_{};
  glm::ivec2 mouse_{-1000000};
  uint16_t modifiers_ = 0;
};

}  // namespace testbed
