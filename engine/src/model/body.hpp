// The record of a body.
#pragma once

#include "geometry/outline.hpp"
#include "model/records.hpp"

TOPPLE_BEGIN

/// Takes the place of padding where no lanes need it.
struct NoPadding {
  NoPadding() = default;
  template <class T> constexpr NoPadding(T /*zero*/) {}  // NOLINT(google-explicit-constructor)
};

/// A linear and an angular part: a velocity, or a movement over a step divided by the step's time.
template <int W> struct Twist {
  Vector<Fines<W>> linear;
  Fines<W> angular;
#if TOPPLE_COMPACT
  [[no_unique_address]] NoPadding spare;
  TOPPLE_INLINE static constexpr Fine fourth() { return 0; }
#else
  Fines<W> spare;
  /// Computing with the padding too lets a compiler treat a twist as one vector.
  TOPPLE_INLINE constexpr Fines<W> fourth() const { return spare; }
#endif
};

template <int W> struct BodyVelocity {
  Vector<Fines<W>> velocity;
  Fines<W> spin;
  Angles<W> angle;  ///< -pi to pi; `frame.rotation` follows from it.
};

template <int W> struct AabbMargin {
  Vector<Fines<W>> carry;  ///< What rounding has dropped from `center`, so that slow bodies move far from the origin.
  /// Its shapes stay inside their padded boxes while its centre is in `room` and turning has moved
  /// its outline by less than `turn_margin`. A negative margin asks for a new look.
  Bounds<Reals<W>> room;
  Reals<W> turn_margin;
  Reals<W> still_time;  ///< s
};

/// How many sub-steps a body's island gets. Each body has a copy, so islands can merge and split without bookkeeping.
struct Effort {
  uint8_t substeps;  ///< When it was last solved. The impulses of its constraints are per sub-step of that length.
  uint8_t level;     ///< What its island is to get, or 0 while `Settings::substeps` will do.
  uint8_t wanted;    ///< The most that one of its constraints has asked for since the last review.
  EffortReason reason;
};

struct Body : Placement<1>, BodyVelocity<1>, AabbMargin<1> {
  enum Flag : uint16_t {
    alive = 1 << 0,
    enabled = 1 << 1,
    bullet = 1 << 2,
    fixed_rotation = 1 << 3,
    lock_x = 1 << 4,
    lock_y = 1 << 5,
    never_sleeps = 1 << 6,
    given_mass = 1 << 7,
    bouncy = 1 << 8,  ///< One of its shapes has restitution.
    tuned = 1 << 9,   ///< Its damping, gravity scale, speed limits, axis locks or sleep threshold are not the defaults.
    pushed = 1 << 10,  ///< `push` is not zero.
    sunk = 1 << 11,  ///< Only within a step: it is so deep in what cannot move that a short way could take it through.
    offset = 1 << 12,          ///< `local_center` is not zero.
    gridded = 1 << 13,         ///< It has or had a tile grid.
    urged_forwards = 1 << 14,  ///< Which ways it has been seen to accelerate since it became still.
    urged_backwards = 1 << 15,
  };

  /// `BodyOptions` are kept under their own names, as fields or flags. This one is kept as its opposite.
  struct OppositeFlag {
    Flag flag;
  };
  static constexpr OppositeFlag can_sleep{never_sleeps};
  /// No body has these in this build, which lets the compiler drop what they guard.
  static constexpr uint32_t left_out = (TOPPLE_BOUNCES ? 0 : bouncy) | (TOPPLE_TUNING ? 0 : tuned | lock_x | lock_y);

  Real core_radius;  ///< About the least distance from the middle of one of its shapes to that shape's outline.
  uint16_t flags;
  BodyType type;
  uint8_t spare;
  Effort effort;
  Index first_shape;  ///< Also links free slots.
  Index first_pair;
  Point local_center;
  Index first_joint;
  uint32_t generation;
  uint32_t user_data;
  Scaled mass;     ///< Kept for every type; only a dynamic body's counts.
  Scaled inertia;  ///< About the centre, as if the rotation were not fixed.
  // Snapshots leave out the fields from here on unless the body is `tuned` or `pushed`.
  Point push;  ///< Acceleration from the forces applied since the last step.
  Real angular_push;
  Real linear_damping, angular_damping, gravity_scale, max_speed, max_angular_speed, sleep_threshold;

  TOPPLE_INLINE bool has(uint32_t flag) const { return (flags & flag & ~left_out) != 0; }
  TOPPLE_INLINE void set(uint32_t flag, bool on) { flags = static_cast<uint16_t>(on ? flags | flag : flags & ~flag); }
  TOPPLE_INLINE bool is_dynamic() const { return type == BodyType::dynamic; }
};

template <int W> TOPPLE_INLINE Mask<W> are_dynamic(const FlagLanes<Body, W>& flags) {
  if constexpr (W == 1) {
    return flags.record().is_dynamic();
  } else {
    // `type` is the byte after the flags.
    return (flags.words() & Ints<W>(0xff0000)) == Ints<W>(static_cast<int32_t>(BodyType::dynamic) << 16);
  }
}

/// The little that every awake pair reads of a body on every step, kept apart so that it stays in cache.
template <int W> struct Activities {
  /// Its centre's way in the last step; zero unless awake.
  Points<W> shift;
  /// The most by which a point of its outline strayed from that way, or will in the next step if it
  /// goes on as it is. Negated when one of its boxes has changed.
  Reals<W> swing;
  Indices<W> slot;  ///< 1 + its place in `Core::awake`, or 0 if it is static, asleep or disabled.
};
using Activity = Activities<1>;

TOPPLE_END
