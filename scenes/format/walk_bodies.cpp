// The keys of shapes and bodies.
#include <algorithm>
#include <charconv>

#include "scenes/format/walk.hpp"

namespace topple::scenes {
namespace {

void walk_points(Fields& f, Shape& shape, const char* help, size_t least, size_t most) {
  const Field field = needed("points", help);
  f.field(field, true, [&] { walk_list(f, shape.points, field, least, most); });
}

/// Files draw a grid as rows of text from the top; the model holds it from the bottom.
void walk_tiles(Fields& f, Shape& shape) {
  std::vector<std::string> rows;
  for (size_t end = shape.tiles.size(); shape.columns > 0 && end >= shape.columns; end -= shape.columns) {
    std::string& row = rows.emplace_back();
    for (size_t i = end - shape.columns; i < end; ++i) row += shape.tiles[i] != 0 ? '#' : '.';
  }
  const Field field = needed("tiles", "Rows of equal length, from the top: '#' is solid, '.' or a space is empty.");
  f.field(field, true, [&] { walk_list(f, rows, field, 1); });

  const size_t columns = rows.empty() ? 0 : rows[0].size();
  const bool even = std::ranges::all_of(rows, [&](const std::string& row) { return row.size() == columns; });
  const bool fits = columns * rows.size() <= limits::tiles;
  f.require(std::ranges::all_of(rows, [](const std::string& row) { return row.find_first_not_of("#. ") == row.npos; }),
            "'tiles' may hold only '#', '.' and spaces");
  f.require(even && columns > 0, "the rows of 'tiles' must be equally long, and not empty");
  f.require(fits, "'tiles' has more than the limit of 16777216 cells");
  if (!even || !fits) return;
  shape.columns = static_cast<uint32_t>(columns);
  shape.tiles.clear();
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    for (const char cell : *row) shape.tiles.push_back(cell == '#' ? 1 : 0);
  }
}

void walk_color(Fields& f, std::optional<uint32_t>& color) {
  bool sound = true;
  const Field field{.key = "color", .help = "How a window draws it, as in '#e69f00'.", .has_default = false};
  f.field(field, color.has_value(), [&] {
    std::string text = "#";
    for (int shift = 20; shift >= 0; shift -= 4) text += "0123456789abcdef"[color.value_or(0) >> shift & 15];
    f.text(text, Refers::nothing);
    const char* end = text.data() + text.size();
    sound = text.size() == 7 && text[0] == '#' && std::from_chars(&text[1], end, color.emplace(), 16).ptr == end;
  });
  f.require(sound, "'color' must be '#' and six hex digits, as in '#e69f00'");
}

/// Makes a key of each row of a table.
template <class Model> auto key_maker(Fields& f, Model& model) {
  return [&f, &model](const FieldInfo& info, auto member) {
    members_of(f, model)(member,
                         {info.name, info.help, {info.lowest, info.highest}, false, Refers::nothing, true, info.unit});
  };
}

}  // namespace

void walk_geometry(Fields& f, Shape& shape) {
  const auto key = members_of(f, shape);
  const Field rounding{"radius", "Rounds the shape outwards, m.", not_negative};
  const Field center{"center", "In the body's frame, m."};
  f.variant(needed("type", "The kind of shape."), shape_kind_names, static_cast<size_t>(shape.type), [&](size_t index) {
    shape.type = static_cast<ShapeKind>(index);
    switch (shape.type) {
      case ShapeKind::circle:
        key(&Shape::radius, needed("radius", "m", positive));
        key(&Shape::center, center);
        break;
      case ShapeKind::box:
        key(&Shape::size, needed("size", "The whole width and height, m.", not_negative));
        key(&Shape::center, center);
        key(&Shape::angle, {"angle", "In the body's frame, rad."});
        key(&Shape::radius, rounding);
        f.require(shape.radius > 0 || (shape.size.x > 0 && shape.size.y > 0), "a box's 'size' must be more than 0");
        break;
      case ShapeKind::capsule:
        walk_points(f, shape, "The centres of the two ends.", 2, 2);
        key(&Shape::radius, needed("radius", "m", positive));
        break;
      case ShapeKind::segment: walk_points(f, shape, "The two ends.", 2, 2); break;
      case ShapeKind::polygon:
        walk_points(f, shape, "A simple outline in either winding, convex or not.", 3, max_outline_points);
        key(&Shape::radius, rounding);
        break;
      case ShapeKind::chain:
        walk_points(f, shape, "A line, with no bump at its joins.", 2, limits::objects);
        key(&Shape::loop, {"loop", "Joins the last point to the first."});
        key(&Shape::one_sided, {"one_sided", "Solid only on the right of the way that the points run."});
        key(&Shape::surfaces, {"surfaces", "One for each edge, in place of the shape's own."});
        f.require(shape.surfaces.empty() || shape.surfaces.size() + (shape.loop ? 0 : 1) == shape.points.size(),
                  "'surfaces' needs one item for each edge: as many as 'points' in a loop, or else one fewer");
        break;
      case ShapeKind::tile_grid:
        key(&Shape::size, needed("size", "The width and height of one tile, m.", positive));
        key(&Shape::center, {"corner", "The grid's lower left corner in the body's frame, m."});
        walk_tiles(f, shape);
        break;
    }
  });
}

void walk_material(Fields& f, Shape& shape) { each_shape_option(key_maker(f, shape)); }

void walk(Fields& f, Surface& surface) {
  f.object("surface", [&] { each_shape_option<Surface>(key_maker(f, surface)); });
}

void walk(Fields& f, Shape& shape) {
  f.object("shape", [&] {
    walk_geometry(f, shape);
    walk_material(f, shape);
  });
}

void walk(Fields& f, Mass& mass) {
  f.object("mass", [&] {
    const auto key = members_of(f, mass);
    key(&Mass::mass, needed("mass", "kg", positive));
    key(&Mass::center, {"center", "In the body's frame, m."});
    key(&Mass::inertia, {"inertia", "About the centre, kg m^2. Zero keeps the body from being turned.", strength});
  });
}

void walk_body_options(Fields& f, Body& body) { each_body_option(key_maker(f, body)); }

void walk(Fields& f, Body& body) {
  f.object("body", [&] {
    const auto key = members_of(f, body);
    key(&Body::name, {"name", "Unique among bodies; made up if absent."});
    key(&Body::type, {"type", "Static bodies stand still; kinematic ones keep their velocity whatever hits them."});
    key(&Body::position, {"position", "Of the origin, m."});
    key(&Body::angle, {"angle", "rad, anticlockwise."});
    key(&Body::velocity, {"velocity", "Of the centre of mass, m/s."});
    key(&Body::angular_velocity, {"angular_velocity", "rad/s"});
    walk_body_options(f, body);
    key(&Body::awake, {"awake", "A sleeping body waits until something disturbs it."});
    key(&Body::enabled, {"enabled", "A disabled body takes no part."});
    key(&Body::mass, {"mass", "In place of the mass that the shapes give."});
    walk_color(f, body.color);
    key(&Body::shapes, {"shapes", "In the body's frame."});
  });
}

}  // namespace topple::scenes
