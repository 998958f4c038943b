// The records of two shapes that are near each other, and of their contact.
#pragma once

#include "model/jacobian.hpp"
#include "model/pool.hpp"

TOPPLE_BEGIN

template <int W> struct PairHead {
  Indices<W> body[2];
  /// How much further the two bodies may move, in all, before the narrow phase looks again: the gap
  /// if they are apart, or a small allowance while a contact is reused. Negative asks for a look now.
  Reals<W> recycle_distance;
  Indices<W> contact;  ///< `none` while they are apart.
};

/// If one shape is a circle and the other is not, the circle is second. Both bodies list the pair.
struct Pair : PairHead<1> {
  enum Flag : uint16_t {
    alive = 1 << 0,
    listed = 1 << 1,    ///< In `Core::active_pairs`. A dead pair's slot is freed when it leaves that list.
    touching = 1 << 2,  ///< Has begun and not yet ended.
    sensor = 1 << 3,
    events = 1 << 4,
    hooks = 1 << 5,
    bouncy = 1 << 6,
    one_way = 1 << 7,
    rolling = 1 << 8,
    continuous = 1 << 9,  ///< Looks ahead along its path: a body is not dynamic, is a bullet, or bounces.
    seamed = 1 << 10,     ///< A shape is static or one of several parts, so it may have a buried corner.
    skipped = 1 << 11,    ///< A hook has switched its contact off for this step.
    fixed_a = 1 << 12,    ///< The first body is not dynamic.
    fixed_b = 1 << 13,
    kind_bits = 3 << 14,  ///< Its `PairKind`.
  };

  /// No pair has these in this build, which lets the compiler drop what they guard.
  static constexpr uint32_t left_out = (TOPPLE_BOUNCES ? 0 : bouncy) | (TOPPLE_SURFACES ? 0 : one_way | rolling) |
                                       (TOPPLE_EVENTS ? 0 : touching | sensor | events | hooks | skipped);

  uint16_t flags;
#if !TOPPLE_COMPACT
  /// 1 if its contact has two points. It only sorts contacts into bundles, and spares reading them for that.
  uint16_t two_points;
#endif
  Index shape[2];
  Index next[2];  ///< In each body's list. The first also links free slots.
  Index previous[2];

  TOPPLE_INLINE bool has(uint32_t flag) const { return (flags & flag & ~left_out) != 0; }
  TOPPLE_INLINE void set(uint32_t flag, bool on) { flags = static_cast<uint16_t>(on ? flags | flag : flags & ~flag); }
  TOPPLE_INLINE PairKind kind() const { return static_cast<PairKind>(flags >> 14); }
  TOPPLE_INLINE void note_points([[maybe_unused]] bool two) {
#if !TOPPLE_COMPACT
    two_points = two ? 1 : 0;
#endif
  }
  /// Which of the two `body_index` is.
  TOPPLE_INLINE int side_of(Index body_index) const { return body[0] == body_index ? 0 : 1; }
};

/// What the solver changes in a contact. Impulses are per sub-step, in the units of jacobian.hpp.
template <int W> struct ContactImpulses {
  Fines<W> normal[2];
  Fines<W> friction;
  Fines<W> total;  ///< The normal impulse of the whole last step, divided by its sub-steps.
  /// Running means of the three impulses over about 16 steps. They stand for the steady part of the load.
  Fines<W> mean_normal[2];
  Fines<W> mean_friction;
  /// The speed at which the first point is to part at the end of this step. Not zero if the contact has bounced in it.
  Fines<W> first_rebound;
};

template <int W> struct ContactGap {
  /// At the start of the step, divided by the step's time, like `SolverBody::delta`.
  Fines<W> separation[2];
  Fines<W> surface_speed;
  Ints<W> count;  ///< Of points: 1 or 2; an absent point's row is all zeros. Also links free slots.
};

/// A contact, ready to solve. One lane solves it in place; wider lanes work on a transposed copy.
template <int W> struct Contact {
  Directions<W> normal;  ///< From the first body to the second.
  MassRatios<W> mass_ratios;
  ContactImpulses<W> impulses;
  ContactGap<W> gap;
  Units<W> point_mass[2];
  Units<W> tangent_mass;
  Reals<W> friction;
  AngularJacobian<W> tangent;  ///< Along left_of(normal). Both points have the same.
  AngularJacobian<W> point[2];
  Reals<W> coupling[2];     ///< How much point i's impulse must fall for each unit that the other's rises.
  Reals<W> gain;            ///< 1 / (1 - coupling[0] x coupling[1]), capped.
  Fines<W> second_rebound;  ///< As `ContactImpulses::first_rebound`.
};

/// A contact in a world's pool, with the fields that lanes do not need.
struct StoredContact : Contact<1> {
  Fine rolling;  ///< The impulse of rolling resistance.
  Real restitution;
  Index pair;
};

TOPPLE_END
