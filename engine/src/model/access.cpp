#include "model/access.hpp"

#include "model/step.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

template <class T> TOPPLE_INLINE void store(Body& /*body*/, T& field, T value) { field = value; }
TOPPLE_INLINE void store(Body& body, Body::Flag flag, bool on) { body.set(flag, on); }
TOPPLE_INLINE void store(Body& body, Body::OppositeFlag opposite, bool on) { body.set(opposite.flag, !on); }
template <class T> TOPPLE_INLINE T stored(const Body& /*body*/, T field) { return field; }
TOPPLE_INLINE bool stored(const Body& body, Body::Flag flag) { return body.has(flag); }
TOPPLE_INLINE bool stored(const Body& body, Body::OppositeFlag opposite) { return !body.has(opposite.flag); }

}  // namespace

bool is_valid(const Pose& pose) { return within(pose.position, max_coordinate) && is_valid(pose.angle); }

bool is_valid(const Aabb& box) {
  return is_valid(box.lower) && is_valid(box.upper) && box.lower.x <= box.upper.x && box.lower.y <= box.upper.y;
}

TOPPLE_RARE bool is_valid(const Settings& settings) {
  const auto counts = [](int count, int least, int most) { return count >= least && count <= most; };
  // For the settings of version 2, calls take more than files do. Later ones have their table's range, or 0.
#define TOPPLE_FIELD(name, ...)                                                                                   \
  if constexpr (TOPPLE_FIELD_INFO(name, __VA_ARGS__).since > 2 && (TOPPLE_SLEEP || TOPPLE_UNITS)) {               \
    if (!(settings.name == decltype(settings.name){}) && !TOPPLE_FITS(settings, name, __VA_ARGS__)) return false; \
  }
  TOPPLE_SETTINGS_FIELDS(TOPPLE_FIELD)
#undef TOPPLE_FIELD
  return within(settings.gravity, max_coordinate) && in_range(settings.hertz, 1, 10000) &&
         counts(settings.substeps, 1, 64) && counts(settings.max_substeps, 0, 255) &&
         counts(settings.velocity_iterations, 1, 256) && counts(settings.position_iterations, 0, 256) &&
         is_amount(settings.linear_damping) && is_amount(settings.angular_damping) &&
         is_amount(settings.restitution_threshold) && is_amount(settings.hit_threshold) &&
         in_range(settings.max_speed, min_length, max_velocity);
}

bool is_valid(const BodyOptions& options) {
#define TOPPLE_FIELD(name, ...) &&TOPPLE_FITS(options, name, __VA_ARGS__)
  return true TOPPLE_BODY_OPTIONS_FIELDS(TOPPLE_FIELD);
#undef TOPPLE_FIELD
}

BodyOptions options_of(const Body& body) {
#define TOPPLE_FIELD(name, ...) .name = stored(body, body.name),
  return {TOPPLE_BODY_OPTIONS_FIELDS(TOPPLE_FIELD)};
#undef TOPPLE_FIELD
}

void store_options(Body& body, const BodyOptions& options) {
#define TOPPLE_FIELD(name, ...) store(body, body.name, options.name);
  TOPPLE_BODY_OPTIONS_FIELDS(TOPPLE_FIELD)
#undef TOPPLE_FIELD
  body.set(Body::tuned, TOPPLE_TUNING && is_tuned(options));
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
  BodyState state{.position = vec2(body.frame.origin),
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
  to_units(&core, state);
  return state;
}

TOPPLE_END
