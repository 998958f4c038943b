// The solver's passes over contacts: in bundles of W, or one by one where they are stored.
#pragma once

#include "solver/contact.hpp"
#include "solver/rolling.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

/// The bodies of W contacts, and what is known of the contacts with a bit for each lane.
template <int W> struct Ends {
  SlotOffset offset[2][W];
  const ConstraintRef* refs;
  uint8_t used;
  uint8_t moves[2];  ///< Only these are written back.
  uint8_t kinematic, bouncy, rolling;
  uint8_t lively;  ///< Its restitution is above `least_lively`.
  bool two;        ///< Some lane has a second point.
};

template <int W> struct alignas(32) Bundle {
  Contact<W> contact;
  Ends<W> ends;
  Rolling<W> rolling;  ///< Only if `ends.rolling` is not zero. In a step without any, the next bundle starts here.
};

template <int W> TOPPLE_INLINE uint32_t bundle_bytes(const Core& core) {
  static_assert(sizeof(Rolling<W>) % alignof(Bundle<W>) == 0);
  return sizeof(Bundle<W>) - (core.scratch.any_rolling ? 0 : sizeof(Rolling<W>));
}

/// Returns findings.
TOPPLE_REUSED uint32_t note_overlap(const Step& step, const Index* slots, Real overlap) {
  const Core& core = step.core;
  const auto size = [&](int side) {
    return is_dynamic_slot(core, slots[side]) ? body_in(core, slots[side]).core_radius : unlimited;
  };
  const Real tolerance = max(min(size(0), size(1)) * overlap_tolerance, least_tolerance);
  if (overlap <= tolerance * step.noted_error) return 0;
  note_error(core, slots, {overlap, tolerance, EffortReason::overlap});
  return found_error;
}

/// For a contact with what cannot move. Joints and loads can drag a body through a thin wall little by little.
TOPPLE_NOINLINE inline void note_sinking(const Step& step, const Index* slots, Fine gap) {
  Body& body = body_in(step.core, dynamic_slot_of(step.core, slots));
  if (times<Real>(gap, step.time) < -half(body.core_radius)) body.set(Body::sunk, true);
}

/// Whether a pass needs neither `precise`, nor kinematic bodies, nor bounces, nor several sub-steps, nor a change of
/// rate.
TOPPLE_INLINE bool is_plain(const Step& step, Pass pass) {
  if (pass == Pass::warm_start) return step.impulse_scale == Real(1);
  return !is_precise(step) && !step.any_kinematic &&
         (pass != Pass::velocity || !(step.substeps != 1 || step.has_moved || step.core.scratch.any_bouncy));
}

/// One pass over W contacts. `Plain` leaves out what `is_plain` rules out, so that the rest fits a console's cache.
/// `Points` is the most that any of the contacts has, if the caller knows it.
template <int W, bool Plain = false, int Points = 0> class ContactPass {
public:
  TOPPLE_INLINE ContactPass(Contact<W>& contact, const Ends<W>& ends, const Step& step)
      : c_(contact), ends_(ends), step_(step) {}

  /// Returns findings.
  template <Pass P> TOPPLE_INLINE uint32_t run() {
    if constexpr (P == Pass::rebound) return rebound();
    if constexpr (P == Pass::bounce) {
      if (ends_.bouncy == 0) return 0;
      const Both<W> speed = opening<W>(c_, read(0, &SolverBody::velocity), read(1, &SolverBody::velocity), two());
      if (!any(least_of<W>(c_, speed, two()) < Fines<W>(-step_.bounce_threshold))) return 0;
      const uint32_t lanes = striking(speed, gaps_now());
      return lanes != 0 ? bounce_repeatedly(c_, ends_, step_, lanes) : 0;
    }
    constexpr auto part = P == Pass::position || P == Pass::measure ? &SolverBody::delta : &SolverBody::velocity;
    Both<W> gaps{c_.gap.separation[0], c_.gap.separation[1]};
    if (P == Pass::velocity && !Plain && step_.has_moved) gaps = gaps_now();
    Twist<W> a = read(0, part);
    Twist<W> b = read(1, part);
    uint32_t findings = 0;
    if constexpr (P == Pass::measure) return measure(gaps_at(a, b), least_error(a, b));
    if constexpr (P == Pass::warm_start) warm_start<W>(c_, a, b, two(), step_);
    if constexpr (P == Pass::velocity) {
      Both<W> speed = opening<W>(c_, a, b, two());
      const uint32_t lanes = TOPPLE_BOUNCES && !Plain && ends_.bouncy != 0 ? striking(speed, gaps) : 0;
      if (lanes != 0) [[unlikely]] {
        findings = bounce_repeatedly(c_, ends_, step_, lanes);
        a = read(0, part);
        b = read(1, part);
        speed = opening<W>(c_, a, b, two());
        gaps = gaps_now();
      }
      solve_velocity<W>(c_, speed, gaps, a, b, two(), precise(), !Plain && ends_.kinematic != 0, step_);
    }
    if constexpr (P == Pass::position) {
      if (!solve_position<W>(
              c_, gaps_at(a, b), a, b, two(), precise(), [&] { return gain_of(0) + gain_of(1); }, step_))
        return 0;
      if (!TOPPLE_COMPACT) findings = found_overlap;
    }
    if constexpr (P != Pass::position) clear_padding<W>(a, b);
    write(a, b, part, ~0U);
    return findings;
  }

  /// After `run`, for the warm start and the velocity passes.
  TOPPLE_INLINE void roll(Pass pass, Rolling<W>& rolling) const {
    Twist<W> a = read(0, &SolverBody::velocity);
    Twist<W> b = read(1, &SolverBody::velocity);
    resist_rolling<W>(step_, pass, rolling, c_.impulses.normal[0] + c_.impulses.normal[1], a, b);
    write(a, b, &SolverBody::velocity, ~0U);
  }

private:
  TOPPLE_INLINE bool two() const { return Points == 0 ? ends_.two : Points == 2; }
  TOPPLE_INLINE bool precise() const { return !Plain && is_precise(step_); }
  TOPPLE_INLINE auto address(int side, Twist<1> SolverBody::*part) const {
    return [offsets = ends_.offset[side], first = step_.solver_bodies, part](int i) {
      return &((W == 1 ? offsets[i] : offsets[i].reread()).in(first).*part);
    };
  }
  TOPPLE_INLINE Twist<W> read(int side, Twist<1> SolverBody::*part) const {
    return gather<Twist, W>(address(side, part));
  }
  TOPPLE_INLINE Vector<Fines<W>> gain_of(int side) const {
    BodyWork* const work = step_.core.scratch.work.begin();
    return gather<Twist, W>([&](int i) { return &ends_.offset[side][i].in(work).forces.gain; }).linear;
  }
  TOPPLE_INLINE void write(const Twist<W>& a, const Twist<W>& b, Twist<1> SolverBody::*part, uint32_t lanes) const {
    scatter<Twist, W>(a, address(0, part), ends_.moves[0] & lanes);
    scatter<Twist, W>(b, address(1, part), ends_.moves[1] & lanes);
  }

  TOPPLE_INLINE Both<W> gaps_at(const Twist<W>& delta_a, const Twist<W>& delta_b) const {
    const Both<W> gaps = separations<W>(c_, delta_a, delta_b, two());
    if (Plain || ends_.kinematic == 0) [[likely]]
      return gaps;
    const Both<W> moved =
        kinematic_opening<W>(c_, read(0, &SolverBody::velocity), read(1, &SolverBody::velocity), step_.elapsed);
    return {gaps.first + moved.first, gaps.second + moved.second};
  }
  TOPPLE_INLINE Both<W> gaps_now() const { return gaps_at(read(0, &SolverBody::delta), read(1, &SolverBody::delta)); }

  /// A bit for each bouncy contact that is about to strike.
  TOPPLE_INLINE uint32_t striking(Both<W> speed, Both<W> gaps) const {
    return lane_bits(least_of<W>(c_, speed, two()) < Fines<W>(-step_.bounce_threshold) &&
                     least_of<W>(c_, excess_speeds<W>(speed, gaps, two(), step_), two()) < Fines<W>(0)) &
           ends_.bouncy;
  }

  /// A bounce on one corner can bring the other down at once. Not inlined, so that the velocity pass stays small.
  TOPPLE_NOINLINE static uint32_t bounce_repeatedly(Contact<W>& contact, Ends<W> ends, const Step& step,
                                                    uint32_t lanes) {
    ContactPass pass(contact, ends, step);
    uint32_t findings = 0;
    const uint32_t faces = lane_bits(contact.gap.count == Ints<W>(2));
    for (uint32_t round = 0; round < 4 && lanes != 0; ++round) {
      const uint32_t found = pass.bounce(lanes);
      findings |= found;
      lanes = found == 0 || faces == 0 ? 0
                                       : faces & pass.striking(opening<W>(contact, pass.read(0, &SolverBody::velocity),
                                                                          pass.read(1, &SolverBody::velocity), true),
                                                               pass.gaps_now());
    }
    return findings;
  }

  /// Resolves the contacts in `lanes`, which strike, one by one. Returns findings.
  TOPPLE_INLINE uint32_t bounce(uint32_t lanes) {
    ContactImpulses<W>& impulses = c_.impulses;
    const uint32_t supports = lane_bits(impulses.normal[0] + impulses.normal[1] >
                                        Fines<W>(times<Fine>(support_acceleration, step_.substep_time)));
    if (step_.substep != 0) lanes &= ~supports;
    uint32_t findings = 0;
    each_lane(lanes, [&](int i) {
      const Bounce result =
          apply_restitution(step_, ends_.refs[i], (supports >> i & 1) != 0, lane(impulses.first_rebound, i) > Fine(0));
      if (result.rebound[0] == Fine(0)) return;
      findings |=
          max(result.rebound[0], result.rebound[1]) > least_rebound ? found_bounce | found_rebound : found_bounce;
      set_lane(impulses.first_rebound, i, result.rebound[0]);
      set_lane(c_.second_rebound, i, result.rebound[1]);
      set_lane(impulses.total, i, lane(impulses.total, i) + result.impulse * step_.substep_share);
    });
    return findings;
  }

  TOPPLE_INLINE uint32_t rebound() {
    ContactImpulses<W>& impulses = c_.impulses;
    const Fines<W> zero(0);
    const Mask<W> bounced = impulses.first_rebound > zero;
    each_lane(step_.iteration == 0 ? lane_bits(bounced) & ends_.used : 0, [&](int i) {
      const Real kept = rebound_kept(step_, ends_.refs[i]);
      set_lane(impulses.first_rebound, i, max(lane(impulses.first_rebound, i) * kept, least_rebound));
      set_lane(c_.second_rebound, i, lane(c_.second_rebound, i) * kept);
      const Fine goal = max(lane(impulses.first_rebound, i), lane(c_.second_rebound, i));
      if (goal > least_rebound) allow_rebound(step_, ends_.refs[i], lane(impulses.total, i), goal);
    });
    const Both<W> goal{impulses.first_rebound, c_.second_rebound};
    const Fines<W> fastest = max(goal.first, goal.second);
    // The tolerance widens with each pass, since bodies that are wedged in would never reach their goal.
    const Fines<W> tolerance =
        fastest * Units<W>(rebound_tolerance) +
        Fines<W>(step_.slop + multiple(step_.bounce_threshold * least_rebound_share, 12 + step_.iteration));
    const auto slot = [&](int side, int i) { return ends_.offset[side][i]; };
    const ReboundReach<W> reach(step_, slot);
    Ints<W> last = reach.last();
    const Ints<W> now(step_.iteration);
    if (!any(last >= now || fastest > tolerance)) return 0;

    Twist<W> a = read(0, &SolverBody::velocity);
    Twist<W> b = read(1, &SolverBody::velocity);
    const Both<W> speed = opening<W>(c_, a, b, two());
    const Both<W> unlimited_free = excess_speeds<W>(speed, gaps_now(), two(), step_);
    // Over-relaxed, the speed that a wide gap allows would not fit fixed point.
    const Fines<W> most(half(half(solver_range)));
    const Both<W> free{min(unlimited_free.first, most), min(unlimited_free.second, most)};
    const Mask<W> pressed = impulses.total > zero && !bounced;
    const Mask<W> first_struck = goal.first > Fines<W>(least_rebound);
    const Mask<W> second_struck = goal.second > Fines<W>(least_rebound);
    const Both<W> beyond{select(first_struck, speed.first - goal.first, zero),
                         select(second_struck, speed.second - goal.second, zero)};
    const Fines<W> shortfall = -min(beyond.first, beyond.second);
    const Reals<W> relaxation(step_.relaxation);
    const Both<W> excess{select(first_struck, beyond.first, select(pressed, speed.first, free.first)) * relaxation,
                         select(second_struck, beyond.second, select(pressed, speed.second, free.second)) * relaxation};
    // After a bounce in the last sub-step, joints and supports have yet to take their share.
    const Mask<W> falls_short = (step_.iteration == 0 ? fastest : min(shortfall, fastest)) > tolerance;
    last = select(falls_short, Ints<W>(step_.iteration + min(step_.iteration + 2, rebound_reach)), last);
    // A lively contact that supports nothing hands a blow on by a bounce of its own, in the next step.
    Mask<W> active = last >= now;
    if (ends_.lively != 0) active = active && (pressed || first_struck || second_struck || !mask_from<W>(ends_.lively));
    const uint32_t lanes = lane_bits(active) & ends_.used;
    if (lanes == 0) return 0;
    const uint8_t dynamic[2] = {static_cast<uint8_t>(lane_bits(c_.mass_ratios.a > Units<W>(0))),
                                static_cast<uint8_t>(lane_bits(c_.mass_ratios.b > Units<W>(0)))};
    const Fines<W> push = solve_rebound<W>(c_, active, excess, a, b, two(), step_);
    reach.spread(step_, slot, dynamic, lanes, last, push);
    clear_padding<W>(a, b);
    write(a, b, &SolverBody::velocity, ~0U);
    return found_rebound;
  }

  /// A little less than the smallest overlap that `note_overlap` would note.
  TOPPLE_INLINE Fines<W> least_error(const Twist<W>& delta_a, const Twist<W>& delta_b) const {
    const Fines<W> least(step_.least_error);
    if (TOPPLE_COMPACT) return least;
    const Fines<W> radius = min(select(c_.mass_ratios.a > Units<W>(0), Fines<W>(delta_a.fourth()), Fines<W>(1)),
                                select(c_.mass_ratios.b > Units<W>(0), Fines<W>(delta_b.fourth()), Fines<W>(1)));
    const Real gain = min(step_.hertz, Real(1000)) * (overlap_tolerance * step_.noted_error * Unit(0.9));
    return max(least, min(radius, Fines<W>(1)) * Reals<W>(gain));
  }

  /// Also brings the separations to the end of the step, so that the contact can serve the next one too.
  TOPPLE_INLINE uint32_t measure(Both<W> gaps, Fines<W> least_error) {
    uint32_t findings = 0;
    if (precise()) {
      const Fines<W> error = min(deflection_of<W>(c_, two(), step_),
                                 select(c_.impulses.first_rebound > Fines<W>(0), Fines<W>(0), Fines<W>(solver_range)));
      each_lane(lane_bits(error > least_error) & ends_.used, [&](int i) {
        findings |= note_overlap(step_, ends_.refs[i].slot, times<Real>(lane(error, i), step_.time));
      });
    }
    const uint32_t on_fixed = lane_bits(min(c_.mass_ratios.a, c_.mass_ratios.b) == Units<W>(0)) & ends_.used;
    if (on_fixed != 0 && is_continuous(step_.core)) {
      const Fines<W> gap =
          least_of<W>(c_, {min(gaps.first, c_.gap.separation[0]), min(gaps.second, c_.gap.separation[1])}, two());
      each_lane(lane_bits(gap < Fines<W>(-step_.least_error)) & on_fixed,
                [&](int i) { note_sinking(step_, ends_.refs[i].slot, lane(gap, i)); });
    }
    c_.gap.separation[0] = gaps.first;
    c_.gap.separation[1] = select(c_.gap.count == Ints<W>(2), gaps.second, Fines<W>(0));
    return findings;
  }

  Contact<W>& c_;
  const Ends<W>& ends_;
  const Step& step_;
};

template <int W> TOPPLE_NOINLINE void roll_bundle(const Step& step, Pass pass, Bundle<W>& bundle) {
  const Ends<W>& ends = bundle.ends;
  const auto stored = [&](int i) -> StoredContact& { return step.core.contacts[ends.refs[i].index]; };
  if (pass == Pass::measure)
    return each_lane(ends.rolling, [&](int i) { stored(i).rolling = lane(bundle.rolling.impulse, i); });
  if (pass == Pass::warm_start) {
    Rolling<1> rows[W] = {};
    each_lane(ends.rolling, [&](int i) { rows[i] = rolling_of(step.core, stored(i)); });
    const auto all = [&](auto field) { return lanes_of<W>([&](int i) { return rows[i].*field; }); };
    using One = Rolling<1>;
    bundle.rolling = {all(&One::lever), all(&One::turn_a),     all(&One::turn_b),
                      all(&One::mass),  all(&One::resistance), all(&One::impulse)};
  }
  ContactPass<W>(bundle.contact, ends, step).roll(pass, bundle.rolling);
}

/// The bundles may be of several colours, and are taken from the last if the sub-step goes backwards.
template <int W, Pass P> TOPPLE_FLATTEN uint32_t iterate_bundles(const Step& shared, char* all, uint32_t count) {
  uint32_t findings = 0;
  const ptrdiff_t bundles = (count + W - 1) / W, bytes = bundle_bytes<W>(shared.core);
  const ptrdiff_t stride = shared.backwards ? -bytes : bytes, end = shared.backwards ? -bytes : bundles * bytes;
  for (ptrdiff_t at = shared.backwards ? (bundles - 1) * bytes : 0; at != end; at += stride) {
    auto* const bundle = reinterpret_cast<Bundle<W>*>(all + at);
    if constexpr (P != Pass::velocity && P != Pass::position) {
      findings |= ContactPass<W>(bundle->contact, bundle->ends, shared).template run<P>();
    } else if (bundle->ends.two) {
      findings |= ContactPass<W, false, 2>(bundle->contact, bundle->ends, shared).template run<P>();
    } else {
      findings |= ContactPass<W, false, 1>(bundle->contact, bundle->ends, shared).template run<P>();
    }
    if (P == Pass::velocity && bundle->ends.rolling != 0) [[unlikely]]
      roll_bundle(shared, P, *bundle);
  }
  return findings;
}

/// The first and the last pass, which copy contacts into and out of the bundles. Spare lanes of the last bundle repeat
/// its first contact, and write nothing.
template <int W, Pass P>
TOPPLE_FLATTEN uint32_t transfer_bundles(const Step& step, char* next, const ConstraintRef* refs, uint32_t count) {
  const Core& core = step.core;
  StoredContact* const all = core.contacts.begin();
  const ConstraintRef* const last = core.scratch.sorted_contacts.begin() + core.scratch.contact_list.size;
  uint32_t findings = 0;
  for (uint32_t first = 0; first < count; first += W, next += bundle_bytes<W>(core)) {
    auto* const bundle = reinterpret_cast<Bundle<W>*>(next);
    const uint32_t used = min<uint32_t>(W, count - first);
    const uint32_t used_bits = (1U << used) - 1;
    ConstraintRef spare[W];
    const auto ref = [own = filled_up<W>(refs + first, used, spare)](int i) -> const ConstraintRef& { return own[i]; };
    const Records<StoredContact, W> contacts(all, [&](int i) { return ref(i).index; });
    Contact<W>& c = bundle->contact;
    Ends<W>& ends = bundle->ends;
    // Also into the next colour or batch, since many are short.
    if (last - (refs + first) >= 3 * W) {
      TOPPLE_UNROLL
      for (const ConstraintRef& ahead : Span<const ConstraintRef>(refs + first + 2 * W, W)) {
        if constexpr (P == Pass::warm_start) prefetch(all + ahead.index);
        if constexpr (P == Pass::measure) {
          prefetch(&all[ahead.index].impulses.normal[0]);
          prefetch(&all[ahead.index].gap.count);
        }
      }
    }
    if constexpr (P == Pass::warm_start) {
      gather_large(c, [&](int i) -> const Contact<1>* { return contacts(i); });
      TOPPLE_UNROLL
      for (int i = 0; i < W; ++i) {
        ends.offset[0][i] = SlotOffset(ref(i).slot[0]);
        ends.offset[1][i] = SlotOffset(ref(i).slot[1]);
      }
      ends.refs = refs + first;
      ends.used = static_cast<uint8_t>(used_bits);
      ends.moves[0] = static_cast<uint8_t>(lane_bits(c.mass_ratios.a > Units<W>(0)) & used_bits);
      ends.moves[1] = static_cast<uint8_t>(lane_bits(c.mass_ratios.b > Units<W>(0)) & used_bits);
      ends.two = any(c.gap.count == Ints<W>(2));
      ends.kinematic = ends.bouncy = ends.lively = ends.rolling = 0;
      if (core.scratch.any_rolling)
        ends.rolling = static_cast<uint8_t>(
            lane_bits(mask_of<W>([&](int i) { return ref(i).form == Form::rolling_contact; })) & used_bits);
      each_lane(step.any_kinematic ? used_bits & ~(ends.moves[0] & ends.moves[1]) : 0,
                [&](int i) { ends.kinematic |= static_cast<uint8_t>(ref(i).slot[0] != 0 && ref(i).slot[1] != 0); });
      if (core.scratch.any_bouncy) {
        const Reals<W> restitution = field_of(contacts, &StoredContact::restitution);
        ends.bouncy = static_cast<uint8_t>(lane_bits(restitution > Reals<W>(0)) & used_bits);
        ends.lively = static_cast<uint8_t>(lane_bits(restitution > Reals<W>(least_lively)));
      }
    }
    findings |= ContactPass<W>(c, ends, step).template run<P>();
    if (ends.rolling != 0) [[unlikely]]
      roll_bundle(step, P, *bundle);
    if constexpr (P == Pass::measure) {
      scatter<ContactImpulses, W>(
          c.impulses, [&](int i) { return &contacts(i)->impulses; }, used_bits);
      scatter<ContactGap, W>(
          c.gap, [&](int i) { return &contacts(i)->gap; }, used_bits);
    }
  }
  return findings;
}

template <int W>
uint32_t solve_bundles(const Step& step, Pass pass, void* bundles, const ConstraintRef* refs, uint32_t count) {
  auto* first = static_cast<char*>(bundles);
  switch (pass) {
    case Pass::warm_start: return transfer_bundles<W, Pass::warm_start>(step, first, refs, count);
    case Pass::velocity: return iterate_bundles<W, Pass::velocity>(step, first, count);
    case Pass::position: return iterate_bundles<W, Pass::position>(step, first, count);
    case Pass::bounce: return iterate_bundles<W, Pass::bounce>(step, first, count);
    case Pass::rebound: return iterate_bundles<W, Pass::rebound>(step, first, count);
    default: return transfer_bundles<W, Pass::measure>(step, first, refs, count);
  }
}

TOPPLE_END
