// Mass, and all else in a body's record that follows from its shapes.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

/// The integrals of 1, r and r^2 over an area or a mass, about some point.
struct Moments {
  Scaled amount = Scaled(0);
  Vector<Scaled> first{Scaled(0), Scaled(0)};
  Scaled second = Scaled(0);

  /// Adds `weight` times a piece whose own moments are about `at`.
  void add(const Moments& piece, Point at, Scaled weight);
};

/// Of the triangle that the origin makes with `a` and `b`; negative if it runs clockwise.
Moments triangle_moments(Point a, Point b);
/// Of a part's area, about its middle.
Moments area_moments(const Outline<1>& outline, const Vertex<1>* vertices);

struct MassProperties {
  Scaled mass, inertia;
  Point center;
};
MassProperties mass_of_shapes(const Core& core, const Body& body);

/// Widens a body's reach and flags for one more part, and leaves its mass alone.
void note_part(const Core& core, Body& body, const Shape& part);
/// Brings all that follows from a body's shapes, type and options up to date, but not its pairs or joints.
void measure_body(Core& core, Index body);
/// Updates the body's pairs and joints for a new mass. A sleeper with neither stays asleep, so it can be given shapes.
void announce_mass(Core& core, Index body);

TOPPLE_END
