#include "app/console/host/advice.hpp"

#include <algorithm>
#include <cmath>

namespace topple::console {
namespace {

constexpr double frame_hertz = 60;

/// A PlayStation's cycles for the world itself, or for one awake thing: in each step, in each sub-step, and in each
/// pass of the solver. The test PlayStation.AdviceIsNearWhatIsMeasured prints how well they fit.
struct Cost {
  double per_step, per_substep, per_pass;
};
constexpr Cost world_cost{64000, 0, 5700}, body_cost{2000, 190, 0}, contact_cost{1400, 0, 900}, joint_cost{0, 0, 4500};
/// Its cycles to draw the demo's sky and bars, and each part or joint. Six scenes of 18 to 211 parts came within a
/// third.
constexpr double backdrop_cycles = 90000, drawn_cycles = 2700;
/// The demo leaves out up to three pictures in a row to keep its steps on time.
constexpr double fewest_pictures = frame_hertz / 4;
/// How many times quicker than the PlayStation each machine is taken to be: the ratio of their clocks.
constexpr double speeds[] = {1, 93.75 / 33.87, 200 / 33.87};

/// The setting, or else the preset's.
int count_of(const scenes::WorldSettings& settings, const char* key) {
  return std::get<int>(scenes::world_key(key).get(settings));
}

double cycles_of(const scenes::WorldSettings& settings, const Workload::Counts& counts) {
  const double substeps = count_of(settings, "substeps") + counts.extra_substeps;
  const double passes =
      substeps * count_of(settings, "velocity_iterations") + count_of(settings, "position_iterations");
  const auto each = [&](const Cost& cost) {
    return cost.per_step + substeps * cost.per_substep + passes * cost.per_pass;
  };
  return each(world_cost) + counts.bodies * each(body_cost) + counts.contacts * each(contact_cost) +
         counts.joints * each(joint_cost);
}

double milliseconds_of(Machine machine, double playstation_cycles) {
  return playstation_cycles / info(Machine::psx).ticks_per_ms / speeds[static_cast<int>(machine)];
}

std::string whole(double value) { return std::to_string(std::lround(value)); }

}  // namespace

void Workload::add_step(const Stats& stats, const scenes::Scene& scene) {
  const auto share = [](auto part, auto all) {
    return std::min(static_cast<double>(part) / std::max(static_cast<double>(all), 1.0), 1.0);
  };
  // Sleepers cost nothing, and are taken to have their share of the joints.
  const auto fixed = std::ranges::count(scene.bodies, BodyType::static_body, &scenes::Body::type);
  const double joints = stats.joints * share(stats.awake_bodies, int64_t{stats.bodies} - fixed);
  const int extra = std::max(static_cast<int>(stats.most_substeps) - count_of(scene.world, "substeps"), 0);
  constexpr int window = 60;
  const int steps = steps_++ % window + 1;
  const auto add = [&](double& mean, double count) { mean += (count - mean) / steps; };
  add(means_.bodies, stats.awake_bodies);
  add(means_.contacts, stats.contacts);
  add(means_.joints, joints);
  add(means_.drawn, stats.shapes + stats.joints);
  add(means_.extra_substeps, extra * share(stats.direct_bodies, stats.awake_bodies));
  if (steps_ <= window || (steps == window && cycles_of(scene.world, means_) > cycles_of(scene.world, busiest_)))
    busiest_ = means_;
}

double estimated_milliseconds(Machine machine, const scenes::WorldSettings& settings, const Workload::Counts& counts) {
  return milliseconds_of(machine, cycles_of(settings, counts));
}

std::string advice_on(Machine machine, const scenes::Scene& scene, const Workload& workload) {
  const scenes::WorldSettings& settings = scene.world;
  Workload::Counts counts = workload.busiest();
  const double time = estimated_milliseconds(machine, settings, counts);
  const double drawing = milliseconds_of(machine, backdrop_cycles + counts.drawn * drawn_cycles);
  const double spare = 1000 - fewest_pictures * drawing;  // in each second
  if (time * settings.hertz <= spare) return {};
  std::string advice = "on the " + std::string(info(machine).title) + " a step will take roughly " + whole(time) +
                       " ms and a picture " + whole(drawing) + " ms, and " + whole(settings.hertz) +
                       " steps are due in a second, so this will play in slow motion. ";
  if (settings.hertz > frame_hertz) advice += "Try --set hertz=60. ";
  counts.extra_substeps = 0;
  const double cheapest = estimated_milliseconds(machine, {.preset = scenes::Preset::console}, counts);
  if (cheapest < time) {
    // A setting that the scene states outweighs any preset.
    const bool is_stated =
        settings.substeps || settings.velocity_iterations || settings.position_iterations || settings.precise;
    advice += is_stated ? "Try --set precise=off and fewer sub-steps and iterations, for as little as "
                        : "Try --set preset=console, for roughly ";
    advice += whole(cheapest) + " ms. ";
  }
  const double hertz = std::min(settings.hertz, frame_hertz), allowed = spare / hertz;
  if (cheapest > allowed && (spare <= 0 || fewest_pictures * drawing > cheapest * hertz)) {
    advice += "Most of the time goes on drawing its " + whole(counts.drawn) + " convex parts and joints. ";
  } else if (cheapest > allowed) {
    advice += "It keeps " + whole(counts.bodies) + " bodies awake, and there is time for about " +
              whole(counts.bodies * allowed / cheapest) + ". ";
  }
  return advice + "The scenes of the group 'console' in `topple list` suit the machine";
}

}  // namespace topple::console
