#include "model/tuner.hpp"

#include "app/console/host/console.hpp"

namespace testbed {

void Tuner::start(const Session& session) {
  namespace console = topple::console;
  reset();
  in_cycles = on_playstation;
  basis = Basis(session, scenes::tuned_keys);
  Scene scene = session.run().timeline().scene();
  scene.world = session.starting_settings();
  scenes::TuneOptions options{.simulation = {.number = session.simulation().options().number},
                              .steps = static_cast<uint32_t>(steps),
                              .commands = session.input()};
  if (in_cycles) options.simulation.number = scenes::Number::fixed;
  options.on_trial = [this](const scenes::Trial& trial) {
    const std::scoped_lock lock(mailbox_.mutex);
    mailbox_.trials.push_back(trial);
  };

  job_ = std::make_unique<Job>(
      "Tuning", [this, scene, options, cycles = in_cycles](const scenes::Progress& progress) mutable -> Job::Finish {
        std::pair<uint64_t, uint64_t> reached;
        options.progress = [&](uint64_t done, uint64_t total) {
          return progress((reached = {done, total}).first, total);
        };
        const console::MeasureOptions watch{
            .progress = [&](uint64_t, uint64_t) { return progress(reached.first, reached.second); }};
        if (cycles) {
          options.cost = [&](const Scene& tried, const std::vector<scenes::TimedCommand>& commands, uint32_t count) {
            return console::measure(console::Machine::psx, {tried, commands, count}, watch).step.value().mean;
          };
        }
        if (scene.expectations.empty()) scene.expectations = scenes::default_expectations(scene, options);
        {
          const std::scoped_lock lock(mailbox_.mutex);
          mailbox_.expectations = scene.expectations;
        }
        try {
          return [this, found = scenes::tune(scene, options)] {
            result = found;
            picked = found.best;
          };
        } catch (const console::Cancelled&) {
          return [this] { result.cancelled = true; };
        }
      });
}

void Tuner::poll() {
  if (!job_) return;
  const bool over = job_->over();
  {
    const std::scoped_lock lock(mailbox_.mutex);
    result.trials = mailbox_.trials;
    expectations = mailbox_.expectations;
  }
  if (over) std::exchange(job_, nullptr)->finish();
}

void Tuner::reset() {
  job_.reset();
  mailbox_.trials.clear();
  mailbox_.expectations.clear();
  expectations.clear();
  result = {};
  picked.reset();
}

scenes::WorldSettings with_trial(scenes::WorldSettings settings, const scenes::Trial& trial) {
  for (const char* name : scenes::tuned_keys) {
    const scenes::WorldKey& key = scenes::world_key(name);
    if (key.get(settings) != key.get(trial.settings)) key.set(settings, key.get(trial.settings));
  }
  return settings;
}

}  // namespace testbed
