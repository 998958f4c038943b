#include "model/access.hpp"

#include "model/step.hpp"

TOPPLE_BEGIN

bool is_valid(const Pose& pose) { return within(pose.position, max_coordinate) && is_valid(pose.angle); }

bool is_valid(const Aabb& box) {
  return is_valid(box.lower) && is_valid(box.upper) && box.lower.x <= box.upper.x && box.lower.y <= box.upper.y;
}

bool is_valid(const Settings& settings) {
  const auto counts = [](int count, int least, int most) { return count >= least && count <= most; };
  return within(settings.gravity, max_coordinate) && in_range(settings.hertz, 1, 10000) &&
         counts(settings.substeps, 1, 64) && counts(settings.max_substeps, 0, 255) &&
         counts(settings.velocity_iterations, 1, 256) && counts(settings.position_iterations, 0, 256) &&
         is_amount(settings.linear_damping) && is_amount(settings.angular_damping) &&
         is_amount(settings.restitution_threshold) && is_amount(settings.hit_threshold) &&
         in_range(settings.max_speed, min_length, max_velocity);
}

Body* find_body(const Core* core, BodyId body) {
  if (core == nullptr || body.index >= core->bodies.size) return nullptr;
  Body& found = core->bodies[body.index];
  return found.has(Body::alive) && found.generation == body.generation ? &found : nullptr;
}

Shape* find_shape(const Core* core, ShapeId shape) {
  if (core == nullptr || shape.index >= core->shapes.size) return nullptr;
  Shape& found = core->shapes[shape.index];
  return found.has(Shape::alive) && found.owner == shape.index && found.generation == shape.generation ? &found
                                                                                                       : nullptr;
}

Error check_change(const Core* core, BodyId body) {
  return find_body(core, body) == nullptr ? Error::stale_handle : core->locked ? Error::locked : Error::none;
}

Error check_change(const Core* core, ShapeId shape) {
  return find_shape(core, shape) == nullptr ? Error::stale_handle : core->locked ? Error::locked : Error::none;
}

BodyState body_state(const Core& core, Index index) {
  constexpr Real per_second = Real(1 / to_double(time_to_sleep));
  const Body& body = core.bodies[index];
  const bool extra = body.is_dynamic() && body.effort.level != 0 && body.effort.substeps > core.settings.substeps;
  const bool awake = core.activity[index].slot != 0;
  return {.position = vec2(body.frame.origin),
          .angle = nearest<Real>(body.angle),
          .rotation = vec2(body.frame.rotation),
          .center = vec2(body.center),
          .velocity = vec2(body.velocity),
          .angular_velocity = nearest<Real>(body.spin),
          .sleep_progress = awake ? min(body.still_time, time_to_sleep) * per_second : Real(1),
          .type = body.type,
          .awake = awake,
          .enabled = body.has(Body::enabled),
          .direct = extra,
          .user_data = body.user_data,
          .substeps = body.is_dynamic() ? body.effort.substeps : 0,
          .effort_reason = extra ? body.effort.reason : EffortReason::none};
}

TOPPLE_END
