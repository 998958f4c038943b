// Repeating a change on another object: for editing many bodies at once, and for keeping what was tuned in a run.
#include "model/edits.hpp"
#include "scenes/model/options.hpp"

namespace testbed {
namespace {

template <class Object, class... Fields>
void carry_fields(Object& target, const Object& before, const Object& after, Fields Object::*... fields) {
  const auto carry = [&](auto field) {
    if (before.*field != after.*field) target.*field = after.*field;
  };
  (carry(fields), ...);
}

}  // namespace

void carry_changes(scenes::WorldSettings& target, const scenes::WorldSettings& before,
                   const scenes::WorldSettings& after) {
  for (const scenes::WorldKey& key : scenes::world_keys()) {
    const std::optional<scenes::WorldValue> value = stated_value(key, after);
    if (value != stated_value(key, before)) value ? key.set(target, *value) : key.reset(target);
  }
}

void carry_changes(scenes::Shape& target, const scenes::Shape& before, const scenes::Shape& after) {
  using S = scenes::Shape;
  carry_fields(target, before, after, &S::radius, &S::center, &S::size, &S::angle, &S::points, &S::loop, &S::one_sided,
               &S::surfaces);
  // Only the bits that changed are carried, so categories and masks wait for the loop below.
  const uint32_t category = target.category, mask = target.mask;
  scenes::each_shape_option(
      [&](const topple::FieldInfo&, auto member) { carry_fields(target, before, after, member); });
  target.category = category;
  target.mask = mask;
  for (const auto bits : {&S::category, &S::mask}) {
    const uint32_t changed = before.*bits ^ after.*bits;
    target.*bits = (target.*bits & ~changed) | (after.*bits & changed);
  }
}

void carry_changes(scenes::Body& target, const scenes::Body& before, const scenes::Body& after) {
  using B = scenes::Body;
  carry_fields(target, before, after, &B::type, &B::awake, &B::enabled, &B::mass, &B::color);
  scenes::each_body_option([&](const topple::FieldInfo&, auto member) { carry_fields(target, before, after, member); });
}

void carry_changes(scenes::Joint& target, const scenes::Joint& before, const scenes::Joint& after) {
  using J = scenes::Joint;
  carry_fields(target, before, after, &J::limit, &J::motor, &J::spring, &J::rest, &J::target, &J::target_angle,
               &J::target_velocity, &J::target_angular_velocity, &J::max_force, &J::max_torque, &J::break_force,
               &J::break_torque, &J::collide, &J::linear_spring);
}

}  // namespace testbed
