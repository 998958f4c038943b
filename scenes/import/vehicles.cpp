// What makes an imported vehicle pleasant to drive with keys, which are either down or up.
#include <numeric>

#include "scenes/format/geometry.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/common.hpp"

namespace topple::scenes {
namespace {

/// Bodies that joints hold together.
struct Assembly {
  double mass = 0;
  Vec moment;  ///< The sum of each mass times its place.
  const Body* heaviest = nullptr;
  bool is_free = true;

  void add(const Body& body) {
    const auto mass_of = [](const Body& each) { return each.mass ? each.mass->mass : 0; };
    if (heaviest == nullptr || mass_of(body) > mass_of(*heaviest)) heaviest = &body;
    is_free = is_free && body.type == BodyType::dynamic;
    if (!body.mass) return;
    mass += body.mass->mass;
    moment = moment + (body.position + geometry::rotated(body.mass->center, body.angle)) * body.mass->mass;
  }
};

class Assemblies {
public:
  explicit Assemblies(const Scene& scene) : bodies_(scene.bodies), leaders_(bodies_.size()), all_(bodies_.size()) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
    for (size_t i = 0; i < bodies_.size(); ++i) places_[bodies_[i].name] = i;
    for (const Joint& joint : scene.joints) {
      if (joint.bodies[0].empty()) continue;
      const size_t first = leader_of(joint.bodies[0]), second = leader_of(joint.bodies[1]);
      leaders_[first] = second;
    }
    for (const Body& body : bodies_) all_[leader_of(body.name)].add(body);
  }

  const Body& body(const std::string& name) const { return bodies_[places_.at(name)]; }
  const Assembly& with(const std::string& name) { return all_[leader_of(name)]; }

private:
  size_t leader_of(const std::string& name) {
    size_t at = places_.at(name);
    while (leaders_[at] != at) at = leaders_[at] = leaders_[leaders_[at]];
    return at;
  }

  const std::vector<Body>& bodies_;
  std::unordered_map<std::string_view, size_t> places_;
  std::vector<size_t> leaders_;
  std::vector<Assembly> all_;
};

/// The torque at which the vehicle rears up on this wheel. Zero if it is no wheel, or stands under the middle.
double rearing_torque(const Assembly& vehicle, const Body& wheel, Vec gravity) {
  const auto tyre = std::ranges::find(wheel.shapes, ShapeKind::circle, &Shape::type);
  if (tyre == wheel.shapes.end()) return 0;
  const double torque = std::abs(geometry::cross(vehicle.moment - wheel.position * vehicle.mass, gravity));
  return torque > vehicle.mass * geometry::length(gravity) * tyre->radius ? torque : 0;
}

}  // namespace

void ready_vehicles(Scene& scene, ImportReport& report) {
  if (scene.controls.empty()) return;
  Assemblies assemblies(scene);
  std::unordered_map<std::string_view, const Joint*> joints;
  for (const Joint& joint : scene.joints) joints[joint.name] = &joint;
  for (Control& control : scene.controls) {
    const Body& wheel = assemblies.body(joints.at(control.joint)->bodies[1]);
    const Assembly& vehicle = assemblies.with(wheel.name);
    if (!vehicle.is_free) continue;
    if (scene.follow.empty()) {
      // In a view of the whole level it would be a speck.
      constexpr Vec half_view{16, 9};
      scene.follow = vehicle.heaviest->name;
      scene.view = {vehicle.heaviest->position - half_view, vehicle.heaviest->position + half_view};
    }
    const double safe = rearing_torque(vehicle, wheel, scene.world.gravity) / 3;
    if (safe == 0 || control.motor.max_force <= safe) continue;
    control.motor.max_force = safe;
    if (control.key == Key::right) {
      report.add("The keys give less than the file's torque, which would flip the vehicle",
                 in_quotes(control.joint) + " " + figure(safe, 3) + " N m");
    }
  }
}

}  // namespace topple::scenes
