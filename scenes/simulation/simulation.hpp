// A running scene, whatever its number type. It runs the same player as the consoles.
#pragma once

#include <memory>
#include <span>

#include "scenes/simulation/views.hpp"

namespace topple::scenes {

enum class Number : uint8_t { floating, fixed, checked };
inline constexpr std::array<const char*, 3> number_names{"float", "fixed", "checked"};

/// Only `number` changes the results, and `checked` gives those of `fixed`.
struct SimulationOptions {
  Number number = Number::floating;
  int threads = 1;
  Simd simd = Simd::best;
  bool contact_events = false;  ///< Begin, end and hit events, which cost a little.
  bool profile = false;         ///< Time per phase.
};

/// A whole simulation at one moment.
class Snapshot {
public:
  virtual ~Snapshot() = default;
  virtual size_t bytes() const = 0;
};

/// Calls that fill a vector replace its contents and reuse its memory.
class Simulation {
public:
  /// Throws an `InputError` that names the body or joint if the engine or the number type cannot take the scene.
  static std::unique_ptr<Simulation> create(const Scene& scene, const SimulationOptions& options = {});
  virtual ~Simulation() = default;

  /// Applies the script's entries that are due, then steps. In a checked run, overflow throws an `InputError`
  /// that names the body, after the step is made.
  virtual void step() = 0;
  /// Acts at once. Throws `InputError`, with nothing changed, if the command is refused.
  virtual void apply(const Command& command) = 0;
  virtual uint32_t steps() const = 0;
  virtual uint64_t hash() const = 0;
  virtual const WorldSettings& settings() const = 0;
  virtual const SimulationOptions& options() const = 0;
  virtual void set_threads(int threads) = 0;
  virtual void set_simd(Simd simd) = 0;
  /// What was clamped to suit the number type.
  virtual const Notes& notes() const = 0;

  /// One for each slot.
  virtual void bodies(std::vector<BodyView>& out) const = 0;
  virtual BodyView body(Slot body) const = 0;
  virtual Mass mass(Slot body) const = 0;
  /// Of every body, in the order of their slots. Ask again only when `geometry_version` changes.
  virtual void parts(std::vector<PartView>& out) const = 0;
  /// Two simulations, or two moments of one, that give the same number have the same parts.
  virtual uint64_t geometry_version() const = 0;
  virtual void contacts(std::vector<ContactView>& out) const = 0;
  virtual void joints(std::vector<JointView>& out) const = 0;
  /// What `World::debug_draw` gives for a sum of `DebugLayer`s, in a region or else in the whole world.
  virtual void debug_shapes(uint32_t layers, const std::optional<Region>& region, double marker_size,
                            std::vector<DebugShapeView>& out) const = 0;
  /// For each slot, a number that the bodies of one island share; `no_slot` for one that is not dynamic.
  virtual void islands(std::vector<uint32_t>& out) const = 0;
  /// Of the last step and the commands before it.
  virtual void events(std::vector<EventView>& out) const = 0;
  virtual void pools(std::vector<PoolUsage>& out) const = 0;
  virtual Capacity capacity_used() const = 0;
  virtual Profile profile() const = 0;
  /// The profile's `step_ms` alone.
  virtual double step_ms() const = 0;
  /// Visits every body, contact and joint.
  virtual Health health() const = 0;
  /// The shape within `radius` of the point, preferring one that holds it, and dynamic bodies to others.
  virtual std::optional<Pick> pick(Vec point, double radius = 0) const = 0;
  /// The closest hit.
  virtual std::optional<RayHit> cast_ray(Vec origin, Vec translation) const = 0;

  /// The object as it was made, with its name and all later edits but not its motion. Also for a destroyed one.
  /// A removed shape keeps its place in `shapes`; `has_shape` tells.
  virtual const Body& body_definition(Slot body) const = 0;
  virtual const Joint& joint_definition(Slot joint) const = 0;
  virtual bool has_shape(Slot body, uint32_t index) const = 0;
  virtual uint32_t body_slots() const = 0;
  /// The latest of this name, or `no_slot`.
  virtual Slot find_body(const std::string& name) const = 0;
  virtual Slot find_joint(const std::string& name) const = 0;

  virtual std::shared_ptr<const Snapshot> snapshot() const = 0;
  /// Takes a snapshot from any simulation of the same scene, number type and `contact_events`.
  virtual void restore(const Snapshot& snapshot) = 0;
};

/// `Simulation::create` for one number type. Each build of scenes/simulation/typed defines its own.
template <Number> std::unique_ptr<Simulation> create_typed(const Scene& scene, const SimulationOptions& options);
template <> std::unique_ptr<Simulation> create_typed<Number::floating>(const Scene&, const SimulationOptions&);
template <> std::unique_ptr<Simulation> create_typed<Number::fixed>(const Scene&, const SimulationOptions&);
template <> std::unique_ptr<Simulation> create_typed<Number::checked>(const Scene&, const SimulationOptions&);

/// What a fixed block must hold for `steps` steps of the scene in fixed point, found by running them. There is
/// no margin in it.
Capacity measure_capacity(const Scene& scene, std::span<const TimedCommand> commands, uint32_t steps);

/// Applies those of the commands, which are in order, that carry the simulation's step number; then steps.
void step_with(Simulation& simulation, std::span<const TimedCommand> commands);

/// Sixteen hex digits.
std::string hash_text(uint64_t hash);

}  // namespace topple::scenes
