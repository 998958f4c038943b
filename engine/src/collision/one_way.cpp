// A one-way shape holds what has come from its solid side, however deep a blow or a load then presses it.
#include "collision/collision.hpp"
#include "collision/seams.hpp"
#include "model/step.hpp"

TOPPLE_BEGIN

namespace {

/// What the one-way parts that touch a shelf, and the shelf itself, are doing to the rest of a visiting body.
struct Neighbours {
  bool hold = false;      ///< An edge of a one-sided chain carries the body.
  bool let_pass = false;  ///< The body is on its way through one of them.
};

bool adjoin(const Core& core, Index first, Index second) {
  if (first == second) return true;
  return core.shapes[first].count != 0 && collide(side_of(core, first), side_of(core, second), 0).gap < seam_width;
}

/// With `on_face`, the visiting part lands squarely on the shelf and cannot be catching on a seam. `entered` is how
/// far the body has come towards the shelf in the last step.
Neighbours ask_neighbours(const Core& core, const Pair& pair, int side, Direction open, bool on_face, Real entered) {
  const Index visitor = pair.body[1 - side];
  Neighbours found;
  each_pair_of(core, visitor, [&](Index index) {
    const Pair& other = core.pairs[index];
    const int visiting = other.side_of(visitor);
    const Index own = other.shape[visiting], shelf = other.shape[1 - visiting];
    const bool same_part = own == pair.shape[1 - side];
    if (&other == &pair || !core.shapes[shelf].has(Shape::one_way) || core.shapes[shelf].has(Shape::sensor) ||
        core.shapes[own].has(Shape::sensor) || !(same_part || core.bodies[visitor].is_dynamic()))
      return;
    // The last step's impulse, since whether a new contact exists yet depends on the threads.
    if (other.contact != none && core.contacts[other.contact].impulses.total > Fine(0)) {
      found.hold = found.hold || (core.shapes[shelf].has(Shape::one_sided) && adjoin(core, shelf, pair.shape[side]));
    } else if (!found.let_pass && !(same_part && on_face)) {
      // A part that has just come out at the back counts too, or a falling body would hang by its last part.
      const bool may_lead = !same_part && !core.shapes[shelf].has(Shape::one_sided);
      const Real reach = may_lead ? entered + contact_margin : Real(0);
      const Manifold<1> m = collide(other.kind(), side_of(core, other.shape[0]), side_of(core, other.shape[1]), reach);
      const bool just_through =
          may_lead && m.gap < reach && dot(visiting == 0 ? m.normal : -m.normal, open) > Unit(0.5);
      // One blow can drive several parts in from the solid side at once.
      const Real sunk = same_part ? Real(0) : entered;
      found.let_pass = (m.gap < -contact_margin - sunk || just_through) && adjoin(core, shelf, pair.shape[side]);
    }
  });
  return found;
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
    if (dot(outward(), open) < least_facing(shape)) {
      // Past the middle of a thin shelf, the shortest way out is the wrong one.
      if (looked_ahead || shape.count == 0 || !is_deep(core.bodies[pair.body[1 - side]], m.gap)) return true;
      const Real shortest = m.gap;
      const int top = edge_towards(shelf, open);
      m = collide_through({side, top}, a, b, contact_margin);
      // A rounded shape beside the face meets its corner instead.
      const bool beside =
          m.corners || m.lip || m.gap > shortest + touch_gap || dot(outward(), normal_of(shelf, top)) < along_face;
      if (beside || dot(outward(), open) < least_facing(shape)) return true;
    }
    if (pair.contact != none) continue;
    const Activity& own = core.activity[pair.body[side]];
    const Activity& visitor = core.activity[pair.body[1 - side]];
    // The round foot of what walks into the shelf's end meets it from above too, but has not come from there.
    const bool descends = dot(own.shift - visitor.shift, open) > contact_slop;
    if (!descends && shape.count != 0 && !shape.has(Shape::one_sided) &&
        dot(outward(), normal_of(shelf, edge_towards(shelf, outward()))) < Unit(0.98))
      return true;
    const Real entered = max(dot(own.shift - visitor.shift, outward()) + abs(own.swing) + abs(visitor.swing), Real(0));
    const Neighbours neighbours = ask_neighbours(core, pair, side, open, dot(outward(), open) >= Unit(0.999), entered);
    if (neighbours.hold && shape.has(Shape::one_sided)) continue;
    // A body that has begun to pass must not catch on a seam, nor by another of its shapes.
    if (neighbours.let_pass) return true;
    if (looked_ahead) continue;
    if (m.gap < -contact_margin - entered) return true;
  }
  return false;
}

TOPPLE_END
