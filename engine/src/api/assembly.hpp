// Putting parts on a body and taking them off. New parts are first drafted, which can be undone
// without a trace, so that a shape is made whole or not at all.
#pragma once

#include "model/parts.hpp"

TOPPLE_BEGIN

/// The flags that come from a shape's options and geometry.
inline constexpr uint16_t option_flags = Shape::sensor | Shape::events | Shape::hooks | Shape::bouncy | Shape::one_way |
                                         Shape::rolling | (TOPPLE_OUTLINES ? Shape::one_sided | Shape::surfaced : 0);

/// Sets the flags that follow from a part's material.
TOPPLE_INLINE void note_material(const Core& core, Shape& part) {
  const Material& material = material_of(core, part);
  part.set(Shape::bouncy, material.restitution > Real(0));
  part.set(Shape::rolling, material.rolling_resistance > Real(0));
  part.set(Shape::one_way, part.has(Shape::one_sided) || !is_zero(material.one_way));
}

/// Parts that have their slots but no body yet.
struct Draft {
  Core& core;
  Index material;
  Index first = none;

  bool add(const Piece& piece);
  void discard();
  /// Moves the parts into their body's list before `place`, and into the broad phase. They take their owner,
  /// body, type, options and user data from `model`.
  void install(const Shape& model, Index place, bool wakes = true);
};

/// Takes a part out of the broad phase and out of its body's list.
void uninstall_part(Core& core, Index part);
/// After a body lost or changed a shape. A static body, whose measures matter little, is spared the walk.
void remeasure(Core& core, Index body);

TOPPLE_END
