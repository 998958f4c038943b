// The program: a window, a workbench, and the loop of frames between them.
#pragma once

#include "options.hpp"
#include "status.hpp"
#include "ui/panels.hpp"

namespace testbed {

class Application {
public:
  /// Throws `InputError` for a bad scene when no window is to stay open, and any other exception if there can be none.
  explicit Application(const Options& options);

  /// Until the user quits.
  void run();
  void take_screenshot();

private:
  bool interactive() const { return options_.screenshot.empty(); }
  static Preferences first_preferences(const Options& options, const Path& settings);
  static Workbench& with_scene(Workbench& bench, const Options& options);
  double scale() const;
  void frame(const Input& input, double seconds);
  void handle(const Input& input);
  void save_frame(const Path& path, const Bounds& area) const;
  void remember_layout();

  Options options_;
  Path settings_;  ///< Empty for a screenshot, which must not depend on the user's settings, nor alter them.
  Workbench bench_;
  Window window_;
  Renderer renderer_;
  Gui gui_;
  FrameCount count_;
  bool space_spent_ = false;
  ui::FrameFacts facts_;
};

}  // namespace testbed
