// Bodies on their way through the solver: in, and through each sub-step.

#include "joints/strength.hpp"
#include "model/linked.hpp"
#include "model/speed_limit.hpp"
#include "solver/contact.hpp"
#include "solver/integrate_lanes.hpp"

TOPPLE_BEGIN

namespace {

/// exp(-damping x time), from its series.
TOPPLE_REUSED Unit decay(Real damping, Unit time) {
  if (damping == Real(0)) return 1;
  const Real rough = min(damping * time, Real(100));
  if (rough > Real(0.25)) return inverse_of_large(Real(1) + rough + half(rough * rough));
  const Unit x = times<Unit>(damping, time);
  return Unit(1) - x * (Unit(1) - x * (Unit(0.5) - x * Unit(1.0 / 6)));
}

TOPPLE_NOINLINE void restrain(const Body& body, Twist<1>& twist) {
  if (body.has(Body::lock_x)) twist.linear.x = 0;
  if (body.has(Body::lock_y)) twist.linear.y = 0;
  limit(twist, body.max_speed, nearest<Fine>(body.max_angular_speed));
}

TOPPLE_INLINE bool is_limited(const Body& body) {
  return body.has(Body::tuned) &&
         (body.has(Body::lock_x | Body::lock_y) || min(body.max_speed, body.max_angular_speed) < unlimited);
}

/// The body's velocity plus `gain`.
TOPPLE_INLINE Twist<1> velocity_with(const Body& body, const Twist<1>& gain) {
#if TOPPLE_FOUR_LANES
  // In one register, which a compiler would not find, since the fourth number is the body's angle.
  const Ints<4> parts = Ints<4>::load(reinterpret_cast<const int32_t*>(&body.velocity)) &
                        lanes_of<4>([](int i) { return i < 3 ? -1 : 0; });
  return __builtin_bit_cast(Twist<1>, __builtin_bit_cast(Fines<4>, parts) + __builtin_bit_cast(Fines<4>, gain));
#else
  return {body.velocity + gain.linear, body.spin, 0};
#endif
}

/// The `decay` for a damping. Most bodies have the same as the one before, so it keeps that.
class Decay {
public:
  TOPPLE_INLINE Unit of(Real damping, Unit time) {
    if (damping != damping_) damping_ = damping, decay_ = decay(damping, time);
    return decay_;
  }

private:
  Real damping_ = 0;
  Unit decay_ = 1;
};

/// Returns findings.
TOPPLE_REUSED uint32_t load_unusual(const Step& step, const Body& body, Decay* decays, Twist<1>& velocity,
                                    ForceIntegration& forces) {
  ForceIntegration own{{}, {gravity_gain(step, body), 0, 0}, {1, 1, 1, 1}};
  uint32_t findings = 0;
  if (TOPPLE_TUNING) {
    const Settings& settings = step.core.settings;
    own.decay[0] = own.decay[1] = decays[0].of(settings.linear_damping + body.linear_damping, step.substep_time);
    own.decay[2] = decays[1].of(settings.angular_damping + body.angular_damping, step.substep_time);
  }
  if (body.has(Body::pushed)) {
    own.gain.linear = own.gain.linear + Vector<Fine>{times<Fine>(body.push.x, step.substep_time),
                                                     times<Fine>(body.push.y, step.substep_time)};
    own.gain.angular = times<Fine>(body.angular_push, step.substep_time);
    findings = found_push;
  }
  velocity = integrated({body.velocity, body.spin, 0}, own);
  if (is_limited(body)) {
    restrain(body, velocity);
    findings |= found_limits;
  }
  own.free = velocity;
  forces = own;
  return findings;
}

/// Accumulated impulses are per sub-step. Each constraint is scaled by one of its bodies: the first that is dynamic.
TOPPLE_NOINLINE void change_substeps(const Step& step, Index index) {
  const Core& core = step.core;
  Effort& effort = core.bodies[index].effort;
  const Real factor = multiple(nearest<Real>(step.substep_share), effort.substeps);
  const bool had_any = effort.substeps != 0;
  effort.substeps = static_cast<uint8_t>(step.substeps);
  if (!had_any) return;
  const auto is_ours = [&](const Index* bodies) {
    return bodies[0] == index || bodies[0] == none || !core.bodies[bodies[0]].is_dynamic();
  };
  each_pair_of(core, index, [&](Index at) {
    const Pair& pair = core.pairs[at];
    if (pair.contact == none || !is_ours(pair.body)) return;
    StoredContact& contact = core.contacts[pair.contact];
    scale_impulses<1>(contact.impulses, factor);
    contact.rolling = scaled_impulse<1>(contact.rolling, factor);
  });
  each_joint_of(core, index, [&](Index joint, Index /*other*/) {
    if (is_ours(core.joints[joint].body)) scale_impulses<1>(core.joints[joint].impulses, factor);
  });
}

}  // namespace

void load_kinematic(const Step& step, uint32_t slot) {
  const Body& body = body_in(step.core, slot);
  Twist<1> velocity{body.velocity, body.spin, 0};
  if (is_limited(body)) restrain(body, velocity);
  step.solver_bodies[slot] = {velocity, {}};
  step.core.scratch.work[slot].forces = {velocity, {}, {}};
}

uint32_t load_bodies(const Step& step, Span<const Index> slots) {
  const Core& core = step.core;
  const uint32_t unusual =
      TOPPLE_TUNING && is_damped(core.settings) ? uint32_t{Body::alive} : Body::tuned | Body::pushed;
  const ForceIntegration plain{{}, {step.gravity, 0, 0}, {1, 1, 1, 1}};
  Decay decays[2];
  const int substeps = step.substeps;
  const bool any_bouncy = TOPPLE_BOUNCES && core.scratch.any_bouncy;
  const bool needs_forces = !TOPPLE_COMPACT || substeps > 1 || is_precise(step);
  const bool needs_free = any_bouncy || core.scratch.joint_list.size != 0;
  Body* const bodies = core.bodies.begin();
  const Index* const awake = core.awake.begin();
  BodyWork* const work = core.scratch.work.begin();
  SolverBody* const solver_bodies = step.solver_bodies;
  uint32_t findings = 0;
  for (const Index slot : slots) {
    const Index index = awake[slot - 1U];
    const Body& body = bodies[index];
    if (body.effort.substeps != substeps) [[unlikely]]
      change_substeps(step, index);
    const Twist<1> velocity = velocity_with(body, plain.gain);
    const SlotOffset offset(slot);
    SolverBody& loaded = offset.in(solver_bodies);
    ForceIntegration& forces = offset.in(work).forces;
    loaded = {velocity, {{0, 0}, 0, as<Fine>(body.core_radius)}};
    if (body.has(unusual)) [[unlikely]] {
      findings |= load_unusual(step, body, decays, loaded.velocity, forces);
    } else if (needs_forces) {
      forces.free = velocity;
      forces.gain = plain.gain;
      copy_bytes(forces.decay, plain.decay, sizeof plain.decay);
    } else if (needs_free) {
      forces.free = velocity;
    }
    attribute_overflow(step.core, index);
  }
  return findings;
}

void integrate_bodies(const Step& step, Span<const Index> slots, bool any_limits) {
  const Core& core = step.core;
  SolverBody* const bodies = step.solver_bodies;
  BodyWork* const work = core.scratch.work.begin();
  for (size_t i = 0; TOPPLE_TUNING && any_limits && i < slots.size; ++i) {
    const Index slot = slots[i];
    const Body& body = body_in(core, slot);
    if (!is_limited(body)) continue;
    const Twist<1> before = bodies[slot].velocity;
    restrain(body, bodies[slot].velocity);
    work[slot].forces.free = sum(work[slot].forces.free, difference(bodies[slot].velocity, before));
  }
  if (TOPPLE_COMPACT && !TOPPLE_SMALL && step.substeps == 1 && slots.size == core.awake.size) {
    for (SolverBody& body : Span<SolverBody>(bodies + 1, slots.size)) body.delta = sum(body.delta, body.velocity);
    return;
  }
  if (step.substeps == 1) {
    for (const Index slot : slots) bodies[slot].delta = sum(bodies[slot].delta, bodies[slot].velocity);
    return;
  }
  solver_kernels(core).integrate(step, slots);
}

void limit_delta(const Step& step, Twist<1>& delta) {
  constexpr Real corrections = 20;
  limit(delta, step.core.settings.max_speed + corrections, step.most_spin);
}

TOPPLE_END
