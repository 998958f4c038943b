#include "scenes/simulation/simulation.hpp"

#include <algorithm>

namespace topple::scenes {

std::unique_ptr<Simulation> Simulation::create(const Scene& scene, const SimulationOptions& options) {
  switch (options.number) {
    case Number::fixed: return create_typed<Number::fixed>(scene, options);
    case Number::checked: return create_typed<Number::checked>(scene, options);
    default: return create_typed<Number::floating>(scene, options);
  }
}

void step_with(Simulation& simulation, std::span<const TimedCommand> commands) {
  const auto first = std::ranges::lower_bound(commands, simulation.steps(), {}, &TimedCommand::step);
  const auto last = std::ranges::upper_bound(commands, simulation.steps(), {}, &TimedCommand::step);
  for (const TimedCommand& entry : std::span(first, last)) {
    try {
      simulation.apply(entry.command);
    } catch (const InputError& error) {
      throw InputError("", action_of(entry.command) + (" at step " + std::to_string(entry.step)), error.what());
    }
  }
  simulation.step();
}

Capacity measure_capacity(const Scene& scene, std::span<const TimedCommand> commands, uint32_t steps) {
  const auto simulation = Simulation::create(scene, {.number = Number::fixed});
  // In a capacity, zero asks for the engine's guess.
  Capacity most{1, 1, 1, 1, 1, 1, 1, 1};
  for (;; step_with(*simulation, commands)) {
    const Capacity used = simulation->capacity_used();
    for (const auto pool : {&Capacity::bodies, &Capacity::shapes, &Capacity::vertices, &Capacity::joints,
                            &Capacity::pairs, &Capacity::contacts, &Capacity::events, &Capacity::materials}) {
      most.*pool = std::max(most.*pool, used.*pool);
    }
    if (simulation->steps() >= steps) return most;
  }
}

std::string hash_text(uint64_t hash) {
  std::string text(16, '0');
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, hash >>= 4) *digit = "0123456789abcdef"[hash & 15];
  return text;
}

}  // namespace topple::scenes
