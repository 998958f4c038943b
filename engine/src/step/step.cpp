// One step, as a list of phases.
#include "collision/kernels.hpp"
#include "graph/sleep.hpp"
#include "joints/interface.hpp"
#include "model/access.hpp"
#include "solver/solver.hpp"
#include "step/touches.hpp"

TOPPLE_BEGIN

namespace {

/// Islands are only looked at now and then; sleep can wait that long.
constexpr uint32_t steps_between_sleeps = 8;

Unit inverse(Real value) {
#if TOPPLE_FIXED
  // Whole rates, the usual case, take one hardware division.
  if ((value.raw & 0xffff) == 0) return Unit::from_raw(((1 << 30) + (value.raw >> 17)) / (value.raw >> 16));
#endif
  return over<Unit>(Real(1), value);
}

Step begin_step(Core& core, Real hertz) {
  const Settings& settings = core.settings;
  Step step{core};
  step.hertz = hertz;
  step.time = inverse(hertz);
  step.substeps = settings.substeps;
  step.substep_share = inverse(Real(settings.substeps));
  step.substep_time = step.time * step.substep_share;
  step.gravity = {times<Fine>(settings.gravity.x, step.substep_time),
                  times<Fine>(settings.gravity.y, step.substep_time)};
  step.longest_gap = times<Real>(solver_range, step.time);
  step.widest_gap = solver_range * step.substep_share;
  const Real rate = min(hertz, times<Real>(solver_range, step.substep_share));
  step.most_spin = as<Fine>(min(multiple(rate * Real(1.5707), settings.substeps), as<Real>(solver_range)));
  step.slop = times<Fine>(contact_slop, hertz);
  step.tolerance = multiple(step.slop, max(2, 12 / settings.substeps));
  // Half for each contact, as most bodies have several.
  step.most_correction = half(max_correction_speed) * inverse(Real(max(settings.position_iterations, 1)));
  step.rate_changed = hertz != core.last_hertz;
  step.impulse_scale = settings.warm_start ? 1 : 0;
  if (settings.warm_start && (step.rate_changed || settings.substeps != core.last_substeps)) {
    step.impulse_scale = multiple(min(core.last_hertz / hertz, Real(4)), core.last_substeps) * step.substep_share;
  }
  core.last_hertz = hertz;
  core.last_substeps = settings.substeps;

  const uint32_t waiting = core.events.size - core.delivered_events;
  for (uint32_t i = 0; TOPPLE_EVENTS && i < waiting; ++i) core.events[i] = core.events[core.delivered_events + i];
  core.events.size = waiting;
  core.delivered_events = 0;
  core.just_slept.size = 0;

  Stats& stats = core.stats;
  stats.dropped_pairs = stats.dropped_contacts = stats.dropped_events = stats.direct_bodies = 0;
  stats.overflowed = false;
  stats.overflow_body = {};
  stats.instruction_set = collision_kernels(core).name;
  for (uint32_t& ticks : stats.ticks) ticks = 0;
  if (core.clock != nullptr) core.last_tick = core.clock();
  return step;
}

/// Any body may wake during the step, so the solver's arrays must be able to take them all.
bool has_room(Core& core) {
  StepScratch& scratch = core.scratch;
  const uint32_t slots = core.bodies.size + 1;
  return claim(core, scratch.solver_bodies, slots) && claim(core, scratch.forces, slots) &&
         claim(core, scratch.island_parent, slots) && claim(core, scratch.used_colors, slots) &&
         reserve(core, scratch.kinematic, core.awake.size) && claim(core, scratch.old_boxes, core.proxies.size) &&
         claim(core, scratch.box_changed, core.proxies.size) && claim(core, scratch.pair_status, core.pairs.size);
}

Error run_step(Core& core, Real hertz) {
  if (core.locked) return Error::locked;
  if (!has_room(core)) return Error::full;
  forget_overflow();
  core.stepping = core.step_count != 0;
  const bool sleepers_wait = core.just_slept.size >= sleepers_per_step;
  Step step = begin_step(core, hertz);

  find_pairs(step);
  account(core, Phase::broad);
  find_contacts(step);
  account(core, Phase::narrow);
  const bool any_limited = load_bodies(step);
  account(core, Phase::prepare);
  if (TOPPLE_BOUNCES || TOPPLE_EVENTS) resolve_bounces(step);
  account(core, Phase::impacts);
  solve(step, any_limited);
  if (is_continuous(core) && core.scratch.kinematic.size != 0) keep_out_of_kinematic(step);
  const bool any_still = move_bodies(step);
  core.scratch.list_revision = ++core.revision;
  if (TOPPLE_EVENTS) report_touches(step);
  if (step.joints != nullptr) step.joints->finish(step);
  account(core, Phase::finish);
  if ((++core.step_count % steps_between_sleeps == 0 || sleepers_wait) && TOPPLE_SLEEP && any_still)
    sleep_still_islands(step);
  account(core, Phase::islands);

  core.stepping = false;
  core.delivered_events = core.events.size;
  const Stats& stats = core.stats;
  return (stats.dropped_pairs | stats.dropped_contacts | stats.dropped_events) != 0 ? Error::full : Error::none;
}

Error step_with_workers(Core& core, Real hertz) {
#if !TOPPLE_COMPACT
  if (core.locked) return Error::locked;
  const Scheduler scheduler = core.scheduler;
  core.workers = static_cast<uint32_t>(scheduler.workers);
  if (scheduler.workers > 1 && scheduler.clock != nullptr) {
    if (!core.worker_trial.shares()) core.workers = 1;
    const uint32_t start = scheduler.clock();
    const Error error = run_step(core, hertz);
    core.worker_trial.note(scheduler.clock() - start);
    return error;
  }
#endif
  return run_step(core, hertz);
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Error World::step() { return core_ == nullptr ? error_ : step_with_workers(*core_, core_->settings.hertz); }

Error World::step(Real seconds) {
  if (core_ == nullptr) return error_;
  if (seconds == Real(0)) return Error::none;
  if (!(seconds >= Real(0.0001) && seconds <= Real(1))) return Error::invalid_value;
  return step_with_workers(*core_, Real(1) / seconds);
}

TOPPLE_API_END
