// Restitution. A bounce is an exact impact between two bodies, in the sub-step in which they meet, so elastic ones keep
// their energy and a blow passes along a row. A free body is also set back by what its new velocity would gain before
// the time of impact, which ends it where the bent path would.
//
// A joint, or the ground under a struck body, then takes that body's share away again. So the contact remembers the
// speed at which it should part, and the rebound passes at the end of the step restore it through the joints and
// supports.
#include "collision/collision.hpp"
#include "solver/contact.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

struct Impact {
  bool happens;
  Real time;           ///< As a part of the sub-step. Negative if the bodies met in the one before.
  Both<1> speed;       ///< Along the normal, at that time.
  bool first, second;  ///< Which points strike.
};

/// The speed that gravity adds along the normal in a sub-step.
Fine gravity_along(const Step& step, const StoredContact& c) {
  const Core& core = step.core;
  const Pair& pair = core.pairs[c.pair];
  const Vector<Fine> gain =
      gravity_gain(step, core.bodies[pair.body[1]]) - gravity_gain(step, core.bodies[pair.body[0]]);
  return is_zero(gain) ? Fine(0) : dot(gain, c.normal);
}

TOPPLE_NOINLINE Impact find_impact(const Step& step, const StoredContact& c, const Index* slots, Fine gravity) {
  const bool two = c.gap.count == 2;
  const Both<1> speed =
      opening<1>(c, step.solver_bodies[slots[0]].velocity, step.solver_bodies[slots[1]].velocity, two);
  const Both<1> gap = separations<1>(c, delta_of(step, slots[0]), delta_of(step, slots[1]), two);
  const Fine threshold = step.bounce_threshold + multiple(abs(gravity), step.substeps);
  constexpr Real never = 2;
  const auto time_to = [&](Fine distance, Fine at_start, Fine closing) {
    const Fine covered = step.substeps == 1 ? -closing : -closing * step.substep_share;
    if (closing >= -threshold || distance > covered + half(step.slop)) return never;
    distance -= min(at_start, Fine(0));
    return distance == Fine(0) ? Real(0) : clamp(over<Real>(distance, max(covered, least_rebound)), Real(-1), Real(1));
  };
  const Real first = time_to(gap.first, c.gap.separation[0], speed.first);
  const Real second = two ? time_to(gap.second, c.gap.separation[1], speed.second) : never;
  const Real time = min(first, second);
  if (time > Real(1)) return {};
  // A face that lands flat strikes with both points at once.
  const bool flat =
      two && max(speed.first, speed.second) < Fine(0) &&
      abs(gap.first - gap.second + (speed.first - speed.second) * (time * step.substep_share)) < multiple(step.slop, 2);
  // The velocities hold a whole sub-step of gravity, which is what the true path has half way through it.
  const Fine later = gravity * (time - Real(0.5));
  return {true, time, {speed.first + later, speed.second + later}, flat || first <= second, flat || second < first};
}

/// A body that lands flat across a seam has a contact with each side. Widens `c`, a copy of one, to span all that
/// strike with it. Struck one by one they would set the body spinning.
TOPPLE_NOINLINE void widen(const Step& step, const ConstraintRef& ref, StoredContact& c, Impact& impact, Fine gravity) {
  const Core& core = step.core;
  const Pair& struck_pair = core.pairs[c.pair];
  const int own = struck_pair.has(Pair::fixed_a) ? 1 : 0;
  const auto arm_of = [](const AngularJacobian<1>& row, int side) { return side == 0 ? row.arm_a : row.arm_b; };
  const Real struck = arm_of(c.point[impact.first ? 0 : 1], own);
  Real most = struck;
  Real least = arm_of(c.point[impact.second ? 1 : 0], own);
  const Real span = most - least;
  each_pair_of(core, struck_pair.body[own], [&](Index index) {
    const Pair& pair = core.pairs[index];
    if (index == c.pair || pair.contact == none || !pair.has(Pair::fixed_a | Pair::fixed_b) || pair.has(Pair::skipped))
      return;
    const StoredContact& other = core.contacts[pair.contact];
    const int side = pair.side_of(struck_pair.body[own]);
    if (dot(side == own ? other.normal : -other.normal, c.normal) < Unit(0.9999)) return;
    const Index slots[2] = {core.activity[pair.body[0]].slot, core.activity[pair.body[1]].slot};
    const Impact also = find_impact(step, other, slots, gravity);
    if (!also.happens ||
        abs(also.speed.first * ((also.time - impact.time) * step.substep_share)) > multiple(step.slop, 2))
      return;
    for (int i = also.first ? 0 : 1; i <= (also.second ? 1 : 0); ++i) {
      const Real arm = arm_of(other.point[i], side);
      most = max(most, side == own ? arm : -arm);
      least = min(least, side == own ? arm : -arm);
    }
  });
  if (most - least < span + touch_gap) return;
  const Twist<1>& a = step.solver_bodies[ref.slot[0]].velocity;
  const Twist<1>& b = step.solver_bodies[ref.slot[1]].velocity;
  const Fine later = impact.speed.first - opening<1>(c, a, b, false).first;
  const AngularJacobian<1> row = c.point[impact.first ? 0 : 1];
  set_pair_rows(step, struck_pair, c,
                {c.normal,
                 row.arm_a + most - struck,
                 row.arm_b + most - struck,
                 c.tangent.arm_a,
                 c.tangent.arm_b,
                 most - least,
                 {0, 0},
                 0,
                 true,
                 false});
  const Both<1> speed = opening<1>(c, a, b, true);
  impact = {true, impact.time, {speed.first + later, speed.second + later}, true, true};
}

/// The impulses at the points that strike which turn their speed into `-restitution` times it.
Both<1> impact_impulses(const Contact<1>& c, const Impact& impact, Real restitution) {
  const Real gain = Real(1) + restitution;
  const Both<1> excess{impact.speed.first * gain, impact.speed.second * gain};
  if (!impact.second) return {-excess.first * c.point_mass[0], 0};
  if (!impact.first) return {0, -excess.second * c.point_mass[1]};
  Both<1> impulse{0, 0};
  // The second round removes the first one's rounding, which would set a flat body spinning.
  for (int round = 0; round < 2; ++round) {
    Twist<1> a{};
    Twist<1> b{};
    apply_impulses<1>(c, impulse, 0, a, b, true);
    const Both<1> gained = opening<1>(c, a, b, true);
    const Both<1> more =
        normal_changes<1>(c, {excess.first + gained.first, excess.second + gained.second}, impulse, true);
    impulse = {impulse.first + more.first, impulse.second + more.second};
  }
  return impulse;
}

/// Whether joints or contacts act on the body in this sub-step.
bool is_held(const Step& step, uint32_t slot) {
  if (!is_dynamic_slot(step.core, slot)) return false;
  const Twist<1>& velocity = step.solver_bodies[slot].velocity;
  const Twist<1>& free = step.core.scratch.work[slot].forces.free;
  return !is_zero(velocity.linear - free.linear) || velocity.angular != free.angular ||
         body_in(step.core, slot).first_joint != none;
}

TOPPLE_INLINE void add_to(Twist<1>& twist, Vector<Fine> linear, Fine angular) {
  twist.linear = twist.linear + linear;
  twist.angular += angular;
}

}  // namespace

TOPPLE_NOINLINE Bounce apply_restitution(const Step& step, const ConstraintRef& ref, bool supports, bool has_rebound) {
  Core& core = step.core;
  const bool held[2] = {is_held(step, ref.slot[0]), is_held(step, ref.slot[1])};
  // What holds a body pulls it back at once. Bouncing on that would feed on the solver's own impulses.
  // A second blow that comes from another bounce, as along a row, is real.
  const auto struck_since = [&](int side) {
    return is_dynamic_slot(core, ref.slot[side]) && core.scratch.last_bounce[ref.slot[side]] != ref.index;
  };
  if (has_rebound && (held[0] || held[1]) && !struck_since(0) && !struck_since(1)) return {};
  const StoredContact& stored = core.contacts[ref.index];
  const Pair& pair = core.pairs[stored.pair];
  const Body* const bodies[2] = {&core.bodies[pair.body[0]], &core.bodies[pair.body[1]]};
  const Both<1> before = held[0] || held[1] || supports
                             ? opening<1>(stored, {bodies[0]->velocity, bodies[0]->spin, 0},
                                          {bodies[1]->velocity, bodies[1]->spin, 0}, stored.gap.count == 2)
                             : Both<1>{0, 0};
  if (supports && min(before.first, before.second) >= -step.bounce_threshold) return {};
  const Fine gravity = gravity_along(step, stored);
  Impact impact = find_impact(step, stored, ref.slot, gravity);
  if (!impact.happens) return {};
  // A held body's velocity includes a guess at this sub-step's impulses, which its contacts and joints have yet to
  // correct. Bouncing on that guess would make energy.
  if (held[0] || held[1]) {
    const auto real = [&](int side) { return core.scratch.work[ref.slot[side]].forces.free; };
    const Both<1> speed = opening<1>(stored, real(0), real(1), stored.gap.count == 2);
    const Fine later = gravity * (impact.time - Real(0.5));
    impact.speed = {max(impact.speed.first, speed.first + later), max(impact.speed.second, speed.second + later)};
    impact.first = impact.first && impact.speed.first < -step.bounce_threshold;
    impact.second = impact.second && impact.speed.second < -step.bounce_threshold;
    if (!impact.first && !impact.second) return {};
  }

  // Above 1, restitution would multiply a trapped body's speed in every pass, without end.
  Real restitution = stored.restitution;
  if (restitution > Real(1)) {
    const Real speed = as<Real>(max(abs(impact.speed.first), abs(impact.speed.second)));
    restitution = clamp(core.settings.max_speed / max(speed, Real(1)), Real(1), restitution);
  }
  // The rebound passes restore a speed only where a joint or a support would take it away. They start from the speed
  // that the pair had before the step: one that another bounce gave it could add energy.
  const Real past = Real(step.substep) + impact.time;
  const bool jointed = bodies[0]->first_joint != none || bodies[1]->first_joint != none;
  const bool needs_rebound = (held[0] || held[1]) && (jointed || !supports);
  const auto goal = [&](bool strikes, Fine start, Fine speed) {
    if (!strikes || !needs_rebound) return Fine(0);
    const Fine approach = -max(start + gravity * (past - Real(0.5)) + half(gravity), speed);
    return max(approach * restitution + gravity * (Real(step.substeps) - past - Real(0.5)), Fine(0));
  };
  Bounce result{0,
                {max(goal(impact.first, before.first, impact.speed.first), least_rebound),
                 goal(impact.second, before.second, impact.speed.second)}};

  const bool both_move = !pair.has(Pair::fixed_a | Pair::fixed_b);
  StoredContact widened;
  if (!both_move) widen(step, ref, widened = stored, impact, gravity);
  const Contact<1>& c = both_move ? stored : widened;
  const Both<1> impulse = impact_impulses(c, impact, restitution);
  result.impulse = impulse.first + impulse.second;
  Twist<1> change[2] = {};
  apply_impulses<1>(c, impulse, 0, change[0], change[1], impact.second);
  if (c.friction > Real(0)) {
    Twist<1> after[2] = {step.solver_bodies[ref.slot[0]].velocity, step.solver_bodies[ref.slot[1]].velocity};
    for (int side = 0; side < 2; ++side) add_to(after[side], change[side].linear, change[side].angular);
    apply_impulses<1>(c, {0, 0}, friction_impulse<1>(c, 0, result.impulse * c.friction, after[0], after[1]), change[0],
                      change[1], false);
  }
  const Real early = -impact.time * step.substep_share;
  for (int side = 0; side < 2; ++side) {
    const Index slot = ref.slot[side];
    if (!is_dynamic_slot(core, slot)) continue;
    add_to(step.solver_bodies[slot].velocity, change[side].linear, change[side].angular);
    // The next sub-step repeats what constraints did, and must not repeat this.
    add_to(core.scratch.work[slot].forces.free, change[side].linear, change[side].angular);
    // Setting back a body that cannot follow would open its joints, or lift it off its support.
    if (!held[side] || (!both_move && bodies[side]->first_joint == none))
      add_to(step.solver_bodies[slot].delta, change[side].linear * early, change[side].angular * early);
    core.scratch.last_bounce[slot] = ref.index;
    attribute_overflow(core, pair.body[side]);
  }
  return result;
}

TOPPLE_END
