#include "scenes/recording/speed_cap.hpp"

namespace topple::scenes {

void SpeedCapWatch::observe(const Simulation& simulation) {
  // Visiting every body costs a good part of a step, so a large scene is looked at only now and then.
  if (simulation.body_slots() > 500 && simulation.steps() % 16 != 1) return;
  const double cap = speed_cap(simulation);
  for (Slot slot = 0; slot < simulation.body_slots() && warnings_.empty(); ++slot) {
    if (!is_at_speed_cap(simulation.body(slot), cap)) continue;
    warnings_.push_back("at step " + std::to_string(simulation.steps()) + ", body '" +
                        simulation.body_definition(slot).name + "' is held to the world's max_speed of " +
                        to_text(cap) + speed_cap_hint(simulation));
  }
}

}  // namespace topple::scenes
