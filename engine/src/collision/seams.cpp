// A contact is a ghost if the visitor glides over one face of a part, while the normal comes from
// that face's corner and points into a neighbour which touches the corner. The neighbour holds the
// visitor until it is far enough over the part for the face to take over.
#include "collision/seams.hpp"

#include "model/step.hpp"

TOPPLE_BEGIN

namespace {

/// Neighbours this near a corner touch it, so smaller steps and cracks are smoothed over.
constexpr Real seam_width = Real(0.005);
/// A neighbour must stand out of the contact's plane by this much.
constexpr Real least_overhang = Real(0.001);

/// How far a part extends from `origin` in a direction of the world.
TOPPLE_NOINLINE Real extent(const Frame<1>& frame, const Outline<1>& outline, const Vertex<1>* vertices, Point origin,
                            Direction direction) {
  const Direction local = unrotate(direction, frame.rotation);
  Real most = dot(outline.count == 0 ? outline.middle : vertices[0].position, local);
  for (int i = 1; i < outline.count; ++i) most = max(most, dot(vertices[i].position, local));
  return most + outline.radius + dot(frame.origin - origin, direction);
}

bool buries(const Frame<1>& frame, const Shape& shape, const Vertex<1>* vertices, Point corner, Real radius,
            Direction normal) {
  if (extent(frame, shape, vertices, corner, normal) < radius + least_overhang) return false;
  const Side<1> neighbour{{frame, frame.origin, 0, 0}, shape, {vertices}};
  const Side<1> probe{{{corner, {1, 0}}, corner, 0, 0}, {{0, 0}, 0, 0}, {vertices}};
  return collide(neighbour, probe, 0).gap < seam_width;
}

/// Neighbours that matter are near the visitor, so its pairs name them all.
bool is_buried(const Core& core, const Pair& pair, int own, const Side<1>& part, Point corner, Direction normal) {
  const Index visitor = pair.body[1 - own];
  const Body& owner = core.bodies[pair.body[own]];
  for (Index at = core.bodies[visitor].first_pair; at != none;) {
    const Pair& other = core.pairs[at];
    const int visiting = other.side_of(visitor);
    at = other.next[visiting];
    const Shape& shape = core.shapes[other.shape[1 - visiting]];
    if (&other == &pair || other.shape[visiting] != pair.shape[1 - own] || shape.has(Shape::sensor)) continue;
    const Body& body = core.bodies[shape.body];
    const bool same_body = shape.body == pair.body[own];
    const bool alike = !owner.is_dynamic() && !body.is_dynamic() && is_zero(owner.velocity - body.velocity) &&
                       owner.spin == Fine(0) && body.spin == Fine(0);
    if (!same_body && !alike) continue;
    const Frame<1> carried{body.frame.origin + (part.body.center - owner.center), body.frame.rotation};
    if (buries(same_body ? part.body.frame : carried, shape, vertices_of(core, shape), corner, part.outline.radius,
               normal))
      return true;
  }
  return false;
}

/// `normal` leaves `part`.
bool catches(const Core& core, const Pair& pair, int own, const Side<1>& part, const Side<1>& visitor, Direction normal,
             Point moved) {
  const Body& body = core.bodies[pair.body[own]];
  if (body.is_dynamic() && !core.shapes[pair.shape[own]].has(Shape::seamed)) return false;
  const Frame<1>& frame = part.body.frame;
  const Direction local = unrotate(normal, frame.rotation);
  const Real allowed_depth = min(contact_margin, half(core.bodies[pair.body[1 - own]].core_radius));
  const Vertex<1>* vertices = part.vertices[0];
  for (int i = 0; i < part.outline.count; ++i) {
    const Unit alignment = dot(vertices[i].normal, local);
    if (alignment > Unit(0.99999) || alignment < Unit(-0.5)) continue;
    const int next = i + 1 == part.outline.count ? 0 : i + 1;
    const Point corner =
        frame.origin + rotate(vertices[cross(vertices[i].normal, local) > Unit(0) ? next : i].position, frame.rotation);
    const Direction inward = -rotate(vertices[i].normal, frame.rotation);
    const Real depth =
        extent(visitor.body.frame, visitor.outline, visitor.vertices[0], corner, inward) + part.outline.radius;
    // On its way here the visitor has passed through the neighbour, which will really stop it.
    if (depth - max(dot(moved, inward), Real(0)) < allowed_depth && is_buried(core, pair, own, part, corner, normal))
      return true;
  }
  return false;
}

}  // namespace

bool is_on_seam(const Core& core, const Pair& pair, const Side<1>& a, const Side<1>& b, const Manifold<1>& manifold,
                Point moved) {
  if (manifold.span - rough_length(moved) > multiple(contact_margin, 2)) return false;
  return catches(core, pair, 0, a, b, manifold.normal, moved) || catches(core, pair, 1, b, a, -manifold.normal, -moved);
}

TOPPLE_END
