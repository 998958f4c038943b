// Bounces, resolved one pair at a time before the solver runs. Each is an exact two-body impact, so
// elastic ones keep energy, and a blow passes along a row. An impact part-way through the step
// changes the velocity at once and sets the travel back by what that gains before the impact, which
// ends the body where the bent path would.
//
// A joint, or the ground under a struck body, then takes away that body's share in the solver. Such a
// bounce is kept up: after each sub-step the pair is pushed apart again at its speed of rebound.
#include "collision/collision.hpp"
#include "solver/contact.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

/// A blow passes through at most so many bodies in a step. The solver stops what still closes after that.
constexpr int most_impact_rounds = 128;

struct Impact {
  bool happens;
  Real time;           ///< As a part of the step.
  Both<1> speed;       ///< Along the normal, at that time.
  bool first, second;  ///< Which points strike.
};

struct Striking {
  FlaggedPair& flagged;
  const Pair& pair;
  Contact<1>& contact;
  Index slot[2];
};

TOPPLE_INLINE Striking striking(const Core& core, FlaggedPair& flagged) {
  const Pair& pair = core.pairs[flagged.pair];
  return {
      flagged, pair, core.contacts[pair.contact], {core.activity[pair.body[0]].slot, core.activity[pair.body[1]].slot}};
}

TOPPLE_NOINLINE Impact next_impact(const Step& step, const Striking& s) {
  const Core& core = step.core;
  const SolverBody& a = step.solver_bodies[s.slot[0]];
  const SolverBody& b = step.solver_bodies[s.slot[1]];
  const bool two = s.contact.gap.count == 2;
  const Both<1> speed = opening<1>(s.contact, a.velocity, b.velocity, two);
  const Fine threshold = nearest<Fine>(core.settings.restitution_threshold);
  if (min(speed.first, speed.second) >= -threshold) return {};

  // The velocities hold one sub-step of gravity, which is half a sub-step more than the true path has.
  const Fine gain =
      dot(gravity_gain(step, core.bodies[s.pair.body[1]]) - gravity_gain(step, core.bodies[s.pair.body[0]]),
          s.contact.normal);
  const Fine fall = multiple(gain, step.substeps);
  const Both<1> gap = separations<1>(s.contact, a.delta, b.delta, two);
  const auto time_to = [&](Fine distance, Fine closing) {
    const Fine translation = -closing - half(fall - gain);
    if (closing >= -threshold - abs(fall) || distance > translation + half(step.slop)) return Real(2);
    return distance <= Fine(0) ? Real(0) : min(over<Real>(distance, translation), Real(1));
  };
  const Real first = time_to(gap.first, speed.first);
  const Real second = two ? time_to(gap.second, speed.second) : Real(2);
  const Real time = min(first, second);
  if (time > Real(1)) return {};
  // A face that lands flat strikes with both points at once.
  const bool flat = two && max(speed.first, speed.second) < Fine(0) &&
                    abs(gap.first - gap.second + (speed.first - speed.second) * time) < multiple(step.slop, 2);
  const Fine later = fall * time - half(gain);
  return {true, time, {speed.first + later, speed.second + later}, flat || first <= second, flat || second < first};
}

/// A body that lands flat across a seam has a contact with each side. Widens `c`, a copy of one, to span
/// all that strike with it; struck one by one they would set the body spinning.
TOPPLE_NOINLINE void widen(const Step& step, const Striking& s, Contact<1>& c, Impact& impact) {
  const Core& core = step.core;
  const int own = s.pair.has(Pair::fixed_a) ? 1 : 0;
  const auto arm_of = [](const AngularJacobian<1>& row, int side) { return side == 0 ? row.arm_a : row.arm_b; };
  const Real struck = arm_of(c.point[impact.first ? 0 : 1], own);
  Real most = struck;
  Real least = arm_of(c.point[impact.second ? 1 : 0], own);
  const Real span = most - least;
  each_pair_of(core, s.pair.body[own], [&](Index index) {
    const Pair& pair = core.pairs[index];
    if (&pair == &s.pair || pair.contact == none || !pair.has(Pair::fixed_a | Pair::fixed_b) || pair.has(Pair::skipped))
      return;
    FlaggedPair flagged{index};
    const Striking other = striking(core, flagged);
    const int side = pair.side_of(s.pair.body[own]);
    if (dot(side == own ? other.contact.normal : -other.contact.normal, c.normal) < Unit(0.9999)) return;
    const Impact also = next_impact(step, other);
    if (!also.happens || abs(also.speed.first * (also.time - impact.time)) > multiple(step.slop, 2)) return;
    for (int i = also.first ? 0 : 1; i <= (also.second ? 1 : 0); ++i) {
      const Real arm = arm_of(other.contact.point[i], side);
      most = max(most, side == own ? arm : -arm);
      least = min(least, side == own ? arm : -arm);
    }
  });
  if (most - least < span + touch_gap) return;
  const Twist<1>& a = step.solver_bodies[s.slot[0]].velocity;
  const Twist<1>& b = step.solver_bodies[s.slot[1]].velocity;
  const Fine later = impact.speed.first - opening<1>(c, a, b, false).first;
  const AngularJacobian<1> row = c.point[impact.first ? 0 : 1];
  set_pair_rows(step, s.pair, c,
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

/// Whether a contact that does not bounce bears on the body.
bool is_propped(const Core& core, Index body) {
  bool propped = false;
  each_pair_of(core, body, [&](Index index) {
    const Pair& pair = core.pairs[index];
    if (pair.contact == none || pair.has(Pair::bouncy)) return;
    const ContactImpulses<1>& impulses = core.contacts[pair.contact].impulses;
    propped = propped || impulses.normal[0] + impulses.normal[1] > Fine(0);
  });
  return propped;
}

/// The least speed at which the struck points part.
TOPPLE_NOINLINE Fine parting(const Step& step, const Striking& s, uint32_t points) {
  const Both<1> speed = opening<1>(s.contact, step.solver_bodies[s.slot[0]].velocity,
                                   step.solver_bodies[s.slot[1]].velocity, (points & FlaggedPair::second_point) != 0);
  if ((points & FlaggedPair::second_point) == 0) return speed.first;
  return (points & FlaggedPair::first_point) == 0 ? speed.second : min(speed.first, speed.second);
}

/// Changes the velocities as of `ahead`, a part of the step from now. A propped body takes its share at
/// once, so that its support answers within this step.
TOPPLE_NOINLINE void change_velocities(const Step& step, const Striking& s, const Twist<1>* change, Real ahead) {
  for (int side = 0; side < 2; ++side) {
    if (s.pair.has(side == 0 ? Pair::fixed_a : Pair::fixed_b)) continue;
    SolverBody& motion = step.solver_bodies[s.slot[side]];
    motion.velocity.linear = motion.velocity.linear + change[side].linear;
    motion.velocity.angular += change[side].angular;
    attribute_overflow(step.core, s.pair.body[side]);
    if ((s.flagged.marks & (FlaggedPair::propped_a << side)) != 0) continue;
    motion.delta.linear = motion.delta.linear - change[side].linear * ahead;
    motion.delta.angular -= change[side].angular * ahead;
  }
}

TOPPLE_NOINLINE void apply_restitution(Step& step, const Striking& s, Impact impact) {
  const Core& core = step.core;
  const bool both_move = !s.pair.has(Pair::fixed_a | Pair::fixed_b);
  uint32_t marks = 0;
  bool jointed = false;
  for (int side = 0; side < 2; ++side) {
    const Body& body = core.bodies[s.pair.body[side]];
    jointed = jointed || (body.is_dynamic() && body.first_joint != none);
    if (both_move && is_propped(core, s.pair.body[side])) marks |= uint32_t{FlaggedPair::propped_a} << side;
  }
  if (marks != 0 || jointed)
    marks |= (impact.first ? FlaggedPair::first_point : 0) | (impact.second ? FlaggedPair::second_point : 0);
  s.flagged.marks = static_cast<uint8_t>(marks);
  Contact<1> c = s.contact;
  if (!both_move) widen(step, s, c, impact);
  // Above 1, restitution would multiply a trapped body's speed in every round, without end.
  Real restitution = s.flagged.restitution;
  if (restitution > Real(1)) {
    const Real speed = as<Real>(max(abs(impact.speed.first), abs(impact.speed.second)));
    restitution = clamp(step.core.settings.max_speed / max(speed, Real(1)), Real(1), restitution);
  }
  const Real rebound = Real(1) + restitution;
  const Both<1> excess{impact.speed.first * rebound, impact.speed.second * rebound};
  Both<1> impulse{0, 0};
  if (impact.first && impact.second) {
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
  } else if (impact.first) {
    impulse.first = -excess.first * c.point_mass[0];
  } else {
    impulse.second = -excess.second * c.point_mass[1];
  }
  const Fine total = impulse.first + impulse.second;
  s.flagged.bounce += total;

  Twist<1> change[2] = {};
  apply_impulses<1>(c, impulse, 0, change[0], change[1], impact.second);
  const auto after = [&](int side) {
    const Twist<1>& v = step.solver_bodies[s.slot[side]].velocity;
    return Twist<1>{v.linear + change[side].linear, v.angular + change[side].angular, 0};
  };
  if (c.friction > Real(0)) {
    apply_impulses<1>(c, {0, 0}, friction_impulse<1>(c, 0, total * c.friction, after(0), after(1)), change[0],
                      change[1], false);
  }
  change_velocities(step, s, change, impact.time);
  if (marks == 0) return;
  s.flagged.time = static_cast<uint8_t>(whole_part(multiple(impact.time, 128)));
  s.flagged.rebound = parting(step, s, marks);
  step.rebounding = true;
}

/// Resolves each impact that is the earliest of both its bodies. Returns whether there was any.
bool resolve_round(Step& step, Span<FlaggedPair> bouncy) {
  const Core& core = step.core;
  constexpr uint32_t free = 0xffffffff;
  uint32_t* const earliest = core.scratch.island_parent.begin();
  const auto mark = [&](const Striking& s, int side) -> uint32_t& {
    return earliest[s.pair.has(side == 0 ? Pair::fixed_a : Pair::fixed_b) ? s.slot[1 - side] : s.slot[side]];
  };
  for (FlaggedPair& flagged : bouncy) {
    const Striking s = striking(core, flagged);
    mark(s, 0) = mark(s, 1) = free;
  }
  // Those with an impact gather at the front.
  size_t count = 0;
  for (FlaggedPair& flagged : bouncy) {
    const Striking s = striking(core, flagged);
    const Impact impact = next_impact(step, s);
    if (!impact.happens) continue;
    for (int side = 0; side < 2; ++side) mark(s, side) = min(mark(s, side), bits_of(impact.time));
    swap(flagged, bouncy[count++]);
  }
  for (size_t i = 0; i < count; ++i) {
    const Striking s = striking(core, bouncy[i]);
    if (mark(s, 0) == free || mark(s, 0) != mark(s, 1)) continue;
    const Impact impact = next_impact(step, s);
    if (!impact.happens || bits_of(impact.time) != mark(s, 0)) continue;
    apply_restitution(step, s, impact);
    mark(s, 0) = mark(s, 1) = free;
  }
  return count != 0;
}

}  // namespace

void resolve_bounces(Step& step) {
  const Core& core = step.core;
  const Pool<FlaggedPair>& flagged_pairs = core.scratch.flagged;
  size_t bouncy = 0;
  for (FlaggedPair& flagged : flagged_pairs) {
    const Pair& pair = core.pairs[flagged.pair];
    if (pair.has(Pair::sensor | Pair::skipped)) continue;
    if (pair.has(Pair::events)) {
      const Striking s = striking(core, flagged);
      const Both<1> speed = opening<1>(s.contact, step.solver_bodies[s.slot[0]].velocity,
                                       step.solver_bodies[s.slot[1]].velocity, s.contact.gap.count == 2);
      flagged.approach = -min(speed.first, speed.second);
    }
    if (flagged.restitution > Real(0)) swap(flagged, flagged_pairs[static_cast<uint32_t>(bouncy++)]);
  }
  if (!TOPPLE_BOUNCES) return;
  for (int round = 0; round < most_impact_rounds && resolve_round(step, {flagged_pairs.begin(), bouncy}); ++round)
    step.has_moved = true;
  if (!step.rebounding) return;
  // A later bounce of either body has replaced the earlier one.
  for (FlaggedPair& flagged : flagged_pairs) {
    if (flagged.marks != 0 && parting(step, striking(core, flagged), flagged.marks) != flagged.rebound)
      flagged.marks = 0;
  }
}

void keep_up_bounces(const Step& step) {
  const Core& core = step.core;
  for (FlaggedPair& flagged : core.scratch.flagged) {
    if (flagged.marks == 0) continue;
    const Striking s = striking(core, flagged);
    const bool second = (flagged.marks & FlaggedPair::second_point) != 0;
    const Both<1> speed =
        opening<1>(s.contact, step.solver_bodies[s.slot[0]].velocity, step.solver_bodies[s.slot[1]].velocity, second);
    // Gravity may rightly have slowed the rebound by this much.
    const Fine goal = flagged.rebound - multiple(abs(dot(step.gravity, s.contact.normal)), step.substep + 1);
    const Fine first = (flagged.marks & FlaggedPair::first_point) != 0 ? speed.first - goal : abs(goal);
    const Both<1> impulse = normal_changes<1>(s.contact, {first, speed.second - goal}, {0, 0}, second);
    Twist<1> change[2] = {};
    apply_impulses<1>(s.contact, impulse, 0, change[0], change[1], second);
    change_velocities(step, s, change,
                      multiple(Real(1.0 / 128), flagged.time) - Real(step.substep) * step.substep_share);
    flagged.bounce += impulse.first + impulse.second;
    // The next sub-step repeats what constraints did, and must not repeat this.
    for (int side = 0; side < 2 && step.substeps > 1; ++side) {
      if (s.pair.has(side == 0 ? Pair::fixed_a : Pair::fixed_b)) continue;
      Twist<1>& free = core.scratch.forces[s.slot[side]].free;
      free.linear = free.linear + change[side].linear;
      free.angular += change[side].angular;
    }
  }
}

TOPPLE_END
