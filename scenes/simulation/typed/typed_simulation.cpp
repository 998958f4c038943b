// Stepping, threads and snapshots.
#include "scenes/simulation/typed/typed_simulation.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {
namespace {

constexpr Number this_number = TOPPLE_CHECKED ? Number::checked : TOPPLE_FIXED ? Number::fixed : Number::floating;

uint32_t nanoseconds_now() {
  return static_cast<uint32_t>(std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
}

struct TypedSnapshot final : Snapshot {
  size_t names_bytes;
  Stage::State stage;
  std::vector<uint8_t> world;

  explicit TypedSnapshot(const Stage::State& state)
      : names_bytes(state.packer.bodies().unshared_bytes() + state.packer.joints().unshared_bytes()), stage(state) {}
  size_t bytes() const override { return sizeof(*this) + names_bytes + stage.tables.size() + world.size(); }
};

}  // namespace

TypedSimulation::TypedSimulation(const Scene& scene, const SimulationOptions& options)
    : options_(options), stage_(world_, scene, options.contact_events, units_of(scene)) {
  set_threads(options.threads);
  set_simd(options.simd);
  if (options.profile) world_.set_clock(nanoseconds_now);
}

void TypedSimulation::set_threads(int threads) {
  if (threads < 1 || threads > 64) throw InputError("threads must be from 1 to 64, not " + std::to_string(threads));
  auto pool = threads > 1 ? std::make_unique<ThreadPool>(threads) : nullptr;
  world_.set_scheduler(pool ? pool->scheduler() : Scheduler{});
  pool_ = std::move(pool);
  options_.threads = threads;
}

void TypedSimulation::set_simd(Simd simd) {
  world_.set_simd(simd);
  options_.simd = simd;
}

void TypedSimulation::step() {
  stage_.prepare_step();
  const auto start = std::chrono::steady_clock::now();
  const Error error = world_.step();
  step_ms_ = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  if (error != Error::none) throw InputError("", "step " + std::to_string(steps()), describe(error));

  if constexpr (this_number == Number::checked) report_overflow();
}

void TypedSimulation::report_overflow() const {
  const Stats stats = world_.stats();
  Slot slot = stats.overflowed ? slot_of(stats.overflow_body) : no_slot;
  // The engine stops a body at the edge of its range rather than let it wrap, which is no truer.
  world_.each_moved_body([&](BodyId, const BodyState& state) {
    const Vec center = to_model(state.center);
    if (slot == no_slot && std::max(std::abs(center.x), std::abs(center.y)) >= position_reach.fixed)
      slot = state.user_data;
  });
  if (slot == no_slot && !stats.overflowed) return;
  std::string cause = "fixed point overflowed";
  if (slot != no_slot) {
    const BodyView view = body(slot);
    cause = "body '" + body_definition(slot).name + "' overflowed fixed point, at position " + to_text(view.position) +
            " with velocity " + to_text(view.velocity);
  }
  throw InputError("", "step " + std::to_string(steps()), cause);
}

Profile TypedSimulation::profile() const {
  Profile profile{world_.stats(), step_ms_};
  for (size_t phase = 0; phase < phase_count; ++phase) profile.phase_ms.at(phase) = profile.stats.ticks[phase] * 1e-6;
  return profile;
}

std::shared_ptr<const Snapshot> TypedSimulation::snapshot() const {
  auto snapshot = std::make_shared<TypedSnapshot>(stage_.state());
  snapshot->world.resize(world_.snapshot_size());
  const Result<size_t> size = world_.snapshot(snapshot->world);
  if (!size) throw std::logic_error(describe(size.error));
  snapshot->world.resize(*size);
  return snapshot;
}

void TypedSimulation::restore(const Snapshot& snapshot) {
  const auto& typed = dynamic_cast<const TypedSnapshot&>(snapshot);
  const Error error = world_.restore(typed.world);
  if (error != Error::none) throw std::runtime_error(describe(error));
  stage_.restore(typed.stage);
}

}  // namespace TOPPLE_NUMBER

template <>
std::unique_ptr<Simulation> create_typed<this_number>(const Scene& scene, const SimulationOptions& options) {
  return std::make_unique<TypedSimulation>(scene, options);
}

}  // namespace topple::scenes
