// One island as a system of equations. The unknowns are the changes of its bodies' velocities.
//
// Each equation's impulse is a clamped linear function of its speed:
//     load = clamp(bias - stiffness x excess, lower, upper),   excess = J v - target
// A rigid constraint is one with a great stiffness, whose bias is most of its last load: an augmented
// Lagrangian. The matrix, M + J^T stiffness J, is then positive definite however redundant the
// constraints are, and has three rows a body however many there are.
#pragma once

#include "direct/workspace.hpp"

TOPPLE_BEGIN

/// A body. Each array has x, y and the angle.
struct Unknown {
  Wide mass[3];
  Wide mobility[3];  ///< 1 / mass, or zero where the body is locked.
  Wide base[3];      ///< The velocity without the equations.
  Wide steadying;    ///< Resists the spin that tension would otherwise overshoot with; an inertia.
  Wide tension;      ///< What `steadying` is worked out from.
  Wide shared_spin;  ///< The part of its base spin that its neighbours have too.
};

/// One body's part in an equation.
struct Term {
  Wide jacobian[3];
  Wide curl;  ///< How the torque of a unit of load falls as the body turns.
  uint32_t place;
};

struct Equation {
  enum class State : uint8_t { stiff, at_lower, at_upper };
  /// The last two follow the summed load of the `sources` equations from `source` on, by `factor`.
  enum class Law : uint8_t {
    rigid,
    soft,
    friction_limit,  ///< Its bounds do: friction.
    sway,            ///< Its stiffness does: a taut rod's resistance to swinging.
  };

  Span<Term> terms;
  Wide excess;  ///< At the base velocities.
  Wide mass;    ///< What its own bodies oppose to it.
  Wide stiffness, bias, lower, upper;
  Wide most_stiffness;  ///< Not zero for a contact, whose stiffness follows its load.
  Wide load;            ///< N s
  Wide factor;
  Wide slack;    ///< The part of `excess` that is the room left before a contact or a stop is reached.
  Wide unit;     ///< N s in a unit of `stored`.
  Fine* stored;  ///< Where the iterations keep the load; may be null.
  uint32_t source;
  uint8_t sources;
  State state;
  Law law;
};

/// m/s. A contact is as stiff as lets its load through at this speed. If lightly loaded ones were as stiff
/// as the rest, a wrong guess would give them huge loads, and the guesses in a pile would not settle.
inline constexpr Wide contact_give = Wide(1e-3);

TOPPLE_INLINE Wide stiffness_for(const Equation& e) {
  const Wide load = e.law == Equation::Law::friction_limit ? e.upper : e.load;
  return min(max(e.mass * Wide(30.0), load / contact_give), e.most_stiffness);
}

/// A row of the matrix, from its first column that is not zero to the diagonal.
struct MatrixRow {
  Wide* entries;  ///< By column.
  uint32_t first;
};

struct System {
  Span<Unknown> bodies;
  Span<Equation> equations;
  Span<Term> terms;
  MatrixRow* rows;
  Wide* change;  ///< The solution.
  Span<Wide> matrix;
  Wide time;  ///< Over which the solution moves the bodies.

  int rounds;  ///< How many guesses it may try.
  bool position;

  static uint32_t equation_room(const Island& island) {
    return equations_per_contact * island.contacts.count + equations_per_joint * island.joints.count;
  }
  static uint32_t chunks_for(const Island& island) {
    const uint32_t size = 3 * island.bodies.count;
    return Arena::chunks_for<Unknown>(island.bodies.count) + Arena::chunks_for<Equation>(equation_room(island)) +
           Arena::chunks_for<Term>(2 * equation_room(island)) + Arena::chunks_for<MatrixRow>(size) +
           Arena::chunks_for<Wide>(size) + Arena::chunks_for<Wide>(island.entries);
  }
};

/// An island's lists.
struct IslandView {
  const Member* members;
  Span<const Placed> bodies;
  Span<const ContactRef> contacts;
  Span<const uint32_t> joints;
};

/// Fills in the bodies and the equations. For positions, false if no error is worth a solve.
bool state_equations(const Step& step, const IslandView& island, System& system);
/// Leaves the solution in `change`, and loads that are within their bounds. False if it is absurd.
bool solve_system(System& system);

TOPPLE_END
