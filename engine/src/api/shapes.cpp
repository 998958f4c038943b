// The life of a shape: making, changing and destroying it.
#include "api/assembly.hpp"
#include "api/mass.hpp"
#include "graph/proxies.hpp"
#include "graph/sleep.hpp"
#include "model/access.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

/// Friction, restitution and rolling resistance count as this if they are larger.
constexpr Real max_coefficient = 100;

bool acceptable(const Core* core, const ShapeOptions& options) {
  // The conversion to metres may have saturated.
  if (TOPPLE_FIXED && has_units(core) && options.density == unlimited) return false;
  return in_range(options.density, 0, TOPPLE_FIXED ? unlimited : max_coordinate) && is_amount(options.friction) &&
         is_amount(options.restitution) && is_amount(options.rolling_resistance) &&
         in_range(options.surface_speed, -max_velocity, max_velocity) && within(options.one_way, max_extent);
}

Material material_from(const ShapeOptions& options) {
  return {
      .filter = options.filter,
      .friction = min(options.friction, max_coefficient),
      .restitution = min(options.restitution, max_coefficient),
      .rolling_resistance = min(options.rolling_resistance, max_coefficient),
      .surface_speed = options.surface_speed,
      .density = options.density,
      .one_way = !TOPPLE_SURFACES || options.one_way == Vec2{} ? Direction{} : polar(point(options.one_way)).direction};
}

void store_options(Shape& shape, const ShapeOptions& options) {
  shape.set(Shape::sensor, options.sensor);
  shape.set(Shape::events, options.contact_events);
  shape.set(Shape::hooks, options.hooks);
  shape.set(Shape::bouncy, options.restitution > Real(0));
  shape.set(Shape::one_way, !(options.one_way == Vec2{}));
  shape.set(Shape::rolling, options.rolling_resistance > Real(0));
  shape.user_data = options.user_data;
}

/// A material like `base` but for its surface, with one more user; `none` if there is no room.
Index share_surface(Core& core, Index base, const EdgeSurface& surface) {
  Material material = core.materials[base];
  material.friction = min(surface.friction, max_coefficient);
  material.restitution = min(surface.restitution, max_coefficient);
  material.rolling_resistance = min(surface.rolling_resistance, max_coefficient);
  material.surface_speed = surface.surface_speed;
  return share_material(core, material);
}

/// Drafts a chain whose edges have surfaces of their own.
Error draft_surfaces(Draft& draft, const Geometry& geometry) {
  Core& core = draft.core;
  const Span<const EdgeSurface> surfaces = geometry.surfaces;
  if (surfaces.data == nullptr || surfaces.size + (geometry.loop ? 0 : 1) != geometry.points.size)
    return Error::invalid_value;
  for (const EdgeSurface& given : surfaces) {
    const InMetres surface(&core, given);
    const ShapeOptions options{1, surface->friction, surface->restitution, surface->rolling_resistance,
                               surface->surface_speed};
    if (!acceptable(&core, options)) return Error::invalid_value;
    if (!is_linked(options)) return Error::not_linked;
  }
  const Index base = draft.material;
  const auto add_edge = [&](const Piece& piece) {
    draft.material = share_surface(core, base, *InMetres(&core, surfaces[piece.edge]));
    if (draft.material == none) return false;
    const bool added = draft.add(piece);
    release_material(core, draft.material);
    return added;
  };
  const Error error = cut_chain(geometry, add_edge, units_of(core));
  draft.material = base;
  return error;
}

/// Cuts a geometry into a draft. Each is only linked by the calls that name it.
using Drafter = Error (*)(Draft&, const Geometry&);

template <Cutter Cut> Error draft_pieces(Draft& draft, const Geometry& geometry) {
  return Cut(
      geometry, [&draft](const Piece& piece) { return draft.add(piece); }, units_of(draft.core));
}

template <Cutter Cut> Error draft_edges(Draft& draft, const Geometry& geometry) {
  const bool has_surfaces = geometry.type == ShapeType::chain && !geometry.surfaces.empty();
  return has_surfaces ? draft_surfaces(draft, geometry) : draft_pieces<Cut>(draft, geometry);
}

/// Drafts all of a geometry or nothing. The first part will be the owner; a grid's is an extra, hollow one.
Error draft_geometry(Draft& draft, const Geometry& geometry, Drafter cut) {
  if (!is_linked(geometry)) return Error::not_linked;
  Error error = Error::none;
  if (TOPPLE_OUTLINES && geometry.type == ShapeType::tile_grid) {
    const Point corner = point(geometry.a);
    if (!draft.add(make_piece(&corner, 1, 0))) error = Error::full;
  }
  if (error == Error::none) error = cut(draft, geometry);
  // A lone circle or box that fails leaves nothing behind.
  if (TOPPLE_OUTLINES && error != Error::none) draft.discard();
  return error;
}

/// `model` gives the body, options and generation.
void install_geometry(Draft& draft, const Geometry& geometry, Shape model) {
  Core& core = draft.core;
  const Index index = model.owner = draft.first;
  Shape& owner = core.shapes[index];
  model.type = geometry.type;
  if (TOPPLE_OUTLINES) {
    model.set(Shape::one_sided, geometry.type == ShapeType::chain && geometry.one_sided);
    // The geometry that this replaces may have been one-way only by being one-sided.
    model.set(Shape::one_way, !is_zero(material_of(core, owner).one_way));
    model.set(Shape::surfaced, geometry.type == ShapeType::chain && !geometry.surfaces.empty());
  }
  model.set(Shape::seamed, owner.next != none || geometry.type == ShapeType::tile_grid);
  if (TOPPLE_OUTLINES && geometry.type == ShapeType::tile_grid) {
    model.flags =
        static_cast<uint16_t>((model.flags & (option_flags | Shape::seamed)) | Shape::alive | Shape::grid_owner);
    static_cast<Outline<1>&>(model) = owner;
    model.material = owner.material;
    model.proxy_place = Shape::ProxyPlace::nowhere;
    model.place = owner.next;
    model.grid = {point(geometry.b), geometry.columns, static_cast<uint32_t>(geometry.tiles.size) / geometry.columns};
    unlink_shape(core, draft.first, index);
    owner = model;
    link_before(core, core.first_grid, none, index);
    core.bodies[model.body].set(Body::gridded, true);
  }
  draft.install(model, none);
  remeasure(core, model.body);
}

/// New options need a new material for each run of edges that are alike, and must not fail half way.
bool has_room_for_surfaces(Core& core, Index owner) {
  if (!core.shapes[owner].has(Shape::surfaced)) return true;
  uint32_t runs = 0;
  Index last = none;
  each_part_of(core, owner, [&](Index part) {
    runs += core.shapes[part].material != last ? 1 : 0;
    last = core.shapes[part].material;
  });
  return reserve(core, core.materials, core.materials.size + runs - min<uint32_t>(runs, core.free_materials.count));
}

/// Frees all of a shape but the owner's slot, which is left in no list.
void dismantle(Core& core, Index owner) {
  // Ends are reported while the owner is whole.
  each_part_of(core, owner, [&](Index part) {
    uninstall_part(core, part);
    if (part != owner) free_part(core, part);
  });
  if (core.shapes[owner].has(Shape::grid_owner)) unlink_shape(core, core.first_grid, owner);
}

Result<ShapeId> build_shape(Core* core, BodyId body, const Geometry& form, const ShapeOptions& given, Drafter cut) {
  if (const Error error = check_change(core, body); error != Error::none) return error;
  const InMetres metric_form(core, form);
  const InMetres metric_options(core, given);
  const Geometry& geometry = *metric_form;
  const ShapeOptions& options = *metric_options;
  if (!acceptable(core, options)) return Error::invalid_value;
  if (!is_linked(options)) return Error::not_linked;
  Draft draft{*core, share_material(*core, material_from(options))};
  if (draft.material == none) return Error::full;
  const Error error = draft_geometry(draft, geometry, cut);
  release_material(*core, draft.material);
  if (error != Error::none) return error;
  const ShapeId id{draft.first, next_generation(core->shapes[draft.first].generation)};
  Shape model{};
  model.body = static_cast<Index>(body.index);
  model.generation = id.generation;
  store_options(model, options);
  install_geometry(draft, geometry, model);
  return id;
}

}  // namespace

Error cut_anything(const Geometry& geometry, PieceSink sink, Real units) {
  switch (geometry.type) {
    case ShapeType::polygon: return cut_polygon(geometry, sink, units);
    case ShapeType::chain: return cut_chain(geometry, sink, units);
    case ShapeType::tile_grid: return cut_tile_grid(geometry, sink);
    default: return cut_primitive(geometry, sink);
  }
}

TOPPLE_END

TOPPLE_API_BEGIN

Result<ShapeId> World::create_shape(BodyId body, const Geometry& geometry, const ShapeOptions& options) {
  return build_shape(core_, body, geometry, options, draft_edges<cut_anything>);
}

Result<ShapeId> World::create_primitive(BodyId body, const Geometry& geometry, const ShapeOptions& options) {
  return build_shape(core_, body, geometry, options, draft_pieces<cut_primitive>);
}

Result<ShapeId> World::create_polygon(BodyId body, const Geometry& geometry, const ShapeOptions& options) {
  return build_shape(core_, body, geometry, options, draft_pieces<cut_polygon>);
}

Result<ShapeId> World::create_chain(BodyId body, const Geometry& geometry, const ShapeOptions& options) {
  return build_shape(core_, body, geometry, options, draft_edges<cut_chain>);
}

Error World::destroy(ShapeId id) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  const auto owner = static_cast<Index>(id.index);
  const Index body = core_->shapes[owner].body;
  wake(*core_, body);
  dismantle(*core_, owner);
  free_part(*core_, owner);
  remeasure(*core_, body);
  return Error::none;
}

Error World::set_geometry(ShapeId id, const Geometry& given) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  Core& core = *core_;
  const auto owner = static_cast<Index>(id.index);
  const InMetres metric(core_, given);
  const Geometry& geometry = *metric;
  Draft draft{core, core.shapes[owner].material};
  if (const Error error = draft_geometry(draft, geometry, draft_edges<cut_anything>); error != Error::none)
    return error;
  wake(core, core.shapes[owner].body);
  dismantle(core, owner);
  // The owner's slot trades forms with the draft's first, and takes its place.
  const Index spare = draft.first;
  Shape& kept = core.shapes[owner];
  Shape& traded = core.shapes[spare];
  swap<Outline<1>>(kept, traded);
  swap(kept.first_vertex, traded.first_vertex);
  swap(kept.material, traded.material);
  const Shape model = kept;
  kept.flags = traded.flags;
  unlink_shape(core, draft.first, spare);
  free_part(core, spare);
  link_before(core, draft.first, draft.first, owner);
  install_geometry(draft, geometry, model);
  return Error::none;
}

Error World::set_options(ShapeId id, const ShapeOptions& given) {
  if (const Error error = check_change(core_, id); error != Error::none) return error;
  const InMetres metric(core_, given);
  const ShapeOptions& options = *metric;
  if (!acceptable(core_, options)) return Error::invalid_value;
  if (!is_linked(options)) return Error::not_linked;
  Core& core = *core_;
  const auto owner = static_cast<Index>(id.index);
  const Index material = share_material(core, material_from(options));
  if (material == none) return Error::full;
  if (!has_room_for_surfaces(core, owner)) {
    release_material(core, material);
    return Error::full;
  }
  // A pair that starts or stops sensing or reporting has to end and begin anew.
  const bool renews = core.shapes[owner].has(Shape::sensor) != options.sensor ||
                      core.shapes[owner].has(Shape::events) != options.contact_events;
  Index last_old = none, last_new = none;
  const auto update = [&](Index index) {
    Shape& part = core.shapes[index];
    const bool moves = renews && part.proxy_place != Shape::ProxyPlace::nowhere;
    if (moves) expel_shape(core, index);
    Index own = material;
    if (part.has(Shape::surfaced)) {
      const Material& old = material_of(core, part);
      own = part.material == last_old
                ? last_new
                : share_surface(core, material,
                                {old.friction, old.restitution, old.rolling_resistance, old.surface_speed});
    }
    if (!part.has(Shape::surfaced) || part.material == last_old) ++core.materials[own].users;
    last_old = part.material;
    last_new = own;
    release_material(core, part.material);
    part.material = own;
    store_options(part, options);
    note_material(core, part);
    if (moves) admit_shape(core, index);
  };
  each_part_of(core, owner, update);
  if (core.shapes[owner].has(Shape::grid_owner)) update(owner);
  release_material(core, material);
  core.recent_shapes[core.recent_end++ % recent_count] = owner;
  const Index body = core.shapes[owner].body;
  measure_body(core, body);
  if (core.bodies[body].has(Body::enabled)) review_pairs(core, body);
  announce_mass(core, body);
  return Error::none;
}

TOPPLE_API_END
