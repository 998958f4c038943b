#include "scenes/packing/pack.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "scenes/packing/packer.hpp"

namespace topple::scenes {
namespace {

Vec turned_by(Vec point, double angle) {
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  return {c * point.x - s * point.y, s * point.x + c * point.y};
}

/// Points in the body's frame which, widened by the shape's radius, enclose it.
std::vector<Vec> extremes_of(const Shape& shape) {
  if (shape.type == ShapeKind::circle) return {shape.center};
  if (shape.type != ShapeKind::box && shape.type != ShapeKind::tile_grid) return shape.points;
  Vec half = shape.size * 0.5;
  Vec middle = shape.center;
  if (shape.type == ShapeKind::tile_grid) {
    const size_t rows = shape.tiles.size() / std::max(shape.columns, 1U);
    half = {half.x * shape.columns, half.y * static_cast<double>(rows)};
    middle = middle + half;
  }
  std::vector<Vec> corners{half, -half, {half.x, -half.y}, {-half.x, half.y}};
  for (Vec& corner : corners) corner = middle + turned_by(corner, shape.angle);
  return corners;
}

bool asks_for_precise(const WorldSettings& settings) { return std::get<bool>(world_key("precise").get(settings)); }

/// The header from its fifth word on.
void write_description(Writer& out, const Scene& scene, const PackOptions& options, const Packer& packer,
                       bool precise) {
  const player::Slots& slots = packer.slots();
  Capacity room = options.capacity;
  if (room.bodies == 0) room.bodies = std::max(slots.bodies, 1U);
  if (room.joints == 0) room.joints = slots.joints + 1;  // One for a grab.
  out.word((options.fixed_point ? 1U : 0U) | (precise ? 2U : 0U));
  for (const uint32_t size :
       {room.bodies, room.shapes, room.vertices, room.joints, room.pairs, room.contacts, room.events, room.materials,
        slots.bodies, slots.joints, slots.points, slots.fluids, slots.controls, slots.walkers}) {
    out.word(size);
  }
  const Region view = packer.units().to_world(view_of(scene));
  for (const double edge : {view.lower.x, view.lower.y, view.upper.x, view.upper.y}) {
    out.real(std::clamp(edge, -32767.0, 32767.0), "view");
  }
  out.word(packer.bodies().find(scene.follow) + 1);
  out.word(options.steps);
  std::string title;
  for (const char letter : scene.name) {
    const bool continues_letter = (letter & 0xc0) == 0x80;
    if (!continues_letter && title.size() + 1 < player::title_bytes)
      title += letter >= ' ' && letter <= '~' ? letter : '?';
  }
  title.resize(player::title_bytes);
  out.bytes.insert(out.bytes.end(), title.begin(), title.end());
}

}  // namespace

std::vector<uint8_t> pack(const Scene& scene, const PackOptions& options, Notes& notes) {
  if (!scene.hooks.empty()) throw InputError("", "hooks", "a packed scene, as the consoles run, cannot have hooks");
  Writer commands(options.fixed_point, false);
  const Packer::Sink append = [&](const std::vector<uint8_t>& command, const std::string& /*place*/) {
    commands.bytes.insert(commands.bytes.end(), command.begin(), command.end());
  };
  Packer packer(options.fixed_point, false, units_of(scene));
  packer.add_scene(scene, append);
  bool precise = asks_for_precise(scene.world);

  std::vector<TimedCommand> script = options.commands;
  script.insert(script.end(), scene.script.begin(), scene.script.end());
  std::optional<uint32_t> awaited;
  for (const TimedCommand& entry : in_order(std::move(script))) {
    if (awaited != entry.step) {
      awaited = entry.step;
      commands.byte(static_cast<uint32_t>(player::Op::wait));
      commands.count(entry.step);
    }
    packer.add(entry, append);
    precise = precise || asks_for_precise(packer.settings());
  }
  notes.insert(notes.end(), packer.notes().begin(), packer.notes().end());

  Writer checked(options.fixed_point, false);
  write_description(checked, scene, options, packer, precise);
  checked.bytes.insert(checked.bytes.end(), commands.bytes.begin(), commands.bytes.end());
  Writer whole(options.fixed_point, false);
  whole.word(player::packed_magic);
  whole.word(player::packed_version);
  whole.word(static_cast<uint32_t>(player::packed_header_bytes + commands.bytes.size()));
  whole.word(player::checksum(checked.bytes));
  whole.bytes.insert(whole.bytes.end(), checked.bytes.begin(), checked.bytes.end());
  return whole.bytes;
}

Region view_of(const Scene& scene) {
  if (scene.view) return *scene.view;
  const double metre = scene.world.units_per_metre;
  if (scene.bodies.empty()) return {Vec{-10, -5} * metre, Vec{10, 10} * metre};
  constexpr double most = std::numeric_limits<double>::max();
  Region box{{most, most}, {-most, -most}};
  const auto include = [&](Vec point, double radius) {
    box.lower = {std::min(box.lower.x, point.x - radius), std::min(box.lower.y, point.y - radius)};
    box.upper = {std::max(box.upper.x, point.x + radius), std::max(box.upper.y, point.y + radius)};
  };
  for (const Body& body : scene.bodies) {
    if (body.shapes.empty()) include(body.position, 0);
    for (const Shape& shape : body.shapes) {
      for (const Vec point : extremes_of(shape)) include(body.position + turned_by(point, body.angle), shape.radius);
    }
  }
  const double margin = std::max({box.upper.x - box.lower.x, box.upper.y - box.lower.y, 2 * metre}) * 0.05;
  return {box.lower - Vec{margin, margin}, box.upper + Vec{margin, margin}};
}

}  // namespace topple::scenes
