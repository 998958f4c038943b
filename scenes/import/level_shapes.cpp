#include "scenes/import/level_shapes.hpp"

#include <algorithm>

#include "scenes/format/geometry.hpp"

namespace topple::scenes::level {
namespace {

using geometry::direction;
using geometry::length;
using geometry::pi;

Shape with_points(ShapeKind type, std::vector<Vec> points, const Affine& frame) {
  for (Vec& point : points) point = frame(point);
  return {.type = type, .points = std::move(points)};
}

bool nearly_equal(double a, double b) { return std::abs(a - b) <= 1e-4 * std::max(a, b); }

Shape rectangle_of(Vec size, const Affine& frame) {
  if ((frame.x.y == 0 && frame.y.x == 0) || (frame.x.x == 0 && frame.y.y == 0)) {
    const Vec across = frame.turn(size);
    return {.type = ShapeKind::box, .center = frame(size * 0.5), .size = {std::abs(across.x), std::abs(across.y)}};
  }
  return with_points(ShapeKind::polygon, {{0, 0}, {size.x, 0}, size, {0, size.y}}, frame);
}

/// An ellipse of these radii, swept from `-half` to `half` about `center`: a circle, an ellipse or a capsule.
Shape oval_of(Vec center, Vec half, Vec radii, const Affine& frame) {
  const Vec x = frame.x * radii.x, y = frame.y * radii.y;
  if (nearly_equal(length(x), length(y)) && nearly_equal(length(x + y), length(x - y))) {
    if (half == Vec{}) return {.radius = length(x), .center = frame(center)};
    return {.type = ShapeKind::capsule, .radius = length(x), .points = {frame(center - half), frame(center + half)}};
  }
  constexpr int corners = 32;
  std::vector<Vec> points;
  for (int i = 0; i < corners; ++i) {
    const Vec out = direction(2 * pi * (i + (half == Vec{} ? 0 : 0.5)) / corners);
    points.push_back(center + (geometry::dot(out, half) > 0 ? half : -half) + Vec{out.x * radii.x, out.y * radii.y});
  }
  return with_points(ShapeKind::polygon, std::move(points), frame);
}

}  // namespace

Affine frame_of(const Object& object) {
  const Vec turn = direction(object.degrees / 90 * (pi / 2));
  return {turn, {-turn.y, turn.x}, object.position};
}

Vec pivot_of(const Object& object) {
  const Vec alignment = object.stamp ? object.stamp->tileset->alignment : Vec{};
  return {alignment.x * object.size.x, alignment.y * object.size.y};
}

Vec drawn_size(const Stamp& stamp, Vec cell) {
  const Vec size = stamp.tileset->fits_grid ? cell : stamp.tile->size;
  return stamp.flip_diagonal ? Vec{size.y, size.x} : size;
}

Affine frame_of(const Stamp& stamp, Vec size) {
  const Vec own = stamp.tile->size;
  const Vec turned = stamp.flip_diagonal ? Vec{own.y, own.x} : own;
  Vec scale{size.x / turned.x, size.y / turned.y};
  if (stamp.tileset->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  const Vec offset{stamp.tileset->offset.x * scale.x, stamp.tileset->offset.y * scale.y};
  // The flips are about the middle, and the diagonal one comes first.
  Affine frame{{stamp.flip_x ? -scale.x : scale.x, 0}, {0, stamp.flip_y ? -scale.y : scale.y}, size * 0.5 + offset};
  if (stamp.flip_diagonal) std::swap(frame.x, frame.y);
  return frame * Affine{.origin = own * -0.5};
}

std::optional<Shape> shape_of(const Object& object, const Affine& frame) {
  const Vec half = object.size * 0.5;
  const double radius = std::min(half.x, half.y);
  const bool is_oval = object.form == Object::Form::ellipse || object.form == Object::Form::capsule;
  // With a side of 0, each is drawn as a line.
  if (is_oval && (half.x == 0 || half.y == 0)) return rectangle_of(object.size, frame);
  switch (object.form) {
    case Object::Form::rectangle: return rectangle_of(object.size, frame);
    case Object::Form::ellipse: return oval_of(half, {}, half, frame);
    case Object::Form::capsule: return oval_of(half, half - Vec{radius, radius}, {radius, radius}, frame);
    case Object::Form::polygon: return with_points(ShapeKind::polygon, *object.points, frame);
    case Object::Form::polyline: return with_points(ShapeKind::chain, *object.points, frame);
    default: return std::nullopt;
  }
}

void apply_traits(const Traits& traits, Shape& shape) {
  const auto bits = [&](Trait trait, uint32_t absent) {
    return static_cast<uint32_t>(static_cast<int64_t>(traits[trait].value_or(absent)));
  };
  shape.density = traits[Trait::density].value_or(shape.density);
  shape.friction = traits[Trait::friction].value_or(shape.friction);
  shape.restitution = traits[Trait::restitution].value_or(0);
  shape.rolling_resistance = traits[Trait::rolling_resistance].value_or(0);
  shape.surface_speed = traits[Trait::surface_speed].value_or(0);
  shape.one_way = {0, traits[Trait::one_way].value_or(0)};
  shape.sensor = traits[Trait::sensor] == 1;
  shape.category = bits(Trait::category, shape.category);
  shape.mask = bits(Trait::mask, shape.mask);
  shape.group = static_cast<int32_t>(bits(Trait::group, 0));
}

void apply_traits(const Traits& traits, Body& body) {
  body.type = static_cast<BodyType>(static_cast<int>(traits[Trait::body_type].value_or(0)));
  body.linear_damping = traits[Trait::linear_damping].value_or(0);
  body.angular_damping = traits[Trait::angular_damping].value_or(0);
  body.gravity_scale = traits[Trait::gravity_scale].value_or(1);
  body.fixed_rotation = traits[Trait::fixed_rotation] == 1;
  body.bullet = traits[Trait::bullet] == 1;
}

}  // namespace topple::scenes::level
