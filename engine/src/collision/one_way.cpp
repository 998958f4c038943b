// A one-way shape holds what has come from its solid side, however deep a blow or a load then presses it.
#include "collision/collision.hpp"
#include "collision/seams.hpp"
#include "model/step.hpp"

TOPPLE_BEGIN

namespace {

/// Whether the visitor is on its way through a one-way neighbour of the part on `side`. It would catch on their seam.
bool is_inside_neighbour(const Core& core, const Pair& pair, int side) {
  const Index visitor = pair.body[1 - side];
  bool inside = false;
  each_pair_of(core, visitor, [&](Index index) {
    const Pair& other = core.pairs[index];
    const int visiting = other.side_of(visitor);
    if (inside || &other == &pair || other.shape[visiting] != pair.shape[1 - side] || other.has(Pair::sensor) ||
        !core.shapes[other.shape[1 - visiting]].has(Shape::one_way))
      return;
    inside =
        collide(other.kind(), side_of(core, other.shape[0]), side_of(core, other.shape[1]), 0).gap < -contact_margin;
  });
  return inside;
}

}  // namespace

bool passes_one_way(const Core& core, const Pair& pair, const Side<1>& a, const Side<1>& b, Manifold<1>& m,
                    bool looked_ahead) {
  for (int side = 0; side < 2; ++side) {
    const Shape& shape = core.shapes[pair.shape[side]];
    if (!shape.has(Shape::one_way)) continue;
    const Side<1>& shelf = side == 0 ? a : b;
    const Direction open = rotate(one_way_of(core, shape), shelf.body.frame.rotation);
    const auto outward = [&] { return side == 0 ? m.normal : -m.normal; };
    if (dot(outward(), open) < Unit(0.5)) {
      // Past the middle of a thin shelf, the shortest way out is the wrong one.
      if (looked_ahead || shape.count == 0 || !is_deep(core.bodies[pair.body[1 - side]], m.gap)) return true;
      m = collide_through({side, edge_towards(shelf, open)}, a, b, contact_margin);
      if (m.corners || dot(outward(), open) < Unit(0.5)) return true;
    }
    if (pair.contact == none && dot(outward(), open) < Unit(0.999) && is_inside_neighbour(core, pair, side))
      return true;
    if (pair.contact != none || looked_ahead) continue;
    const Activity& own = core.activity[pair.body[side]];
    const Activity& visitor = core.activity[pair.body[1 - side]];
    const Real entered = dot(own.shift - visitor.shift, outward()) + abs(own.swing) + abs(visitor.swing);
    if (m.gap < -contact_margin - max(entered, Real(0))) return true;
  }
  return false;
}

TOPPLE_END
