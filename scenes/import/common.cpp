#include "scenes/import/common.hpp"

#include "scenes/format/geometry.hpp"
#include "scenes/format/text.hpp"
#include "scenes/model/files.hpp"

namespace topple::scenes {
namespace {

using geometry::cross;

/// The engine's least length, with a margin.
constexpr double least_size = 0.0005;
constexpr size_t most_examples = 12;

bool same_place(Vec a, Vec b) { return geometry::length(a - b) < least_size; }

bool edges_meet(Vec a, Vec b, Vec c, Vec d) {
  if (std::max(a.x, b.x) < std::min(c.x, d.x) || std::max(c.x, d.x) < std::min(a.x, b.x) ||
      std::max(a.y, b.y) < std::min(c.y, d.y) || std::max(c.y, d.y) < std::min(a.y, b.y)) {
    return false;
  }
  return cross(b - a, c - a) * cross(b - a, d - a) <= 0 && cross(d - c, a - c) * cross(d - c, b - c) <= 0;
}

bool touches_itself(const std::vector<Vec>& ring) {
  const size_t n = ring.size();
  for (size_t i = 0; i < n; ++i) {
    for (size_t j = i + 2; j < (i == 0 ? n - 1 : n); ++j) {
      if (edges_meet(ring[i], ring[i + 1], ring[j], ring[j + 1 == n ? 0 : j + 1])) return true;
    }
  }
  return false;
}

bool has_area(const std::vector<Vec>& ring) {
  double twice_area = 0, perimeter = 0;
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec next = ring[(i + 1) % ring.size()];
    twice_area += cross(ring[i] - ring[0], next - ring[0]);
    perimeter += geometry::length(next - ring[i]);
  }
  return std::abs(twice_area) > least_size * perimeter / 2;
}

/// Why the outline cannot be filled, or null.
const char* flaw_of(const std::vector<Vec>& ring) {
  if (ring.size() > max_outline_points) return "Polygons of more than 1024 points became hollow outlines";
  if (touches_itself(ring)) return "Polygons that cross or touch themselves became hollow outlines";
  return has_area(ring) ? nullptr : "Polygons with no area became lines";
}

bool mend_points(Shape& shape, const std::string& owner, ImportReport& report) {
  std::vector<Vec>& points = shape.points;
  points.erase(std::unique(points.begin(), points.end(), same_place), points.end());
  if (points.size() > 2 && same_place(points.front(), points.back())) {
    points.pop_back();
    if (shape.type == ShapeKind::chain) shape.loop = true;
  }
  if (points.size() < 2) return false;
  if (shape.type == ShapeKind::polygon) {
    if (const char* flaw = flaw_of(points)) {
      report.add(flaw, owner);
      shape.type = ShapeKind::chain;
      shape.loop = true;
    }
  }
  if (points.size() == 2) shape.loop = false;
  return true;
}

double reach_of(Vec point) { return std::max(std::abs(point.x), std::abs(point.y)); }

double reach_of(const Shape& shape) {
  Vec size = shape.size * 0.5;
  if (shape.type == ShapeKind::tile_grid) {
    const size_t rows = shape.tiles.size() / shape.columns;
    size = {shape.size.x * shape.columns, shape.size.y * static_cast<double>(rows)};
  }
  double reach = std::max(reach_of(shape.center + size), reach_of(shape.center - size));
  for (const Vec point : shape.points) reach = std::max(reach, reach_of(point));
  return reach + shape.radius;
}

}  // namespace

void ImportReport::add(const std::string& reason, const std::string& what) {
  auto entry = std::ranges::find(entries_, reason, &Entry::reason);
  if (entry == entries_.end()) entry = entries_.insert(entry, {reason});
  if (++entry->count <= most_examples) entry->examples += (entry->count == 1 ? "" : ", ") + what;
  if (entry->count == most_examples + 1) entry->examples += ", ...";
}

void ImportReport::check_key(std::string_view key, std::span<const std::string_view> known) {
  if (std::ranges::any_of(known, [&](std::string_view each) { return same_word(each, key); })) return;
  const char* reason = "Skipped unknown keys";
  if (is_first(reason, key)) add(reason, is_full(reason) ? "" : with_hint(key, suggestion(key, known)));
}

bool ImportReport::is_first(std::string_view reason, std::string_view what) {
  return seen_[std::string(reason)].insert(excerpt(what)).second;
}

bool ImportReport::is_full(std::string_view reason) const {
  const auto entry = std::ranges::find(entries_, reason, &Entry::reason);
  return entry != entries_.end() && entry->count >= most_examples;
}

std::string with_hint(std::string_view word, const std::string& hint) {
  return in_quotes(word) + (hint.empty() ? "" : " (" + hint.substr(2) + ")");
}

void ImportReport::write_to(Notes& notes) const {
  for (const Entry& entry : entries_) {
    notes.push_back(entry.reason + (entry.count > 1 ? " (" + std::to_string(entry.count) + "): " : ": ") +
                    entry.examples);
  }
}

std::string UniqueNames::take(std::string_view wanted, const std::string& fallback) {
  constexpr size_t longest = 200;
  const std::string plain = wanted.empty() ? fallback : excerpt(wanted, longest);
  std::string name = plain;
  while (!copies_.try_emplace(name, 1).second) name = plain + "_" + std::to_string(++copies_[plain]);
  return name;
}

bool make_usable(Shape& shape, const std::string& owner, ImportReport& report) {
  bool usable = true;
  switch (shape.type) {
    case ShapeKind::circle:
    case ShapeKind::capsule: usable = shape.radius >= least_size; break;
    case ShapeKind::box:
      if (std::min(shape.size.x, shape.size.y) >= least_size) break;
      shape.type = ShapeKind::segment;
      shape.points = {shape.center - shape.size * 0.5, shape.center + shape.size * 0.5};
      shape.center = shape.size = {};
      [[fallthrough]];
    case ShapeKind::segment:
    case ShapeKind::polygon:
    case ShapeKind::chain: usable = mend_points(shape, owner, report); break;
    case ShapeKind::tile_grid: break;
  }
  if (!usable) report.add("Skipped shapes that have no size", owner);
  return usable;
}

void report_fixed_point_range(const Scene& scene, ImportReport& report) {
  constexpr double largest = 32767, widest = 16000, grain = 1.0 / 65536;
  const auto note = [&](bool applies, const char* what, const std::string& name, double value) {
    if (applies)
      report.add(std::string("Out of fixed point's range, ") + what, in_quotes(name) + " " + figure(value, 3));
  };
  for (const Body& body : scene.bodies) {
    note(reach_of(body.position) > largest, "positions beyond 32767 m", body.name, reach_of(body.position));
    note(reach_of(body.velocity) > 1000, "speeds above 1000 m/s", body.name, reach_of(body.velocity));
    for (const Shape& shape : body.shapes) {
      note(reach_of(shape) > widest, "shapes that reach over 16000 m from their body", body.name, reach_of(shape));
      note(shape.density > largest, "densities above 32767", body.name, shape.density);
      note(shape.density > 0 && shape.density < grain, "densities below 0.000015", body.name, shape.density);
    }
    if (!body.mass) continue;
    const auto [mass, center, inertia] = *body.mass;
    note(mass > largest || mass < grain, "masses outside 0.000015 to 32767 kg", body.name, mass);
    note(inertia > largest, "inertias above 32767 kg m^2", body.name, inertia);
    note(inertia > 0 && inertia < 10 * grain, "inertias so small that they keep one digit or none", body.name, inertia);
  }
  for (const Joint& joint : scene.joints) {
    const double force =
        std::max({joint.motor ? joint.motor->max_force : 0, joint.max_force.value_or(0), joint.max_torque.value_or(0)});
    note(force > largest, "force limits above 32767, which it takes as no limit", joint.name, force);
  }
}

}  // namespace topple::scenes
