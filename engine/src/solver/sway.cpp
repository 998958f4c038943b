// A column buckles when the work that its load does in tilting it outweighs what its contacts store in giving. Both
// are taken for the island's present motion (Rayleigh's quotient), which shows a buckling mode while it is still too
// small to see.
#include "graph/islands.hpp"
#include "solver/contact.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

class SwayTest {
public:
  explicit SwayTest(const Step& step)
      : step_(step), core_(step.core), gravity_(scaled(max(rough_length(point(core_.settings.gravity)), Real(1)))) {}

  void run(Callback<void(uint32_t, bool)> raise) const {
    const StepScratch& scratch = core_.scratch;
    // No island can buckle unless a contact gives enough, for the height that the island could have.
    bool any = false;
    for (uint32_t i = 0; i < scratch.contact_list.size && !any; ++i)
      any = is_soft(scratch.contact_list[i], core_.awake.size);
    if (!any) return;
    find_islands(core_);
    each_dynamic_slot(core_, [&](uint32_t slot) {
      scratch.work[slot].sway = {scaled(0), scaled(0), 0, false};
      uint16_t& bodies = sums_of(slot).bodies;
      bodies = min<uint16_t>(bodies + 1, 1000);
    });
    for (const ConstraintRef& ref : scratch.contact_list) {
      SwayBalance& island = sums_of(dynamic_slot_of(core_, ref.slot));
      island.soft = island.soft || is_soft(ref, island.bodies);
    }
    for (const ConstraintRef& ref : scratch.contact_list) {
      SwayBalance& island = sums_of(dynamic_slot_of(core_, ref.slot));
      if (!island.soft) continue;
      island.stored += stored(ref);
      island.tilting += tilting(ref);
    }
    each_dynamic_slot(core_, [&](uint32_t slot) {
      const SwayBalance& island = scratch.work[slot].sway;
      const Scaled needed = scaled(buckling_safety) * island.tilting;
      // Half as many sub-steps would store a quarter as much.
      const bool raised = scratch.substeps[slot] > step_.substeps;
      if (island.stored < (raised ? scaled(4) * needed : needed)) raise(slot, island.stored < needed);
    });
  }

private:
  SwayBalance& sums_of(uint32_t slot) const { return core_.scratch.work[core_.scratch.island[slot]].sway; }
  Scaled substep_time(const ConstraintRef& ref) const {
    return scaled(step_.time) / scaled(substeps_of(core_, ref.slot));
  }
  /// Only a contact that bears on both its points resists tilting.
  static bool bears_flat(const StoredContact& c) { return min(c.impulses.normal[0], c.impulses.normal[1]) > Fine(0); }

  /// Euler's and Greenhill's columns of n bodies of height s stand while each contact gives less than about s / n^2.
  /// This is for the world's own sub-steps, and only spares most islands the real test.
  bool is_soft(const ConstraintRef& ref, uint32_t bodies) const {
    const StoredContact& c = core_.contacts[ref.index];
    if (!bears_flat(c)) return false;
    const Scaled load = scaled(c.impulses.normal[0] + c.impulses.normal[1]);
    const Scaled acceleration = load / substep_time(ref);
    const Scaled height = min(half(acceleration / gravity_), scaled(static_cast<int>(bodies)));
    const Scaled time = scaled(step_.substep_time);
    return acceleration * time * time * height * height >
           scaled(min(abs(c.tangent.arm_a), abs(c.tangent.arm_b)) * Unit(0.4));
  }

  Scaled stored(const ConstraintRef& ref) const {
    const StoredContact& c = core_.contacts[ref.index];
    const Both<1> speed =
        opening<1>(c, step_.solver_bodies[ref.slot[0]].velocity, step_.solver_bodies[ref.slot[1]].velocity, true);
    const auto of = [&](int i, Fine opens) {
      return c.impulses.normal[i] > Fine(0) ? scaled(opens) * scaled(opens) * scaled(c.point_mass[i]) : scaled(0);
    };
    return of(0, speed.first) + of(1, speed.second);
  }

  Scaled tilting(const ConstraintRef& ref) const {
    const StoredContact& c = core_.contacts[ref.index];
    if (!bears_flat(c)) return scaled(0);
    const auto of = [&](int side, Real depth) {
      if (!is_dynamic_slot(core_, ref.slot[side])) return scaled(0);
      // A body that spins faster is tumbling, not swaying.
      const Scaled rate = scaled(min(abs(step_.solver_bodies[ref.slot[side]].velocity.angular), Fine(0.05)));
      return rate * rate * scaled(abs(depth));
    };
    return scaled(c.impulses.normal[0] + c.impulses.normal[1]) * substep_time(ref) *
           (of(0, c.tangent.arm_a) + of(1, c.tangent.arm_b));
  }

  const Step& step_;
  Core& core_;
  Scaled gravity_;
};

}  // namespace

void find_swaying_islands(const Step& step, Callback<void(uint32_t, bool)> visit) { SwayTest(step).run(visit); }

TOPPLE_END
