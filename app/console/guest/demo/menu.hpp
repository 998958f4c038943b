// The choice of scene and of solver settings. It shows one row at a time in the lower bar, so that the whole scene
// stays in view and a change shows at once.
#pragma once

#include "stage.hpp"

namespace topple::guest {

class Menu {
public:
  explicit Menu(const Job& job) : attracts(job.has(job_title)), scene_count_(job.scene_count()) {}

  /// Takes the buttons that were just pressed. True if `scene` is to be started afresh.
  bool handle(uint32_t pressed, Stage& stage);
  void draw(const Stage& stage) const;
  void turn_to_scene(int change) { scene = (scene + scene_count_ + change) % scene_count_; }

  bool open = false;
  bool attracts;  ///< The title is on show, and the scenes play themselves in turn.
  uint32_t scene = 0;
  bool drives = false;  ///< Whether the pad's cross works the scene's controls in place of the cursor.

private:
  enum Row : uint8_t { scenes, substeps, velocity_iterations, position_iterations, damping, pad, title, row_count };

  void adjust(int change, World& world);

  uint32_t scene_count_;
  Row row_ = scenes;
};

}  // namespace topple::guest
