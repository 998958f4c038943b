// A contact is a ghost if the visitor glides over one face of a part, while the normal comes from
// that face's corner and points into a neighbour which touches the corner. The neighbour holds the
// visitor until it is far enough over the part for the face to take over.
#include "collision/seams.hpp"

#include "model/step.hpp"

TOPPLE_BEGIN

namespace {

/// A neighbour must stand out of the contact's plane by this much.
constexpr Real least_overhang = Real(0.001);

bool buries(const Side<1>& neighbour, Point corner, Real radius, Direction normal) {
  return extent_of(neighbour, corner, normal) >= radius + least_overhang &&
         collide(neighbour, probe_at(corner), 0).gap < seam_width;
}

/// Whether `test(neighbour)` holds for one that moves with the part. Those that matter are near the visitor, so its
/// pairs name them all.
bool any_neighbour(const Core& core, const Pair& pair, int own, const Side<1>& part,
                   Callback<bool(const Side<1>&)> test) {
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
    const Frame<1> frame = same_body
                               ? part.body.frame
                               : Frame<1>{body.frame.origin + (part.body.center - owner.center), body.frame.rotation};
    if (test(Side<1>{{frame, frame.origin, 0, 0}, shape, {vertices_of(core, shape)}})) return true;
  }
  return false;
}

TOPPLE_INLINE bool can_have_seams(const Core& core, const Pair& pair, int own) {
  return !core.bodies[pair.body[own]].is_dynamic() || core.shapes[pair.shape[own]].has(Shape::seamed);
}

/// Whether the visitor is no deeper below a face than gliding over it explains. `corner` lies on the face's core. On
/// its way here, `moved`, the visitor may have passed through a neighbour, which will really stop it.
bool skims(const Body& body, const Side<1>& visitor, Point corner, Real radius, Direction inward, Point moved) {
  const Real depth = extent_of(visitor, corner, inward) + radius;
  return depth - max(dot(moved, inward), Real(0)) < resting_depth(body);
}

/// Whether the visitor glides onto a buried corner over a neighbour's face, from which the part falls away, as at a
/// crest or a ledge.
bool glides_over_neighbour(const Core& core, const Pair& pair, int own, const Side<1>& part, const Side<1>& visitor,
                           Direction normal, Point moved) {
  if (!can_have_seams(core, pair, own)) return false;
  const Real radius = part.outline.radius;
  return any_neighbour(core, pair, own, part, [&](const Side<1>& neighbour) {
    for (int end = 0; end < part.outline.count; ++end) {
      const Point corner = corner_of(part, end);
      const auto stands_out = [&](const Side<1>& side, Direction direction) {
        return extent_of(side, corner, direction) > radius + seam_width;
      };
      if (stands_out(part, normal) || !buries(neighbour, corner, radius, normal)) continue;
      for (int i = 0; i < neighbour.outline.count; ++i) {
        const Direction outward = normal_of(neighbour, i);
        if (!stands_out(part, outward) && stands_out(part, -outward) && !stands_out(neighbour, outward) &&
            skims(core.bodies[pair.body[1 - own]], visitor, corner, radius, -outward, moved))
          return true;
      }
    }
    return false;
  });
}

/// The edge of `part` over which the visitor glides onto a buried corner, or -1. `normal` leaves `part`.
int glided_edge(const Core& core, const Pair& pair, int own, const Side<1>& part, const Side<1>& visitor,
                Direction normal, Point moved) {
  if (!can_have_seams(core, pair, own)) return -1;
  const Direction local = unrotate(normal, part.body.frame.rotation);
  const Vertex<1>* vertices = part.vertices[0];
  for (int i = 0; i < part.outline.count; ++i) {
    const Unit alignment = dot(vertices[i].normal, local);
    if (alignment > along_face || alignment < Unit(-0.99)) continue;
    const int next = i + 1 == part.outline.count ? 0 : i + 1;
    const bool at_end = cross(vertices[i].normal, local) > Unit(0);
    const Point corner = corner_of(part, at_end ? next : i);
    const Direction inward = -normal_of(part, i);
    if (!skims(core.bodies[pair.body[1 - own]], visitor, corner, part.outline.radius, inward, moved) ||
        !any_neighbour(core, pair, own, part, [&](const Side<1>& neighbour) {
          return buries(neighbour, corner, part.outline.radius, normal);
        }))
      continue;
    // Nothing glides over a face that is itself inside a neighbour, as where an outline was cut into parts.
    const Point above = corner + along(left_of(inward), at_end ? contact_margin : -contact_margin) -
                        along(inward, part.outline.radius + seam_width);
    if (!any_neighbour(core, pair, own, part, [&](const Side<1>& neighbour) {
          return neighbour.outline.count > 2 && collide(neighbour, probe_at(above), 0).gap < Real(0);
        }))
      return i;
  }
  return -1;
}

}  // namespace

bool is_on_seam(const Core& core, const Pair& pair, const Side<1>& a, const Side<1>& b, Manifold<1>& manifold,
                bool looked_ahead) {
  const Point moved =
      (b.body.center - core.bodies[pair.body[1]].center) - (a.body.center - core.bodies[pair.body[0]].center);
  if (is_flush<1>(manifold, multiple(contact_margin, 2) + rough_length(moved))) return false;
  // A ghost is dropped before it bears anything, or else stands across the face that does. A tip that is wedged in a
  // notch would be dropped and caught by turns, and never rest.
  if (TOPPLE_OUTLINES && pair.contact != none && core.contacts[pair.contact].impulses.total > Fine(0) &&
      dot(core.contacts[pair.contact].normal, manifold.normal) > Unit(0.5))
    return false;
  PairEdge face{0, glided_edge(core, pair, 0, a, b, manifold.normal, moved)};
  if (face.edge < 0) face = {1, glided_edge(core, pair, 1, b, a, -manifold.normal, -moved)};
  if (face.edge < 0) {
    return TOPPLE_OUTLINES && (glides_over_neighbour(core, pair, 0, a, b, manifold.normal, moved) ||
                               glides_over_neighbour(core, pair, 1, b, a, -manifold.normal, -moved));
  }
  if (!TOPPLE_OUTLINES || b.outline.count == 0 || looked_ahead) return true;
  // A corner that is over the face already must not sink into it meanwhile.
  manifold = collide_through(face, a, b, contact_margin);
  // A rounded one that is not over it yet would still meet the buried corner.
  const Direction outward = normal_of(face.side == 0 ? a : b, face.edge);
  return manifold.corners || manifold.lip || abs(dot(manifold.normal, outward)) < along_face;
}

TOPPLE_END
