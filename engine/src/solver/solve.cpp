// The solver's schedule: contacts by colour, and the loops of sub-steps and iterations.
#include "collision/collision.hpp"
#include "graph/coloring.hpp"
#include "joints/interface.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

/// Contacts with what cannot move take the last colours, so that they have the last word.
constexpr uint32_t first_fixed_color = 12;
constexpr uint32_t bundles_per_task = 24;
constexpr uint32_t bodies_worth_banding = 1024;

class Schedule {
public:
  explicit Schedule(Step& step)
      : step_(step), kernels_(&solver_kernels(step.core)), start_(step.core.scratch.group_start) {
    if (solves_directly(step.core)) {
      if (step.same_contacts) list_contacts(step.core);
      step.same_contacts = step.core.scratch.list_lasts = false;
    }
    if (!step.same_contacts) sort_by_color();
    step.direct_contacts = from_group(direct_group);
  }

  /// Without room for the lanes, contacts are solved one by one.
  void claim_lanes() {
    uint32_t bundles = 0;
    for (uint32_t color = 0; color < color_count; ++color) bundles += bundle_count(color);
    if (!claim(step_.core, step_.core.scratch.lane_memory, bundles * (kernels_->bundle_bytes / sizeof(Chunk))))
      kernels_ = &one_lane_solver;
  }

  void advance(bool any_limited) const { integrate_bodies(step_, any_limited); }

  void run(Pass pass) const {
    const Core& core = step_.core;
    const bool in_place = !TOPPLE_FOUR_LANES || (kernels_->width == 1 && core.workers == 1);
    auto* bundles = reinterpret_cast<uint8_t*>(core.scratch.lane_memory.begin());
    for (uint32_t color = 0; color < color_count && !in_place; ++color) {
      const uint32_t width = kernels_->width;
      const uint32_t count = start_[color + 1] - start_[color];
      parallel_for(core, bundle_count(color), bundles_per_task * most_lanes / width,
                   [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
                     kernels_->solve(step_, pass, bundles + size_t{begin} * kernels_->bundle_bytes,
                                     &core.scratch.sorted_contacts[start_[color] + begin * width],
                                     min(end * width, count) - begin * width);
                   });
      bundles += size_t{bundle_count(color)} * kernels_->bundle_bytes;
    }
    Span<const ContactRef> rest = from_group(in_place ? 0 : no_color);
    if (rest.empty()) return;
    // The direct solver sets its bodies' velocities anew, and a heavy load on a light body need not fit them.
    if (TOPPLE_PRECISE && pass == Pass::warm_start) rest.size -= step_.direct_contacts.size;
    one_lane_solver.solve(step_, pass, nullptr, rest.data, static_cast<uint32_t>(rest.size));
    if (TOPPLE_SURFACES && any_rolling_ && pass <= Pass::velocity) solve_rolling(step_, pass, from_group(no_color));
  }

private:
  uint32_t bundle_count(uint32_t color) const {
    return (start_[color + 1] - start_[color] + kernels_->width - 1) / kernels_->width;
  }
  Span<const ContactRef> from_group(uint32_t group) const {
    return {step_.core.scratch.sorted_contacts.begin() + start_[group], start_[group_count] - start_[group]};
  }

  void sort_by_color() {
    Core& core = step_.core;
    const StepScratch& scratch = core.scratch;
    const uint32_t count = scratch.contact_list.size;
    core.stats.colors = 0;
    if (count == 0) {
      for (uint32_t group = 0; group <= group_count; ++group) start_[group] = 0;
      return;
    }
    for (const FlaggedPair& flagged : scratch.flagged)
      any_rolling_ = any_rolling_ || core.pairs[flagged.pair].has(Pair::rolling);
    const bool any_direct = solves_directly(core);
    uint32_t* const used = scratch.used_colors.begin();
    for (uint32_t slot = 1; slot <= core.awake.size; ++slot) used[slot] = 0;
    used[0] = (1U << first_fixed_color) - 1;
    uint32_t next[group_count] = {};
    // Each verdict says which of the contact's bodies move, and is replaced by its group.
    char8_t* const groups = scratch.contact_colors.begin();
    for (uint32_t i = 0; i < count; ++i) {
      const ContactRef& work = scratch.contact_list[i];
      const uint32_t a = (groups[i] & 1) != 0 ? work.slot[0] : 0;
      const uint32_t b = (groups[i] & 2) != 0 ? work.slot[1] : 0;
      uint32_t group = no_color;
      if (any_direct && core.bodies[core.awake[max(a, b) - 1]].has(Body::direct)) {
        group = direct_group;
      } else if (!any_rolling_ || !core.pairs[work.pair].has(Pair::rolling)) {
        group = take_color(used, a, b);
      }
      groups[i] = static_cast<char8_t>(group);
      ++next[group];
    }
    for (uint32_t group = 0; group < group_count; ++group) {
      if (next[group] != 0 && group < color_count) ++core.stats.colors;
      start_[group + 1] = start_[group] + next[group];
      next[group] = start_[group];
    }
#if TOPPLE_FOUR_LANES
    if (core.awake.size >= bodies_worth_banding && deal_in_bands(core)) return;
#endif
    for (uint32_t i = 0; i < count; ++i) scratch.sorted_contacts[next[groups[i]]++] = scratch.contact_list[i];
  }

  Step& step_;
  const SolverKernels* kernels_;
  uint32_t* start_;
  bool any_rolling_ = false;
};

void run_direct(Step& step, void (*DirectSolver::*pass)(Step&)) {
  Core& core = step.core;
  if (!solves_directly(core)) return;
  account(core, Phase::solve);
  (core.direct_solver->*pass)(step);
  account(core, Phase::direct);
}

/// `part` is the whole world, or a band that nothing joins to the rest.
template <class Part> TOPPLE_INLINE void run_substeps(Step& step, const Part& part, bool any_limited) {
  const Settings& settings = step.core.settings;
  const JointSolver* const joints = step.joints;
  part.run(Pass::warm_start);
  for (step.substep = 0; step.substep < step.substeps; ++step.substep) {
    if (joints != nullptr) joints->begin_substep(step);
    run_direct(step, &DirectSolver::solve_velocities);
    for (int left = settings.velocity_iterations; left > 0; --left) {
      step.last_iteration = left == 1;
      if (joints != nullptr) joints->solve_velocities(step);
      part.run(Pass::velocity);
    }
    if (TOPPLE_BOUNCES && step.rebounding) keep_up_bounces(step);
    part.advance(any_limited);
    step.has_moved = true;
  }
  if (settings.position_iterations > 0) run_direct(step, &DirectSolver::solve_positions);
  for (int left = settings.position_iterations; left > 0; --left) {
    // Joints have the last word: a tangle of limbs looks better overlapping than torn apart.
    part.run(Pass::position);
    if (joints != nullptr) joints->solve_positions(step);
  }
  part.run(Pass::store);
}

#if TOPPLE_FOUR_LANES
struct Band {
  const Step& step;
  uint32_t index;
  uint8_t* bundles;

  Span<const ContactRef> contacts(uint32_t color) const {
    const uint32_t* first = &step.core.scratch.bands.first_work[color * Bands::most + index];
    return {step.core.scratch.sorted_contacts.begin() + first[0], first[1] - first[0]};
  }
  size_t bundle_bytes(uint32_t color) const {
    const SolverKernels& kernels = solver_kernels(step.core);
    return (contacts(color).size + kernels.width - 1) / kernels.width * kernels.bundle_bytes;
  }
  void run(Pass pass) const {
    uint8_t* next = bundles;
    for (uint32_t color = 0; color < color_count; ++color) {
      const Span<const ContactRef> work = contacts(color);
      if (work.empty()) continue;
      solver_kernels(step.core).solve(step, pass, next, work.data, static_cast<uint32_t>(work.size));
      next += bundle_bytes(color);
    }
  }
  void advance(bool any_limited) const {
    const Bands& bands = step.core.scratch.bands;
    integrate_bodies(step, any_limited, bands.first_body[index], bands.first_body[index + 1]);
  }
};

/// False if the world must be solved as a whole.
bool solve_band_by_band(const Step& step, bool any_limited) {
  Core& core = step.core;
  const Bands& bands = core.scratch.bands;
  if (!bands.separate || core.awake.size < bodies_worth_banding || core.scratch.sorted_contacts.size == 0 ||
      step.joints != nullptr || step.rebounding || solves_directly(core))
    return false;
  size_t most = 0;
  for (uint32_t index = 0; index < bands.count; ++index) {
    size_t bytes = 0;
    for (uint32_t color = 0; color < color_count; ++color) bytes += Band{step, index}.bundle_bytes(color);
    most = max(most, bytes);
  }
  if (!claim(core, core.scratch.lane_memory,
             static_cast<uint32_t>(task_count(core, bands.count, 1) * most / sizeof(Chunk))))
    return false;
  parallel_for(core, bands.count, 1, [&](uint32_t begin, uint32_t end, uint32_t task) {
    for (uint32_t index = begin; index < end; ++index) {
      Step own = step;
      run_substeps(own, Band{own, index, reinterpret_cast<uint8_t*>(core.scratch.lane_memory.begin()) + task * most},
                   any_limited);
    }
  });
  return true;
}
#else
TOPPLE_INLINE bool solve_band_by_band(const Step& /*step*/, bool /*any_limited*/) { return false; }
#endif

}  // namespace

void solve(Step& step, bool any_limited) {
  Core& core = step.core;
  const Settings& settings = core.settings;
  if (TOPPLE_PRECISE && settings.precise && core.direct_solver != nullptr) {
    core.direct_solver->choose(step, {core.scratch.contact_list.begin(), core.scratch.contact_list.size});
    account(core, Phase::direct);
  }
  Schedule contacts(step);
  begin_integration(step);
  if (core.joints.size != core.free_joints.count && core.joint_bindings.solver != nullptr) {
    if (core.joint_bindings.solver->prepare(step)) {
      step.joints = core.joint_bindings.solver;
    } else {
      ++core.stats.dropped_contacts;
    }
  }
  account(core, Phase::prepare);

  if (!solve_band_by_band(step, any_limited)) {
    if (TOPPLE_FOUR_LANES) contacts.claim_lanes();
    run_substeps(step, contacts, any_limited);
  }
  account(core, Phase::solve);
}

TOPPLE_END
