// Changing how a body moves. All of it saturates, and respects the body's locks.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

void store_velocity(Body& body, Vector<Scaled> velocity, Scaled spin);
/// The velocity of the point of a body that is at `at` in the world.
Vector<Scaled> velocity_at(const Body& body, Point at);
/// Where `at` is from the centre of mass, however far.
Vector<Scaled> arm_to(const Body& body, Point at);

/// Both are for dynamic bodies, and wake them.
void add_impulse(Core& core, Index body, Vector<Scaled> linear, Scaled angular);
void add_force(Core& core, Index body, Vector<Scaled> force, Scaled torque);

TOPPLE_END
