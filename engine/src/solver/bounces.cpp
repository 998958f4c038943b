// Bounces, resolved one pair at a time before the solver runs. Each is an exact two-body impact, so
// elastic ones keep energy, and a blow passes along a row. An impact part-way through the step
// changes the velocity at once and sets the travel back by what that gains before the impact, which
// ends the body where the bent path would.
#include "solver/contact.hpp"
#include "step/phases.hpp"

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
  Special& special;
  const Pair& pair;
  Contact<1>& contact;
  Index slot[2];
};

TOPPLE_INLINE Striking striking(const Core& core, Special& special) {
  const Pair& pair = core.pairs[special.pair];
  return {
      special, pair, core.contacts[pair.contact], {core.activity[pair.body[0]].slot, core.activity[pair.body[1]].slot}};
}

TOPPLE_NOINLINE Impact next_impact(const Step& step, const Striking& s) {
  const Core& core = step.core;
  const Motion& a = step.motions[s.slot[0]];
  const Motion& b = step.motions[s.slot[1]];
  const bool two = s.contact.gap.count == 2;
  const Both<1> speed = opening<1>(s.contact, a.velocity, b.velocity, two);
  const Fine threshold = nearest<Fine>(core.settings.restitution_threshold);
  if (min(speed.first, speed.second) >= -threshold) return {};

  // The velocities hold one sub-step of gravity, which is half a sub-step more than the true path has.
  const Fine kick =
      dot(gravity_kick(step, core.bodies[s.pair.body[1]]) - gravity_kick(step, core.bodies[s.pair.body[0]]),
          s.contact.normal);
  const Fine fall = multiple(kick, step.substeps);
  const Both<1> gap = separations<1>(s.contact, a.travel, b.travel, two);
  const auto time_to = [&](Fine distance, Fine closing) {
    const Fine way = -closing - half(fall - kick);
    if (closing >= -threshold - abs(fall) || distance > way + half(step.slop)) return Real(2);
    return distance <= Fine(0) ? Real(0) : min(over<Real>(distance, way), Real(1));
  };
  const Real first = time_to(gap.first, speed.first);
  const Real second = two ? time_to(gap.second, speed.second) : Real(2);
  const Real time = min(first, second);
  if (time > Real(1)) return {};
  // A face that lands flat strikes with both points at once.
  const bool flat = two && max(speed.first, speed.second) < Fine(0) &&
                    abs(gap.first - gap.second + (speed.first - speed.second) * time) < multiple(step.slop, 2);
  const Fine later = fall * time - half(kick);
  return {true, time, {speed.first + later, speed.second + later}, flat || first <= second, flat || second < first};
}

TOPPLE_NOINLINE void strike(const Step& step, const Striking& s, const Impact& impact) {
  const Contact<1>& c = s.contact;
  // Above 1, restitution would multiply a trapped body's speed in every round, without end.
  Real restitution = s.special.restitution;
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
  s.special.bounce += total;

  Twist<1> change[2] = {};
  apply_impulses<1>(c, impulse, 0, change[0], change[1], impact.second);
  const auto after = [&](int side) {
    const Twist<1>& v = step.motions[s.slot[side]].velocity;
    return Twist<1>{v.linear + change[side].linear, v.angular + change[side].angular, 0};
  };
  if (c.friction > Real(0)) {
    apply_impulses<1>(c, {0, 0}, friction_impulse<1>(c, 0, total * c.friction, after(0), after(1)), change[0],
                      change[1], false);
  }
  for (int side = 0; side < 2; ++side) {
    if (s.pair.has(side == 0 ? Pair::fixed_a : Pair::fixed_b)) continue;
    Motion& motion = step.motions[s.slot[side]];
    motion.velocity = after(side);
    motion.travel.linear = motion.travel.linear - change[side].linear * impact.time;
    motion.travel.angular -= change[side].angular * impact.time;
    blame(step.core, s.pair.body[side]);
  }
}

/// Resolves each impact that is the earliest of both its bodies. Returns whether there was any.
bool resolve_round(const Step& step, Span<Special> bouncy) {
  const Core& core = step.core;
  constexpr uint32_t free = 0xffffffff;
  uint32_t* const earliest = core.scratch.marks.begin();
  const auto mark = [&](const Striking& s, int side) -> uint32_t& {
    return earliest[s.pair.has(side == 0 ? Pair::fixed_a : Pair::fixed_b) ? s.slot[1 - side] : s.slot[side]];
  };
  for (Special& special : bouncy) {
    const Striking s = striking(core, special);
    mark(s, 0) = mark(s, 1) = free;
  }
  // Those with an impact gather at the front.
  size_t count = 0;
  for (Special& special : bouncy) {
    const Striking s = striking(core, special);
    const Impact impact = next_impact(step, s);
    if (!impact.happens) continue;
    for (int side = 0; side < 2; ++side) mark(s, side) = min(mark(s, side), bits_of(impact.time));
    swap(special, bouncy[count++]);
  }
  for (size_t i = 0; i < count; ++i) {
    const Striking s = striking(core, bouncy[i]);
    if (mark(s, 0) == free || mark(s, 0) != mark(s, 1)) continue;
    const Impact impact = next_impact(step, s);
    if (!impact.happens || bits_of(impact.time) != mark(s, 0)) continue;
    strike(step, s, impact);
    mark(s, 0) = mark(s, 1) = free;
  }
  return count != 0;
}

}  // namespace

void resolve_bounces(Step& step) {
  const Core& core = step.core;
  const Pool<Special>& specials = core.scratch.special;
  size_t bouncy = 0;
  for (Special& special : specials) {
    const Pair& pair = core.pairs[special.pair];
    if (pair.has(Pair::sensor | Pair::skipped)) continue;
    if (pair.has(Pair::events)) {
      const Striking s = striking(core, special);
      const Both<1> speed = opening<1>(s.contact, step.motions[s.slot[0]].velocity, step.motions[s.slot[1]].velocity,
                                       s.contact.gap.count == 2);
      special.approach = -min(speed.first, speed.second);
    }
    if (special.restitution > Real(0)) swap(special, specials[static_cast<uint32_t>(bouncy++)]);
  }
  for (int round = 0; round < most_impact_rounds && resolve_round(step, {specials.begin(), bouncy}); ++round)
    step.has_travel = true;
}

TOPPLE_END
