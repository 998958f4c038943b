// A scene that counts in pixels is converted as it is packed, in double precision, and its world runs in metres.
#pragma once

#include "scenes/model/options.hpp"
#include "scenes/model/scene.hpp"

namespace topple::scenes {

/// How many of a scene's units make one of its world's.
struct SceneUnits {
  double length = 1;
  double mass = 1;

  /// `joint` is the type of the joint that the value belongs to, if any.
  double factor(Dimension dimension, JointType joint = {}) const;

  double to_world(double value, Dimension dimension, JointType joint = {}) const {
    return value / factor(dimension, joint);
  }
  Vec to_world(Vec value, Dimension dimension = Dimension::length) const {
    return {to_world(value.x, dimension), to_world(value.y, dimension)};
  }
  template <class T> std::optional<T> to_world(const std::optional<T>& value, Dimension dimension) const {
    return value ? std::optional(to_world(*value, dimension)) : std::nullopt;
  }
  Region to_world(const Region& region) const { return {to_world(region.lower), to_world(region.upper)}; }

  bool operator==(const SceneUnits&) const = default;
};

/// A crate of 32 by 32 pixels and the default density weighs a tonne, and its weight does not fit fixed point. So a
/// scene whose bodies are that heavy gets the unit of mass with which its densities stay as they are.
SceneUnits units_of(const Scene& scene);

/// The character that a file gives by stating nothing.
Walker usual_walker(double units_per_metre);
/// After `units_per_metre` was changed: brings along what the scene's characters left at its default.
void follow_units(Scene& scene, double units_before);
/// Applies each "key=value" of `--set`, a unit first. Throws `InputError`.
void apply_settings(Scene& scene, std::span<const std::string> assignments);

}  // namespace topple::scenes
