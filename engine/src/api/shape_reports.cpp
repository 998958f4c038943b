// What a game can ask about its shapes.
#include "model/access.hpp"
#include "model/parts.hpp"
#include "model/units.hpp"

TOPPLE_API_BEGIN

bool World::exists(ShapeId shape) const { return find_shape(core_, shape) != nullptr; }

Result<BodyId> World::body_of(ShapeId shape) const {
  if (!exists(shape)) return Error::stale_handle;
  return body_id(*core_, core_->shapes[shape.index].body);
}

Result<ShapeType> World::type_of(ShapeId shape) const {
  if (!exists(shape)) return Error::stale_handle;
  return core_->shapes[shape.index].type;
}

Result<Aabb> World::bounds(ShapeId shape) const {
  if (!exists(shape)) return Error::stale_handle;
  const Core& core = *core_;
  const Shape& owner = core.shapes[shape.index];
  // An empty grid is a point at its corner.
  Box box = exact_box(core, owner.has(Shape::grid_owner) && owner.place != none ? core.shapes[owner.place] : owner);
  each_part_of(core, owner.owner, [&](Index part) { box = merged(box, exact_box(core, core.shapes[part])); });
  return in_units(core_, Aabb{vec2(box.lower), vec2(box.upper)});
}

Result<ShapeOptions> World::options(ShapeId id) const {
  const Shape* shape = find_shape(core_, id);
  if (shape == nullptr) return Error::stale_handle;
  const Material& material = material_of(*core_, *shape);
  const ShapeOptions options{.density = material.density,
                             .friction = material.friction,
                             .restitution = material.restitution,
                             .rolling_resistance = material.rolling_resistance,
                             .surface_speed = material.surface_speed,
                             .one_way = vec2(material.one_way),
                             .filter = material.filter,
                             .sensor = shape->has(Shape::sensor),
                             .contact_events = shape->has(Shape::events),
                             .hooks = shape->has(Shape::hooks),
                             .user_data = shape->user_data};
  return in_units(core_, options);
}

Error World::each_shape(BodyId id, Callback<void(ShapeId)> visit) const {
  const Body* body = find_body(core_, id);
  if (body == nullptr) return Error::stale_handle;
  const Core& core = *core_;
  const ReadLock lock(*core_);
  for (Index at = body->first_shape; at != none; at = core.shapes[at].next) {
    if (core.shapes[at].owner == at) visit(shape_id(core, at));
  }
  for (Index at = body->has(Body::gridded) ? core.first_grid : none; at != none; at = core.shapes[at].next) {
    if (core.shapes[at].body == id.index) visit(shape_id(core, at));
  }
  return Error::none;
}

Error World::each_part(BodyId id, Callback<void(const Part&)> visit) const {
  const Body* body = find_body(core_, id);
  if (body == nullptr) return Error::stale_handle;
  const Core& core = *core_;
  const ReadLock lock(*core_);
  Part part{.body = id};
  for (Index at = body->first_shape; at != none; at = core.shapes[at].next) {
    const Shape& shape = core.shapes[at];
    part.shape = shape_id(core, at);
    part.sensor = shape.has(Shape::sensor);
    part.radius = shape.radius;
    part.count = max<int32_t>(shape.count, 1);
    part.points[0] = vec2(shape.middle);
    for (int i = 0; i < shape.count; ++i) part.points[i] = vec2(vertices_of(core, shape)[i].position);
    has_units(core_) ? visit(in_units(core_, part)) : visit(part);
  }
  return Error::none;
}

TOPPLE_API_END
