#include "api/mass.hpp"

#include "graph/proxies.hpp"
#include "graph/sleep.hpp"
#include "joints/interface.hpp"
#include "model/access.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

/// Below these, inverses would leave the range of a float.
constexpr Scaled least_mass = Scaled(1e-12);
constexpr Scaled least_inertia = Scaled(1e-20);

// In fixed point each operation on `Scaled` is a call, so sharing these functions keeps the build small.
TOPPLE_NOINLINE Vector<Scaled> widened(Point a) { return scaled(a); }
TOPPLE_NOINLINE Scaled inner(const Vector<Scaled>& a, const Vector<Scaled>& b) { return dot(a, b); }
TOPPLE_NOINLINE Vector<Scaled> stretched(const Vector<Scaled>& a, Scaled by) { return a * by; }

/// The slice of a disc between two directions, about the disc's centre.
Moments sector_moments(Scaled radius, Real angle, Direction from, Direction to) {
  const Scaled square = radius * radius;
  const Scaled area = half(square * scaled(angle));
  return {area, stretched(widened(left_of(nearest<Real>(from) - nearest<Real>(to))), square * radius * Scaled(1.0 / 3)),
          half(area * square)};
}

/// About its centre.
Moments strip_moments(Scaled length, Scaled width) {
  const Scaled area = length * width;
  return {.amount = area, .second = area * inner({length, width}, {length, width}) * Scaled(1.0 / 12)};
}

}  // namespace

void Moments::add(const Moments& piece, Point at, Scaled weight) {
  const Vector<Scaled> offset = widened(at);
  const Vector<Scaled> moved = piece.first + stretched(offset, piece.amount);
  amount += weight * piece.amount;
  first = first + stretched(moved, weight);
  second += weight * (piece.second + inner(offset, piece.first) + inner(offset, moved));
}

Moments triangle_moments(Point a, Point b) {
  const Vector<Scaled> p = widened(a);
  const Vector<Scaled> q = widened(b);
  const Vector<Scaled> sum = p + q;
  const Scaled area = half(inner(left_of(p), q));
  return {area, stretched(sum, area * Scaled(1.0 / 3)), area * Scaled(1.0 / 6) * (inner(p, sum) + inner(q, q))};
}

// A rounded part is its polygon, a strip on each edge and a sector at each corner.
Moments area_moments(const Outline<1>& outline, const Vertex<1>* vertices) {
  const Scaled radius = scaled(outline.radius);
  if (outline.count == 0) return sector_moments(radius, pi + pi, {}, {});
  Moments total;
  for (int i = 0; i < outline.count; ++i) {
    const Vertex<1>& from = vertices[i];
    const Vertex<1>& to = vertices[i + 1 == outline.count ? 0 : i + 1];
    const Point a = from.position - outline.middle;
    const Point b = to.position - outline.middle;
    if (outline.count > 2) total.add(triangle_moments(a, b), {}, Scaled(1));
    if (!TOPPLE_OUTLINES || outline.radius == Real(0)) continue;
    total.add(strip_moments(scaled(cross(a - b, from.normal)), radius),
              half(a + b + along(from.normal, outline.radius)), Scaled(1));
    const Real turn = outline.count == 2 ? pi : abs(angle_of(vec2(unrotate(to.normal, from.normal))));
    total.add(sector_moments(radius, turn, from.normal, to.normal), b, Scaled(1));
  }
  return total;
}

MassProperties mass_of_shapes(const Core& core, const Body& body) {
  // Measured from one of the parts, so that a shape far from the origin loses no precision.
  const Point anchor = body.first_shape == none ? Point{} : core.shapes[body.first_shape].middle;
  Moments total;
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    const Shape& part = core.shapes[at];
    total.add(area_moments(part, vertices_of(core, part)), part.middle - anchor,
              scaled(material_of(core, part).density));
  }
  if (total.amount < least_mass) return {Scaled(1), Scaled(0), {}};
  const Vector<Scaled> offset = stretched(total.first, Scaled(1) / total.amount);
  const Point center = anchor + nearest<Real>(offset);
  // Rounding must not take a symmetrical body off the quick path for centred ones.
  const bool centered = rough_length(center) <= Real(TOPPLE_FIXED ? 4e-5 : 1e-6);
  return {total.amount, total.second - inner(offset, total.first), centered ? Point{} : center};
}

void note_part(const Core& core, Body& body, const Shape& part) {
  const Vertex<1>* vertices = vertices_of(core, part);
  Real depth = part.count == 0 ? Real(0) : max_extent;
  for (int i = 0; i < max<int32_t>(part.count, 1); ++i) {
    const Point corner = part.count == 0 ? part.middle : vertices[i].position;
    body.reach = max(body.reach, polar(corner - body.local_center).length);
    if (part.count != 0) depth = min(depth, abs(dot(corner - part.middle, vertices[i].normal)));
  }
  body.core_radius = min(body.core_radius, depth + part.radius);
  if (part.has(Shape::bouncy)) body.set(Body::bouncy, true);
  body.turn_margin = -1;
}

void measure_body(Core& core, Index index) {
  Body& body = core.bodies[index];
  if (!body.has(Body::given_mass)) {
    const MassProperties found =
        body.is_dynamic() ? mass_of_shapes(core, body) : MassProperties{Scaled(1), Scaled(0), {}};
    body.mass = found.mass;
    body.inertia = found.inertia;
    body.local_center = found.center;
  }
  if (body.mass < least_mass) body.mass = least_mass;
  if (body.inertia < least_inertia) body.inertia = Scaled(0);
  const bool turns = body.is_dynamic() && !body.has(Body::fixed_rotation) && !(body.inertia == Scaled(0));
  body.inverse_gyradius = turns ? nearest<Fine>(min(root(body.mass) / root(body.inertia), Scaled(2000))) : Fine(0);
  body.set(Body::offset, !is_zero(body.local_center));
  body.center = body.frame.origin + rotate(body.local_center, body.frame.rotation);
  body.reach = 0;
  body.core_radius = 100;
  body.set(Body::bouncy, false);
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) note_part(core, body, core.shapes[at]);
}

void announce_mass(Core& core, Index index) {
  const Body& body = core.bodies[index];
  core.scratch.any_bullets |= body.has(Body::bullet);
  if (body.first_pair != none) review_pairs(core, index);
  if (body.first_joint != none) review_joints(core, index);
  if (core.activity[index].slot != 0) wake(core, index);
}

TOPPLE_END

TOPPLE_API_BEGIN

Result<MassData> World::mass(BodyId id) const {
  const Body* body = find_body(core_, id);
  if (body == nullptr) return Error::stale_handle;
  const MassProperties found = body->is_dynamic() || body->has(Body::given_mass)
                                   ? MassProperties{body->mass, body->inertia, body->local_center}
                                   : mass_of_shapes(*core_, *body);
  const Scaled units = scaled(units_of(*core_));
  const Scaled inertia = has_units(core_) ? found.inertia * units * units : found.inertia;
  return MassData{nearest<Real>(found.mass), in_units(core_, vec2(found.center)), nearest<Real>(inertia)};
}

Error World::set_mass(BodyId id, const MassData& given) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  MassData mass = given;
  to_metres(core_, mass.center);
  if (!is_amount(mass.mass) || mass.mass == Real(0) || !is_amount(mass.inertia) || !within(mass.center, max_extent)) {
    return Error::invalid_value;
  }
  Body& body = core_->bodies[id.index];
  body.set(Body::given_mass, true);
  body.mass = scaled(mass.mass);
  body.inertia = scaled(mass.inertia);
  if (has_units(core_)) body.inertia = body.inertia / scaled(units_of(*core_)) / scaled(units_of(*core_));
  body.local_center = point(mass.center);
  measure_body(*core_, static_cast<Index>(id.index));
  announce_mass(*core_, static_cast<Index>(id.index));
  return Error::none;
}

Error World::reset_mass(BodyId id) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  core_->bodies[id.index].set(Body::given_mass, false);
  measure_body(*core_, static_cast<Index>(id.index));
  announce_mass(*core_, static_cast<Index>(id.index));
  return Error::none;
}

TOPPLE_API_END
