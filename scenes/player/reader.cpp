#include "scenes/player/reader.hpp"

#include "scenes/player/player.hpp"

namespace topple::player {
inline namespace TOPPLE_NUMBER {

Result<Program> open_program(Span<const uint8_t> bytes) {
  constexpr size_t unchecked_bytes = 16;
  Reader in(bytes);
  if (in.word() != packed_magic) return Error::damaged_data;
  const uint32_t version = in.word();
  if (version > packed_version) return Error::newer_version;
  const uint32_t size = in.word();
  if (version == 0 || size < packed_header_bytes || size > bytes.size) return Error::damaged_data;
  if (in.word() != checksum({bytes.data + unchecked_bytes, size - unchecked_bytes})) return Error::damaged_data;

  Program program;
  const uint32_t flags = in.word();
  program.fixed_point = (flags & 1) != 0;
  program.precise = (flags & 2) != 0;
  program.capacity = {in.word(), in.word(), in.word(), in.word(), in.word(), in.word(), in.word(), in.word()};
  // Each entry of a table comes from at least one byte, so a header cannot ask for absurd tables.
  const auto slots = [&] {
    const uint32_t wanted = in.word();
    if (wanted > size || wanted > 1U << 24) in.fail();
    return wanted;
  };
  program.slots = {slots(), slots(), slots(), slots(), slots(), slots()};
  for (uint32_t& edge : program.view) edge = in.word();
  program.follow = in.word();
  program.steps = in.word();
  for (char& letter : program.title) letter = static_cast<char>(in.byte());
  program.commands = in.bytes(size - packed_header_bytes);
  if (in.failed() || program.title[title_bytes - 1] != 0) return Error::damaged_data;
  if (program.fixed_point != (TOPPLE_FIXED != 0)) return Error::wrong_number_type;
  return program;
}

Aabb view_of(const Program& program) {
  return {{real_from_bits(program.view[0]), real_from_bits(program.view[1])},
          {real_from_bits(program.view[2]), real_from_bits(program.view[3])}};
}

/// The rows of a table: a count whose bits are the switches, a count whose bits say which of the other fields differ
/// from their defaults, and then those fields.
class Reader::Rows {
public:
  explicit Rows(Reader& in) : in_(in), switches_(in.count()), present_(in.count()) {}

  template <bool IsPacked, class T> void next(T& field) {
    if constexpr (IsPacked) take(field);
  }

private:
  TOPPLE_NOINLINE void take(bool& field) {
    field = (switches_ & 1) != 0;
    switches_ >>= 1;
  }
  template <class T> TOPPLE_NOINLINE void take(T& field) {
    if ((present_ & 1) != 0) in_.read(field);
    present_ >>= 1;
  }

  Reader& in_;
  uint32_t switches_, present_;
};

#define TOPPLE_FIELD(name, ...) rows.next<*TOPPLE_FIELD_INFO(name, __VA_ARGS__).help != '\0'>(o.name);

Real Reader::real() { return real_from_bits(word()); }

Vec2 Reader::vector() { return {real(), real()}; }

Pose Reader::pose() { return {vector(), real()}; }

Settings Reader::settings() {
  Settings s{vector(), real()};
  s.substeps = static_cast<int>(count());
  s.velocity_iterations = static_cast<int>(count());
  s.position_iterations = static_cast<int>(count());
  s.linear_damping = real();
  s.angular_damping = real();
  s.restitution_threshold = real();
  s.hit_threshold = real();
  s.max_speed = real();
  flags(s.sleep, s.continuous, s.warm_start, s.precise);
  s.max_substeps = static_cast<int>(count());
  return s;
}

Settings Reader::all_settings() {
  Settings o;
  Rows rows(*this);
  TOPPLE_SETTINGS_FIELDS(TOPPLE_FIELD)
  return o;
}

BodyOptions Reader::body_options() {
  BodyOptions o;
  Rows rows(*this);
  TOPPLE_BODY_OPTIONS_FIELDS(TOPPLE_FIELD)
  return o;
}

MassData Reader::mass() { return {real(), vector(), real()}; }

Geometry Reader::geometry(Span<Vec2> room) {
  Geometry g;
  g.type = choice(ShapeType::tile_grid);
  sparse(g.radius, g.a, g.b, g.angle);
  if (g.type == ShapeType::tile_grid) {
    g.columns = count();
    g.tiles = bytes(count());
  } else if (g.type == ShapeType::polygon || g.type == ShapeType::chain) {
    bool has_surfaces = false;
    flags(g.loop, g.one_sided, has_surfaces);
    const uint32_t points = count();
    const uint32_t edges = !has_surfaces || points == 0 ? 0 : points - (g.loop ? 0 : 1);
    if (points > room.size || edges > (room.size - points) / 2) fail();
    if (failed()) return g;
    for (uint32_t i = 0; i < points; ++i) room[i] = vector();
    g.points = {room.data, points};
    auto* surfaces = reinterpret_cast<EdgeSurface*>(room.data + points);
    for (uint32_t i = 0; i < edges; ++i) {
      EdgeSurface surface;
      Rows rows(*this);
#define TOPPLE_SURFACE_FIELD(name, ...) rows.next<true>(surface.name);
      TOPPLE_EDGE_SURFACE_FIELDS(TOPPLE_SURFACE_FIELD)
#undef TOPPLE_SURFACE_FIELD
      surfaces[i] = surface;
    }
    g.surfaces = {surfaces, edges};
  }
  return g;
}

ShapeOptions Reader::material() {
  ShapeOptions options;
  Rows rows(*this);
  const auto read_own = [&](ShapeOptions& o) { TOPPLE_SHAPE_OPTIONS_FIELDS(TOPPLE_FIELD) };
  const auto read_filter = [&](Filter& o) { TOPPLE_FILTER_FIELDS(TOPPLE_FIELD) };
  read_own(options);
  read_filter(options.filter);
  return options;
}

#undef TOPPLE_FIELD

Motor Reader::motor() { return {byte() != 0, real(), real()}; }

JointChange Reader::joint_options() {
  JointChange change;
  JointOptions& o = change.options;
  flags(o.limit.enabled, o.motor.enabled, o.spring.enabled, o.collide, change.has_rest, change.has_target,
        o.linear_spring.enabled);
  sparse(o.limit.lower, o.limit.upper, o.motor.speed, o.motor.max_force, o.spring.hertz, o.spring.damping_ratio, o.rest,
         o.target, o.target_angle, o.target_velocity, o.target_angular_velocity, o.max_force, o.max_torque,
         o.break_force, o.break_torque, o.linear_spring.hertz, o.linear_spring.damping_ratio);
  return change;
}

Explosion Reader::explosion() { return {vector(), real(), real(), real(), word()}; }

Fluid Reader::fluid() { return {{vector(), vector()}, real(), real(), real(), vector(), word()}; }

}  // namespace TOPPLE_NUMBER
}  // namespace topple::player
