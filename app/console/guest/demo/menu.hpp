// The list of scenes and solver settings. The scene goes on behind it, so a change shows at once.
#pragma once

#include "stage.hpp"

namespace topple::guest {

class Menu {
public:
  explicit Menu(const Job& job);

  /// Takes the buttons that were just pressed. True if a scene was picked.
  bool handle(uint32_t pressed, Stage& stage);
  void draw(const Stage& stage) const;

  bool open;
  uint32_t scene = 0;
  bool drives = false;  ///< Whether the pad's cross works the scene's controls in place of the cursor.

private:
  enum Setting : uint8_t { substeps, velocity_iterations, position_iterations, damping, pad };

  uint32_t row_count(const Stage& stage) const;
  void adjust(Setting setting, int change, World& world);

  uint32_t scene_count_;
  char titles_[max_menu_scenes][player::title_bytes] = {};
  uint32_t row_ = 0;
};

/// The world's damping in tenths.
uint32_t damping_of(const Settings& settings);

}  // namespace topple::guest
