// The C API's calls on shapes, and its queries.
#include "handle.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {

extern "C" {

TpError tp_shape_create(TpWorld* world, TpBodyId body, TpGeometry geometry, const TpShapeOptions* options,
                        TpShapeId* shape) {
  return give(world->world.create_shape(from_c(body), from_c(geometry), from_c_or_default(options)), shape);
}

TpError tp_shape_create_primitive(TpWorld* world, TpBodyId body, TpGeometry geometry, const TpShapeOptions* options,
                                  TpShapeId* shape) {
  return give(world->world.create_primitive(from_c(body), from_c(geometry), from_c_or_default(options)), shape);
}

TpError tp_shape_create_polygon(TpWorld* world, TpBodyId body, TpGeometry geometry, const TpShapeOptions* options,
                                TpShapeId* shape) {
  return give(world->world.create_polygon(from_c(body), from_c(geometry), from_c_or_default(options)), shape);
}

TpError tp_shape_create_chain(TpWorld* world, TpBodyId body, TpGeometry geometry, const TpShapeOptions* options,
                              TpShapeId* shape) {
  return give(world->world.create_chain(from_c(body), from_c(geometry), from_c_or_default(options)), shape);
}

TpError tp_shape_destroy(TpWorld* world, TpShapeId shape) { return to_c(world->world.destroy(from_c(shape))); }

TpBool tp_shape_exists(const TpWorld* world, TpShapeId shape) { return to_c(world->world.exists(from_c(shape))); }

TpError tp_shape_options(const TpWorld* world, TpShapeId shape, TpShapeOptions* options) {
  return give(world->world.options(from_c(shape)), options);
}

TpError tp_shape_set_options(TpWorld* world, TpShapeId shape, const TpShapeOptions* options) {
  return to_c(world->world.set_options(from_c(shape), from_c(*options)));
}

TpError tp_shape_body(const TpWorld* world, TpShapeId shape, TpBodyId* body) {
  return give(world->world.body_of(from_c(shape)), body);
}

TpError tp_shape_type(const TpWorld* world, TpShapeId shape, TpShapeType* type) {
  return give(world->world.type_of(from_c(shape)), type);
}

TpError tp_shape_bounds(const TpWorld* world, TpShapeId shape, TpAabb* bounds) {
  return give(world->world.bounds(from_c(shape)), bounds);
}

TpError tp_shape_set_geometry(TpWorld* world, TpShapeId shape, TpGeometry geometry) {
  return to_c(world->world.set_geometry(from_c(shape), from_c(geometry)));
}

TpError tp_shape_tile(const TpWorld* world, TpShapeId grid, unsigned column, unsigned row, TpBool* solid) {
  return give(world->world.tile(from_c(grid), column, row), solid);
}

TpError tp_shape_set_tile(TpWorld* world, TpShapeId grid, unsigned column, unsigned row, TpBool solid) {
  return to_c(world->world.set_tile(from_c(grid), column, row, solid != 0));
}

TpError tp_shape_distance(const TpWorld* world, TpShapeId a, TpShapeId b, TpDistance* distance) {
  return give(world->world.distance(from_c(a), from_c(b)), distance);
}

TpError tp_overlap_point(const TpWorld* world, TpVec2 point, const TpQueryFilter* filter, TpOverlapVisitor visit,
                         void* context) {
  return to_c(world->world.overlap_point(from_c(point), from_c_or_default(filter), relay_shape(visit, context)));
}

TpError tp_overlap_box(const TpWorld* world, TpAabb box, const TpQueryFilter* filter, TpOverlapVisitor visit,
                       void* context) {
  return to_c(world->world.overlap_box(from_c(box), from_c_or_default(filter), relay_shape(visit, context)));
}

TpError tp_overlap_shape(const TpWorld* world, TpGeometry geometry, TpPose pose, const TpQueryFilter* filter,
                         TpOverlapVisitor visit, void* context) {
  return to_c(world->world.overlap_shape(from_c(geometry), from_c(pose), from_c_or_default(filter),
                                         relay_shape(visit, context)));
}

TpError tp_cast_ray(const TpWorld* world, TpVec2 origin, TpVec2 translation, const TpQueryFilter* filter,
                    TpCastHit* hit) {
  return give(world->world.cast_ray(from_c(origin), from_c(translation), from_c_or_default(filter)), hit);
}

TpError tp_cast_ray_any(const TpWorld* world, TpVec2 origin, TpVec2 translation, const TpQueryFilter* filter,
                        TpCastHit* hit) {
  return give(world->world.cast_ray_any(from_c(origin), from_c(translation), from_c_or_default(filter)), hit);
}

TpError tp_cast_ray_all(const TpWorld* world, TpVec2 origin, TpVec2 translation, const TpQueryFilter* filter,
                        TpHitVisitor visit, void* context) {
  return to_c(world->world.cast_ray_all(from_c(origin), from_c(translation), from_c_or_default(filter),
                                        relay_report(visit, context)));
}

TpError tp_cast_shape(const TpWorld* world, TpGeometry geometry, TpPose pose, TpVec2 translation,
                      const TpQueryFilter* filter, TpCastHit* hit) {
  return give(world->world.cast_shape(from_c(geometry), from_c(pose), from_c(translation), from_c_or_default(filter)),
              hit);
}

TpError tp_cast_shape_any(const TpWorld* world, TpGeometry geometry, TpPose pose, TpVec2 translation,
                          const TpQueryFilter* filter, TpCastHit* hit) {
  return give(
      world->world.cast_shape_any(from_c(geometry), from_c(pose), from_c(translation), from_c_or_default(filter)), hit);
}

TpError tp_cast_shape_all(const TpWorld* world, TpGeometry geometry, TpPose pose, TpVec2 translation,
                          const TpQueryFilter* filter, TpHitVisitor visit, void* context) {
  return to_c(world->world.cast_shape_all(from_c(geometry), from_c(pose), from_c(translation),
                                          from_c_or_default(filter), relay_report(visit, context)));
}

TpError tp_shape_set_user_pointer(TpWorld* world, TpShapeId shape, void* pointer) {
  return to_c(world->world.set_user_pointer(from_c(shape), pointer));
}

void* tp_shape_user_pointer(const TpWorld* world, TpShapeId shape) { return world->world.user_pointer(from_c(shape)); }

TpError tp_shape_contains(const TpWorld* world, TpShapeId shape, TpVec2 point, TpBool* inside) {
  return give(world->world.contains(from_c(shape), from_c(point)), inside);
}

TpError tp_shape_closest_point(const TpWorld* world, TpShapeId shape, TpVec2 point, TpVec2* closest) {
  return give(world->world.closest_point(from_c(shape), from_c(point)), closest);
}

TpError tp_shape_cast_ray(const TpWorld* world, TpShapeId shape, TpVec2 origin, TpVec2 translation, TpCastHit* hit) {
  return give(world->world.cast_ray_at(from_c(shape), from_c(origin), from_c(translation)), hit);
}

TpError tp_shape_each_in_sensor(const TpWorld* world, TpShapeId sensor, TpShapeVisitor visit, void* context) {
  return to_c(world->world.each_in_sensor(from_c(sensor), relay_shape(visit, context)));
}

}  // extern "C"
}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple
