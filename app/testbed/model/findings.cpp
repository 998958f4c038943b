#include "model/findings.hpp"

#include <algorithm>
#include <map>

#include "scenes/recording/speed_cap.hpp"

namespace testbed {
namespace {

using Kind = Finding::Kind;

constexpr double loose_joint = 0.02;   // m
constexpr double deep_contact = 0.03;  // m
constexpr double seconds_listed = 3;

const std::string& name_at(const Simulation& simulation, Slot body) { return simulation.body_definition(body).name; }

double metre(const Simulation& simulation) { return simulation.settings().units_per_metre; }

/// The next thing to try against an error of the solver.
std::optional<Finding::Remedy> more_effort(const Simulation& simulation, Slot body) {
  const auto value = [&](const char* key) { return scenes::world_key(key).get(simulation.settings()); };
  for (const char* key : {"warm_start", "precise"}) {
    if (!std::get<bool>(value(key))) return {{key, true}};
  }
  // Only a count above what the island has already makes a difference.
  const int got = simulation.body(body).substeps;
  const char* limiting = got >= simulation.settings().max_substeps ? "max_substeps" : "substeps";
  for (const auto& [key, count] :
       {std::pair(limiting, got), {"position_iterations", std::get<int>(value("position_iterations"))}}) {
    const int most = static_cast<int>(scenes::world_key(key).highest);
    if (count < most) return {{key, std::clamp(2 * count, 1, most)}};
  }
  return std::nullopt;
}

std::optional<Finding> loosest_joint(const Simulation& simulation) {
  std::vector<scenes::JointView> joints;
  simulation.joints(joints);
  std::erase_if(joints, [](const scenes::JointView& joint) { return joint.slot == no_slot; });
  const auto worst = std::ranges::max_element(joints, {}, &scenes::JointView::error);
  if (worst == joints.end() || worst->error < loose_joint * metre(simulation)) return std::nullopt;
  const std::string& name = simulation.joint_definition(worst->slot).name;
  const Slot body = worst->bodies[simulation.body(worst->bodies[1]).type == BodyType::dynamic ? 1 : 0];
  return Finding{.text = name + " stretches by " + with_unit(worst->error / metre(simulation), "m"),
                 .body = body == no_slot ? "" : name_at(simulation, body),
                 .joint = name,
                 .remedy = more_effort(simulation, body)};
}

std::optional<Finding> deepest_overlap(const Simulation& simulation, std::span<const scenes::ContactView> contacts) {
  std::optional<Finding> found;
  double deepest = deep_contact * metre(simulation);
  for (const scenes::ContactView& contact : contacts) {
    for (int i = 0; i < contact.count; ++i) {
      if (-contact.points[i].separation <= deepest) continue;
      deepest = -contact.points[i].separation;
      auto [sunk, other] = contact.bodies;
      if (simulation.body(sunk).type != BodyType::dynamic) std::swap(sunk, other);
      found = {.text = name_at(simulation, sunk) + " is " + with_unit(deepest / metre(simulation), "m") + " inside " +
                       name_at(simulation, other),
               .body = name_at(simulation, sunk),
               .remedy = more_effort(simulation, sunk)};
    }
  }
  return found;
}

/// For a scene that states no unit but whose bodies are far too large for metres: the power of two that would make the
/// middling one about a metre wide.
std::optional<double> likely_unit(const Simulation& simulation, const Figure& figure) {
  constexpr double least_in_pixels = 8;
  if (metre(simulation) != 1) return std::nullopt;
  std::vector<double> sizes;
  for (Slot slot = 0; slot < figure.bodies().size(); ++slot) {
    if (!figure.exists(slot) || figure.bodies()[slot].type != BodyType::dynamic) continue;
    const Bounds box = figure.bounds_of(slot);
    if (!box.empty()) sizes.push_back(std::max(box.size().x, box.size().y));
  }
  if (sizes.empty()) return std::nullopt;
  const auto middle = sizes.begin() + static_cast<ptrdiff_t>(sizes.size() / 2);
  std::nth_element(sizes.begin(), middle, sizes.end());
  if (*middle < least_in_pixels) return std::nullopt;
  return std::min(std::exp2(std::round(std::log2(*middle))), scenes::world_key("units_per_metre").highest);
}

std::optional<Finding> capped_body(const Simulation& simulation, const Figure& figure) {
  const double cap = scenes::speed_cap(simulation);
  for (Slot slot = 0; slot < figure.bodies().size(); ++slot) {
    if (!scenes::is_at_speed_cap(figure.bodies()[slot], cap)) continue;
    Finding found{.text = name_at(simulation, slot) + printed(" is held to max_speed, %g m/s", cap / metre(simulation)),
                  .body = name_at(simulation, slot)};
    const bool can_rise =
        cap == simulation.settings().max_speed && 2 * cap <= scenes::world_key("max_speed").highest * metre(simulation);
    if (can_rise) found.remedy = {"max_speed", 2 * cap};
    if (const std::optional<double> unit = likely_unit(simulation, figure)) {
      found.text += ". This scene seems to be in pixels, and needs units_per_metre";
      found.remedy = {"units_per_metre", *unit};
    }
    return found;
  }
  return std::nullopt;
}

/// An island sleeps only as a whole, so a few restless bodies make all the others cost time.
std::optional<Finding> restless_body(const Simulation& simulation, const Figure& figure) {
  struct Island {
    size_t still = 0, moving = 0;
    Slot quickest = no_slot;
  };
  if (!simulation.settings().sleep) return std::nullopt;
  const auto unrest = [&](Slot slot) {
    const scenes::BodyView& body = figure.bodies()[slot];
    return glm::length(point(body.velocity)) + std::abs(body.angular_velocity);
  };
  std::vector<uint32_t> island_of;
  simulation.islands(island_of);
  std::map<uint32_t, Island> islands;
  for (Slot slot = 0; slot < island_of.size(); ++slot) {
    const scenes::BodyView& body = figure.bodies()[slot];
    if (island_of[slot] == no_slot || !body.awake) continue;
    Island& island = islands[island_of[slot]];
    const bool still = body.sleep_progress >= 1 && simulation.body_definition(slot).can_sleep;
    ++(still ? island.still : island.moving);
    if (!still && (island.quickest == no_slot || unrest(slot) > unrest(island.quickest))) island.quickest = slot;
  }
  const Island* worst = nullptr;
  for (const auto& [number, island] : islands) {
    const bool held_up = island.moving > 0 && island.still >= 4 * island.moving;
    if (held_up && (worst == nullptr || island.still > worst->still)) worst = &island;
  }
  if (worst == nullptr) return std::nullopt;
  const scenes::Body& body = simulation.body_definition(worst->quickest);
  Finding found{.text = body.name + printed(" keeps %zu still bodies awake", worst->still), .body = body.name};
  if (!body.can_sleep) {
    found.text += ": its Can sleep is off";
  } else if (const double damping = simulation.settings().angular_damping; damping < 2) {
    found.remedy = {"angular_damping", std::max(2 * damping, 0.5)};
  }
  return found;
}

std::optional<Finding> lost_bounce(const Simulation& simulation, const Figure& figure,
                                   std::span<const scenes::ContactView> contacts) {
  const double threshold = simulation.settings().restitution_threshold;
  const auto approach = [](const std::vector<scenes::BodyView>& bodies, const scenes::ContactView& contact) {
    const auto velocity = [&](Slot slot) {
      const scenes::BodyView& body = bodies[slot];
      return point(body.velocity) + body.angular_velocity * left_of(point(contact.points[0].position - body.center));
    };
    return glm::dot(velocity(contact.bodies[0]) - velocity(contact.bodies[1]), point(contact.normal));
  };
  for (const scenes::ContactView& contact : contacts) {
    if (!contact.awake || contact.count == 0 || contact.points[0].impulse <= 0) continue;
    if (std::ranges::max(contact.bodies) >= figure.earlier_bodies().size()) continue;
    const auto bounce = [&](size_t side) {
      return simulation.body_definition(contact.bodies[side]).shapes.at(contact.shapes[side]).restitution;
    };
    const double restitution = std::max(bounce(0), bounce(1));
    if (restitution < 0.3) continue;
    const double speed = approach(figure.earlier_bodies(), contact);
    const bool stopped = std::abs(approach(figure.bodies(), contact)) < 0.2 * restitution * speed;
    if (speed < 0.4 * threshold || speed >= threshold || !stopped) continue;
    size_t side = bounce(0) > bounce(1) ? 0 : 1;
    if (figure.bodies()[contact.bodies[side]].type != BodyType::dynamic) side = 1 - side;
    const std::string& name = name_at(simulation, contact.bodies[side]);
    return Finding{
        .text = name + printed(" did not bounce: %.2g m/s is under restitution_threshold", speed / metre(simulation)),
        .body = name,
        .remedy = {{"restitution_threshold", tidy(threshold / 4)}}};
  }
  return std::nullopt;
}

}  // namespace

void Watch::observe(const Simulation& simulation, const Figure& figure) {
  const uint32_t now = simulation.steps();
  std::erase_if(findings_, [&](const Finding& finding) {
    return now > finding.seen + seconds_listed * simulation.settings().hertz;
  });
  note(Kind::speed_cap, capped_body(simulation, figure), 0, simulation);

  // A bounce is over in one step, but only a small scene can afford to visit its contacts that often.
  const bool small = figure.bodies().size() < 500;
  // An error that is listed is measured at every step, so that its figure is that of the plot beside it.
  const bool listed = std::ranges::any_of(findings_, [](const Finding& finding) {
    return finding.kind == Kind::joint_error || finding.kind == Kind::overlap;
  });
  const bool due = now % (small ? 10 : 30) == 0;
  if (!small && !due) return;
  std::vector<scenes::ContactView> contacts;
  simulation.contacts(contacts);
  note(Kind::lost_bounce, lost_bounce(simulation, figure, contacts), 0, simulation);
  if (!due && !listed) return;
  note(Kind::joint_error, loosest_joint(simulation), 0.15, simulation);
  note(Kind::overlap, deepest_overlap(simulation, contacts), 0.5, simulation);
  if (due) note(Kind::kept_awake, restless_body(simulation, figure), 3, simulation);
}

void Watch::note(Kind kind, std::optional<Finding> finding, double seconds, const Simulation& simulation) {
  std::optional<uint32_t>& since = since_.at(static_cast<size_t>(kind));
  since = finding ? since.value_or(simulation.steps()) : std::optional<uint32_t>();
  const auto place = std::ranges::lower_bound(findings_, kind, {}, &Finding::kind);
  const bool listed = place != findings_.end() && place->kind == kind;
  if (listed) place->over = true;
  if (!finding || simulation.steps() - *since < seconds * simulation.settings().hertz) return;
  finding->kind = kind;
  finding->seen = simulation.steps();
  if (listed) {
    *place = std::move(*finding);
  } else {
    findings_.insert(place, std::move(*finding));
  }
}

}  // namespace testbed
