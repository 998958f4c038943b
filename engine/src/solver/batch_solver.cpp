// The passes over a batch of islands, from the warm start to the stored impulses.
#include "graph/islands.hpp"
#include "joints/interface.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

constexpr uint32_t contacts_per_task = 192;

/// Where a batch's bundles go, and whether the workers may share its passes.
struct Workspace {
  const SolverKernels* kernels;
  uint32_t bundle_bytes;
  uint8_t* contacts;
  uint8_t* joints;
  int joint_lanes;
  bool shared;
};

TOPPLE_INLINE uint32_t bundles_for(uint32_t contacts, const SolverKernels& kernels) {
  return TOPPLE_FOUR_LANES ? (contacts + kernels.width - 1) >> lowest_bit(kernels.width) : contacts;
}

class BatchSolver {
public:
  BatchSolver(const Step& step, const Batch& batch, const Workspace& workspace)
      : step_(step),
        batch_(batch),
        workspace_(workspace),
        joint_solver_(batch.joints.empty() ? nullptr : step.core.joint_bindings.solver) {
    if (batch.contacts.empty()) return;
    uint32_t bundle = 0;
    for (uint32_t color = 0; color < color_count; ++color) {
      const uint32_t count = batch.contacts.size(color);
      if (count == 0) continue;
      if (color < first_fixed_color) fixed_run_ = run_count_ + 1;
      runs_[run_count_++] = {batch.contacts.at[color], count, bundle};
      bundle += bundles_for(count, *workspace.kernels);
    }
    if (TOPPLE_FOUR_LANES && !workspace.shared && workspace.kernels->width != 1) join_runs(bundle);
  }

  /// Returns findings.
  uint32_t solve() {
    const Settings& settings = step_.core.settings;
    findings_ = each_part([&](Span<const Index> slots) { return load_bodies(step_, slots); });
    if (joint_solver_ != nullptr) {
      joints_.colors = &batch_.joints;
      joints_.memory = workspace_.joints;
      joints_.shared = workspace_.shared;
      joint_solver_->prepare(step_, joints_, workspace_.joint_lanes);
    }
    run_contacts(Pass::warm_start);
    run_joints(Pass::warm_start);
    for (; step_.substep < step_.substeps; ++step_.substep) run_substep();
    step_.elapsed = 1;
    step_.backwards = false;
    // Joints have the last word: a tangle of limbs looks better overlapping than torn apart.
    for (int left = settings.position_iterations * step_.substeps / settings.substeps; left > 0; --left) {
      // After a pass that moves nothing, the next would find the same.
      if ((run_contacts(Pass::position) & found_overlap) == 0 && !TOPPLE_COMPACT && joint_solver_ == nullptr) break;
      run_joints(Pass::position);
    }
    if (TOPPLE_BOUNCES && (findings_ & found_rebound) != 0) run_rebounds();
    if (is_precise(step_.core)) {
      BodyWork* const work = step_.core.scratch.work.begin();
      each_part([&](Span<const Index> slots) {
        for (const Index slot : slots) work[slot].effort.worst.error = 0;
        return 0U;
      });
    }
    run_contacts(Pass::measure);
    if (is_precise(step_.core)) {
      run_joints(Pass::measure);
      if ((findings_ & found_error) != 0) findings_ |= step_.core.direct_solver->raise(step_, batch_);
    }
    step_.any_rejected = (findings_ & found_large_error) != 0;
    run_joints(Pass::store);
    return findings_;
  }

private:
  /// The contacts of one colour.
  struct Run {
    uint32_t first, count, first_bundle;
  };

  // A bundle knows its own contacts once it is filled, so one thread can go through several colours in one call.
  void join_runs(uint32_t bundles) {
    const auto start = [&](uint32_t run) { return run < run_count_ ? runs_[run].first_bundle : bundles; };
    joined_[0] = 0;
    joined_[1] = start(min<uint32_t>(fixed_run_, 1));
    joined_[2] = start(fixed_run_);
    joined_[3] = bundles;
  }

  // Where three or more constraints share a light body, warm-started passes in one fixed order feed some of its
  // vibrations, until an assembly flies apart. The reverse order starves those same ones, so the two take turns. Turns
  // of one or two sub-steps would resonate with the quickest vibrations.
  void run_substep() {
    constexpr uint32_t substeps_per_turn = 3;
    const uint32_t phase = (step_.core.step_count & 0xffffff) * static_cast<uint32_t>(step_.substeps) +
                           static_cast<uint32_t>(step_.substep);
    step_.backwards = phase / substeps_per_turn % 2 != 0;
    const int iterations = step_.core.settings.velocity_iterations;
    for (step_.iteration = 0; step_.iteration < iterations; ++step_.iteration) {
      step_.last_iteration = step_.iteration + 1 == iterations;
      run_joints(Pass::velocity);
      run_contacts(Pass::velocity);
    }
    // A blow passes along a row of bouncy bodies by about one contact in each pass. A pass changes nothing in an island
    // whose last one found nothing, so islands that share a batch do not affect each other.
    bool bounces = TOPPLE_BOUNCES && step_.core.scratch.any_bouncy;
    for (int passes = step_.substeps; bounces && passes < least_bounce_passes; passes += step_.substeps)
      bounces = (run_contacts(Pass::bounce) & found_bounce) != 0;
    each_part([&](Span<const Index> slots) {
      integrate_bodies(step_, slots, (findings_ & found_limits) != 0);
      return 0U;
    });
    step_.elapsed += step_.substep_share;
    step_.has_moved = true;
  }

  // A light body between a bounce and a heavy one hands on only a little in each pass. Over-relaxation that rises
  // towards 2, as in Chebyshev's method, makes the passes grow with the root of the mass ratio instead of with the
  // ratio.
  void run_rebounds() {
    const int most = min(rebound_passes_per_substep * step_.core.settings.substeps - 4, 255 - rebound_reach);
    begin_rebounds(step_, all_slots());
    for (step_.iteration = 0; step_.iteration < most; ++step_.iteration) {
      step_.relaxation = Real(2) - multiple(as<Real>(inverse_of_large(Real(step_.iteration + 5))), 5);
      const uint32_t found = run_contacts(Pass::rebound);
      if ((found == 0 && step_.iteration == 0) || (found | run_joints(Pass::rebound)) == 0) break;
    }
    if (step_.iteration != 0) limit_rebound_energy(step_, batch_, all_slots());
  }

  Span<const Index> all_slots() const {
    return {step_.core.scratch.batch_slots.begin() + batch_.first_slot, batch_.slot_count};
  }

  template <class Work> uint32_t each_part(const Work& work) const {
    const Span<const Index> slots = all_slots();
    if (TOPPLE_COMPACT || !workspace_.shared) return work(slots);
    return parallel_union(step_.core, batch_.slot_count, bodies_per_task, [&](uint32_t begin, uint32_t end) {
      return work({slots.data + begin, end - begin});
    });
  }

  uint32_t run_joints(Pass pass) {
    const uint32_t found = joint_solver_ == nullptr ? 0 : joint_solver_->run(step_, joints_, pass);
    findings_ |= found;
    return found;
  }

  uint32_t run_color(Pass pass, const Run& run) const {
    const SolverKernels& kernels = *workspace_.kernels;
    const ConstraintRef* const first = step_.core.scratch.sorted_contacts.begin() + run.first;
    uint8_t* const bundles = workspace_.contacts + size_t{run.first_bundle} * workspace_.bundle_bytes;
    if (TOPPLE_COMPACT || !workspace_.shared) return kernels.solve(step_, pass, bundles, first, run.count);
    const uint32_t width = kernels.width;
    return parallel_union(step_.core, bundles_for(run.count, kernels), contacts_per_task / width,
                          [&](uint32_t begin, uint32_t end) {
                            return kernels.solve(step_, pass, bundles + size_t{begin} * workspace_.bundle_bytes,
                                                 first + begin * width, min(end * width, run.count) - begin * width);
                          });
  }

  uint32_t run_joined(Pass pass) {
    // A bounce in one colour must be seen by the next.
    step_.has_moved |= step_.core.scratch.any_bouncy;
    const auto run = [&](uint32_t first, uint32_t end) {
      return first == end ? 0 : run_color(pass, {0, (end - first) * workspace_.kernels->width, first});
    };
    if (!step_.backwards) return run(0, joined_[3]);
    uint32_t found = 0;
    for (int i = 0; i < 3; ++i) found |= run(joined_[i], joined_[i + 1]);
    return found;
  }

  // Backwards, the first colour stays first, so that a chain or a column, which has only two, is solved alike in every
  // sub-step. Contacts with what cannot move stay last. Contacts take turns only with `precise`.
  uint32_t run_contacts(Pass pass) {
    uint32_t found = 0;
    const auto note = [&](uint32_t more) {
      found |= more;
      // A bounce sets its bodies back, which later contacts must see.
      if (TOPPLE_BOUNCES && (more & found_bounce) != 0) step_.has_moved = true;
    };
    // One lane needs no colours, except to turn their order round or to notice a bounce between them.
    const bool backwards = step_.backwards && is_precise(step_);
    const bool at_once =
        TOPPLE_COMPACT && !TOPPLE_SMALL && !backwards && !(pass == Pass::velocity && step_.core.scratch.any_bouncy);
    if (at_once && run_count_ != 0)
      note(run_color(pass, {batch_.contacts.at[0], batch_.contacts.at[no_color] - batch_.contacts.at[0], 0}));
    const bool joined = TOPPLE_FOUR_LANES && joined_[3] != 0 && pass != Pass::warm_start && pass != Pass::measure &&
                        backwards == step_.backwards;
    if (joined) note(run_joined(pass));
    for (uint32_t i = 0; !at_once && !joined && i < run_count_; ++i) {
      const uint32_t mirrored = i >= fixed_run_ ? fixed_run_ + run_count_ - 1 - i : i == 0 ? 0 : fixed_run_ - i;
      note(run_color(pass, runs_[backwards ? mirrored : i]));
    }
    const Span<const ConstraintRef> lone(step_.core.scratch.sorted_contacts.begin() + batch_.contacts.at[no_color],
                                         batch_.contacts.size(no_color));
    for (size_t i = 0; i < lone.size; ++i)
      note(one_lane_solver.solve(step_, pass, nullptr, &lone[backwards ? lone.size - 1 - i : i], 1));
    findings_ |= found;
    return found;
  }

  Step step_;
  const Batch& batch_;
  const Workspace& workspace_;
  const JointSolver* joint_solver_;
  PreparedJoints joints_;
  Run runs_[color_count];
  uint32_t run_count_ = 0;
  uint32_t fixed_run_ = 0;  ///< The first of the runs with what cannot move.
  /// The bundles at which the first colour, the other moving ones and the fixed ones start, and their end.
  uint32_t joined_[4] = {};
  uint32_t findings_ = 0;
};

uint32_t room_for_contacts(const Core& core, const Batch& batch, const SolverKernels& kernels) {
  uint32_t bundles = 0;
  for (uint32_t color = 0; color < color_count; ++color) bundles += bundles_for(batch.contacts.size(color), kernels);
  return bundles * (kernels.bundle_bytes(core) / uint32_t{sizeof(Chunk)});
}

}  // namespace

uint32_t solve_batches(const Step& step, Span<const Batch> batches) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  const auto memory = [](const Pool<Chunk>& pool, uint32_t chunk) {
    return reinterpret_cast<uint8_t*>(pool.begin() + chunk);
  };
  if (TOPPLE_COMPACT || (!TOPPLE_FOUR_LANES && batches.size == 1)) {
    return BatchSolver(step, batches[0], {&one_lane_solver, 0, nullptr, memory(scratch.prepared_joints, 0), 1, false})
        .solve();
  }
  // Batches that run side by side only read the islands.
  if (batches.size > 1) find_islands(core);
  // Each task has room for the largest batch. Without that room, constraints are solved one by one.
  const SolverKernels* kernels = &solver_kernels(core);
  const auto count = static_cast<uint32_t>(batches.size);
  uint32_t tasks = task_count(core, count, 1);
  int joint_lanes = core.lanes;
  uint32_t contact_room = 0;
  uint32_t joint_room = 0;
  for (const Batch& batch : batches) {
    contact_room = max(contact_room, room_for_contacts(core, batch, *kernels));
    if (!batch.joints.empty())
      joint_room = max(joint_room, core.joint_bindings.solver->room(core, batch.joints, joint_lanes));
  }
  if (!reserve(core, scratch.prepared_joints, tasks * joint_room)) joint_lanes = 1, tasks = 1;
  if (!claim(core, scratch.lane_memory, tasks * contact_room)) kernels = &one_lane_solver, contact_room = 0;
  const bool shared = batches.size == 1 && core.workers > 1;
  const auto solve_some = [&](uint32_t begin, uint32_t end, uint32_t task) {
    const Workspace workspace{kernels,
                              kernels->bundle_bytes(core),
                              memory(scratch.lane_memory, task * contact_room),
                              memory(scratch.prepared_joints, task * joint_room),
                              joint_lanes,
                              shared};
    uint32_t findings = 0;
    for (uint32_t i = begin; i < end; ++i) findings |= BatchSolver(step, batches[i], workspace).solve();
    return findings;
  };
#if !TOPPLE_COMPACT
  if (tasks != 1) return share_loop(core, count, 1, solve_some);
#endif
  return solve_some(0, count, 0);
}

TOPPLE_END
