// A sub-step of the bodies' motion. The lanes here are the parts of one body's twist.
#pragma once

#include "solver/solver.hpp"

TOPPLE_BEGIN

/// Not `*`, which would drop two places of a speed even without damping.
TOPPLE_INLINE Twist<1> integrated(const Twist<1>& v, const ForceIntegration& forces) {
  return {{times<Fine>(v.linear.x, forces.decay[0]) + forces.gain.linear.x,
           times<Fine>(v.linear.y, forces.decay[1]) + forces.gain.linear.y},
          times<Fine>(v.angular, forces.decay[2]) + forces.gain.angular,
          times<Fine>(v.fourth(), forces.decay[3]) + forces.gain.fourth()};
}

TOPPLE_INLINE Twist<1> sum(const Twist<1>& a, const Twist<1>& b) {
  return {a.linear + b.linear, a.angular + b.angular, a.fourth() + b.fourth()};
}
TOPPLE_INLINE Twist<1> difference(const Twist<1>& a, const Twist<1>& b) {
  return {a.linear - b.linear, a.angular - b.angular, a.fourth() - b.fourth()};
}

// Contacts' rows do not change within a step, so warm-starting the next sub-step would give each body the very change
// of velocity that constraints gave it in this one. Adding that here saves a pass over the contacts.
template <int W> void integrate_slots(const Step& step, Span<const Index> slots) {
  SolverBody* const bodies = step.solver_bodies;
  BodyWork* const work = step.core.scratch.work.begin();
  const Unit share = step.substep_share;
  const bool last = step.substep + 1 == step.substeps;
  if constexpr (W == 1) {
    for (const Index slot : slots) {
      const Twist<1> v = bodies[slot].velocity;
      bodies[slot].delta = sum(bodies[slot].delta, {v.linear * share, v.angular * share, v.fourth() * share});
      if (last) continue;
      const Twist<1> constrained = difference(v, work[slot].forces.free);
      const Twist<1> free = integrated(v, work[slot].forces);
      work[slot].forces.free = free;
      bodies[slot].velocity = sum(free, constrained);
    }
  } else {
    // A twist has four parts, whatever the width. Naming `W` keeps a build without lanes from reading this.
    using Parts = Fines<min(W, 4)>;
    using Factors = Units<min(W, 4)>;
    const auto parts = [](const Twist<1>& twist) { return __builtin_bit_cast(Parts, twist); };
    const auto store = [](Twist<1>& to, Parts value) { copy_bytes(&to, &value, sizeof to); };
    const auto move = [&](SolverBody& body) {
      store(body.delta, parts(body.delta) + parts(body.velocity) * Factors(share));
    };
    if (last) {
      for (const Index slot : slots) move(bodies[slot]);
      return;
    }
#pragma GCC unroll 2
    for (const Index slot : slots) {
      const SlotOffset offset(slot);
      SolverBody& body = offset.in(bodies);
      ForceIntegration& forces = offset.in(work).forces;
      const Parts velocity = parts(body.velocity);
      const Parts constrained = velocity - parts(forces.free);
      const Parts free = times<Fine>(velocity, Factors::load(forces.decay)) + parts(forces.gain);
      move(body);
      store(forces.free, free);
      store(body.velocity, free + constrained);
    }
  }
}

TOPPLE_END
