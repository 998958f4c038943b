// Mouse, motor and friction joints, and soft welds: a spring or a speed on a point and on the angle, with a bounded
// force.
#include "joints/kernel.hpp"
#include "joints/strength.hpp"

TOPPLE_BEGIN

namespace {

/// Solves (damping K + (1 - damping) I) x = wish. The spring is then equally stiff in all directions, wherever
/// the body is held.
Vector<Fine> softened_impulse(const JacobianRows<1>& rows, Unit damping, Vector<Fine> wish) {
  const auto response = [&](int to, int from) {
    return angular_response<1>(rows.row[to].angular, rows.row[from].angular) * damping;
  };
  const Unit first_mass = exact_inverse<1>(Real(1) + response(0, 0));
  const Real coupling = response(1, 0);
  const Fine l10 = times<Fine>(coupling, first_mass);
  const Fine second = (wish.y - wish.x * l10) * exact_inverse<1>(Real(1) + response(1, 1) - coupling * l10);
  return {wish.x * first_mass - second * l10, second};
}

Vector<Fine> within_circle(Vector<Fine> impulse, Fine radius) {
  if (half(abs(impulse.x)) + half(abs(impulse.y)) < half(radius)) return impulse;
  const Vector<Scaled> wide = scaled(impulse);
  const Scaled size = root(dot(wide, wide));
  return size <= scaled(radius) ? impulse : nearest<Fine>(wide * (scaled(radius) / size));
}

void solve_drive(const Step& step, PreparedJoint<1>& prepared, const JacobianRows<1>& rows, Direction heading,
                 Twist<1>* twist) {
  const Joint& joint = step.core.joints[prepared.frames.joint];
  const JointTuning<1>& tuning = prepared.tuning;
  JointImpulses<1>& impulses = prepared.impulses;

  const Fine lack = tuning.motor_speed - row_speed<Acts::around, 1>(rows.row[2], twist);
  // A little drag on the spin lets a body settle under the cursor instead of swinging on.
  const Fine torque = joint.type == JointType::mouse
                          ? (impulses.motor + lack) * multiple(min(step.substep_time, Unit(0.05)), 8)
                          : spring_speed<Pin, 1>(tuning, rows.coordinate) + (impulses.motor + lack) * tuning.damping;
  impulses.motor = clamp(torque, -tuning.max_motor_impulse, tuning.max_motor_impulse);
  replace_wrench<1>(prepared, wrench_of<Pin, 1>(rows, impulses, true), twist);

  Vector<Fine> goal{0, 0};
  if (joint.type == JointType::motor) goal = rotate(nearest<Fine>(point(joint.options.target_velocity)), heading);
  const LinearSpringTuning spring = joint.type == JointType::weld
                                        ? joint.linear_spring
                                        : LinearSpringTuning{tuning.most_stretch, tuning.stiffness, tuning.damping};
  const auto wish = [&](int row, Fine speed) {
    const Real stretch = clamp(rows.error[row], -spring.most_stretch, spring.most_stretch);
    return capped_impulse<1>(speed * spring.damping - spring.stiffness * stretch) -
           impulses.rigid[row] * (Unit(1) - spring.damping);
  };
  const Vector<Fine> change = softened_impulse(rows, spring.damping,
                                               {wish(0, goal.x - row_speed<Acts::along_x, 1>(rows.row[0], twist)),
                                                wish(1, goal.y - row_speed<Acts::along_y, 1>(rows.row[1], twist))});
  const Vector<Fine> force =
      within_circle(Vector<Fine>{impulses.rigid[0], impulses.rigid[1]} + change, tuning.max_linear_impulse);
  impulses.rigid[0] = force.x;
  impulses.rigid[1] = force.y;
  replace_wrench<1>(prepared, wrench_of<Pin, 1>(rows, impulses, true), twist);
  if (!step.last_iteration) return;
  const Real part = pass_on<1>(step, prepared, force, impulses.motor);
  if (part == Real(1)) return;
  scale_rows<1>(impulses, part);
  replace_wrench<1>(prepared, wrench_of<Pin, 1>(rows, impulses, true), twist);
}

uint32_t run_drive(const Step& step, PreparedJoint<1>& prepared, Pass pass) {
  if (pass != Pass::warm_start && pass != Pass::velocity) return 0;
  Twist<1> twist[2];
  gather_deltas<1>(step, prepared, twist);
  Anchors<1> at = anchors_of<1>(step, prepared, twist);
  // Both bodies take the force at the same point, or it would add a torque.
  at.arm[0] = at.arm[0] + at.gap;
  const JacobianRows<1> rows = Pin::describe<1>(step, at, nullptr);
  gather_twists<1>(step, prepared, &SolverBody::velocity, twist);
  replace_wrench<1>(prepared, wrench_of<Pin, 1>(rows, prepared.impulses, true), twist);
  if (pass == Pass::velocity) solve_drive(step, prepared, rows, at.axis, twist);
  scatter_twists<1>(step, prepared, &SolverBody::velocity, twist);
  return 0;
}

}  // namespace

const JointKind drive_kind{run_drive};

TOPPLE_END
