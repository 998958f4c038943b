// One step, as a list of phases.
#include "collision/kernels.hpp"
#include "collision/trajectory.hpp"
#include "graph/sleep.hpp"
#include "joints/interface.hpp"
#include "model/access.hpp"
#include "model/units.hpp"
#include "solver/solver.hpp"
#include "step/sensors.hpp"
#include "step/touches.hpp"

TOPPLE_BEGIN

namespace {

Step begin_step(Core& core, Real hertz) {
  const Settings& settings = core.settings;
  Step step{core};
  step.hertz = hertz;
  step.time = inverse_of(hertz);
  set_substeps(step, settings.substeps);
  step.longest_gap = times<Real>(solver_range, step.time);
  const Real rate = min(hertz, times<Real>(solver_range, step.substep_share));
  step.most_spin = as<Fine>(min(multiple(rate * Real(1.5707), settings.substeps), as<Real>(solver_range)));
  step.slop = times<Fine>(contact_slop, hertz);
  step.tolerance = multiple(step.slop, max(2, 12 / settings.substeps));
  step.least_error = times<Fine>(least_tolerance, hertz);
  step.bounce_threshold = min(nearest<Fine>(settings.restitution_threshold), solver_range);
  // A body usually has several contacts, so each may use only half of the maximum correction speed.
  step.most_correction = half(max_correction_speed);
  step.rate_changed = hertz != core.last_hertz;
  step.impulse_scale = !settings.warm_start ? Real(0)
                       : step.rate_changed  ? min(core.last_hertz / hertz, Real(4))
                                            : Real(1);
  core.last_hertz = hertz;

  const uint32_t waiting = core.events.size - core.delivered_events;
  for (uint32_t i = 0; TOPPLE_EVENTS && i < waiting; ++i) core.events[i] = core.events[core.delivered_events + i];
  core.events.size = waiting;
  core.delivered_events = 0;
  core.just_slept.size = 0;

  Stats& stats = core.stats;
  stats.dropped_pairs = stats.dropped_contacts = stats.dropped_events = 0;
  stats.direct_bodies = stats.most_substeps = stats.colors = 0;
  stats.overflowed = false;
  stats.overflow_body = {};
  stats.instruction_set = collision_kernels(core).name;
  for (uint32_t& ticks : stats.ticks) ticks = 0;
  if (core.clock != nullptr) core.last_tick = core.clock();
  return step;
}

/// Nothing has looked ahead for what a body meets after a blow, or once it has sunk into a kinematic one.
void follow_swerves(const Step& step, bool any_bounces) {
  Core& core = step.core;
  const StepScratch& scratch = core.scratch;
  const bool any_sensors = TOPPLE_EVENTS && scratch.any_sensors;
  const bool follows_all = step.any_kinematic || scratch.any_bullets || any_sensors || scratch.flagged.size != 0;
  if (!follows_all && !any_bounces) return;
  // Copies, since a console has no data cache, and would read both from memory for each body.
  const Index* const last_bounce = scratch.last_bounce.begin() + 1;
  for (uint32_t i = 0, count = core.awake.size; i < count; ++i) {
    if (!follows_all && last_bounce[i] == none) continue;
    const Index body = core.awake[i];
    const bool swerved = has_swerved(step, core.bodies[body], step.solver_bodies[i + 1].delta);
    if (!swerved && !core.bodies[body].has(Body::sunk)) continue;
    note_swerve(step, i + 1);
    guard_swerve(step, body);
    if (any_sensors && swerved) flag_sensors_on_path(step, body);
  }
}

Error run_step(Core& core, Real hertz) {
  if (core.locked) return Error::locked;
  forget_overflow();
  core.stepping = core.step_count != 0;
  const bool sleepers_wait = core.just_slept.size >= sleepers_per_step;
  Step step = begin_step(core, hertz);

  find_pairs(step);
  account(core, Phase::broad);
  find_contacts(step);
  account(core, Phase::narrow);
  if (TOPPLE_EVENTS) note_approaches(step);
  account(core, Phase::impacts);
  const uint32_t findings = solve(step);
  core.query_scratch.discard();
  if (is_continuous(core)) follow_swerves(step, TOPPLE_BOUNCES && (findings & found_bounce) != 0);
  if (TOPPLE_EVENTS && is_continuous(core)) note_crossings(step);
  const bool reviews = (core.step_count + 1) % steps_between_reviews == 0;
  const bool may_sleep = (reviews || sleepers_wait) && allows_sleep(core);
  if (may_sleep) note_accelerations(step);
  const bool any_still = move_bodies(step);
  core.scratch.list_revision = ++core.revision;
  core.query_scratch.discard();
  if (TOPPLE_EVENTS) report_touches(step);
  account(core, Phase::finish);
  ++core.step_count;
  if (reviews && is_precise(core)) core.direct_solver->review(step);
  if (may_sleep && any_still) sleep_still_islands(step);
  if ((findings & found_break) != 0) core.joint_bindings.solver->break_joints(core);
  account(core, Phase::islands);

  core.stepping = false;
  if (has_units(&core)) convert_events(core);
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
