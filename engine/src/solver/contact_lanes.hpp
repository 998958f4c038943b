// The solver's passes over contacts: in bundles of W, or one by one where they are stored.
#pragma once

#include "solver/contact.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

/// The bodies of W contacts. Only lanes with a bit in `moves` are written back.
template <int W> struct Ends {
  uint32_t offset[2][W];  ///< Of their motions, in bytes.
  uint32_t moves[2];
  bool two;  ///< Some lane has a second point.
};

TOPPLE_INLINE uint32_t offset_of(uint32_t slot) { return slot * uint32_t{sizeof(SolverBody)}; }

template <int W> struct alignas(32) Bundle {
  Contact<W> contact;
  Ends<W> ends;
};

template <int W, Pass P> TOPPLE_INLINE void pass_over(Contact<W>& c, const Ends<W>& ends, const Step& step) {
  auto* const solver_bodies = reinterpret_cast<char*>(step.solver_bodies);
  const auto address = [&](int side, Twist<1> SolverBody::*part) {
    return [&ends, solver_bodies, side, part](int i) {
      return &(reinterpret_cast<SolverBody*>(solver_bodies + ends.offset[side][i])->*part);
    };
  };
  const auto read = [&](int side, Twist<1> SolverBody::*part) { return gather<Twist, W>(address(side, part)); };
  constexpr auto part = P == Pass::position || P == Pass::store ? &SolverBody::delta : &SolverBody::velocity;
  Both<W> gaps{c.gap.separation[0], c.gap.separation[1]};
  if (P == Pass::velocity && step.has_moved)
    gaps = separations<W>(c, read(0, &SolverBody::delta), read(1, &SolverBody::delta), ends.two);
  Twist<W> a = read(0, part);
  Twist<W> b = read(1, part);
  if constexpr (P == Pass::store) return close_step<W>(c, a, b, ends.two);
  if constexpr (P == Pass::warm_start) warm_start<W>(c, a, b, ends.two, step);
  if constexpr (P == Pass::velocity) solve_velocity<W>(c, gaps, a, b, ends.two, step);
  if constexpr (P == Pass::position) {
    if (!solve_position<W>(c, a, b, ends.two, step)) return;
  }
  scatter<Twist, W>(a, address(0, part), ends.moves[0]);
  scatter<Twist, W>(b, address(1, part), ends.moves[1]);
}

template <int W, Pass P> TOPPLE_FLATTEN void iterate_bundles(const Step& shared, Bundle<W>* bundle, uint32_t count) {
  const Step step = shared;  // No store can change a copy, so it stays in registers.
  for (uint32_t first = 0; first < count; first += W, ++bundle) pass_over<W, P>(bundle->contact, bundle->ends, step);
}

/// The first and the last pass, which copy contacts into and out of the bundles. Spare lanes of the last bundle repeat
/// its first contact, and write nothing.
template <int W, Pass P>
TOPPLE_FLATTEN void transfer_bundles(const Step& step, Bundle<W>* bundle, const ContactRef* work, uint32_t count) {
  for (uint32_t first = 0; first < count; first += W, ++bundle) {
    const uint32_t used = min<uint32_t>(W, count - first);
    const uint32_t used_bits = (1U << used) - 1;
    const auto item = [&](int i) -> const ContactRef& {
      return work[first + (static_cast<uint32_t>(i) < used ? i : 0)];
    };
    Contact<1>* contacts[W];
    for (int i = 0; i < W; ++i) contacts[i] = &step.core.contacts[item(i).contact];
    const auto stored = [&](int i) { return contacts[i]; };
    Contact<W>& c = bundle->contact;
    for (uint32_t i = first + 2 * W; i < min(first + 3 * W, count); ++i) {
      if constexpr (P == Pass::warm_start) prefetch(&step.core.contacts[work[i].contact]);
      if constexpr (P == Pass::store) {
        prefetch(&step.core.contacts[work[i].contact].impulses.normal[0]);
        prefetch(&step.core.contacts[work[i].contact].gap.count);
      }
    }
    if constexpr (P == Pass::warm_start) {
      gather_large(c, stored);
      for (int i = 0; i < W; ++i) {
        bundle->ends.offset[0][i] = offset_of(item(i).slot[0]);
        bundle->ends.offset[1][i] = offset_of(item(i).slot[1]);
      }
      bundle->ends.moves[0] = lane_bits(c.mass_ratios.a > Units<W>(0)) & used_bits;
      bundle->ends.moves[1] = lane_bits(c.mass_ratios.b > Units<W>(0)) & used_bits;
      bundle->ends.two = any(c.gap.count == Ints<W>(2));
    }
    pass_over<W, P>(c, bundle->ends, step);
    if constexpr (P == Pass::store) {
      scatter<ContactImpulses, W>(
          c.impulses, [&](int i) { return &stored(i)->impulses; }, used_bits);
      scatter<ContactGap, W>(
          c.gap, [&](int i) { return &stored(i)->gap; }, used_bits);
    }
  }
}

template <int W>
void solve_bundles(const Step& step, Pass pass, void* bundles, const ContactRef* work, uint32_t count) {
  auto* first = static_cast<Bundle<W>*>(bundles);
  switch (pass) {
    case Pass::warm_start: return transfer_bundles<W, Pass::warm_start>(step, first, work, count);
    case Pass::velocity: return iterate_bundles<W, Pass::velocity>(step, first, count);
    case Pass::position: return iterate_bundles<W, Pass::position>(step, first, count);
    case Pass::store: return transfer_bundles<W, Pass::store>(step, first, work, count);
  }
}

TOPPLE_END
