// The collision phases of a step, and the guards against tunnelling.
#pragma once

#include "graph/pairs.hpp"
#include "model/step.hpp"

TOPPLE_BEGIN

/// The broad phase: renews the boxes that awake shapes are about to leave, and creates the pairs that this brings
/// about.
void find_pairs(const Step& step);
/// The narrow phase: brings the contacts of active pairs up to date, wakes what they touch, and lists them for the
/// solver.
void find_contacts(const Step& step);
/// Closes the gaps in the active list, and lists the contacts to solve.
void list_contacts(Core& core);
/// `set_rows` for one pair's contact.
void set_pair_rows(const Step& step, const Pair& pair, Contact<1>& contact, const Manifold<1>& manifold);

/// Shortens a quick body's displacement, so that it does not pass through static and resting kinematic shapes.
void stop_at_walls(const Step& step, const Body& body, SolverBody& motion);
/// Shortens the displacement of a body that has swerved or sunk in, where it would pass through an awake kinematic one.
/// After a ricochet, static shapes stop it too, and dynamic ones stop a bullet. No body may have its new pose yet.
void guard_swerve(const Step& step, Index body);

TOPPLE_END
