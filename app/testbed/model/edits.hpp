// Changes to a scene that keep it whole: whatever refers to a body or joint follows it, or goes with it.
#pragma once

#include <set>

#include "model/basics.hpp"

namespace testbed {

using Names = std::set<std::string>;

/// A scaling or mirroring about `pivot`, a turn about it, and then a shift.
struct Motion {
  Point shift{0, 0};
  Point pivot{0, 0};
  double angle = 0;
  Point stretch{1, 1};  ///< Both parts are of one size. One that is negative mirrors that axis.

  Point operator()(Point p) const { return pivot + rotate((p - pivot) * stretch, direction_of(angle)) + shift; }
  double scale() const { return std::abs(stretch.x); }
  /// -1 if it mirrors, which reverses every angle.
  double handedness() const { return stretch.x * stretch.y < 0 ? -1 : 1; }
};

/// The ground and nothing else.
Scene blank_scene();

/// Null if there is none of this name.
template <class Objects> auto* named(Objects& objects, const std::string& name) {
  for (auto& object : objects) {
    if (object.name == name) return &object;
  }
  return static_cast<decltype(objects.data())>(nullptr);
}

/// These take the object's name as a stem, number it, and return the name that it got.
std::string add_body(Scene& scene, scenes::Body body);
std::string add_joint(Scene& scene, scenes::Joint joint);
/// The name of a static body to which things can be pinned. It is added if the scene has none.
std::string ground_body(Scene& scene);

/// The bodies, with the joints among them and the keys, characters, hooks and labels that belong to them.
Scene copy_of(const Scene& scene, const Names& bodies);
/// Adds such a copy. Names that are taken get a new number. Returns the bodies' names.
Names paste(Scene& scene, Scene copy, Point shift);
/// Returns the copies' names.
Names duplicate_bodies(Scene& scene, const Names& bodies, Point shift);
/// Gives the first of these bodies the shapes of the others and all that refers to them. Returns its name.
/// Throws `InputError` if one of the others is a character, or the script names it.
std::string merge_bodies(Scene& scene, const Names& bodies);
void remove_objects(Scene& scene, const Names& bodies, Names joints);
/// Moves the script and the expectations to the steps that fall at the same times at another rate.
void retime(Scene& scene, double from_hertz, double to_hertz);
/// Both throw `InputError` if the new name is empty or taken.
void rename_body(Scene& scene, const std::string& from, const std::string& to);
void rename_joint(Scene& scene, const std::string& from, const std::string& to);

// ---- In motions.cpp

/// Whether the joint holds two separate points, rather than one that both bodies share.
bool has_two_anchors(JointType type);
inline Placement placement_of(const scenes::Body& body) { return {point(body.position), direction_of(body.angle)}; }
void move_bodies(Scene& scene, const Names& bodies, const Motion& motion);
/// The shape, which is in the frame `from`, in the frame `to`. Throws `InputError` if that would turn a tile grid.
scenes::Shape reframed(scenes::Shape shape, const Placement& from, const Placement& to);

// ---- In carry.cpp. Each sets those fields of `target` in which `before` and `after` differ as they are in `after`.

/// Nothing for a key that is left to its default or to the preset.
inline std::optional<scenes::WorldValue> stated_value(const scenes::WorldKey& key,
                                                      const scenes::WorldSettings& settings) {
  return key.stated(settings) ? std::optional(key.get(settings)) : std::nullopt;
}

void carry_changes(scenes::WorldSettings& target, const scenes::WorldSettings& before,
                   const scenes::WorldSettings& after);
/// Bits of the category and mask go one by one.
void carry_changes(scenes::Shape& target, const scenes::Shape& before, const scenes::Shape& after);
/// Not its name, pose or shapes.
void carry_changes(scenes::Body& target, const scenes::Body& before, const scenes::Body& after);
/// The options that can change while it runs.
void carry_changes(scenes::Joint& target, const scenes::Joint& before, const scenes::Joint& after);

}  // namespace testbed
