// Turns a joint's options and its bodies' masses into the solver's units.
#include "joints/kinds.hpp"

TOPPLE_BEGIN

namespace {

/// A mouse joint without a spring of its own follows quickly and does not overshoot.
constexpr Spring mouse_spring{true, 5, 1};

TOPPLE_NOINLINE Fine to_impulse(Scaled value) { return clamp(nearest<Fine>(value), -max_impulse, max_impulse); }
TOPPLE_NOINLINE Real to_distance(Real value) { return clamp(value, -most_distance, most_distance); }

/// Sets the inverse gyradii and the lever. With the lever, a row that turns has a mass of at most 1.
void tune_turning(const Core& core, Joint& joint) {
  JointTuning<1>& tuning = joint.tuning;
  Scaled mobility = scaled(0);
  for (int side = 0; side < 2; ++side) {
    if (joint.body[side] == none || !core.bodies[joint.body[side]].is_dynamic()) continue;
    const Body& body = core.bodies[joint.body[side]];
    const Scaled arm = scaled(rough_length(joint.anchor[side] - body.local_center));
    const Scaled share = scaled(side == 0 ? tuning.mass_ratios.a : tuning.mass_ratios.b);
    Scaled square = scaled(body.inverse_gyradius) * scaled(body.inverse_gyradius);
    tuning.inverse_gyradius[side] = body.inverse_gyradius;
    // A speck on a long arm would leave the number's range, so the joint takes its inertia to be larger.
    constexpr Scaled most_turn = Scaled(TOPPLE_FIXED ? 1500 : 1e9);
    constexpr Scaled most_response = Scaled(TOPPLE_FIXED ? 10000 : 2e5);
    while (square * arm * share > most_turn || square * arm * arm * share > most_response) {
      square = half(half(square));
      tuning.inverse_gyradius[side] = half(tuning.inverse_gyradius[side]);
    }
    mobility += form_of(joint) == Form::pin ? share * square / (scaled(1) + square * arm * arm) : share * square;
  }
  constexpr Scaled least_mobility = Scaled(TOPPLE_FIXED ? 1e-5 : 1e-12);
  if (mobility > scaled(0)) tuning.lever = nearest<Real>(root(scaled(1) / max(mobility, least_mobility)));
  if (is_linkage(joint.type)) tuning.lever = 1;
}

/// With s = (omega h)^2 and d = 2 zeta omega h, a sub-step adds -(s x / h + d v') to the speed, where v' is
/// the new speed. A soft spring is explicit, which keeps its amplitude; a stiff one gets the damping that
/// keeps it stable, even where many act on one body.
void tune_spring(JointTuning<1>& tuning, const Spring& spring, Scaled rate, bool implicit) {
  const Scaled phase = min(scaled(full_turn) * scaled(spring.hertz) / rate, Scaled(1000.0));
  const Scaled stiffness = phase * phase;
  const Scaled asked = scaled(2) * scaled(min(spring.damping_ratio, Real(10000))) * phase;
  const Scaled damping = implicit ? asked + stiffness : max(asked, stiffness - Scaled(0.1));
  const Scaled softness = scaled(1) / (scaled(1) + damping);
  tuning.damping = nearest<Unit>(damping * softness);
  tuning.stiffness = nearest<Fine>(stiffness * softness * rate);
  tuning.most_stretch = to_distance(nearest<Real>(scaled(max_impulse) / scaled(max(tuning.stiffness, Fine(0.001)))));
}

void tune_motor(Joint& joint, Real speed, Real force, bool turns) {
  const Scaled arm = scaled(turns ? joint.tuning.lever : Real(1));
  if (!(arm > scaled(0))) return;
  joint.tuning.motor_speed = to_impulse(scaled(speed) * arm);
  joint.tuning.max_motor_impulse =
      force >= unlimited ? max_impulse : to_impulse(scaled(force) / (joint.force_unit * arm));
}

void tune_drive(Joint& joint, bool springy, Scaled rate) {
  const JointOptions& options = joint.options;
  const bool is_motor = joint.type == JointType::motor;
  joint.tuning.damping = 1;
  if (joint.type == JointType::mouse || (is_motor && springy)) {
    tune_spring(joint.tuning, springy ? options.spring : mouse_spring, rate, true);
  }
  tune_motor(joint, 0, options.max_force, false);
  joint.tuning.max_linear_impulse = joint.tuning.max_motor_impulse;
  joint.tuning.max_motor_impulse = 0;
  tune_motor(joint, is_motor ? options.target_angular_velocity : Real(0), options.max_torque, true);
  joint.tuning.rest = to_distance(options.target_angle);
}

TOPPLE_RARE void tune_soft_weld(Joint& joint, bool springy, Scaled rate) {
  JointTuning<1>& tuning = joint.tuning;
  tune_spring(tuning, joint.options.linear_spring, rate, true);
  joint.linear_spring = {tuning.most_stretch, tuning.stiffness, tuning.damping};
  // An angle without a spring gets the stiffest one that the sub-steps can follow.
  tune_spring(tuning, springy ? joint.options.spring : Spring{true, nearest<Real>(half(half(rate))), 2}, rate, true);
  tuning.rest = to_distance(joint.options.rest);
  tuning.max_linear_impulse = max_impulse;
  tuning.max_motor_impulse = tuning.lever > Real(0) ? max_impulse : Fine(0);
}

void tune_axis(Joint& joint, bool springy, Scaled rate) {
  const JointOptions& options = joint.options;
  JointTuning<1>& tuning = joint.tuning;
  tuning.rest = to_distance(options.rest);
  if (springy) tune_spring(tuning, options.spring, rate, false);
  if (options.motor.enabled) {
    const bool turns = is_pin(joint.type) || joint.type == JointType::wheel;
    tune_motor(joint, options.motor.speed, options.motor.max_force, turns);
  }
  const bool is_rod = joint.type == JointType::distance;
  if (options.limit.enabled) {
    // A rope's ends may pass each other.
    tuning.lower = is_rod && options.limit.lower <= Real(0) ? -most_distance : to_distance(options.limit.lower);
    tuning.upper = to_distance(options.limit.upper);
    tuning.freedom = tuning.lower == tuning.upper ? axis_locked : axis_limited;
  } else if ((is_rod || joint.type == JointType::weld) && !springy && !options.motor.enabled) {
    tuning.lower = tuning.upper = tuning.rest;
    tuning.freedom = axis_locked;
  }
  tuning.busy = springy || options.motor.enabled || tuning.freedom != axis_free ? 1 : 0;
  if (!springy) joint.impulses.spring = 0;
  if (tuning.freedom == axis_free) joint.impulses.limit = joint.impulses.mean_limit = 0;
  joint.impulses.motor = clamp(joint.impulses.motor, -tuning.max_motor_impulse, tuning.max_motor_impulse);
}

/// After `tune_axis`, which tells whether the angle is locked.
void tune_tolerances(const Core& core, Joint& joint) {
  JointTuning<1>& tuning = joint.tuning;
  Real size = most_distance;
  for (const Index index : joint.body) {
    if (index == none || !core.bodies[index].is_dynamic()) continue;
    const Body& body = core.bodies[index];
    size = min(size, body.first_shape == none ? Real(1) : body.reach + body.core_radius);
  }
  tuning.tolerance = max(size * joint_tolerance, least_tolerance);
  const bool locked = tuning.freedom == axis_locked || joint.type == JointType::prismatic;
  if (tuning.lever > Real(0))
    tuning.angle_weight =
        min(tuning.tolerance / tuning.lever, Real(0.25)) / (locked ? locked_angle_tolerance : limit_angle_tolerance);
}

void tune_strength(Joint& joint) {
  JointTuning<1>& tuning = joint.tuning;
  const auto strength = [&](Real force, Real arm) {
    return force >= unlimited || arm == Real(0) ? max_impulse + max_impulse
                                                : to_impulse(scaled(force) / (joint.force_unit * scaled(arm)));
  };
  tuning.break_force = strength(joint.options.break_force, 1);
  tuning.break_torque = strength(joint.options.break_torque, tuning.lever);
}

}  // namespace

TOPPLE_SELDOM void tune_joint(const Step& step, Joint& joint) {
  const Core& core = step.core;
  const Body& b = core.bodies[joint.body[1]];
  const bool alone = joint.body[0] == none;
  const Scaled unit = alone ? b.mass : impulse_unit(core.bodies[joint.body[0]], b);
  if (!(unit == joint.unit)) joint.impulses = {};
  const Scaled rate = scaled(step.hertz) * scaled(step.substeps);
  joint.unit = unit;
  joint.force_unit = unit * rate;
  joint.tuned_hertz = step.hertz;
  joint.tuned_substeps = static_cast<uint8_t>(step.substeps);
  joint.tuning = {.mass_ratios = alone ? MassRatios<1>{0, 1} : mass_ratios_of(core.bodies[joint.body[0]], b)};
  tune_turning(core, joint);
  const bool springy = is_springy(joint.options.spring);
  if (TOPPLE_MECHANISMS && is_drive(joint.type)) {
    tune_drive(joint, springy, rate);
  } else if (is_soft_weld(joint.type, joint.options)) {
    tune_soft_weld(joint, springy, rate);
  } else if (TOPPLE_MECHANISMS && !is_linkage(joint.type)) {
    tune_axis(joint, springy, rate);
  }
  if (TOPPLE_PRECISE) tune_tolerances(core, joint);
  if (TOPPLE_EVENTS) tune_strength(joint);
}

TOPPLE_END
