// Putting parts on a body and taking them off. New parts are first drafted, which can be undone
// without a trace, so that a shape is made whole or not at all.
#pragma once

#include "model/parts.hpp"

TOPPLE_BEGIN

/// The flags that come from a shape's options.
inline constexpr uint16_t option_flags =
    Shape::sensor | Shape::events | Shape::hooks | Shape::bouncy | Shape::one_way | Shape::rolling;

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
