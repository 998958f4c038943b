// What a character's capsule would meet. It is tested a little thinner than it is, and kept that skin away from
// things, so that a cast along the ground meets neither the ground nor its seams.
#pragma once

#include "query/search.hpp"
#include "topple/character.hpp"

TOPPLE_BEGIN

inline constexpr Real character_skin = Real(0.01);
/// A body with less than a tenth of the character's mass is too light to carry all of its weight, or to shove it.
inline constexpr Scaled light_mass_ratio = Scaled(10);

struct Obstacle : Touch {
  Index part = none;

  explicit operator bool() const { return part != none; }
};

/// A move makes several casts within a few centimetres, so the parts there are found once and kept, each with a plane
/// that separates it from the capsule. Most casts are then settled by those planes alone.
class CharacterSenses {
public:
  /// `reach` is how far the character is likely to go.
  CharacterSenses(const Core& core, const Character& character, bool drops, Real reach);

  /// The first thing in the way. Its distance is how far the feet can go.
  Obstacle sweep(Point feet, Direction direction, Real length, Index ignored_body = none);
  /// Whether the planes alone show that a sweep along `way` would meet nothing.
  bool is_clear(Point feet, Point way, Index ignored_body) const;
  /// Whether the planes alone show that the capsule starts in nothing.
  bool starts_free() const { return !crowded_ && least_gap_ >= character_skin - tolerated_depth; }
  /// What the capsule is deepest in, at a negative distance.
  Obstacle deepest(Point feet, Span<const Index> ignored_bodies);
  /// What carries the capsule within `depth` below, with the normal of the surface and not of the contact.
  TOPPLE_INLINE Obstacle ground(Point feet, Real depth) {
    Obstacle below{};
    if (!find_level_ground(feet, depth, below)) below = sweep_for_ground(feet, depth);
    return below;
  }
  bool is_walkable(Direction normal) const { return normal.y >= Unit(1) || (normal.y > Unit(0) && is_gentle(normal)); }
  bool is_light(Index part) const;

private:
  struct Neighbour {
    Index part, body;
    bool has_difference;  ///< An upright box gets by without one for as long as its face settles things.
    Face face;            ///< With the feet at `start_`, as is the difference.
    Difference difference;
  };
  static constexpr int most_neighbours = 8;
  static constexpr Real tolerated_depth = half(half(character_skin));

  bool is_gentle(Direction normal) const;
  bool collides(const Shape& part) const;
  bool holds(Index part, Direction normal) const {
    if (skips_light_ && is_light(part)) return false;
    return !core_.shapes[part].has(Shape::one_way) || one_way_holds(part, normal);
  }
  bool one_way_holds(Index part, Direction normal) const;
  /// Makes `neighbours_` hold all that is in the box. False if they are too many.
  bool cover(const Box& box);
  void find_neighbours();
  const Difference& difference_of(Neighbour& neighbour) const;
  Face face_of_box(const Box& box, Real radius) const;
  void cast_at_neighbours(int first, Point feet, Direction direction, Index ignored_body, Obstacle& nearest);
  bool find_level_ground(Point feet, Real depth, Obstacle& below) const;
  Obstacle sweep_for_ground(Point feet, Real depth);
  Obstacle cast_in_world(const Probe& probe, Direction direction, Real length, Index ignored_body) const;
  void keep_deeper(Index part, Touch touch, Obstacle& worst) const;
  Obstacle footing_at_edge(Point feet, Obstacle below);
  Probe probe_at(Point feet) const { return {capsule_, ends_, {feet, upright}}; }
  Box box_at(Point feet) const;

  const Core& core_;
  const Character& character_;
  Outline<1> capsule_;
  Vertex<1> ends_[2];
  mutable Unit least_upness_ = 0;  ///< Zero until it is needed.
  bool drops_;
  bool crowded_ = false;
  bool skips_light_ = false;
  Point start_;
  Real least_gap_ = unlimited;  ///< Of the neighbours' faces.
  Box covered_;
  int neighbour_count_ = 0;
  Neighbour neighbours_[most_neighbours];
};

TOPPLE_END
