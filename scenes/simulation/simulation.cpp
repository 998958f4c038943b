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
  for (const TimedCommand& entry : std::ranges::equal_range(commands, simulation.steps(), {}, &TimedCommand::step)) {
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
  Capacity most{1, 1, 1, 1, 1, 1, 1};
  const auto raise = [](uint32_t& peak, size_t now) { peak = std::max(peak, static_cast<uint32_t>(now)); };
  std::optional<uint64_t> counted_version;
  std::vector<PartView> parts;
  std::vector<EventView> events;
  for (;; step_with(*simulation, commands)) {
    if (counted_version != simulation->geometry_version()) {
      counted_version = simulation->geometry_version();
      simulation->parts(parts);
      size_t vertices = 0;
      for (const PartView& part : parts) vertices += part.count > 4 ? 8 : part.count > 1 ? 4 : 0;
      raise(most.vertices, vertices);
      raise(most.shapes, parts.size());
    }
    const Stats stats = simulation->profile().stats;
    simulation->events(events);
    raise(most.bodies, stats.bodies);
    raise(most.shapes, stats.shapes);
    raise(most.joints, stats.joints);
    raise(most.pairs, stats.pairs);
    raise(most.contacts, stats.contacts);
    raise(most.events, events.size());
    if (simulation->steps() >= steps) return most;
  }
}

std::string hash_text(uint64_t hash) {
  std::string text(16, '0');
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, hash >>= 4) *digit = "0123456789abcdef"[hash & 15];
  return text;
}

}  // namespace topple::scenes
