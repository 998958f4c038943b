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

Joint options_in_world(Joint joint, JointType type, const SceneUnits& units) {
  const auto convert = [&](double& value, Dimension dimension) { value = units.to_world(value, dimension, type); };
  if (joint.limit) {
    convert(joint.limit->lower, Dimension::coordinate);
    convert(joint.limit->upper, Dimension::coordinate);
  }
  if (joint.motor) {
    convert(joint.motor->speed, Dimension::motor_speed);
    convert(joint.motor->max_force, Dimension::motor_force);
  }
  if (joint.rest) convert(*joint.rest, Dimension::coordinate);
  joint.target = units.to_world(joint.target, Dimension::length);
  joint.target_velocity = units.to_world(joint.target_velocity);
  for (auto* force : {&joint.max_force, &joint.break_force}) *force = units.to_world(*force, Dimension::force);
  for (auto* torque : {&joint.max_torque, &joint.break_torque}) *torque = units.to_world(*torque, Dimension::torque);
  return joint;
}

}  // namespace

void Writer::refuse(const std::string& cause) const {
  const bool quotes_figure = units != SceneUnits{} && cause.find_first_of("0123456789") != std::string::npos;
  throw InputError("", place, quotes_figure ? cause + " (lengths here are in metres)" : cause);
}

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

void Writer::vector(Vec value, const char* what, Dimension dimension) {
  real(value.x, what, dimension);
  real(value.y, what, dimension);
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
  check_reach(units.to_world(value), position_reach, what);
  vector(value, what, Dimension::length);
}

void Writer::direction(Vec value, const char* what) {
  if (value == Vec{}) refuse(std::string(what) + " has no direction");
  vector(near_unit(value), what);
}

Writer::Field Writer::vector_field(Vec value, const char* what) const {
  return {{bits(value.x, what), bits(value.y, what)}, 2, value == Vec{}};
}

void Writer::sparse(std::span<const Field> fields) {
  uint32_t present = 0;
  int shift = 0;
  for (const Field& each : fields) present |= static_cast<uint32_t>(!each.usual) << shift++;
  count(present);
  for (const Field& each : fields) {
    for (size_t i = 0; !each.usual && i < each.size; ++i) word(each.words.at(i));
  }
}

class Writer::Rows {
public:
  explicit Rows(Writer& out) : out_(out) {}

  /// `usual` is what the reader takes for a field that is left out.
  template <class T> void add(const FieldInfo& info, const T& value, const T& usual) {
    if constexpr (std::is_same_v<T, bool>) {
      switches_ |= static_cast<uint32_t>(value) << switch_count_++;
    } else if constexpr (std::is_integral_v<T>) {
      fields_.push_back({{static_cast<uint32_t>(value)}, 1, value == usual});
    } else if constexpr (std::is_same_v<T, Vec>) {
      fields_.push_back(out_.vector_field(out_.units.to_world(value, info.dimension), info.name));
      fields_.back().usual = out_.units.to_world(value, info.dimension) == usual;
    } else if constexpr (std::is_same_v<T, double>) {
      const double number = out_.units.to_world(value, info.dimension);
      const FieldInfo unbounded;
      if (info.lowest < 0 && info.lowest != unbounded.lowest) out_.within(number, info.lowest, info.highest, info.name);
      fields_.push_back(
          out_.field(info.lowest < 0 ? out_.bits(number, info.name) : out_.amount(number, info.name), usual));
    } else {
      fields_.push_back(out_.limit_field(out_.units.to_world(value, info.dimension), info.name));
    }
  }

  void write() {
    out_.count(switches_);
    out_.sparse(fields_);
  }

private:
  Writer& out_;
  uint32_t switches_ = 0;
  int switch_count_ = 0;
  std::vector<Field> fields_;
};

void Writer::settings(const WorldSettings& given) {
  // Setting each key checks it, and fills in what the preset gives.
  WorldSettings s;
  for (const WorldKey& key : world_keys()) key.set(s, key.get(given));
  s.units_per_metre = 1;
  const double most = fixed_point_ ? speed_reach.fixed : largest();
  if (s.max_speed / units.length > most)
    s.max_speed = clamped(s.max_speed / units.length, most, "max_speed") * units.length;
  Rows rows(*this);
  const auto add = [&](const FieldInfo& info, const auto& value) {
    std::visit(
        [&]<class T>(const T& held) {
          if constexpr (!std::is_enum_v<T>) rows.add(info, held, std::get<T>(world_key(info.name).get({})));
        },
        value);
  };
#define TOPPLE_FIELD(name, ...) add(TOPPLE_FIELD_INFO(name, __VA_ARGS__), world_key(#name).get(s));
  TOPPLE_SETTINGS_FIELDS(TOPPLE_FIELD)
#undef TOPPLE_FIELD
  rows.write();
}

void Writer::body_options(const Body& body) {
  static const Body usual;
  Rows rows(*this);
  each_body_option([&](const FieldInfo& info, auto member) { rows.add(info, body.*member, usual.*member); });
  rows.write();
}

void Writer::mass(const Mass& m) {
  if (m.mass == 0) refuse("mass is 0, but must be positive");
  word(fine_amount(units.to_world(m.mass, Dimension::mass), "mass"));
  check_reach(units.to_world(m.center), shape_reach, "the centre of mass");
  vector(m.center, "the centre of mass", Dimension::length);
  word(fine_amount(units.to_world(m.inertia, Dimension::torque), "inertia"));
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

void Writer::geometry(const Shape& given) {
  std::optional<Shape> converted;
  if (units.length != 1) {
    converted = given;
    converted->radius /= units.length;
    for (Vec* vector : {&converted->center, &converted->size}) *vector = units.to_world(*vector);
    for (Vec& point : converted->points) point = units.to_world(point);
  }
  const Shape& s = converted ? *converted : given;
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
    const bool is_chain = type == ShapeType::chain;
    flags({is_chain && s.loop, is_chain && s.one_sided, is_chain && !s.surfaces.empty()});
    count(has_outline ? s.points.size() : 0);
    for (size_t i = 0; has_outline && i < s.points.size(); ++i) vector(s.points[i], "a point");
    if (!is_chain || s.surfaces.empty()) return;
    if (s.surfaces.size() + (s.loop ? 0 : 1) != s.points.size()) refuse("it needs one surface for each edge");
    for (const Surface& surface : s.surfaces) {
      within(units.to_world(surface.surface_speed, Dimension::length), speed_reach, "surface_speed");
      Rows rows(*this);
      each_shape_option<Surface>(
          [&](const FieldInfo& info, auto member) { rows.add(info, surface.*member, Surface{}.*member); });
      rows.write();
    }
  }
}

void Writer::material(const Shape& shape) {
  struct PackedShape : Shape {
    bool contact_events = false;
  };
  static const PackedShape usual;
  PackedShape s;
  each_shape_option([&](const FieldInfo& /*info*/, auto member) { s.*member = shape.*member; });
  s.contact_events = contact_events_;
  s.one_way = near_unit(s.one_way);
  within(units.to_world(s.surface_speed, Dimension::length), speed_reach, "surface_speed");
  const double density = units.to_world(s.density, Dimension::density);
  if (!fixed_point_) within(density, position_reach, "density");
  fine_amount(density, "density");
  Rows rows(*this);
  each_shape_option<PackedShape>([&](const FieldInfo& info, auto member) { rows.add(info, s.*member, usual.*member); });
  rows.write();
}

void Writer::motor(const std::optional<JointMotor>& motor, JointType type) {
  const JointMotor m = motor.value_or(JointMotor{});
  flags({motor.has_value()});
  real(units.to_world(m.speed, Dimension::motor_speed, type), "the motor's speed");
  word(ceiling(units.to_world(m.max_force, Dimension::motor_force, type), "the motor's max_force"));
}

void Writer::joint_options(const Joint& given, JointType type) {
  const Joint j = options_in_world(given, type, units);
  const JointLimit limit = j.limit.value_or(JointLimit{});
  const JointMotor motor = j.motor.value_or(JointMotor{});
  const JointSpring spring = j.spring.value_or(JointSpring{});
  const JointSpring linear = j.linear_spring.value_or(JointSpring{});
  check_reach(j.target_velocity, speed_reach, "target_velocity");
  check_reach(j.target.value_or(Vec{}), type == JointType::mouse ? position_reach : shape_reach, "target");
  if (type == JointType::distance) {
    amount(std::min(j.rest.value_or(0), 0.0), "length");
    amount(std::min(limit.upper, 0.0), "the upper limit");
  }
  if (limit.lower > limit.upper) refuse(stating("the lower limit", limit.lower) + ", above the upper one");
  const auto stop = [&](double value, const char* what) { return field(bits(clamped(value, largest(), what), what)); };
  flags({j.limit.has_value(), j.motor.has_value(), j.spring.has_value(), j.collide, j.rest.has_value(),
         j.target.has_value(), j.linear_spring.has_value()});
  sparse({stop(limit.lower, "the lower limit"), stop(limit.upper, "the upper limit"),
          field(bits(motor.speed, "the motor's speed")), field(ceiling(motor.max_force, "the motor's max_force")),
          field(amount(spring.hertz, "the spring's hertz")), field(amount(spring.damping_ratio, "damping_ratio")),
          field(bits(j.rest.value_or(0), "the length or rest")), vector_field(j.target.value_or(Vec{}), "target"),
          field(bits(j.target_angle, "target_angle")), vector_field(j.target_velocity, "target_velocity"),
          field(bits(j.target_angular_velocity, "target_angular_velocity")), limit_field(j.max_force, "max_force"),
          limit_field(j.max_torque, "max_torque"), limit_field(j.break_force, "break_force"),
          limit_field(j.break_torque, "break_torque"), field(amount(linear.hertz, "the linear spring's hertz")),
          field(amount(linear.damping_ratio, "damping_ratio"))});
}

void Writer::fluid(const FluidRegion& given) {
  FluidRegion f = given;
  f.region = units.to_world(f.region);
  f.density = units.to_world(f.density, Dimension::density);
  f.flow = units.to_world(f.flow);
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
