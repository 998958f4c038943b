// The invariants of the header and of bodies, and the tools of the other checks.
#include "state/check.hpp"

#include "math/angle.hpp"
#include "model/access.hpp"
#include "model/units.hpp"
#include "state/joint_fields.hpp"

TOPPLE_BEGIN

namespace {

bool is_sound_amount(Scaled value) { return is_sound(value) && !(value < Scaled(0)); }

const char* check_body(const Core& core, Index index) {
  const Body& body = core.bodies[index];
  if (body.effort.reason > EffortReason::sway) return "a body has no known reason for its effort";
  if (body.type > BodyType::dynamic || body.generation == 0) return "a body has no known type or generation";
  if (!are_numbers(&body, sizeof(Placement<1>)) || !are_numbers(&body.velocity, sizeof body.velocity) ||
      !are_numbers(&body.spin, sizeof body.spin) || !are_numbers(&body.carry, sizeof body.carry) ||
      !are_numbers(&body.push, sizeof body.push) || !is_valid(body.angular_push) || !is_valid(options_of(body)) ||
      !is_amount(body.still_time) || !is_valid(vec2(body.local_center))) {
    return "a body holds something that is no number";
  }
  if (!is_direction(body.frame.rotation) || !(body.angle > -full_turn && body.angle < full_turn)) {
    return "a body's rotation is out of range";
  }
  if (!is_sound_amount(body.mass) || body.mass == Scaled(0) || !is_sound_amount(body.inertia)) {
    return "a body's mass is out of range";
  }
  if (!(body.inverse_gyradius >= Fine(0) && body.inverse_gyradius <= Fine(2001)) || !is_amount(body.core_radius)) {
    return "a body's measures are out of range";
  }
  const Index slot = core.activity[index].slot;
  if (slot == 0) return nullptr;
  if (slot > core.awake.size || core.awake[slot - 1U] != index) return "a body is not where the awake list has it";
  return body.has(Body::enabled) && body.type != BodyType::static_body ? nullptr : "a static or disabled body is awake";
}

}  // namespace

bool is_whole_list(const FreeList& list, uint32_t size, Callback<uint32_t(Index)> next) {
  uint32_t left = list.count;
  if (left > size) return false;
  for (uint32_t at = list.first; at != none; at = next(static_cast<Index>(at))) {
    if (at >= size || left-- == 0) return false;
  }
  return left == 0;
}

bool balances(uint32_t size, Callback<void(const Booking&)> book_all) {
  constexpr uint32_t window = TOPPLE_COMPACT ? 256 : 4096;
  for (uint32_t first = 0; first < size; first += window) {
    uint32_t accounts[window] = {};
    book_all([&](uint32_t slot, int32_t amount) {
      if (slot - first < window) accounts[slot - first] += static_cast<uint32_t>(amount);
    });
    for (const uint32_t account : accounts) {
      if (account != 0) return false;
    }
  }
  return true;
}

bool are_numbers([[maybe_unused]] const void* first, [[maybe_unused]] size_t bytes) {
#if !TOPPLE_FIXED
  for (size_t i = 0; i < bytes; i += sizeof(uint32_t)) {
    uint32_t bits;
    copy_bytes(&bits, static_cast<const uint8_t*>(first) + i, sizeof bits);
    if ((bits >> 23 & 0xff) == 0xff) return false;
  }
#endif
  return true;
}

bool is_sound(Scaled value) {
#if TOPPLE_FIXED
  if (value.mantissa == 0) return value.exponent == 0;
  const auto bits = static_cast<uint32_t>(value.mantissa);
  return (value.mantissa < 0 ? 0U - bits : bits) >> 29 == 1 && value.exponent > -1000 && value.exponent < 1000;
#else
  return value > -3e38F && value < 3e38F;
#endif
}

bool is_direction(Direction direction) {
  const Point wide = as<Real>(direction);
  return in_range(dot(wide, wide), Real(0.99), Real(1.01));
}

const char* check_bodies(const Core& core) {
  if (core.activity.size != core.bodies.size) return "bodies and their activities differ in number";
  uint32_t dead = 0, awake = 0;
  for (Index index = 0; index < core.bodies.size; ++index) {
    awake += core.activity[index].slot != 0 ? 1 : 0;
    if (!core.bodies[index].has(Body::alive)) {
      if (core.bodies[index].flags != 0 || core.activity[index].slot != 0) return "a destroyed body still takes part";
      ++dead;
    } else if (const char* fault = check_body(core, index)) {
      return fault;
    }
  }
  const auto next = [&](Index at) { return is_live_body(core, at) ? core.bodies.size : core.bodies[at].first_shape; };
  if (dead != core.free_bodies.count || !is_whole_list(core.free_bodies, core.bodies.size, next)) {
    return "the list of free bodies is broken";
  }
  if (awake != core.awake.size) return "the awake list has too many bodies";
  if (core.just_slept.size > core.bodies.size) return "too many bodies just fell asleep";
  for (const Index body : core.just_slept) {
    if (body >= core.bodies.size) return "a body that just fell asleep has no slot";
  }
  return nullptr;
}

const char* check_state(const Core& core) {
  if (!is_valid(core.settings) || units_of(core) == Real(0) || !in_range(core.last_hertz, 0, 20000)) {
    return "the settings are out of range";
  }
  if (core.delivered_events > core.events.size) return "more events were delivered than exist";
  for (const Event& event : core.events) {
    if (event.type > EventType::joint_break) return "an event has no known type";
  }
  using Check = const char* (*)(const Core&);
  static constexpr Check checks[] = {check_bodies, check_shapes, check_proxies, check_pairs, check_joints};
  for (const Check check : checks) {
    if (const char* fault = check(core)) return fault;
  }
  return nullptr;
}

TOPPLE_END

TOPPLE_API_BEGIN

const char* World::check() const {
  if (core_ == nullptr) return describe(error_);
  const Core& core = *core_;
  if (min(core.awake.capacity, core.just_slept.capacity) < core.bodies.size ||
      min(min(core.proxies.capacity, core.fresh_shapes.capacity), core.nodes.capacity / 2) < core.shapes.size) {
    return "a pool lacks the room that it must always have";
  }
  return check_state(core);
}

TOPPLE_API_END
