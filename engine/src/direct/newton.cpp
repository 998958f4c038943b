// Solves an island's system by Newton's method: guess which equations are at their bounds, solve the
// linear system that is left, and guess again.
#include "direct/system.hpp"

TOPPLE_BEGIN

namespace {

using EquationState = Equation::State;

constexpr int cautious_rounds = 2;
/// m/s. An overlap that grows this fast is a blow.
constexpr Wide blow_speed = Wide(0.2);
/// m/s. Smaller errors change no guess, and are left to the iterations.
constexpr Wide speed_tolerance = Wide(5e-4);

/// m/s and rad/s. Only a failure of the arithmetic, or a crush without a way out, gives such a change.
constexpr Wide absurd_speed = Wide(1e5);

void assemble_matrix(System& system) {
  for (Wide& entry : system.matrix) entry = wide_zero;
  for (uint32_t i = 0; i < system.bodies.size; ++i) {
    for (uint32_t k = 0; k < 3; ++k) system.rows[3 * i + k].entries[3 * i + k] = system.bodies[i].mass[k];
    system.rows[3 * i + 2].entries[3 * i + 2] += system.bodies[i].steadying;
  }
  for (const Equation& equation : system.equations) {
    if (equation.state != EquationState::stiff || equation.stiffness == wide_zero) continue;
    for (const Term& down : equation.terms) {
      for (uint32_t k = 0; k < 3; ++k) {
        if (down.jacobian[k] == wide_zero) continue;
        const Wide weight = down.jacobian[k] * equation.stiffness;
        Wide* row = system.rows[3 * down.place + k].entries;
        for (const Term& across : equation.terms) {
          const uint32_t columns = across.place < down.place ? 3 : across.place == down.place ? k + 1 : 0;
          for (uint32_t c = 0; c < columns; ++c) row[3 * across.place + c] += weight * across.jacobian[c];
        }
      }
    }
  }
}

TOPPLE_INLINE Wide inner_product(const Wide* a, const Wide* b, uint32_t from, uint32_t to) {
  // Two sums, so that one addition need not wait for the last.
  Wide even = wide_zero;
  Wide odd = wide_zero;
  for (; from + 1 < to; from += 2) {
    even += a[from] * b[from];
    odd += a[from + 1] * b[from + 1];
  }
  if (from < to) even += a[from] * b[from];
  return even + odd;
}

/// L D L^T in place, with 1 / D on the diagonal.
void factor_matrix(System& system) {
  for (uint32_t i = 0; i < 3 * system.bodies.size; ++i) {
    const MatrixRow row = system.rows[i];
    for (uint32_t j = row.first + 1; j < i; ++j) {
      const MatrixRow& above = system.rows[j];
      row.entries[j] -= inner_product(row.entries, above.entries, max(row.first, above.first), j);
    }
    Wide pivot = row.entries[i];
    for (uint32_t j = row.first; j < i; ++j) {
      const Wide multiplier = row.entries[j] * system.rows[j].entries[j];
      pivot -= multiplier * row.entries[j];
      row.entries[j] = multiplier;
    }
    // Only rounding can take a pivot below the body's own mass.
    row.entries[i] = Wide(1.0) / max(pivot, system.bodies[i / 3].mass[i % 3]);
  }
}

void substitute(const System& system, Wide* x) {
  const auto size = static_cast<uint32_t>(3 * system.bodies.size);
  for (uint32_t i = 0; i < size; ++i) x[i] -= inner_product(system.rows[i].entries, x, system.rows[i].first, i);
  for (uint32_t i = 0; i < size; ++i) x[i] *= system.rows[i].entries[i];
  for (uint32_t i = size; i-- > 0;) {
    const MatrixRow& row = system.rows[i];
    const Wide known = x[i];
    for (uint32_t j = row.first; j < i; ++j) x[j] -= row.entries[j] * known;
  }
}

TOPPLE_INLINE Wide excess_now(const System& system, const Equation& equation) {
  Wide excess = equation.excess;
  for (const Term& term : equation.terms) {
    const Wide* change = system.change + size_t{3} * term.place;
    excess += term.jacobian[0] * change[0] + term.jacobian[1] * change[1] + term.jacobian[2] * change[2];
  }
  return excess;
}

void solve_guess(System& system) {
  Wide* sum = system.change;
  for (size_t i = 0; i < system.bodies.size; ++i) {
    sum[3 * i] = sum[3 * i + 1] = wide_zero;
    sum[3 * i + 2] = system.bodies[i].steadying * (system.bodies[i].shared_spin - system.bodies[i].base[2]);
  }
  for (const Equation& e : system.equations) {
    const Wide load = e.state == EquationState::stiff      ? e.bias - e.stiffness * e.excess
                      : e.state == EquationState::at_lower ? e.lower
                                                           : e.upper;
    if (load == wide_zero) continue;
    for (const Term& term : e.terms) {
      for (uint32_t k = 0; k < 3; ++k) sum[3 * term.place + k] += term.jacobian[k] * load;
    }
  }
  substitute(system, sum);
}

Wide source_load(const System& system, const Equation& equation) {
  Wide sum = wide_zero;
  for (uint32_t i = 0; i < equation.sources; ++i) sum += system.equations[equation.source + i].load;
  return sum * equation.factor;
}

/// Tension turns a light link back so hard that one sub-step would overshoot. The part of that stiffness
/// which the link's own inertia cannot follow is taken implicitly (geometric stiffness, after Tournier
/// and others, 2015). Returns whether it has grown by enough to matter.
bool raise_steadying(Wide& steadying, Wide stiffness, Wide mass) {
  const Wide wanted = stiffness - mass;
  if (!(wanted > steadying * Wide(1.5))) return false;
  steadying = wanted;
  return true;
}

/// Where neighbours turn together the tension turns with them, so steadying must leave that spin alone, or a
/// windmill would stop. It is the mean by inertia over the joints, and never more than the body's own.
void find_shared_spins(System& system) {
  for (Unknown& body : system.bodies) body.tension = body.shared_spin = wide_zero;
  for (const Equation& e : system.equations) {
    for (size_t side = 0; side < 2 && e.terms.size == 2; ++side) {
      if (e.terms[side].curl == wide_zero) continue;
      Unknown& body = system.bodies[e.terms[side].place];
      const Unknown& other = system.bodies[e.terms[1 - side].place];
      body.tension += other.mass[2];
      body.shared_spin += other.mass[2] * other.base[2];
    }
  }
  for (Unknown& body : system.bodies) {
    if (body.tension == wide_zero) continue;
    body.shared_spin =
        clamp(body.shared_spin / body.tension, min(body.base[2], wide_zero), max(body.base[2], wide_zero));
  }
}

bool steady_links(System& system) {
  bool raised = false;
  for (Unknown& body : system.bodies) body.tension = wide_zero;
  for (Equation& equation : system.equations) {
    if (equation.law == Equation::Law::sway) {
      raised |=
          raise_steadying(equation.stiffness, source_load(system, equation) * system.time, equation.mass * Wide(0.5));
    } else {
      for (const Term& term : equation.terms) system.bodies[term.place].tension += term.curl * equation.load;
    }
  }
  for (Unknown& body : system.bodies) {
    if (body.mobility[2] > wide_zero)
      raised |= raise_steadying(body.steadying, body.tension * system.time, body.mass[2]);
  }
  return raised;
}

struct Revision {
  bool matrix = false;  ///< Some equation stiffened or yielded.
  bool loads = false;   ///< Some bound that acts has moved.
  Wide worst_overlap = wide_zero;
};

/// Friction's bounds follow the normal load.
void revise_grip(const System& system, Equation& e, Wide excess, Revision& revision) {
  const Wide friction_limit = source_load(system, e);
  const Wide before = e.upper;
  e.lower = -friction_limit;
  e.upper = friction_limit;
  if (e.state == EquationState::stiff) return;
  if (abs(friction_limit - before) > before * Wide(0.05) + e.mass * speed_tolerance) revision.loads = true;
  if (before > wide_zero) return;
  e.state = excess > wide_zero ? EquationState::at_lower : EquationState::at_upper;
  if (abs(excess) * e.mass < friction_limit) {
    e.state = EquationState::stiff;
    revision.matrix = true;
  }
}

bool wants_to_stiffen(const Equation& e, Wide wanted) {
  const Wide inside = e.state == EquationState::at_lower ? wanted - e.lower : e.upper - wanted;
  return e.lower < e.upper && inside > e.stiffness * speed_tolerance;
}

/// Returns whether the equation's load has outgrown its stiffness.
bool harden(Equation& e) {
  const Wide stiffness = stiffness_for(e);
  if (stiffness < e.stiffness * Wide(2.0)) return false;
  e.stiffness = stiffness;
  return true;
}

Revision revise_guess(System& system) {
  Revision revision;
  for (Equation& e : system.equations) {
    const Wide excess = excess_now(system, e);
    const Wide wanted = e.bias - e.stiffness * excess;
    const bool was_stiff = e.state == EquationState::stiff;
    if (e.law == Equation::Law::friction_limit) revise_grip(system, e, excess, revision);
    if (was_stiff) {
      e.load = clamp(wanted, e.lower, e.upper);
      if (abs(wanted - e.load) <= e.mass * speed_tolerance) {
        if (abs(excess) > contact_give * Wide(8.0) && e.stiffness < e.most_stiffness && harden(e))
          revision.matrix = true;
        continue;
      }
      e.state = wanted < e.lower ? EquationState::at_lower : EquationState::at_upper;
      revision.matrix = true;
    } else if (e.state != EquationState::stiff) {
      e.load = e.state == EquationState::at_lower ? e.lower : e.upper;
      if (!wants_to_stiffen(e, wanted)) continue;
      e.state = EquationState::stiff;
      revision.matrix = true;
      if (e.law == Equation::Law::rigid && e.load == wide_zero) {
        revision.worst_overlap = max(revision.worst_overlap, abs(excess));
      }
    }
  }
  return revision;
}

/// A blow would else pass along a stack at one contact a round.
void close_near_gaps(System& system, Wide speed) {
  for (Equation& e : system.equations) {
    if (e.law != Equation::Law::rigid || e.state != EquationState::at_lower || !(e.lower == wide_zero)) continue;
    if (excess_now(system, e) < speed) e.state = EquationState::stiff;
  }
}

void solve_anew(System& system) {
  assemble_matrix(system);
  factor_matrix(system);
  solve_guess(system);
}

/// Makes an equation one that can only take energy: a stop holds where it is instead of drawing its
/// bodies together, and a saturated friction or motor becomes a damper of the same force.
void make_passive(const System& system, Equation& e) {
  if (e.law == Equation::Law::soft || e.law == Equation::Law::sway) return;
  if (e.state == EquationState::stiff) {
    e.excess -= e.slack;
    e.slack = wide_zero;
    return;
  }
  const Wide force = abs(e.state == EquationState::at_lower ? e.lower : e.upper);
  if (force == wide_zero) return;
  e.stiffness = min(e.stiffness, force / max(abs(excess_now(system, e)), speed_tolerance));
  e.bias = wide_zero;
  e.state = EquationState::stiff;
}

/// For guesses that do not settle. Equations now only stiffen, and the error is to stick for one sub-step.
void solve_cautiously(System& system) {
  bool changed = true;
  for (int round = 0; changed && round < cautious_rounds; ++round) {
    for (Equation& e : system.equations) make_passive(system, e);
    solve_anew(system);
    changed = false;
    for (Equation& e : system.equations) {
      const Wide wanted = e.bias - e.stiffness * excess_now(system, e);
      if (e.law == Equation::Law::friction_limit) e.lower = -(e.upper = source_load(system, e));
      e.load = e.state == EquationState::stiff ? clamp(wanted, e.lower, e.upper) : wide_zero;
      if (e.law == Equation::Law::rigid && e.stiffness < e.most_stiffness && harden(e)) changed = true;
      if (e.state == EquationState::stiff || e.law == Equation::Law::friction_limit || !wants_to_stiffen(e, wanted))
        continue;
      e.state = EquationState::stiff;
      changed = true;
    }
  }
}

void settle_system(System& system) {
  if (!system.position) find_shared_spins(system);
  steady_links(system);
  Revision revision{.matrix = true};
  bool closed = false;
  for (int round = 0; round < system.rounds; ++round) {
    if (revision.matrix) {
      solve_anew(system);
    } else {
      solve_guess(system);
    }
    revision = revise_guess(system);
    if (steady_links(system)) revision.matrix = true;
    if (!revision.matrix && !revision.loads) return;
    if (!closed && revision.worst_overlap > (system.position ? speed_tolerance : blow_speed)) {
      close_near_gaps(system, revision.worst_overlap);
      closed = true;
    }
  }
  solve_cautiously(system);
}

}  // namespace

bool solve_system(System& system) {
  settle_system(system);
  for (size_t i = 0; i < 3 * system.bodies.size; ++i) {
    if (!(abs(system.change[i]) < absurd_speed)) return false;
  }
  return true;
}

TOPPLE_END
