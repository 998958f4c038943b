// What a character's capsule would meet. It is tested a little thinner than it is, and kept that skin away from
// things, so that a cast along the ground meets neither the ground nor its seams.
#pragma once

#include "query/search.hpp"
#include "topple/character.hpp"

TOPPLE_BEGIN

inline constexpr Real character_skin = Real(0.01);

struct Obstacle : Touch {
  Index part = none;

  explicit operator bool() const { return part != none; }
};

class CharacterSenses {
public:
  CharacterSenses(const Core& core, const Character& character, bool drops);

  /// The first thing in the way. Its distance is how far the feet can go.
  Obstacle sweep(Point feet, Direction direction, Real length, Index ignored_body = none) const;
  /// What the capsule is deepest in, at a negative distance.
  Obstacle deepest(Point feet, bool grounded) const;
  /// What carries the capsule within `depth` below, with the normal of the surface and not of the contact.
  Obstacle ground(Point feet, Real depth) const;
  bool is_walkable(Direction normal) const { return normal.y >= least_upness_; }

private:
  bool collides(const Shape& part) const;
  bool holds(const Shape& part, Direction normal) const;
  Obstacle first_hit(const Probe& probe, Direction direction, Real length, Index ignored_body) const;
  Probe probe_at(Point feet) const { return {capsule_, capsule_.vertices, {feet, upright}}; }

  const Core& core_;
  const Character& character_;
  Piece capsule_;
  Unit least_upness_;
  bool drops_;
};

TOPPLE_END
