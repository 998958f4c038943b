// The collision phases of a step, and the guards against tunnelling.
#pragma once

#include "geometry/manifold.hpp"
#include "model/step.hpp"

TOPPLE_BEGIN

/// The broad phase: renews the boxes that awake shapes are about to leave, and creates the pairs that this brings
/// about.
void find_pairs(const Step& step);
/// The narrow phase: brings the contacts of active pairs up to date, wakes what they touch, and lists them for the
/// solver.
void find_contacts(Step& step);
/// Closes the gaps in the active list, and lists the contacts to solve.
void list_contacts(Core& core);
/// `set_rows` for one pair's contact.
void set_pair_rows(const Step& step, const Pair& pair, Contact<1>& contact, const Manifold<1>& manifold);

/// The part of a quick body's displacement that keeps it from passing through static and resting kinematic shapes.
Real safe_fraction(const Step& step, const Body& body, const Twist<1>& delta);
/// Shortens the displacement of bodies that a blow would send through an awake kinematic one.
void keep_out_of_kinematic(const Step& step);

TOPPLE_INLINE Side<1> side_of(const Core& core, Index shape_index) {
  const Shape& shape = core.shapes[shape_index];
  return {core.bodies[shape.body], shape, {vertices_of(core, shape)}};
}

TOPPLE_END
