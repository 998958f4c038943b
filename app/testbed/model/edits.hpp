// Changes to a scene that keep it whole: whatever refers to a body or joint follows it, or goes with it.
#pragma once

#include <set>

#include "model/basics.hpp"

namespace testbed {

using Names = std::set<std::string>;

/// A turn about `pivot`, and then a shift.
struct Motion {
  Point shift{0, 0};
  Point pivot{0, 0};
  double angle = 0;

  Point operator()(Point p) const { return pivot + rotate(p - pivot, direction_of(angle)) + shift; }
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

/// Whether the joint holds two separate points, rather than one that both bodies share.
bool has_two_anchors(JointType type);
void move_bodies(Scene& scene, const Names& bodies, const Motion& motion);
/// Copies the joints among them too. Returns the copies' names.
Names duplicate_bodies(Scene& scene, const Names& bodies, Point shift);
void remove_objects(Scene& scene, const Names& bodies, Names joints);
/// Both throw `InputError` if the new name is empty or taken.
void rename_body(Scene& scene, const std::string& from, const std::string& to);
void rename_joint(Scene& scene, const std::string& from, const std::string& to);

}  // namespace testbed
