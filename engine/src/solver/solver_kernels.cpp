#include "solver/contact_lanes.hpp"
#include "solver/move_lanes.hpp"

TOPPLE_BEGIN

namespace {

template <Pass P>
TOPPLE_HOT TOPPLE_NOINLINE void pass_in_place(const Step& step, const ContactRef* work, uint32_t count) {
  Contact<1>* const contacts = step.core.contacts.begin();
  for (const ContactRef* item = work; item != work + count; ++item) {
    Contact<1>& c = contacts[item->contact];
    Ends<1> ends{{{offset_of(item->slot[0])}, {offset_of(item->slot[1])}}, {1, 1}, true};
    // A share of zero changes nothing, so a lone thread can write both bodies back without asking.
    if constexpr (!TOPPLE_COMPACT) {
      ends.moves[0] = lane_bits(c.mass_ratios.a > Unit(0));
      ends.moves[1] = lane_bits(c.mass_ratios.b > Unit(0));
    }
    // Compiled apart, the case of one point has registers enough.
    if (TOPPLE_SMALL || c.gap.count == 2) {
      ends.two = c.gap.count == 2;
      pass_over<1, P>(c, ends, step);
    } else {
      ends.two = false;
      pass_over<1, P>(c, ends, step);
    }
    if constexpr (TOPPLE_CHECKED) attribute_overflow(step.core, step.core.pairs[item->pair].body[ends.moves[1]]);
  }
}

void solve_in_place(const Step& step, Pass pass, void* /*bundles*/, const ContactRef* work, uint32_t count) {
  switch (pass) {
    case Pass::warm_start: return pass_in_place<Pass::warm_start>(step, work, count);
    case Pass::velocity: return pass_in_place<Pass::velocity>(step, work, count);
    case Pass::position: return pass_in_place<Pass::position>(step, work, count);
    case Pass::store: return pass_in_place<Pass::store>(step, work, count);
  }
}

}  // namespace

const SolverKernels one_lane_solver{1, 0, solve_in_place, move_range<1>};
#if TOPPLE_FOUR_LANES
const SolverKernels four_lanes_solver{4, sizeof(Bundle<4>), solve_bundles<4>, move_range<4>};
#endif

TOPPLE_END
