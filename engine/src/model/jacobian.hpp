// A row: one direction in which a constraint acts on two bodies.
//
// Impulses are measured in speed: an impulse of 1 changes the relative velocity of the two centres
// by 1 m/s. In N s that is 1 / (1/mass_a + 1/mass_b). No mass then enters the solver, only ratios,
// so in fixed point a gram behaves like a tonne.
#pragma once

#include "math/constants.hpp"
#include "model/body.hpp"

TOPPLE_BEGIN

/// Each body's inverse mass over the sum of both. Zero for a body that is not dynamic.
template <int W> struct MassRatios { Units<W> a, b; };

/// The angular part of a row.
template <int W> struct AngularJacobian {
  Reals<W> arm_a, arm_b;    ///< cross(offset from the centre, direction).
  Fines<W> turn_a, turn_b;  ///< The spin that a unit of impulse gives: arm x mass ratio / gyradius^2.
};

/// A body in the solver. Slot 0 stands for all that is static or asleep, and is never written.
struct SolverBody {
  Twist<1> velocity;
  /// Since the start of the step, divided by the step's time. Its padding, where there is any, holds the body's core
  /// radius, which lanes then get for nothing.
  Twist<1> delta;
};

/// A slot, kept as four times its number. An address in an array by slot then needs no multiplication of its own.
class SlotOffset {
public:
  SlotOffset() = default;
  TOPPLE_INLINE explicit SlotOffset(uint32_t slot) : fourfold_(4 * slot) {}

  template <int W> TOPPLE_INLINE static void store(SlotOffset* offsets, Ints<W> slots) {
    store_lanes(&offsets->fourfold_, slots << 2);
  }

  template <class Record> TOPPLE_INLINE Record& in(Record* first) const {
    if constexpr (sizeof(Record) % 4 != 0) return first[fourfold_ / 4];
    return *reinterpret_cast<Record*>(reinterpret_cast<char*>(first) + size_t{fourfold_} * (sizeof(Record) / 4));
  }

  /// A compiler that kept the offsets of all lanes from one gather to the next would only spill them.
  TOPPLE_INLINE SlotOffset reread() const {
    SlotOffset copy;
    copy.fourfold_ = *static_cast<const volatile uint32_t*>(&fourfold_);
    return copy;
  }

private:
  uint32_t fourfold_;
};

/// What levers need of one body of a constraint.
template <int W> struct Turning {
  Fines<W> inverse_gyradius;
  Fines<W> shared;  ///< mass ratio / gyradius

  TOPPLE_INLINE Fines<W> turn(Reals<W> arm) const { return shared * times<Fine>(arm, inverse_gyradius); }
};

template <int W> TOPPLE_INLINE Turning<W> turning(Fines<W> inverse_gyradius, Units<W> share) {
  return {inverse_gyradius, inverse_gyradius * share};
}

template <int W>
TOPPLE_SHARED AngularJacobian<W> angular_jacobian(Reals<W> arm_a, Reals<W> arm_b, const Turning<W>& a,
                                                  const Turning<W>& b) {
  return {arm_a, arm_b, a.turn(arm_a), b.turn(arm_b)};
}

/// Lets one lane skip the angular part for a row through both centres of mass, as between two balls.
template <int W> TOPPLE_INLINE bool is_armless([[maybe_unused]] const AngularJacobian<W>& row) {
  if constexpr (W == 1) return row.arm_a == Real(0) && row.arm_b == Real(0);
  return false;
}

/// The speed along `to` that a unit of impulse along `from` gives by turning the bodies.
template <int W> TOPPLE_SHARED Reals<W> angular_response(const AngularJacobian<W>& to, const AngularJacobian<W>& from) {
  return to.arm_a * from.turn_a + to.arm_b * from.turn_b;
}

/// The angular part of the speed along a row.
template <int W>
TOPPLE_INLINE Fines<W> angular_speed(const AngularJacobian<W>& row, const Twist<W>& a, const Twist<W>& b) {
  return b.angular * row.arm_b - a.angular * row.arm_a;
}

template <int W>
TOPPLE_INLINE void apply_angular(const AngularJacobian<W>& row, Fines<W> impulse, Twist<W>& a, Twist<W>& b) {
  a.angular -= impulse * row.turn_a;
  b.angular += impulse * row.turn_b;
}

template <int W>
TOPPLE_INLINE void apply_linear(const MassRatios<W>& mass_ratios, Vector<Fines<W>> impulse, Twist<W>& a, Twist<W>& b) {
  const auto apply = [&](Vector<Fines<W>> to_a, Vector<Fines<W>> to_b) TOPPLE_INLINE_LAMBDA {
    a.linear = a.linear - to_a;
    b.linear = b.linear + to_b;
  };
  if constexpr (TOPPLE_COMPACT && TOPPLE_FIXED && !TOPPLE_SMALL) {
    // The two usual cases need only shifts, where a multiplication takes a dozen cycles.
    if (mass_ratios.b == Unit(0.5) && mass_ratios.a == Unit(0.5)) return apply(half(impulse), half(impulse));
    if (mass_ratios.b == Unit(1) && mass_ratios.a == Unit(0)) return apply({0, 0}, impulse);
  }
  // Not `*`, which drops two places: every later sub-step repeats a rounding error.
  const auto share = [&](Units<W> ratio) TOPPLE_INLINE_LAMBDA {
    return Vector<Fines<W>>{times<Fine>(impulse.x, ratio), times<Fine>(impulse.y, ratio)};
  };
  apply(share(mass_ratios.a), share(mass_ratios.b));
}

/// A velocity's padding is zero. Saying so before a store spares lanes from carrying it through a pass.
template <int W> TOPPLE_INLINE void clear_padding([[maybe_unused]] Twist<W>& a, [[maybe_unused]] Twist<W>& b) {
  if constexpr (W > 1) a.spare = b.spare = Fines<W>(0);
}

/// An accumulated impulse for sub-steps of another length. It stays within the solver's range.
template <int W> TOPPLE_REUSED Fines<W> scaled_impulse(Fines<W> impulse, Reals<W> factor) {
  if constexpr (TOPPLE_FIXED) {
    // A factor of 1 must change nothing, since lanes take it where a neighbour needs scaling.
    const Fines<W> most = Fines<W>(solver_range) * inverse_of_large(factor);
    impulse = select(factor == Reals<W>(1), impulse, clamp(impulse, -most, most));
  }
  return impulse * factor;
}

/// Warm starting makes a constraint a spring, on which a tall pile or a long beam would ring for minutes. Drawing the
/// impulse towards its running mean once a step damps that, as in a viscoelastic solid, and leaves a steady load alone.
template <int W> TOPPLE_INLINE void relax_to_mean(Fines<W>& impulse, Fines<W>& mean) {
  const Fines<W> eighth = half(half(half(impulse - mean)));
  impulse = snapped(impulse - eighth);
  mean = snapped(mean + half(eighth));
}

/// The same for joints, more lightly: damping also makes a constraint give more under a steady load, here by a half.
template <int W> TOPPLE_INLINE void relax_joint_to_mean(Fines<W>& impulse, Fines<W>& mean) {
  const Fines<W> eighth = half(half(half(impulse - mean)));
  impulse = snapped(impulse - half(eighth));
  mean = snapped(mean + eighth);
}

/// The same spring would hand back the energy of a blow. So once a constraint has begun to open, at `opening`, it sheds
/// what it holds above its steady load, `surplus`, sooner than a spring would. Returns how much to shed now.
template <int W> TOPPLE_INLINE Fines<W> shed_impulse(Fines<W> surplus, Fines<W> opening) {
  const Fines<W> left = surplus - opening;
  return max(min(half(left) - half(half(half(left))), multiple(clamp(opening, Fines<W>(0), Fines<W>(100)), 8)),
             Fines<W>(0));
}

/// Takes up to `amount` off what an impulse has above its steady load.
template <int W> TOPPLE_INLINE Fines<W> towards_mean(Fines<W> impulse, Fines<W> mean, Fines<W> amount) {
  return impulse - clamp(impulse - mean, -amount, amount);
}

/// From -1 to 1: how much of a heavy load an impulse is.
template <int W> TOPPLE_INLINE Reals<W> heaviness(Fines<W> impulse, Real per_load) {
  return clamp(as<Real>(clamp(impulse, Fines<W>(-100), Fines<W>(100))) * Reals<W>(per_load), Reals<W>(-1), Reals<W>(1));
}

/// The ratios by which a position iteration moves two bodies. A light body under a large `load` is held by something
/// else, and moving it alone would only hand the error on. So the ratios of two dynamic bodies approach a half as the
/// load grows.
template <int W> TOPPLE_REUSED MassRatios<W> loaded_ratios(const MassRatios<W>& ratios, Fines<W> load, Real per_load) {
  if (!TOPPLE_PRECISE || per_load == Real(0)) return ratios;
  const Units<W> uneven = select(min(ratios.a, ratios.b) > Units<W>(0), Units<W>(Unit(0.5)) - ratios.a, Units<W>(0));
  const Units<W> shift = uneven * heaviness<W>(load, per_load);
  return {ratios.a + shift, ratios.b - shift};
}

/// At least one of the bodies must be dynamic.
MassRatios<1> mass_ratios_of(const Body& a, const Body& b);
/// The N s in one unit of impulse between the two.
Scaled impulse_unit(const Body& a, const Body& b);

TOPPLE_END
