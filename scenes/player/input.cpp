// What the user's hand and keys do to a world.
#include "scenes/player/tables.hpp"

namespace topple::player {
inline namespace TOPPLE_NUMBER {
namespace {

/// Gives the joint this motor, and returns the one that it had.
Motor swap_motor(World& world, JointId joint, const Motor& motor) {
  JointOptions options = *world.options(joint);
  const Motor old = options.motor;
  options.motor = motor;
  world.set_options(joint, options);
  return old;
}

}  // namespace

Error Player::grab(BodyId body, Vec2 point, Real strength) {
  if (tables_ == nullptr) return Error::full;
  if (!(strength >= Real(1))) return Error::invalid_value;
  const Result<BodyState> state = world_->state(body);
  if (!state) return state.error;
  if (state->type != BodyType::dynamic) return Error::wrong_type;

  JointDef def = joint_at({}, body, point);
  def.options.spring = {true, 5, Real(0.7)};
  def.options.user_data = UINT32_MAX;
  const Real mass = world_->mass(body)->mass;
  if (mass < unlimited / strength) def.options.max_force = mass * strength;
  const Result<JointId> made = world_->create_mouse(def);
  if (!made) return made.error;
  release();
  tables_->held = *made;
  return Error::none;
}

Error Player::drag_to(Vec2 point) {
  Result<JointOptions> options = world_->options(held());
  if (!options) return options.error;
  options.value.target = point;
  return world_->set_options(held(), *options);
}

void Player::release() {
  if (!held()) return;
  world_->destroy(tables_->held);
  tables_->held = {};
}

JointId Player::held() const { return tables_ != nullptr ? tables_->held : JointId{}; }

uint32_t Player::keys() const { return tables_ != nullptr ? tables_->keys : 0; }

bool Player::has_controls() const { return tables_ != nullptr && tables_->control_count + tables_->walker_count > 0; }

void Player::set_keys(uint32_t keys) {
  if (tables_ == nullptr || keys == tables_->keys) return;
  // Several keys may drive one joint, so their motors are taken off in the reverse of the order they went on.
  const Span<KeyControl> controls = tables_->controls();
  for (size_t i = controls.size; i-- > 0;) {
    const KeyControl& control = controls[i];
    if (control.joint && (control.key & tables_->keys) != 0) swap_motor(*world_, control.joint, control.replaced);
  }
  for (KeyControl& control : controls) {
    if (control.joint && (control.key & keys) != 0)
      control.replaced = swap_motor(*world_, control.joint, control.motor);
  }
  tables_->keys = keys;
}

void Player::apply_controls() {
  for (const KeyControl& control : tables_->controls()) {
    if (!control.body || (control.key & tables_->keys) == 0) continue;
    const Pose turned{{}, world_->state(control.body)->angle};
    world_->apply_force(control.body, to_world(turned, control.force));
    world_->apply_torque(control.body, control.torque);
  }
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::player
