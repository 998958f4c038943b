// Each pair looks ahead along a straight path, so a bullet gets a contact with a wall and another with the target
// behind it. The second would push the target before the first had stopped the bullet.
#include "collision/kernels.hpp"

TOPPLE_BEGIN

namespace {

/// A contact's nearer point, if its bodies go on as they are. In the units of `ContactGap::separation`.
struct Approach {
  Fine gap, speed;
  Unit mass;

  Real time() const { return over<Real>(max(gap, Fine(0)), speed); }
};

TOPPLE_NOINLINE Approach approach_of(const Core& core, const Pair& pair) {
  const Contact<1>& c = core.contacts[pair.contact];
  const Body& a = core.bodies[pair.body[0]];
  const Body& b = core.bodies[pair.body[1]];
  const auto of = [&](int i) {
    return Approach{c.gap.separation[i],
                    dot(a.velocity - b.velocity, c.normal) + a.spin * c.point[i].arm_a - b.spin * c.point[i].arm_b,
                    c.point_mass[i]};
  };
  const Approach first = of(0);
  if (c.gap.count != 2) return first;
  Approach second = of(1);
  if (first.gap - first.speed < second.gap - second.speed) second = first;
  // A face that strikes with its two points on both sides of the centre stops the whole body.
  const int mover = pair.has(Pair::fixed_a) ? 1 : 0;
  const auto arm = [&](int i) { return mover == 0 ? c.point[i].arm_a : c.point[i].arm_b; };
  if ((arm(0) < Real(0)) != (arm(1) < Real(0))) second.mass = 1;
  return second;
}

/// The normal as it pushes the body on `side`.
Direction push_on(const Contact<1>& c, int side) { return side == 0 ? -c.normal : c.normal; }

}  // namespace

bool is_occluded(const Step& step, const Pair& pair) {
  const Core& core = step.core;
  bool occluded = false;
  for (int side = 0; side < 2; ++side) {
    const Index body = pair.body[side];
    if (!core.bodies[body].is_dynamic()) continue;
    each_pair_of(core, body, [&](Index index) {
      const Pair& other = core.pairs[index];
      const int own = other.side_of(body);
      // A hook may yet let the body through. Another part of the same body is no obstacle, as the blow turns it.
      if (other.contact == none || other.has(Pair::hooks) || &other == &pair || occluded ||
          other.shape[own] != pair.shape[side])
        return;
      const Approach earlier = approach_of(core, other);
      if (earlier.speed < step.slop) return;
      const Approach later = approach_of(core, pair);
      if (min(later.speed, later.gap) < step.slop) return;
      const Real time = earlier.time();
      if (!(time < min(later.time(), Real(1)))) return;
      const StoredContact& c = core.contacts[other.contact];
      const Unit taken = dot(push_on(c, own), push_on(core.contacts[pair.contact], side)) * earlier.mass *
                         (own == 0 ? c.mass_ratios.a : c.mass_ratios.b);
      const Fine lost = earlier.speed * taken * (Real(1) - time);
      occluded = taken > Unit(0) && later.speed - lost < later.gap;
    });
  }
  return occluded;
}

TOPPLE_END
