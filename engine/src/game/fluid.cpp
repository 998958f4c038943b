// Buoyancy and drag, from the area of each body that lies in the fluid.
#include "api/forces.hpp"
#include "api/mass.hpp"
#include "math/angle.hpp"
#include "model/access.hpp"
#include "model/parts.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

/// A part as a polygon round its middle, turned as in the world. A rounded corner takes five points.
class Silhouette {
public:
  Silhouette(const Shape& part, const Vertex<1>* vertices, Direction rotation) {
    Direction from = part.count == 0 ? Direction{1, 0} : rotate(vertices[part.count - 1].normal, rotation);
    for (int i = 0; i < (part.count == 0 ? 4 : part.count); ++i) {
      const Point corner = part.count == 0 ? Point{} : rotate(vertices[i].position - part.middle, rotation);
      const Direction to = part.count == 0 ? left_of(from) : rotate(vertices[i].normal, rotation);
      if (part.radius > Real(0)) {
        const Direction between = part.count == 2 ? left_of(from) : bisector(from, to);
        const Direction arc[] = {from, bisector(from, between), between, bisector(between, to), to};
        for (const Direction spoke : arc) points_[count_++] = corner + along(spoke, part.radius);
      } else {
        points_[count_++] = corner;
      }
      from = to;
    }
  }

  /// Keeps what is no further than `limit` in that direction.
  void clip(Direction direction, Real limit) {
    Point kept[room];
    int count = 0;
    for (int i = 0; i < count_ && count + 2 <= room; ++i) {
      const Point a = points_[i], b = points_[i + 1 == count_ ? 0 : i + 1];
      const Real out_a = dot(a, direction) - limit, out_b = dot(b, direction) - limit;
      if (out_a <= Real(0)) kept[count++] = a;
      if ((out_a <= Real(0)) != (out_b <= Real(0))) kept[count++] = a + (b - a) * over<Unit>(out_a, out_a - out_b);
    }
    for (count_ = 0; count_ < count; ++count_) points_[count_] = kept[count_];
  }

  Moments moments() const {
    Moments total;
    for (int i = 0; i < count_; ++i) {
      total.add(triangle_moments(points_[i], points_[i + 1 == count_ ? 0 : i + 1]), {}, Scaled(1));
    }
    return total;
  }

private:
  static constexpr int room = 5 * max_polygon_points + 8;

  static Direction bisector(Direction a, Direction b) { return polar(as<Real>(a) + as<Real>(b)).direction; }

  Point points_[room];
  int count_ = 0;
};

/// Where a body will be in the middle of the next step. A force that is held for the whole step but
/// measured at its start would make light bodies bob higher and higher.
struct Midway {
  Point center;
  Direction rotation;

  Midway(const Body& body, Real hertz) {
    const Unit time = over<Unit>(Real(0.5), hertz);
    center = body.center + as<Real>(body.velocity * time);
    const Real turn = clamp(as<Real>(body.spin * time), Real(-0.75), Real(0.75));
    rotation = rotate(body.frame.rotation, small_rotation(as<Unit>(turn)));
  }
};

/// Adds the mass of the fluid that a part displaces, about its body's centre. False if it is dry.
bool displace(const Core& core, const Shape& part, const Midway& pose, const Fluid& fluid, Moments& total) {
  const Vertex<1>* vertices = vertices_of(core, part);
  const Point origin = pose.center - rotate(core.bodies[part.body].local_center, pose.rotation);
  const Box own = bounds_of(part, vertices, origin, pose.rotation);
  const Box region{point(fluid.region.lower), point(fluid.region.upper)};
  if (!overlap(own, region)) return false;
  const Point middle = origin + rotate(part.middle, pose.rotation);
  Silhouette wet(part, vertices, pose.rotation);
  const Scaled whole = wet.moments().amount;
  if (whole <= Scaled(0)) return false;
  if (own.upper.y > region.upper.y) wet.clip({0, 1}, region.upper.y - middle.y);
  if (own.upper.x > region.upper.x) wet.clip({1, 0}, region.upper.x - middle.x);
  if (own.lower.y < region.lower.y) wet.clip({0, -1}, middle.y - region.lower.y);
  if (own.lower.x < region.lower.x) wet.clip({-1, 0}, middle.x - region.lower.x);
  // The polygon is a little smaller than a round part.
  total.add(wet.moments(), middle - pose.center, scaled(fluid.density) * (area_moments(part, vertices).amount / whole));
  return true;
}

void immerse(Core& core, Index index, const Fluid& fluid) {
  Body& body = core.bodies[index];
  const Midway pose(body, core.settings.hertz);
  Moments displaced;
  bool sinks = fluid.flow == Vec2{} && !body.has(Body::given_mass);
  for (Index at = body.first_shape; at != none; at = core.shapes[at].next) {
    const Shape& part = core.shapes[at];
    const Material& material = material_of(core, part);
    if (part.has(Shape::sensor) || (material.filter.category & fluid.mask) == 0) continue;
    if (displace(core, part, pose, fluid, displaced) && material.density <= fluid.density) sinks = false;
  }
  // What floats stays awake, since the fluid may be gone in the next step. What has sunk may sleep.
  if (displaced.amount <= Scaled(1e-15) || (sinks && core.activity[index].slot == 0)) return;
  const Vector<Scaled> gravity = scaled(point(core.settings.gravity)) * scaled(body.gravity_scale);
  const Vector<Scaled> arm = displaced.first * (Scaled(1) / displaced.amount);
  const Vector<Scaled> slip = scaled(body.velocity) + left_of(arm) * scaled(body.spin) - scaled(point(fluid.flow));
  const Scaled drag = scaled(fluid.linear_drag) * displaced.amount;
  const Scaled twist_drag = scaled(fluid.angular_drag) * max(displaced.second, Scaled(0));
  const Vector<Scaled> force = -(gravity * displaced.amount + slip * drag);
  const Scaled torque = cross(arm, force) - twist_drag * scaled(body.spin);
  // Drag is taken at the end of the step, which keeps a cork in treacle stable.
  const Scaled hertz = scaled(core.settings.hertz);
  const Vector<Scaled> weight = gravity * body.mass;
  const Scaled kept = body.mass / (body.mass + drag / hertz);
  const Scaled resisted = body.inertia + (twist_drag + drag * dot(arm, arm)) / hertz;
  const Real still_time = body.still_time;
  add_force(core, index, (force + weight) * kept - weight,
            resisted > Scaled(0) ? torque * (body.inertia / resisted) : Scaled(0));
  if (sinks) body.still_time = still_time;
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Error World::apply_fluid(const Fluid& given) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  const InMetres metric(core_, given);
  const Fluid& fluid = *metric;
  if (!is_valid(fluid.region) || !in_range(fluid.density, 0, max_coordinate) || !within(fluid.flow, max_velocity) ||
      !in_range(fluid.linear_drag, 0, max_extent) || !in_range(fluid.angular_drag, 0, max_extent)) {
    return Error::invalid_value;
  }
  for (Index body = 0; body < core.bodies.size; ++body) {
    if (core.bodies[body].has(Body::enabled) && core.bodies[body].is_dynamic()) immerse(core, body, fluid);
  }
  return Error::none;
}

TOPPLE_API_END
