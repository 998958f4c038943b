#include "solver/contact_lanes.hpp"
#include "solver/integrate_lanes.hpp"
#include "solver/move_lanes.hpp"

TOPPLE_BEGIN

namespace {

template <Pass P, bool Plain = false>
TOPPLE_HOT TOPPLE_NOINLINE uint32_t pass_in_place(const Step& step, const ConstraintRef* refs, uint32_t count) {
  StoredContact* const contacts = step.core.contacts.begin();
  const bool any_bouncy = step.core.scratch.any_bouncy;
  const bool any_kinematic = !Plain && step.any_kinematic;
  uint32_t findings = 0;
  for (const ConstraintRef* ref = refs; ref != refs + count; ++ref) {
    if constexpr (Plain && P == Pass::velocity) assume(step.substeps == 1);
    if constexpr (Plain && P == Pass::warm_start) assume(step.impulse_scale == Real(1));
    StoredContact& c = contacts[ref->index];
    Ends<1> ends{{{SlotOffset(ref->slot[0])}, {SlotOffset(ref->slot[1])}},
                 ref,
                 1,
                 {1, 1},
                 0,
                 any_bouncy && c.restitution > Real(0),
                 0,
                 any_bouncy && c.restitution > least_lively,
                 true};
    ends.kinematic =
        any_kinematic && min(ref->slot[0], ref->slot[1]) != 0 && min(c.mass_ratios.a, c.mass_ratios.b) == Unit(0);
    // A ratio of zero changes nothing, so a lone thread can write both bodies back without asking.
    if constexpr (!TOPPLE_COMPACT) {
      ends.moves[0] = c.mass_ratios.a > Unit(0);
      ends.moves[1] = c.mass_ratios.b > Unit(0);
    }
    // Compiled apart, the case of one point has registers enough.
    if (!Plain || c.gap.count == 2) {
      ends.two = c.gap.count == 2;
      findings |= ContactPass<1, Plain>(c, ends, step).template run<P>();
    } else {
      ends.two = false;
      findings |= ContactPass<1, Plain>(c, ends, step).template run<P>();
    }
    if (TOPPLE_SURFACES && P <= Pass::velocity && ref->form == Form::rolling_contact) [[unlikely]]
      roll_in_place(step, P, *ref);
    if constexpr (TOPPLE_CHECKED) attribute_overflow(step.core, step.core.pairs[c.pair].body[ends.moves[1]]);
  }
  return findings;
}

uint32_t solve_in_place(const Step& step, Pass pass, void* /*bundles*/, const ConstraintRef* refs, uint32_t count) {
  constexpr bool quick = TOPPLE_COMPACT && !TOPPLE_SMALL;
  if (quick && is_plain(step, pass)) {
    if (pass == Pass::warm_start) return pass_in_place<Pass::warm_start, quick>(step, refs, count);
    if (pass == Pass::velocity) return pass_in_place<Pass::velocity, quick>(step, refs, count);
    if (pass == Pass::position) return pass_in_place<Pass::position, quick>(step, refs, count);
    if (pass == Pass::measure) return pass_in_place<Pass::measure, quick>(step, refs, count);
  }
  if (pass == Pass::velocity) return pass_in_place<Pass::velocity>(step, refs, count);
  if (pass == Pass::warm_start) return pass_in_place<Pass::warm_start>(step, refs, count);
  if (pass == Pass::position) return pass_in_place<Pass::position>(step, refs, count);
  if (TOPPLE_BOUNCES && pass == Pass::bounce) return pass_in_place<Pass::bounce>(step, refs, count);
  if (TOPPLE_BOUNCES && pass == Pass::rebound) return pass_in_place<Pass::rebound>(step, refs, count);
  return pass_in_place<Pass::measure>(step, refs, count);
}

}  // namespace

const SolverKernels one_lane_solver{1, TOPPLE_COMPACT ? nullptr : +[](const Core& /*core*/) { return uint32_t{0}; },
                                    solve_in_place, move_range<1>, integrate_slots<1>};
#if TOPPLE_FOUR_LANES
const SolverKernels four_lanes_solver{4, bundle_bytes<4>, solve_bundles<4>, move_range<4>, integrate_slots<4>};
#endif

TOPPLE_END
