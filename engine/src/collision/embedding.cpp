// A body that is deep inside a part. The shortest way out of that one part may lead into a neighbour, or, if the part
// is thin, through to its far side. So the way out is sought through all the solid that lies in each direction.
#include "collision/collision.hpp"
#include "collision/seams.hpp"
#include "graph/pairs.hpp"

TOPPLE_BEGIN

namespace {

/// How many neighbours in a row are followed. Solid that is any thicker counts as that thick.
constexpr int most_layers = 16;

class WayOut {
public:
  WayOut(const Core& core, const Pair& pair, int own, const Side<1>& part, const Side<1>& visitor)
      : core_(core),
        shape_(core.shapes[pair.shape[own]]),
        visiting_(core.shapes[pair.shape[1 - own]]),
        part_(part),
        visitor_(visitor),
        middle_(visitor.body.frame.origin + rotate(visitor.outline.middle, visitor.body.frame.rotation)) {}

  /// The edge to leave by, or -1 if going `distance` along `normal` will do.
  int find(Direction normal, Real distance) const {
    const int nearest_edge = edge_towards(part_, normal);
    const bool over_corner = dot(normal_of(part_, nearest_edge), normal) < Unit(0.999);
    if (!crosses(normal) && cover_of(nearest_edge, touch_gap) == Real(0) &&
        !(over_corner && is_barred(normal, distance + core_.bodies[visiting_.body].core_radius)))
      return -1;
    int best = -1;
    Real shortest = unlimited;
    for (int edge = 0; edge < part_.outline.count; ++edge) {
      const Direction outward = normal_of(part_, edge);
      const Real depth = part_.outline.radius + extent_of(visitor_, corner_of(part_, edge), -outward);
      if (depth >= shortest || crosses(outward)) continue;
      const Real length = depth + cover_of(edge, shortest - depth);
      if (length < shortest) best = edge, shortest = length;
    }
    return best;
  }

private:
  /// Whether the visitor's middle has the whole part ahead of it in that direction.
  bool crosses(Direction direction) const { return extent_of(part_, middle_, -direction) < Real(0); }

  /// The thickness of the solid that lies on an edge, beside the visitor. Stops at `enough`.
  Real cover_of(int edge, Real enough) const {
    const Direction outward = normal_of(part_, edge);
    const Direction onward = left_of(outward);
    const Point corner = corner_of(part_, edge);
    const Real length = dot(corner_of(part_, edge + 1 == part_.outline.count ? 0 : edge + 1) - corner, onward);
    const Real inset = min(seam_width, half(length));
    const Point start = corner + along(onward, clamp(dot(middle_ - corner, onward), inset, length - inset)) +
                        along(outward, part_.outline.radius + seam_width);
    Real cover = 0;
    for (int layer = 0; layer < most_layers && cover < enough; ++layer) {
      const Real more = solid_from(start + along(outward, cover), outward);
      if (more == Real(0)) break;
      cover += more + seam_width;
    }
    return cover;
  }

  /// How far the neighbour that holds `place` goes on in a direction, or 0 if there is none.
  Real solid_from(Point place, Direction direction) const {
    Real most = 0;
    each_neighbour({place, place}, [&](const Side<1>& neighbour) {
      if (collide(neighbour, probe_at(place), 0).gap < Real(0))
        most = max(most, extent_of(neighbour, place, direction));
    });
    return most;
  }

  /// Whether the visitor's middle would run into a neighbour, such as the other wall of a corner.
  bool is_barred(Direction direction, Real distance) const {
    const Point way = along(direction, distance);
    bool barred = false;
    each_neighbour(swept({middle_, middle_}, way), [&](const Side<1>& neighbour) {
      const Manifold<1> from = collide(neighbour, probe_at(middle_), 0);
      barred = barred || (from.gap >= Real(0) && from.gap + dot(way, from.normal) < Real(0));
    });
    return barred;
  }

  /// The other solid parts within `box` that move with this one.
  void each_neighbour(const Box& box, Callback<void(const Side<1>&)> visit) const {
    const auto offer = [&](Index index) {
      const Shape& shape = core_.shapes[index];
      if (&shape != &shape_ && !shape.has(Shape::sensor | Shape::one_way) && overlap(shape.box, box) &&
          may_pair(core_, shape, visiting_))
        visit(side_of(core_, index));
      return true;
    };
    const Body& owner = core_.bodies[shape_.body];
    if (owner.type == BodyType::static_body) {
      each_overlap(core_.nodes, core_.static_tree, box, offer);
    } else {
      for (Index at = owner.first_shape; at != none; at = core_.shapes[at].next) offer(at);
    }
  }

  const Core& core_;
  const Shape& shape_;
  const Shape& visiting_;
  const Side<1>& part_;
  const Side<1>& visitor_;
  Point middle_;
};

}  // namespace

TOPPLE_SELDOM void lead_out(const Core& core, const Pair& pair, const Side<1>& a, const Side<1>& b,
                            Manifold<1>& manifold) {
  const int own = pair.has(Pair::fixed_a) ? 0 : 1;
  const Side<1>& part = own == 0 ? a : b;
  if (part.outline.count == 0 || !is_deep(core.bodies[pair.body[1 - own]], manifold.gap)) return;
  const int edge = WayOut(core, pair, own, part, own == 0 ? b : a)
                       .find(own == 0 ? manifold.normal : -manifold.normal, -manifold.gap);
  if (edge < 0) return;
  manifold = collide_through({own, edge}, a, b, unlimited);
  manifold.corners = manifold.lip = false;
}

TOPPLE_END
