// Mouse, motor and friction joints: a spring or a speed on a point and on the angle, with a bounded force.
#include "joints/kernel.hpp"

TOPPLE_BEGIN

namespace {

/// Solves (give K + (1 - give) I) x = wish. The spring is then equally stiff in all directions, wherever
/// the body is held.
Vector<Fine> softened_impulse(const Rig<1>& rig, Unit give, Vector<Fine> wish) {
  const auto response = [&](int to, int from) {
    return angular_response<1>(rig.row[to].levers, rig.row[from].levers) * give;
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

void solve_drive(const Step& step, JointPlan<1>& plan, const Rig<1>& rig, Direction heading, Twist<1>* twist) {
  const Joint& joint = step.core.joints[plan.stance.joint];
  const JointTuning<1>& tuning = plan.tuning;
  JointLoad<1>& load = plan.load;

  const Fine lack = tuning.motor_speed - row_speed<Acts::around, 1>(rig.row[2], twist);
  // A little drag on the spin lets a body settle under the cursor instead of swinging on.
  const Fine torque = joint.type == JointType::mouse
                          ? (load.motor + lack) * multiple(min(step.substep_time, Unit(0.05)), 8)
                          : spring_pull<Pin, 1>(tuning, rig.coordinate) + (load.motor + lack) * tuning.give;
  load.motor = clamp(torque, -tuning.motor_load, tuning.motor_load);
  exert<1>(plan, wrench_of<Pin, 1>(rig, load, true), twist);

  Vector<Fine> goal{0, 0};
  if (joint.type == JointType::motor) goal = rotate(nearest<Fine>(point(joint.options.target_velocity)), heading);
  const auto wish = [&](int row, Fine speed) {
    const Real stretch = clamp(rig.error[row], -tuning.most_stretch, tuning.most_stretch);
    return capped_load<1>(speed * tuning.give - tuning.pull * stretch) - load.rigid[row] * (Unit(1) - tuning.give);
  };
  const Vector<Fine> change = softened_impulse(rig, tuning.give,
                                               {wish(0, goal.x - row_speed<Acts::along_x, 1>(rig.row[0], twist)),
                                                wish(1, goal.y - row_speed<Acts::along_y, 1>(rig.row[1], twist))});
  const Vector<Fine> force = within_circle(Vector<Fine>{load.rigid[0], load.rigid[1]} + change, tuning.drive_load);
  load.rigid[0] = force.x;
  load.rigid[1] = force.y;
  exert<1>(plan, wrench_of<Pin, 1>(rig, load, true), twist);
  if (is_last_iteration(step)) add_to_mean<1>(step, load, force, load.motor);
}

void run_drive(Step& step, JointPlan<1>& plan, JointPass pass) {
  if (pass == JointPass::position) return;
  if (pass == JointPass::load) {
    const Joint& joint = step.core.joints[plan.stance.joint];
    if (joint.type != JointType::motor) return;
    plan.stance.arm[0] = plan.stance.arm[0] + rotate(point(joint.options.target), plan.stance.axis);
    return;
  }
  Twist<1> twist[2];
  gather_twists<1>(step, plan.stance, &Motion::travel, twist);
  Anchors<1> at = anchors_of<1>(step, plan.stance, plan.tuning, twist);
  // Both bodies take the force at the same point, or it would add a torque.
  at.arm[0] = at.arm[0] + at.gap;
  const Rig<1> rig = Pin::describe<1>(step, at, nullptr);
  gather_twists<1>(step, plan.stance, &Motion::velocity, twist);
  exert<1>(plan, wrench_of<Pin, 1>(rig, plan.load, true), twist);
  if (pass == JointPass::velocity) solve_drive(step, plan, rig, at.axis, twist);
  scatter_twists<1>(step, plan, &Motion::velocity, twist);
}

}  // namespace

const JointKind drive_kind{run_drive};

TOPPLE_END
