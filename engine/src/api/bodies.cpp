// The life of a body: making, changing and destroying it.
#include "api/forces.hpp"
#include "api/mass.hpp"
#include "graph/proxies.hpp"
#include "graph/sleep.hpp"
#include "joints/interface.hpp"
#include "math/angle.hpp"
#include "model/access.hpp"
#include "model/memory.hpp"
#include "model/parts.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

void store_pose(Body& body, const Pose& pose) {
  body.angle = snapped(reduced(pose.angle));
  body.frame = {point(pose.position), rotation_of(body.angle)};
  body.center = body.frame.origin + rotate(body.local_center, body.frame.rotation);
  body.carry = {};
  body.turn_margin = -1;
}

void wake_joined(Core& core, Index body) {
  each_joint_of(core, body, [&core](Index, Index other) {
    if (other != none) wake(core, other);
  });
}

/// Takes a body out of the simulation, and wakes all that leant or hung on it.
void withdraw(Core& core, Index index) {
  Body& body = core.bodies[index];
  if (!body.has(Body::enabled)) return;
  wake_joined(core, index);
  expel_shapes(core, index);
  if (core.activity[index].slot != 0) unlist_awake(core, index);
  body.set(Body::enabled | Body::pushed, false);
  body.push = {};
  body.angular_push = 0;
  ++core.revision;
}

void enter(Core& core, Index index) {
  Body& body = core.bodies[index];
  body.set(Body::enabled, true);
  body.still_time = 0;
  body.turn_margin = -1;
  if (body.type != BodyType::static_body) list_awake(core, index);
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) admit_shape(core, at);
  wake_joined(core, index);
  ++core.revision;
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Result<BodyId> World::create_body(const BodyDef& given) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  const InMetres metric(core_, given);
  const BodyDef& def = *metric;
  const Pose pose{def.position, def.angle};
  if (def.type > BodyType::dynamic || !is_valid(pose) || !is_valid(def.velocity) || !is_valid(def.angular_velocity) ||
      (TOPPLE_TUNING && !is_valid(def.options))) {
    return Error::invalid_value;
  }
  if (!is_linked(def.options)) return Error::not_linked;
  Index index = core.free_bodies.first;
  uint32_t generation = 0;
  if (index != none) {
    core.free_bodies = {core.bodies[index].first_shape, static_cast<Index>(core.free_bodies.count - 1)};
    generation = core.bodies[index].generation;
  } else {
    if (!reserve_bodies(core, core.bodies.size + 1)) return Error::full;
    index = static_cast<Index>(core.bodies.size++);
    ++core.activity.size;
  }
  core.activity[index] = {};
  core.scratch.assembly[index] = index;
  Body& body = core.bodies[index] = {};
  body.generation = next_generation(generation);
  body.flags = def.enabled ? Body::alive | Body::enabled : Body::alive;
  body.type = def.type;
  body.first_shape = body.first_pair = body.first_joint = none;
  store_options(body, def.options);
  store_pose(body, pose);
  measure_body(core, index);
  if (def.type != BodyType::static_body && (def.awake || !def.options.can_sleep || !allows_sleep(core))) {
    store_velocity(body, scaled(point(def.velocity)), scaled(def.angular_velocity));
    if (def.enabled) list_awake(core, index);
  }
  return body_id(core, index);
}

Error World::destroy(BodyId id) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  Core& core = *core_;
  const auto index = static_cast<Index>(id.index);
  Body& body = core.bodies[index];
  withdraw(core, index);
  if (body.first_joint != none) destroy_joints_of(core, index);
  free_shapes_of(core, index);
  body.flags = 0;
  body.first_shape = core.free_bodies.first;
  core.free_bodies = {index, static_cast<Index>(core.free_bodies.count + 1)};
  return Error::none;
}

bool World::exists(BodyId body) const { return find_body(core_, body) != nullptr; }

Result<BodyState> World::state(BodyId body) const {
  if (!exists(body)) return Error::stale_handle;
  return body_state(*core_, static_cast<Index>(body.index));
}

Result<BodyOptions> World::options(BodyId id) const {
  const Body* body = find_body(core_, id);
  if (body == nullptr) return Error::stale_handle;
  return in_units(core_, options_of(*body));
}

Error World::set_options(BodyId id, const BodyOptions& given) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  const InMetres metric(core_, given);
  const BodyOptions& options = *metric;
  if (!is_valid(options)) return Error::invalid_value;
  if (!is_linked(options)) return Error::not_linked;
  const auto index = static_cast<Index>(id.index);
  Body& body = core_->bodies[index];
  store_options(body, options);
  store_velocity(body, scaled(body.velocity), scaled(body.spin));
  measure_body(*core_, index);
  wake(*core_, index);
  announce_mass(*core_, index);
  return Error::none;
}

Error World::set_type(BodyId id, BodyType type) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  if (type > BodyType::dynamic) return Error::invalid_value;
  const auto index = static_cast<Index>(id.index);
  Body& body = core_->bodies[index];
  if (type == body.type) return Error::none;
  const bool enabled = body.has(Body::enabled);
  withdraw(*core_, index);
  body.type = type;
  body.effort = {};
  if (type == BodyType::static_body) store_velocity(body, {}, Scaled(0));
  measure_body(*core_, index);
  if (enabled) enter(*core_, index);
  if (body.first_joint != none) review_joints(*core_, index);
  return Error::none;
}

Error World::set_enabled(BodyId id, bool enabled) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  const auto index = static_cast<Index>(id.index);
  if (enabled == core_->bodies[index].has(Body::enabled)) return Error::none;
  (enabled ? enter : withdraw)(*core_, index);
  if (core_->bodies[index].first_joint != none) review_joints(*core_, index);
  return Error::none;
}

Error World::set_awake(BodyId id, bool awake) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  const auto index = static_cast<Index>(id.index);
  if (awake) {
    wake(*core_, index);
  } else if (!TOPPLE_SLEEP) {
    return Error::not_linked;
  } else if (core_->activity[index].slot != 0) {
    put_to_sleep(*core_, index);
  }
  return Error::none;
}

Error World::set_pose(BodyId id, const Pose& given) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  const InMetres pose(core_, given);
  if (!is_valid(*pose)) return Error::invalid_value;
  Core& core = *core_;
  const auto index = static_cast<Index>(id.index);
  Body& body = core.bodies[index];
  store_pose(body, *pose);
  ++core.revision;
  if (body.has(Body::enabled)) {
    wake(core, index);
    wake_joined(core, index);
    relocate_shapes(core, index);
  }
  if (body.first_joint != none) review_joints(core, index);
  return Error::none;
}

TOPPLE_API_END
