#include "scenes/packing/writer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "topple/number.hpp"

namespace topple::scenes {
namespace {

constexpr double fixed_one = 65536;
constexpr double largest_fixed = INT32_MAX / fixed_one;
constexpr size_t most_notes = 20;

std::string stating(const char* what, double value) { return what + (" is " + to_text(value)); }

/// Scaling by a power of two keeps the direction exactly, and brings any length within range.
Vec near_unit(Vec value) {
  const double longest = std::max(std::abs(value.x), std::abs(value.y));
  if (!std::isfinite(longest) || longest == 0 || (longest >= 0.0625 && longest < 1024)) return value;
  const int exponent = std::ilogb(longest);
  return {std::scalbn(value.x, -exponent), std::scalbn(value.y, -exponent)};
}

}  // namespace

void Writer::refuse(const std::string& cause) const { throw InputError("", place, cause); }

void Writer::word(uint32_t value) {
  for (int shift = 0; shift < 32; shift += 8) byte(value >> shift);
}

void Writer::count(size_t value) {
  for (; value >= 0x80; value >>= 7) byte(static_cast<uint32_t>(value | 0x80));
  byte(static_cast<uint32_t>(value));
}

void Writer::flags(std::initializer_list<bool> each) {
  uint32_t all = 0;
  int shift = 0;
  for (const bool flag : each) all |= static_cast<uint32_t>(flag) << shift++;
  byte(all);
}

double Writer::largest() const { return fixed_point_ ? largest_fixed : to_double(unlimited); }

uint32_t Writer::bits(double value, const char* what) const {
  if (!std::isfinite(value)) refuse(std::string(what) + " is not a finite number");
  if (std::abs(value) > largest()) {
    refuse(stating(what, value) +
           (fixed_point_ ? ", beyond fixed point's range of 32767" : ", beyond the range of 1e18"));
  }
  if (fixed_point_) return static_cast<uint32_t>(std::llround(value * fixed_one));
  // The N64 traps on denormals, and a file does not tell -0 from 0.
  const auto single = static_cast<float>(value);
  return std::isnormal(single) ? std::bit_cast<uint32_t>(single) : 0;
}

uint32_t Writer::amount(double value, const char* what) const {
  if (value < 0) refuse(stating(what, value) + ", but may not be negative");
  return bits(value, what);
}

uint32_t Writer::fine_amount(double value, const char* what) const {
  const uint32_t result = amount(value, what);
  if (fixed_point_ && result == 0 && value > 0)
    refuse(stating(what, value) + ", below fixed point's grain of 0.000015");
  return result;
}

double Writer::clamped(double value, double largest, const char* what) {
  if (!(std::abs(value) > largest)) return value;
  if (fixed_point_ && notes.size() < most_notes) {
    const std::string note = place + ": " + stating(what, value) + ", which fixed point clamps to " +
                             (largest == largest_fixed ? "its largest number, taken as no limit" : to_text(largest));
    if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
  } else if (notes.size() == most_notes) {
    notes.emplace_back("more limits were clamped in the same way");
  }
  return std::copysign(largest, value);
}

uint32_t Writer::ceiling(std::optional<double> value, const char* what) {
  if (value && *value < 0) return amount(*value, what);
  return bits(clamped(value.value_or(largest()), largest(), what), what);
}

void Writer::vector(Vec value, const char* what) {
  real(value.x, what);
  real(value.y, what);
}

double Writer::within(double value, double lowest, double highest, const char* what) const {
  if (value < lowest || value > highest) {
    refuse(stating(what, value) + ", but must be from " + to_text(lowest) + " to " + to_text(highest));
  }
  return value;
}

double Writer::within(double value, Reach reach, const char* what) const {
  const double most = fixed_point_ ? reach.fixed : reach.floating;
  if (std::abs(value) > most) {
    refuse(stating(what, value) + (fixed_point_ ? ", beyond fixed point's range of " : ", beyond the range of ") +
           to_text(most));
  }
  return value;
}

void Writer::check_reach(Vec value, Reach reach, const char* what) const {
  for (const double part : {value.x, value.y}) within(part, reach, what);
}

void Writer::position(Vec value, const char* what) {
  check_reach(value, position_reach, what);
  vector(value, what);
}

void Writer::direction(Vec value, const char* what) {
  if (value == Vec{}) refuse(std::string(what) + " has no direction");
  vector(near_unit(value), what);
}

Writer::Field Writer::vector_field(Vec value, const char* what) const {
  return {{bits(value.x, what), bits(value.y, what)}, 2, value == Vec{}};
}

void Writer::sparse(std::initializer_list<Field> fields) {
  uint32_t present = 0;
  int shift = 0;
  for (const Field& each : fields) present |= static_cast<uint32_t>(!each.usual) << shift++;
  count(present);
  for (const Field& each : fields) {
    for (size_t i = 0; !each.usual && i < each.size; ++i) word(each.words.at(i));
  }
}

void Writer::settings(const WorldSettings& s) {
  WorldSettings checked;
  for (const WorldKey& key : world_keys()) key.set(checked, key.get(s));
  vector(s.gravity, "gravity");
  real(s.hertz, "hertz");
  for (const auto& passes : {checked.substeps, checked.velocity_iterations, checked.position_iterations}) {
    count(static_cast<size_t>(passes.value_or(0)));
  }
  real(s.linear_damping, "linear_damping");
  real(s.angular_damping, "angular_damping");
  real(s.restitution_threshold, "restitution_threshold");
  real(s.hit_threshold, "hit_threshold");
  real(clamped(s.max_speed, fixed_point_ ? speed_reach.fixed : largest(), "max_speed"), "max_speed");
  flags({s.sleep, s.continuous, s.warm_start, checked.precise.value_or(false)});
  count(static_cast<size_t>(s.max_substeps));
}

void Writer::body_options(const Body& b) {
  within(b.gravity_scale, -1000, 1000, "gravity_scale");
  flags({b.fixed_rotation, b.lock_x, b.lock_y, b.bullet, b.can_sleep});
  sparse({field(amount(b.linear_damping, "linear_damping")), field(amount(b.angular_damping, "angular_damping")),
          field(bits(b.gravity_scale, "gravity_scale"), 1), limit_field(b.max_speed, "max_speed"),
          limit_field(b.max_angular_speed, "max_angular_speed")});
}

void Writer::mass(const Mass& m) {
  if (m.mass == 0) refuse("mass is 0, but must be positive");
  word(fine_amount(m.mass, "mass"));
  check_reach(m.center, shape_reach, "the centre of mass");
  vector(m.center, "the centre of mass");
  word(fine_amount(m.inertia, "inertia"));
}

void Writer::check_grid(const Shape& s) const {
  constexpr double most_tiles = 32768, least_tile = 1.0 / 128, farthest_tile = 1 << 19;
  const size_t rows = s.tiles.size() / std::max(s.columns, 1U);
  within(s.columns, 1, most_tiles, "the number of columns");
  within(static_cast<double>(rows), 1, most_tiles, "the number of rows");
  for (const auto axis : {&Vec::x, &Vec::y}) {
    within(s.size.*axis, least_tile, fixed_point_ ? shape_reach.fixed : shape_reach.floating, "a tile's size");
    if (!fixed_point_) within(s.center.*axis, -farthest_tile * s.size.*axis, farthest_tile * s.size.*axis, "corner");
  }
}

void Writer::geometry(const Shape& s) {
  constexpr std::array types{ShapeType::circle,  ShapeType::polygon, ShapeType::capsule,  ShapeType::segment,
                             ShapeType::polygon, ShapeType::chain,   ShapeType::tile_grid};
  const ShapeType type = types.at(static_cast<size_t>(s.type));
  const bool has_ends = type == ShapeType::capsule || type == ShapeType::segment;
  const bool has_outline = s.type == ShapeKind::polygon || s.type == ShapeKind::chain;
  const bool has_size = s.type == ShapeKind::box || s.type == ShapeKind::tile_grid;
  const bool has_radius = type == ShapeType::circle || type == ShapeType::capsule || type == ShapeType::polygon;
  if (has_ends && s.points.size() != 2) refuse("it needs two points, not " + std::to_string(s.points.size()));
  if (has_outline && s.points.empty()) refuse("it has no points");
  for (const Vec point : s.points) check_reach(point, shape_reach, "a point");
  check_reach(s.center, shape_reach, "center");
  within(s.radius, shape_reach, "radius");
  if (has_size) {
    check_reach(s.size, {2 * shape_reach.fixed, 2 * shape_reach.floating}, "size");
    fine_amount(s.size.x, "size");
    fine_amount(s.size.y, "size");
  }
  if (type == ShapeType::tile_grid) check_grid(s);

  byte(static_cast<uint32_t>(type));
  sparse({field(has_radius ? (type == ShapeType::polygon ? amount(s.radius, "radius") : fine_amount(s.radius, "radius"))
                           : 0),
          has_ends ? vector_field(s.points[0], "a point") : vector_field(has_outline ? Vec{} : s.center, "center"),
          has_ends ? vector_field(s.points[1], "a point") : vector_field(has_size ? s.size : Vec{}, "size"),
          field(s.type == ShapeKind::box ? bits(s.angle, "angle") : 0)});
  if (type == ShapeType::tile_grid) {
    count(s.columns);
    count(s.tiles.size());
    bytes.insert(bytes.end(), s.tiles.begin(), s.tiles.end());
  } else if (type == ShapeType::polygon || type == ShapeType::chain) {
    flags({type == ShapeType::chain && s.loop});
    count(has_outline ? s.points.size() : 0);
    for (size_t i = 0; has_outline && i < s.points.size(); ++i) vector(s.points[i], "a point");
  }
}

void Writer::material(const Shape& s) {
  const Shape usual;
  within(s.surface_speed, speed_reach, "surface_speed");
  if (!fixed_point_) within(s.density, position_reach, "density");
  flags({s.sensor, contact_events_});
  sparse({field(fine_amount(s.density, "density"), usual.density),
          field(amount(s.friction, "friction"), usual.friction), field(amount(s.restitution, "restitution")),
          field(amount(s.rolling_resistance, "rolling_resistance")), field(bits(s.surface_speed, "surface_speed")),
          vector_field(near_unit(s.one_way), "one_way"), Field{{s.category}, 1, s.category == usual.category},
          Field{{s.mask}, 1, s.mask == usual.mask}, field(static_cast<uint32_t>(s.group))});
}

void Writer::motor(const std::optional<JointMotor>& motor) {
  const JointMotor m = motor.value_or(JointMotor{});
  flags({motor.has_value()});
  real(m.speed, "the motor's speed");
  word(ceiling(m.max_force, "the motor's max_force"));
}

void Writer::joint_options(const Joint& j, JointType type) {
  const JointLimit limit = j.limit.value_or(JointLimit{});
  const JointMotor motor = j.motor.value_or(JointMotor{});
  const JointSpring spring = j.spring.value_or(JointSpring{});
  check_reach(j.target_velocity, speed_reach, "target_velocity");
  check_reach(j.target.value_or(Vec{}), type == JointType::mouse ? position_reach : shape_reach, "target");
  if (type == JointType::distance) {
    amount(std::min(j.rest.value_or(0), 0.0), "length");
    amount(std::min(limit.upper, 0.0), "the upper limit");
  }
  if (limit.lower > limit.upper) refuse(stating("the lower limit", limit.lower) + ", above the upper one");
  const auto stop = [&](double value, const char* what) { return field(bits(clamped(value, largest(), what), what)); };
  flags({j.limit.has_value(), j.motor.has_value(), j.spring.has_value(), j.collide, j.rest.has_value(),
         j.target.has_value()});
  sparse({stop(limit.lower, "the lower limit"), stop(limit.upper, "the upper limit"),
          field(bits(motor.speed, "the motor's speed")), field(ceiling(motor.max_force, "the motor's max_force")),
          field(amount(spring.hertz, "the spring's hertz")), field(amount(spring.damping_ratio, "damping_ratio")),
          field(bits(j.rest.value_or(0), "the length or rest")), vector_field(j.target.value_or(Vec{}), "target"),
          field(bits(j.target_angle, "target_angle")), vector_field(j.target_velocity, "target_velocity"),
          field(bits(j.target_angular_velocity, "target_angular_velocity")), limit_field(j.max_force, "max_force"),
          limit_field(j.max_torque, "max_torque"), limit_field(j.break_force, "break_force"),
          limit_field(j.break_torque, "break_torque")});
}

void Writer::fluid(const FluidRegion& f) {
  if (f.region.lower.x > f.region.upper.x || f.region.lower.y > f.region.upper.y) {
    refuse("the region's lower corner is above or to the right of its upper one");
  }
  vector(f.region.lower, "the region");
  vector(f.region.upper, "the region");
  word(amount(within(f.density, position_reach, "density"), "density"));
  word(amount(within(f.linear_drag, shape_reach, "linear_drag"), "linear_drag"));
  word(amount(within(f.angular_drag, shape_reach, "angular_drag"), "angular_drag"));
  check_reach(f.flow, speed_reach, "flow");
  vector(f.flow, "flow");
  word(f.mask);
}

}  // namespace topple::scenes
