#include "app/console/host/advice.hpp"

#include <algorithm>
#include <cmath>

namespace topple::console {
namespace {

constexpr double frame_milliseconds = 1000.0 / 60;

/// A PlayStation's cycles for one awake thing: in each step, and in each pass of the solver.
struct Cost {
  double per_step, per_pass;
};
constexpr Cost body_cost{1500, 80}, contact_cost{3600, 400}, joint_cost{1500, 4100};
/// How many times quicker than the PlayStation each machine is taken to be: the ratio of their clocks.
constexpr double speeds[] = {1, 93.75 / 33.87, 200 / 33.87};

double cycles_of(const Workload::Counts& counts, double passes) {
  const auto each = [&](const Cost& cost) { return cost.per_step + passes * cost.per_pass; };
  return counts.bodies * each(body_cost) + counts.contacts * each(contact_cost) + counts.joints * each(joint_cost);
}

std::string whole(double value) { return std::to_string(std::lround(value)); }

}  // namespace

void Workload::add_step(const Stats& stats) {
  // Sleepers cost nothing, and are taken to have their share of the joints.
  const double awake_share = stats.awake_bodies / std::max<double>(stats.bodies, 1);
  constexpr int second = 60;
  if (steps_ % second == 0) sums_ = {};
  sums_ = {sums_.bodies + stats.awake_bodies, sums_.contacts + stats.contacts,
           sums_.joints + stats.joints * awake_share};
  const int steps = steps_++ % second + 1;
  const Counts means{sums_.bodies / steps, sums_.contacts / steps, sums_.joints / steps};
  if (steps_ <= second || (steps == second && cycles_of(means, 1) > cycles_of(busiest_, 1))) busiest_ = means;
}

double estimated_milliseconds(Machine machine, const scenes::WorldSettings& settings, const Workload& workload) {
  const auto count = [&](const char* key) { return std::get<int>(scenes::world_key(key).get(settings)); };
  const double passes = count("substeps") * count("velocity_iterations") + count("position_iterations");
  return cycles_of(workload.busiest(), passes) / info(Machine::psx).ticks_per_ms / speeds[static_cast<int>(machine)];
}

std::string advice_on(Machine machine, const scenes::Scene& scene, const Workload& workload) {
  const double time = estimated_milliseconds(machine, scene.world, workload);
  if (time <= frame_milliseconds) return {};
  std::string advice = "a step will take roughly " + whole(time) + " ms on the " + info(machine).title +
                       " and a frame lasts 17, so this will play in slow motion. ";
  const double cheapest = estimated_milliseconds(machine, {.preset = scenes::Preset::console}, workload);
  if (cheapest < time && scene.world.preset != scenes::Preset::console) {
    advice += "Try --set preset=console, for roughly " + whole(cheapest) + " ms. ";
  } else if (cheapest < time) {
    advice += "Try fewer sub-steps and iterations, for as little as " + whole(cheapest) + " ms. ";
  }
  if (cheapest > frame_milliseconds) {
    const double awake = workload.busiest().bodies;
    advice += "It keeps " + whole(awake) + " bodies awake, and there is time for about " +
              whole(awake * frame_milliseconds / cheapest) + ". ";
  }
  return advice + "The scenes of the group 'console' in `topple list` suit the machine";
}

}  // namespace topple::console
