// States an island's contacts and joints as equations, from the same rows that the iterations use.
#include "direct/system.hpp"
#include "joints/kernel.hpp"
#include "joints/linkage.hpp"
#include "solver/contact.hpp"

TOPPLE_BEGIN

namespace {

/// A rigid equation is this many times as stiff as the island's mass, for each of its bodies...
constexpr Wide rigidity = Wide(200.0);
/// ...but no more than the arithmetic can tell from its own bodies' mass.
constexpr Wide most_rigidity = Wide(TOPPLE_FIXED ? 2e6 : 1e10);
/// What a rigid equation keeps of its last load. With all of it, redundant ones could strain against
/// each other without end.
constexpr Wide memory = Wide(0.9);
constexpr Wide contact_memory = Wide(0.98);
/// m. Smaller overlaps, and joint errors of up to five times as much, are left to the iterations.
constexpr Real position_tolerance = Real(0.0001);

/// A row between two slots, as contacts and joints have them.
struct PairRow {
  Vector<Wide> direction;
  Real arm[2];
  Wide curl[2];
};

class EquationWriter {
public:
  EquationWriter(const Step& step, const IslandView& island, System& system)
      : step_(step), core_(step.core), island_(island), system_(system), position_(system.position) {
    for (const Unknown& body : system.bodies) stiffness_ += body.mass[0];
    stiffness_ *= rigidity * wide(static_cast<int>(system.bodies.size));
  }

  bool is_worth_solving() const {
    return !position_ || worst_error_ > wide(times<Fine>(position_tolerance, step_.hertz));
  }

  void add_contact(const ContactRef& work) {
    Contact<1>& c = core_.contacts[work.contact];
    if (c.point_mass[0] == Unit(0)) return;
    const uint32_t slots[2] = {work.slot[0], work.slot[1]};
    const Pair& pair = core_.pairs[work.pair];
    const int lighter = c.mass_ratios.a > c.mass_ratios.b ? 0 : 1;
    unit_ = wide(core_.bodies[pair.body[lighter]].mass) * wide(lighter == 0 ? c.mass_ratios.a : c.mass_ratios.b);
    const Vector<Wide> normal{wide(c.normal.x), wide(c.normal.y)};
    const Both<1> gaps =
        separations<1>(c, step_.solver_bodies[slots[0]].delta, step_.solver_bodies[slots[1]].delta, c.gap.count == 2);
    const auto first = static_cast<uint32_t>(system_.equations.size);
    for (int i = 0; i < c.gap.count; ++i) {
      const Fine gap = i == 0 ? gaps.first : gaps.second;
      const Fine goal = position_ ? min(-(gap + step_.slop), max_correction_speed)
                                  : -multiple(clamp(gap, Fine(0), step_.widest_gap), step_.substeps);
      add_row(slots, {normal, {c.point[i].arm_a, c.point[i].arm_b}}, wide(goal));
      finish_rigid(&c.impulses.normal[i], wide_zero, unbounded);
      last().slack = -wide(min(goal, Fine(0)));
      if (!position_) soften();
    }
    if (position_) return;
    if (c.friction > Real(0)) {
      add_row(slots, {left_of(normal), {c.tangent.arm_a, c.tangent.arm_b}}, -wide(c.gap.surface_speed));
      finish_grip(&c.impulses.friction, first, c.gap.count, c.friction);
    }
    if (pair.has(Pair::rolling)) {
      const Shape& a = core_.shapes[pair.shape[0]];
      const Shape& b = core_.shapes[pair.shape[1]];
      const Real radius = max(a.radius, b.radius);
      add_row(slots, {{}, {radius, radius}}, wide_zero);
      finish_grip(&c.rolling, first, c.gap.count,
                  max(material_of(core_, a).rolling_resistance, material_of(core_, b).rolling_resistance));
    }
  }

  void add_joint(PreparedJoint<1>& prepared) {
    const Joint& joint = core_.joints[prepared.frames.joint];
    unit_ = wide(joint.unit);
    switch (joint.type) {
      case JointType::prismatic: return add_rig<Slider>(prepared);
      case JointType::wheel: return add_rig<Wheel>(prepared);
      case JointType::distance: return add_rig<Rod>(prepared);
      case JointType::pulley:
      case JointType::gear: return add_linkage(joint, prepared);
      default: return add_rig<Pin>(prepared);
    }
  }

private:
  Equation& begin_equation(Wide goal) {
    Equation& e = system_.equations[system_.equations.size++];
    e = {.terms = {system_.terms.end(), 0}, .excess = -goal, .lower = -unbounded, .upper = unbounded, .unit = unit_};
    mobility_ = wide_zero;
    return e;
  }
  Equation& last() const { return system_.equations[system_.equations.size - 1]; }

  void add_term(uint32_t slot, Term term) {
    if (slot == 0) return;
    Equation& e = last();
    if (island_.members[slot].island == outside) {
      if (position_) return;
      const Twist<1>& v = step_.solver_bodies[slot].velocity;
      e.excess += term.jacobian[0] * wide(v.linear.x) + term.jacobian[1] * wide(v.linear.y) +
                  term.jacobian[2] * wide(v.angular);
      return;
    }
    term.place = island_.members[slot].place;
    const Unknown& body = system_.bodies[term.place];
    for (int k = 0; k < 3; ++k) {
      if (body.mobility[k] == wide_zero) term.jacobian[k] = wide_zero;
      e.excess += term.jacobian[k] * body.base[k];
      mobility_ += term.jacobian[k] * term.jacobian[k] * body.mobility[k];
    }
    system_.terms[system_.terms.size++] = term;
    ++e.terms.size;
  }

  void add_row(const uint32_t* slots, const PairRow& row, Wide goal) {
    begin_equation(goal);
    add_term(slots[0], {{-row.direction.x, -row.direction.y, -wide(row.arm[0])}, -row.curl[0]});
    add_term(slots[1], {{row.direction.x, row.direction.y, wide(row.arm[1])}, row.curl[1]});
  }

  /// False, and the equation does nothing, if none of its bodies can follow it.
  bool weigh(Equation& e) const {
    if (mobility_ * unit_ > Wide(1e-9)) {
      e.mass = Wide(1.0) / mobility_;
      return true;
    }
    e.lower = e.upper = wide_zero;
    e.state = Equation::State::at_upper;
    return false;
  }

  void finish_rigid(Fine* stored, Wide lower, Wide upper) {
    Equation& e = last();
    e.stored = stored;
    if (!weigh(e)) return;
    e.lower = lower;
    e.upper = upper;
    e.stiffness = min(max(stiffness_, e.mass * rigidity), e.mass * most_rigidity);
    const Wide load = wide(*stored) * unit_;
    // The stored load was rounded, perhaps to just inside its bound.
    const Wide reach = load * Wide(1.001);
    e.state = reach <= lower   ? Equation::State::at_lower
              : reach >= upper ? Equation::State::at_upper
                               : Equation::State::stiff;
    if (!position_) {
      e.load = clamp(load, lower, upper);
      e.bias = e.load * memory;
      return;
    }
    const Wide error = (e.excess < wide_zero ? upper > wide_zero : lower < wide_zero) ? abs(e.excess) : wide_zero;
    if (error > wide_zero) e.state = Equation::State::stiff;
    worst_error_ = max(worst_error_, lower < wide_zero ? error * Wide(0.2) : error);
  }

  void follow(Equation::Law law, uint32_t source, int sources, Wide factor) const {
    Equation& e = last();
    e.law = law;
    e.source = source;
    e.sources = static_cast<uint8_t>(sources);
    e.factor = factor;
  }

  void finish_grip(Fine* stored, uint32_t source, int sources, Real factor) {
    Wide friction_limit = wide_zero;
    for (int i = 0; i < sources; ++i) friction_limit += system_.equations[source + i].load * wide(factor);
    finish_rigid(stored, -friction_limit, friction_limit);
    if (last().mass > wide_zero) follow(Equation::Law::friction_limit, source, sources, wide(factor));
    soften();
  }

  /// A bridge that is a little short for its span can close its gaps only by straightening, and would be
  /// lifted in every step and never rest. So gaps are closed firmly enough for the island's weight and no more.
  void relent() const {
    Equation& e = last();
    if (position_) e.stiffness = min(e.stiffness, max(stiffness_ * Wide(0.002), e.mass * Wide(20.0)));
  }

  void soften() const {
    Equation& e = last();
    e.most_stiffness = e.stiffness;
    e.stiffness = stiffness_for(e);
    e.bias = e.load * contact_memory;
  }

  /// The kernel's spring, load = mass x (pull - give x speed before it), in terms of the speed after it.
  void finish_spring(Fine* stored, Fine stiffness, Unit damping, Unit mass) {
    Equation& e = last();
    e.stored = stored;
    if (!weigh(e)) return;
    const Wide scale = wide(mass) * unit_ / max(wide(Unit(1) - damping), Wide(1e-6));
    e.law = Equation::Law::soft;
    e.stiffness = wide(damping) * scale;
    e.bias = wide(stiffness) * scale;
    e.load = wide(*stored) * unit_;
  }

  template <class Form> static PairRow row_of(const Anchors<1>& at, const JacobianRows<1>& rows, int index) {
    const JointRow<1>& row = rows.row[index];
    const Acts acts = Form::acts[index];
    const Direction translation =
        acts == Acts::along ? row.direction
                            : Direction{acts == Acts::along_x ? 1 : Unit(0), acts == Acts::along_y ? 1 : Unit(0)};
    return {{wide(translation.x), wide(translation.y)},
            {row.angular.arm_a, row.angular.arm_b},
            {wide(dot(at.arm[0], translation)), wide(dot(at.arm[1], translation))}};
  }

  template <class Form> void add_rig(PreparedJoint<1>& prepared) {
    const JointTuning<1>& tuning = prepared.tuning;
    const uint32_t slots[2] = {static_cast<uint32_t>(prepared.frames.slot[0]),
                               static_cast<uint32_t>(prepared.frames.slot[1])};
    Twist<1> twist[2];
    gather_twists<1>(step_, prepared.frames, &SolverBody::delta, twist);
    const Anchors<1> at = anchors_of<1>(step_, prepared.frames, tuning, twist);
    gather_last<1>(step_, prepared.frames, twist);
    const JacobianRows<1> rows = Form::describe(step_, at, position_ ? nullptr : twist);
    const auto add = [&](int row, Fine goal) {
      add_row(slots, row_of<Form>(at, rows, row), wide(goal + rows.row[row].drift));
    };
    for (int row = 0; row < 2; ++row) {
      if (!is_rigid<Form>(row)) continue;
      add(row, position_ ? -correction<1>(step_, rows.error[row]) : Fine(0));
      finish_rigid(&prepared.impulses.rigid[row], -unbounded, unbounded);
      if (Form::acts[row] != Acts::around) relent();
    }
    if (tuning.busy == 0) return;

    const auto first = static_cast<uint32_t>(system_.equations.size);
    const SpeedRange<1> range = allowed_speeds<Form, 1>(step_, tuning, rows.coordinate, position_);
    if (!position_ && (tuning.stiffness > Fine(0) || tuning.damping > Unit(0))) {
      add(2, 0);
      finish_spring(&prepared.impulses.spring, spring_speed<Form, 1>(tuning, rows.coordinate), tuning.damping,
                    factor_rig<Form, 1>(rows, true).mass[2]);
    }
    if (!position_ && tuning.max_motor_impulse > Fine(0)) {
      add(Form::motor_row,
          Form::motor_row == 2 ? clamp(tuning.motor_speed, range.least, range.most) : tuning.motor_speed);
      finish_rigid(&prepared.impulses.motor, -wide(tuning.max_motor_impulse) * unit_,
                   wide(tuning.max_motor_impulse) * unit_);
    }
    if (tuning.limited != 0) {
      // Only the stop that it is heading for.
      const Fine speed = position_ ? Fine(0) : row_speed<Form::acts[2], 1>(rows.row[2], twist);
      const bool low = speed < half(range.least) + half(range.most);
      const bool locked = tuning.limited == 2;
      const Fine goal = locked ? clamp(Fine(0), range.least, range.most) : low ? range.least : range.most;
      add(2, goal);
      if (!locked) last().slack = -wide(low ? min(goal, Fine(0)) : max(goal, Fine(0)));
      finish_rigid(&prepared.impulses.limit, low && !locked ? wide_zero : -unbounded,
                   low || locked ? unbounded : wide_zero);
      if (Form::acts[2] != Acts::around) relent();
    }
    if (Form::acts[0] == Acts::nowhere) add_sway(slots, at, rows, first);
  }

  void add_sway(const uint32_t* slots, const Anchors<1>& at, const JacobianRows<1>& rows, uint32_t first) {
    const auto sources = static_cast<int>(system_.equations.size - first);
    const Direction across = left_of(rows.row[2].direction);
    add_row(slots, {{wide(across.x), wide(across.y)}, {cross(at.arm[0], across), cross(at.arm[1], across)}}, wide_zero);
    if (weigh(last()))
      follow(Equation::Law::sway, first, sources, Wide(-1.0) / wide(max(rows.coordinate, Real(0.001))));
  }

  void add_linkage(const Joint& joint, PreparedJoint<1>& prepared) {
    const Linkage linkage = describe_linkage(step_, prepared);
    const Wide goal = wide(linkage_goal(step_, joint, linkage, position_));
    begin_equation(goal);
    for (int i = 0; i < linkage.count; ++i) {
      const RowTerm& term = linkage.terms[i];
      add_term(core_.activity[term.body].slot, {{wide(term.linear.x), wide(term.linear.y), wide(term.angular)}});
    }
    if (joint.type == JointType::pulley) last().slack = max(-goal, wide_zero);
    finish_rigid(&prepared.impulses.limit, joint.type == JointType::pulley ? wide_zero : -unbounded, unbounded);
  }

  const Step& step_;
  const Core& core_;
  const IslandView& island_;
  System& system_;
  bool position_;
  Wide stiffness_ = wide_zero;
  Wide worst_error_ = wide_zero;
  Wide unit_ = wide_zero;      ///< Of the constraint in hand.
  Wide mobility_ = wide_zero;  ///< Of the equation in hand.
};

}  // namespace

bool state_equations(const Step& step, const IslandView& island, System& system) {
  EquationWriter writer(step, island, system);
  const Span<PreparedJoint<1>> prepared_joints = lone_joints(step.core.joint_scratch, JointScratch::direct_group);
  for (const uint32_t joint : island.joints) writer.add_joint(prepared_joints[joint]);
  for (const ContactRef& work : island.contacts) writer.add_contact(work);
  return writer.is_worth_solving();
}

TOPPLE_END
